#pragma once
#include <rastile/raster/image_file.hpp>
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "raster/lazy_image.hpp"
#include "tilemap/file_finder.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile {

/// The part of `options` that images, sprite sheets, fonts and palettes are loaded with.
[[nodiscard]] inline ImageOptions image_options(const LoadOptions& options,
                                                std::optional<Color> color_key = {}) {
    return {color_key, options.limits, options.warnings, options.files};
}

/// What will be drawn of the maps that are loaded. It decides which faults stop the loading, and
/// which images are decoded before it ends.
struct Showing {
    enum class Decoding : std::uint8_t {
        images,  ///< Every image that has a tile in use.
        tiles,   ///< Only those tiles, so that a tile's sprite need not be a part of its sheet.
        nothing,
    };

    /// Whether a layer is drawn. It is asked before the layer's content is read.
    std::function<bool(const MapLayer&)> layer = [](const MapLayer& one) { return one.visible; };
    bool entities = true;  ///< Whether LDtk's entities are.
    Decoding decoding = Decoding::images;
    int threads = 1;  ///< For decoding. 0 uses every core.
};

/// The state of loading one input, which its readers share: the diagnostics so far, how much of
/// each limit is used, and the files that it depends on.
///
/// A reader reports a problem and goes on, so that one pass finds them all. It can also throw an
/// `Error` from within `attempt`, to give up one part. Only `limit-exceeded` ends the whole
/// reading.
class Reading {
public:
    enum class Purpose : std::uint8_t { loading, validating };

    /// `options` must outlive it.
    explicit Reading(const LoadOptions& options, Purpose purpose = Purpose::loading);
    Reading(const LoadOptions& options, Showing showing);

    [[nodiscard]] const LoadOptions& options() const noexcept { return options_; }
    [[nodiscard]] const Limits& limits() const noexcept { return options_.limits; }
    [[nodiscard]] const FileSource& files() const noexcept {
        return source_or_disk(options_.files);
    }
    [[nodiscard]] bool validating() const noexcept { return purpose_ == Purpose::validating; }
    [[nodiscard]] const Showing& showing() const noexcept { return showing_; }

    void error(std::string code, const Locator& where, std::string message, std::string remedy);
    void warning(std::string code, const Locator& where, std::string message, std::string remedy);
    /// A fault that leaves the picture well defined: an error to `validate`, and else a warning.
    void fault(std::string code, const Locator& where, std::string message, std::string remedy);
    /// Runs `action`, and gives false if it threw an `Error`. That is then recorded, at `where` if
    /// it has no file of its own.
    bool attempt(const std::function<void()>& action, const Locator& where = {});
    /// The same, giving `context` to each diagnostic from within that has none of its own.
    bool within(std::string context, const std::function<void()>& action);

    /// Runs `action` as `attempt` does, and gives its errors instead of reporting them, for when it
    /// is not yet known whether they change the picture. `validate` reports them at once.
    [[nodiscard]] Diagnostics hold(const std::function<void()>& action);
    /// Reports errors that were held: as errors if they change the picture, and else as warnings.
    void settle(const Diagnostics& held, bool are_shown);
    /// Both of those, for when that is known.
    void attempt_part(bool is_shown, const std::function<void()>& action);

    /// Of each code, only the first thousand are kept.
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return diagnostics_; }
    /// Records an `Error` that ended the reading.
    void record(const Error& error, const Locator& where = {});
    /// Throws all the diagnostics if one is an error, unless `goes_on`; otherwise hands them over.
    void finish(bool goes_on = false) const;

    /// Finds the file, forgiving backslashes and letter case with a warning, and notes it as a
    /// dependency. Otherwise it reports `missing-file`. `what` is such as "tileset".
    [[nodiscard]] std::optional<std::filesystem::path> resolve(const FileReference& reference,
                                                               std::string_view what);
    /// For a file that the picture does not need. Gives the best path there is, with a warning
    /// when validating if it is missing.
    [[nodiscard]] std::filesystem::path resolve_optional(const FileReference& reference);
    /// The same search, with no diagnostic and no dependency.
    [[nodiscard]] std::optional<std::filesystem::path> find(const FileReference& reference) {
        return finder_.find(reference);
    }
    /// Reads and parses a file that `resolve` gave. Throws; use it within `attempt`.
    [[nodiscard]] ParsedFile read(const std::filesystem::path& file);
    /// Reports bytes that are not valid in the file's encoding.
    void check_encoding(const ParsedFile& file);
    /// Resolves, and reads as far as the size; `validate` looks for damage too. Null, with the
    /// error reported, on failure.
    [[nodiscard]] std::shared_ptr<const LazyImage> open_image(const FileReference& reference,
                                                              std::optional<Color> color_key = {});
    /// Runs `action`, which decodes the image at the path `written`, and gives false if it fails.
    /// The error is reported at `where`: the place that names the image is the one that an editor
    /// or an annotation can show.
    bool attempt_image(std::string_view written, const Locator& where,
                       const std::function<void()>& action);
    /// Resolves and decodes. Null, with the error reported, on failure.
    [[nodiscard]] std::shared_ptr<const Image> load_image(const FileReference& reference);

    /// Runs `action` as `attempt` does, with `file` marked as being read. If it already is, reports
    /// `reference-loop` instead.
    bool within_file(const std::filesystem::path& file, const Locator& where,
                     const std::function<void()>& action);

    /// Starts a new list of `map_dependencies`.
    void begin_map();
    /// Call these before allocating. They throw `limit-exceeded`. A charge counts toward a total
    /// for the whole reading; bytes are for memory that the file's own size does not bound.
    void charge_cells(std::int64_t cells, const Locator& where);
    void charge_bytes(std::int64_t bytes, const Locator& where);
    /// Call this before decoding an image. Each counts once.
    void charge_image(const std::shared_ptr<const LazyImage>& image, const Locator& where);
    void check_cells(std::int64_t cells, const Locator& where) const;
    void check_bytes(std::int64_t bytes, const Locator& where) const;
    void check_depth(int depth, const Locator& where) const;

    /// Each once, in the order of first mention.
    [[nodiscard]] const std::vector<std::filesystem::path>& dependencies() const noexcept {
        return dependencies_.in_order;
    }
    [[nodiscard]] const std::vector<std::filesystem::path>& map_dependencies() const noexcept {
        return map_dependencies_.in_order;
    }
    void add_dependency(const std::filesystem::path& file);

private:
    struct FileList {
        std::vector<std::filesystem::path> in_order;
        std::set<std::string> known;
    };

    void report(Severity severity, std::string code, const Locator& where, std::string message,
                std::string remedy);
    void check_portable(const FileReference& reference, const std::string& subject,
                        const std::optional<std::filesystem::path>& found);

    const LoadOptions& options_;
    Purpose purpose_;
    Showing showing_;
    Diagnostics diagnostics_;
    Diagnostics* held_ = nullptr;  ///< Where errors go, within `hold`.
    int errors_held_ = 0;
    std::map<std::string, int> thrown_;
    std::map<std::pair<std::string, Severity>, int> reported_;
    std::string context_;
    ImageCache own_images_;
    std::set<std::shared_ptr<const LazyImage>> images_;
    std::int64_t image_pixels_ = 0;
    FileFinder finder_;
    std::vector<std::string> open_files_;  ///< Their stamps.
    FileList dependencies_;
    FileList map_dependencies_;
    std::int64_t cells_ = 0;
    std::int64_t bytes_ = 0;
};

/// `load_world`, except that what is wrong with the content is left in `reading`, and the result
/// holds as much as could be read. To `validate`, a tileset's `sheet` can then be null, and so can
/// a layer's `tiles`. Throws only `unknown-level`.
[[nodiscard]] World read_world(const ParsedFile& file, Reading& reading);

/// `load_world`, of a file that is already read: a pipe cannot be read twice.
[[nodiscard]] World read_world(const ParsedFile& file, const LoadOptions& options,
                               Showing showing = {});

}  // namespace rastile
