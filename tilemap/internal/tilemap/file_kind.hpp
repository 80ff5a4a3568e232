#pragma once
#include <rastile/core/limits.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/text_decoding.hpp"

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

/// Reads and decodes a file that the user named. Throws as `read_file` does, and refuses a device.
[[nodiscard]] SourceText read_input(const std::filesystem::path& file, const Limits& limits);

/// Tells by content, from the root element or the outermost keys, without parsing. A broken file
/// is still known by as much as it shows; one that shows nothing goes by its name.
[[nodiscard]] FileKind file_kind(const SourceText& source);
/// Throws as `read_input` does.
[[nodiscard]] FileKind file_kind(const std::filesystem::path& file, const Limits& limits = {});

/// The nearest file with a wanted name in `folder` or above it, within one repository. Empty if
/// there is none.
[[nodiscard]] std::filesystem::path find_nearest(const std::filesystem::path& folder,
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
                                                const Limits& limits = {},
                                                std::vector<FoundFile>* other_json = nullptr);

}  // namespace rastile
