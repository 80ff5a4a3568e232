#pragma once
#include <rastile/tilemap/map.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "core/file_source.hpp"
#include "core/json.hpp"

namespace pugi {
class xml_document;
}

namespace rastile {

enum class FileKind : std::uint8_t {
    other,
    tiled_map,
    tiled_tileset,
    tiled_template,
    tiled_world,
    tiled_project,
    ldtk_project,
    ldtk_level,
    scene,
};

/// Such as "a Tiled map".
[[nodiscard]] std::string_view describe(FileKind kind) noexcept;

/// The kind that a file's extension stands for.
[[nodiscard]] FileKind kind_by_name(const std::filesystem::path& file);

/// An XML or JSON file, parsed once and then classified by its root element or outermost keys. A
/// broken file is known by the part that did parse, or else by its name. Copies share the tree.
class ParsedFile {
public:
    /// It keeps a syntax error for `check` to throw.
    ParsedFile(SourceText source, const Limits& limits);

    [[nodiscard]] FileKind kind() const noexcept { return kind_; }
    [[nodiscard]] const SourceText& source() const noexcept { return *source_; }
    /// Throws as `JsonDocument` does, if the file did not parse.
    void check() const;
    /// Null unless the file is XML.
    [[nodiscard]] const pugi::xml_document* xml() const noexcept { return xml_.get(); }
    /// The root. Throws as `check` does, and `syntax-error` if the file is XML.
    [[nodiscard]] Json json() const;

private:
    std::shared_ptr<const SourceText> source_;
    std::shared_ptr<const JsonDocument> json_;
    std::shared_ptr<pugi::xml_document> xml_;
    Diagnostics errors_;
    FileKind kind_ = FileKind::other;
};

/// Reads and parses a file. Throws as `read_file` does, and refuses a device.
[[nodiscard]] ParsedFile parse_file(const std::filesystem::path& file, const LoadOptions& options);

/// The nearest file with a wanted name in `folder` or above it, within one repository. Empty if
/// there is none.
[[nodiscard]] std::filesystem::path find_nearest(const FileSource& files,
                                                 const std::filesystem::path& folder,
                                                 bool (*is_wanted)(std::string_view name));

struct FoundFile {
    std::filesystem::path path;  ///< It starts with the folder that was searched.
    FileKind kind = FileKind::other;
};

/// Every file under `folder` whose kind is not `other`, sorted by path. It leaves out hidden
/// folders, links to folders, LDtk's backups and Tiled's automapping rules. Throws
/// `unreadable-file` if a folder cannot be listed.
/// If `other_json` is given, it gets the `.json` files of kind `other`, in no order.
[[nodiscard]] std::vector<FoundFile> find_files(const std::filesystem::path& folder,
                                                const LoadOptions& options,
                                                std::vector<FoundFile>* other_json = nullptr);

}  // namespace rastile
