#pragma once
#include <rastile/raster/font.hpp>
#include <rastile/raster/sprite_sheet.hpp>
#include <rastile/runtime/game/audio.hpp>
#include <rastile/runtime/scene.hpp>
#include <rastile/tilemap/map.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <typeinfo>
#include <vector>

namespace rastile {

/// Loads and caches a game's files, by their paths in its assets folder. Each is read once, and
/// kept. The first call for a file throws as its loader does.
///
/// Hot reload: in a window, a file that changes is read again, and what a scene shows of it is
/// replaced. If it no longer loads, the last good version stays.
class Assets {
public:
    using Path = std::filesystem::path;
    using Paths = std::vector<Path>;

    explicit Assets(Path folder = {});
    Assets(Assets&& other) noexcept;
    Assets& operator=(Assets&& other) noexcept;
    ~Assets();

    /// Where a file is, whether or not it exists.
    [[nodiscard]] Path path(const Path& file) const;

    [[nodiscard]] std::shared_ptr<const Image> image(const Path& file);
    /// The whole image, or a part of it.
    [[nodiscard]] Sprite sprite(const Path& file, Rect part = {});
    [[nodiscard]] std::shared_ptr<const Sheet> sheet(const Path& file, SheetGrid grid);
    /// An `.aseprite` file, or Aseprite's JSON export.
    [[nodiscard]] std::shared_ptr<const SpriteSheet> sprite_sheet(const Path& file);
    /// A plain image, cut into frames.
    [[nodiscard]] std::shared_ptr<const SpriteSheet> sprite_sheet(const Path& file,
                                                                  const FrameGrid& grid);
    [[nodiscard]] std::shared_ptr<const Font> font(const Path& file);
    [[nodiscard]] Sound sound(const Path& file);
    /// A map, a Tiled world or an LDtk project. `Level` shows one of its maps.
    [[nodiscard]] std::shared_ptr<const World> world(const Path& file);

    /// Anything else: `read(path, others)` gives a `Thing`, and adds to `others` any further files
    /// that it read. The first `read` for a file and type is kept, so it must not refer to a stage.
    /// In `Stage::reloaded`, ask again.
    template <class Thing, class Read>
    [[nodiscard]] std::shared_ptr<const Thing> load(const Path& file, Read read) {
        return std::static_pointer_cast<const Thing>(
            find_or_load(file, typeid(Thing), [read](const Path& from, Paths& others) {
                return std::make_shared<const Thing>(read(from, others));
            }));
    }

    /// What has replaced an asset, or else the asset itself.
    template <class Thing>
    [[nodiscard]] std::shared_ptr<const Thing> newest(
        const std::shared_ptr<const Thing>& asset) const {
        return std::static_pointer_cast<const Thing>(newest_of(asset));
    }

    /// Options for loading maps. Its `limits` and `warnings` also apply to images, sprite sheets
    /// and fonts. Its `images` is not used.
    LoadOptions load_options;

private:
    friend class Game;

    using Loader = std::function<std::shared_ptr<const void>(const Path&, Paths&)>;
    struct State;

    /// Reads again what has changed on disk, and gives whether anything was replaced.
    bool reload();
    /// Why the files that are broken now do not load.
    [[nodiscard]] Diagnostics problems() const;
    /// Swaps the images, sheets and fonts in a scene for their newest versions.
    void renew(Scene& scene);

    std::shared_ptr<const void> find_or_load(const Path& file, const std::type_info& type,
                                             Loader loader);
    [[nodiscard]] std::shared_ptr<const void> newest_of(
        const std::shared_ptr<const void>& asset) const;

    std::unique_ptr<State> state_;
};

}  // namespace rastile
