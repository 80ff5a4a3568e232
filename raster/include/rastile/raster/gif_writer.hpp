#pragma once
#include <rastile/raster/image.hpp>

#include <filesystem>
#include <memory>

namespace rastile {

/// Writes a looping animated GIF frame by frame, holding only two frames in memory.
///
/// Each frame stores only what changed. That part is exact up to 255 colours, and is reduced to 255
/// if it has more. Translucent pixels are blended onto black.
class GifWriter {
public:
    /// Throws `unwritable-file`, or `bad-argument` unless each side is from 1 to 65535.
    GifWriter(const std::filesystem::path& file, Size size);
    GifWriter(GifWriter&& other) noexcept;
    GifWriter& operator=(GifWriter&& other) noexcept;
    /// If `finish` was not called, nothing is written and any existing file is left unchanged.
    ~GifWriter();

    /// Appends a frame, which must have the writer's size. Viewers play at most 50 frames per
    /// second, so some shorter frames are dropped, keeping the total duration. Throws
    /// `bad-argument` or `unwritable-file`.
    void add(ConstImageView frame, double duration_ms);
    /// Completes the file; no frame can be added afterwards. Throws `unwritable-file`, or
    /// `bad-argument` if there are no frames.
    void finish();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace rastile
