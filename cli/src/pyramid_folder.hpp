#pragma once
#include <rastile/runtime/map_picture.hpp>

#include <filesystem>
#include <functional>
#include <string>

namespace rastile::cli {

/// Writes `folder/Z/X/Y.png` and the page that shows them, and removes the squares of an earlier
/// run that are now empty. `check` is asked about each file that would be replaced.
void write_pyramid(MapPicture& picture, const std::string& title,
                   const std::filesystem::path& folder, const PictureOptions& options,
                   Compression compression,
                   const std::function<void(const std::filesystem::path&)>& check,
                   const std::function<void(double)>& advanced);

}  // namespace rastile::cli
