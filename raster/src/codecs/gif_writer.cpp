#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/gif_writer.hpp>

#include <fmt/core.h>
#include <gif_lib.h>

#include <array>
#include <bit>
#include <utility>

#include "codecs/color_reduction.hpp"
#include "codecs/decoding.hpp"
#include "core/file.hpp"

namespace rastile {
namespace {

// GIF counts time in hundredths of a second, and viewers stretch a delay of 1 to 10.
constexpr std::int64_t shortest_gif_delay = 2;
constexpr std::int64_t longest_gif_delay = 65535;

int collect_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

void check_gif_output(int result) {
    if (result != GIF_ERROR) return;
    throw Error("unwritable-file", "the GIF could not be encoded", "free some memory", {},
                Failure::cannot_run);
}

void require_of_gif(bool holds, const std::string& message, const std::string& remedy) {
    if (!holds) throw Error("bad-argument", message, remedy);
}

Rect changed_area(const Image& before, const Image& after) {
    Rect area;
    for (int y = 0; y < after.height(); ++y) {
        int left = 0;
        int right = after.width();
        while (left < right && before.at(left, y) == after.at(left, y)) ++left;
        while (left < right && before.at(right - 1, y) == after.at(right - 1, y)) --right;
        area = area.united({left, y, right - left, 1});
    }
    return area;
}

}  // namespace

class GifWriter::State {
public:
    State(const std::filesystem::path& file, Size size)
        : file_(file), gif_(EGifOpen(&bytes_, collect_gif_bytes, nullptr)), shown_(size) {
        check_gif_output(gif_ ? GIF_OK : GIF_ERROR);
        EGifSetGifVersion(gif_.get(), true);
        check_gif_output(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
        constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
        check_gif_output(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check_gif_output(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check_gif_output(EGifPutExtensionBlock(gif_.get(), 3, loop_for_ever.data()));
        check_gif_output(EGifPutExtensionTrailer(gif_.get()));
    }

    void add(ConstImageView frame, double duration_ms) {
        require_of_gif(frame.size == shown_.size() && duration_ms >= 0 && duration_ms < 1e9,
                       fmt::format("a frame of {} x {} pixels for {} ms does not fit the GIF",
                                   frame.size.width, frame.size.height, duration_ms),
                       "give frames of the writer's size, for 0 ms or more");
        Image next(frame);
        Pixel* pixels = next.view().pixels;
        for (std::int64_t i = 0; i < next.size().area(); ++i) pixels[i] |= 0xFF000000;
        if (next != waiting_ && time_waited() >= shortest_gif_delay) write_waiting();
        waiting_ = std::move(next);
        elapsed_ms_ += duration_ms;
    }

    void finish() {
        require_of_gif(!waiting_.size().empty(), "the GIF has no frames", "add one first");
        write_waiting();
        gif_.reset();
        file_.write(bytes_);
        file_.commit();
    }

private:
    struct EndGif {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };
    [[nodiscard]] std::int64_t time_waited() const {
        return static_cast<std::int64_t>((elapsed_ms_ + 5) / 10) - time_written_;
    }

    void write_waiting() {
        do {
            const std::int64_t delay =
                std::clamp(time_waited(), shortest_gif_delay, longest_gif_delay);
            const Rect changed = changed_area(shown_, waiting_);
            write_picture(changed.empty() ? Rect{0, 0, 1, 1} : changed, static_cast<int>(delay));
            shown_ = waiting_;
            time_written_ += delay;
        } while (time_waited() > 0);
        file_.write(std::exchange(bytes_, {}));
    }

    /// Unchanged pixels get the clear index, which follows the colours.
    void write_picture(Rect area, int delay) {
        std::vector<Pixel> changes;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                if (waiting_.at(x, y) != shown_.at(x, y)) changes.push_back(waiting_.at(x, y));
            }
        }
        const Indexing reduced = codecs::reduce_colors(changes, 255);
        const auto clear = static_cast<std::uint8_t>(reduced.palette.size());
        start_picture(area, delay, reduced.palette);
        auto index = reduced.indices.begin();
        std::vector<GifPixelType> row(area.width);
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                row[x - area.x] = waiting_.at(x, y) != shown_.at(x, y) ? *index++ : clear;
            }
            check_gif_output(EGifPutLine(gif_.get(), row.data(), area.width));
        }
    }

    void start_picture(Rect area, int delay, std::span<const Color> palette) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay,
                                           static_cast<int>(palette.size())};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check_gif_output(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, 4, block.data()));

        std::array<GifColorType, 256> colors{};
        std::ranges::transform(palette, colors.begin(), [](Color color) {
            return GifColorType{color.r, color.g, color.b};
        });
        const int bits = std::max(1, static_cast<int>(std::bit_width(palette.size())));
        const ColorMapObject map{1 << bits, bits, false, colors.data()};
        check_gif_output(
            EGifPutImageDesc(gif_.get(), area.x, area.y, area.width, area.height, false, &map));
    }

    OutputFile file_;
    std::string bytes_;  ///< Encoded, and not yet in the file.
    std::unique_ptr<GifFileType, EndGif> gif_;
    Image shown_;    ///< Clear at first, so that it differs from every frame.
    Image waiting_;  ///< Held back until its duration is known.
    double elapsed_ms_ = 0;
    std::int64_t time_written_ = 0;
};

GifWriter::GifWriter(const std::filesystem::path& file, Size size) {
    codecs::check_writable_size("GIF", size, 65535);
    state_ = std::make_unique<State>(file, size);
}

GifWriter::GifWriter(GifWriter&& other) noexcept = default;
GifWriter& GifWriter::operator=(GifWriter&& other) noexcept = default;
GifWriter::~GifWriter() = default;

void GifWriter::add(ConstImageView frame, double duration_ms) {
    require_of_gif(state_ != nullptr, "the GIF is already finished", "make a new writer");
    state_->add(frame, duration_ms);
}

void GifWriter::finish() {
    require_of_gif(state_ != nullptr, "the GIF is already finished", "make a new writer");
    std::exchange(state_, nullptr)->finish();
}

}  // namespace rastile
