#pragma once
#include <rastile/raster/image_file.hpp>

// Each of these is in an object file of its own, so that a program that never calls it carries no
// encoder. They take rows as `stream_png` does, and throw `bad-argument` for a size that the format
// cannot hold.
namespace rastile {

/// At quality 90, with colour at full resolution. Translucent pixels are blended onto black.
void stream_jpeg(Size size, const RowSource& rows, const ByteSink& sink);

/// Lossless. It holds the whole picture.
void stream_webp(Size size, const RowSource& rows, const ByteSink& sink, Compression compression);

/// A PNG by the quick encoder whatever its size, on the caller's thread. It is for writing many
/// small pictures, for which `stream_png` would favour a small file.
void write_png_quickly(ConstImageView image, const ByteSink& sink);

}  // namespace rastile
