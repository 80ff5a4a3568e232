#pragma once
#include <rastile/raster/image.hpp>

#include <filesystem>
#include <memory>

namespace rastile {

/// Writes a looping GIF, a frame at a time, in the memory of two frames.
///
/// Only what changed is stored. Where that has at most 255 colours they are exact; otherwise 255
/// are chosen for the frame. Translucent pixels show as they would over black.
class GifWriter {
public:
    /// Throws `unwritable-file`, or `bad-argument` unless each side is from 1 to 65535.
    GifWriter(const std::filesystem::path& file, Size size);
    GifWriter(GifWriter&& other) noexcept;
    GifWriter& operator=(GifWriter&& other) noexcept;
    /// Without `finish`, no file appears, and an earlier one stays as it was.
    ~GifWriter();

    /// Shows `frame`, which must be of the writer's size, for so long. Viewers cannot show more
    /// than 50 frames a second, so some quicker ones are left out; the total time is kept.
    /// Throws `bad-argument` or `unwritable-file`.
    void add(ConstImageView frame, double duration_ms);
    /// Throws `unwritable-file`, or `bad-argument` if no frame was added. Nothing can be added
    /// afterwards.
    void finish();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace rastile
