#pragma once
#include <rastile/runtime/map_picture.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>

namespace rastile::cli {

enum class PictureFormat : std::uint8_t { png, jpeg, webp, gif };

/// Whether its extension is an image's, even one that rastile does not write.
[[nodiscard]] bool is_named_as_image(const std::filesystem::path& file);

/// The format that an output's extension asks for; PNG if it asks for none. Refuses the extension
/// of another image format, or of a map.
[[nodiscard]] PictureFormat format_of_output(const std::filesystem::path& file);

/// Writes the current frame as any format but GIF; `-` is standard output. `advanced` hears the
/// share that is done.
void write_picture(MapPicture& picture, const std::filesystem::path& file,
                   const PngOptions& options, const std::function<void(double)>& advanced);

}  // namespace rastile::cli
