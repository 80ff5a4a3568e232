#include <fmt/core.h>
#include <lodepng.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <utility>
#include <vector>

#include "pictures/picture.hpp"

namespace rastile::golden {
namespace {

using Bytes = std::vector<unsigned char>;

std::uint32_t big_endian_word(const unsigned char* bytes) {
    return std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

int paeth_predictor(int left, int up, int corner) {
    const int from_left = std::abs(up - corner);
    const int from_up = std::abs(left - corner);
    const int from_corner = std::abs(left + up - 2 * corner);
    if (from_left <= from_up && from_left <= from_corner) return left;
    return from_up <= from_corner ? up : corner;
}

/// Decodes a PNG that is not interlaced, in memory that follows its width.
class PngRows {
public:
    /// Zeros before each row, which filters read as the pixel left of the first.
    static constexpr std::size_t margin = 8;

    PngRows(const std::filesystem::path& file, std::ifstream stream)
        : file_(file), stream_(std::move(stream)) {}
    PngRows(const PngRows&) = delete;
    PngRows& operator=(const PngRows&) = delete;
    ~PngRows() { inflateEnd(&inflater_); }

    /// The size is empty if this is not such a PNG.
    Size read_header() {
        Bytes header(header_length);
        if (!stream_.read(reinterpret_cast<char*>(header.data()), header_length)) return {};
        unsigned width = 0;
        unsigned height = 0;
        if (lodepng_inspect(&width, &height, &state_, header.data(), header.size()) != 0 ||
            state_.info_png.interlace_method != 0 || std::max(width, height) > max_coordinate) {
            return {};
        }
        width_ = width;
        return {static_cast<int>(width), static_cast<int>(height)};
    }

    void fill(int y, Pixel* pixels) {
        if (y < next_row_) restart();
        for (; next_row_ <= y; ++next_row_) read_row();
        auto* rgba = reinterpret_cast<unsigned char*>(pixels);
        const LodePNGColorMode wanted = lodepng_color_mode_make(LCT_RGBA, 8);
        check(lodepng_convert(rgba, &row_[margin], &wanted, &state_.info_png.color, width_, 1));
        for (unsigned x = 0; x < width_; ++x, rgba += 4) {
            const Color color{rgba[0], rgba[1], rgba[2], rgba[3]};
            pixels[x] =
                color.a == 255 ? premultiply({color.r, color.g, color.b}) : premultiply(color);
        }
    }

private:
    static constexpr std::streamsize header_length = 33;

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error("bad-image", fmt::format("cannot decode the PNG: {}", cause),
                    "restore the file, or record it again", {file_.string()});
    }

    void check(unsigned error) const {
        if (error != 0) fail(lodepng_error_text(error));
    }

    void take(unsigned char* bytes, std::size_t count) {
        if (!stream_.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
            fail("the file is cut off");
    }

    void restart() {
        inflateEnd(&inflater_);
        inflater_ = {};
        if (inflateInit(&inflater_) != Z_OK) throw std::bad_alloc();
        stream_.clear();
        stream_.seekg(header_length);
        unread_ = 0;
        next_row_ = 0;
        const std::size_t bits = lodepng_get_bpp(&state_.info_png.color);
        step_ = (bits + 7) / 8;
        row_.assign(margin + (width_ * bits + 7) / 8, 0);
        above_ = row_;
    }

    /// Reads up to the data of the next IDAT chunk, taking in the palette on the way.
    void find_data_chunk() {
        while (unread_ == 0) {
            Bytes chunk(8);
            take(chunk.data(), 8);
            const std::uint32_t length = big_endian_word(chunk.data());
            const std::string type(chunk.begin() + 4, chunk.end());
            constexpr std::uint32_t longest_palette = 3 * 256;
            if (type == "IDAT" && length > 0) {
                unread_ = length;
                checksum_ = crc32(0, &chunk[4], 4);
            } else if ((type == "PLTE" || type == "tRNS") && length <= longest_palette) {
                chunk.resize(length + 12);
                take(&chunk[8], length + 4);
                check(lodepng_inspect_chunk(&state_, 0, chunk.data(), chunk.size()));
            } else {
                stream_.seekg(std::streamoff{length} + 4, std::ios::cur);
            }
        }
    }

    void read_packed() {
        find_data_chunk();
        packed_.resize(std::min<std::uint32_t>(unread_, 1 << 16));
        take(packed_.data(), packed_.size());
        inflater_.next_in = packed_.data();
        inflater_.avail_in = static_cast<uInt>(packed_.size());
        checksum_ = crc32(checksum_, inflater_.next_in, inflater_.avail_in);
        unread_ -= inflater_.avail_in;
        if (unread_ > 0) return;
        std::array<unsigned char, 4> stated{};
        take(stated.data(), 4);
        if (big_endian_word(stated.data()) != checksum_)
            fail("a chunk does not match its checksum");
    }

    void read_row() {
        std::swap(row_, above_);
        inflater_.next_out = &row_[margin - 1];
        inflater_.avail_out = static_cast<uInt>(row_.size() - margin + 1);
        while (inflater_.avail_out > 0) {
            const int status = inflate(&inflater_, Z_NO_FLUSH);
            if (status == Z_BUF_ERROR) {
                read_packed();
            } else if (status != Z_OK && (status != Z_STREAM_END || inflater_.avail_out > 0)) {
                fail("its compressed data is damaged");
            }
        }
        switch (std::exchange(row_[margin - 1], 0)) {
            case 0: return;
            case 1: return unfilter([](int left, int, int) { return left; });
            case 2: return unfilter([](int, int up, int) { return up; });
            case 3: return unfilter([](int left, int up, int) { return (left + up) / 2; });
            case 4: return unfilter(paeth_predictor);
            default: fail("a row has an unknown filter");
        }
    }

    template <class Predictor>
    void unfilter(const Predictor& predict) {
        unsigned char* const row = row_.data();
        const unsigned char* const above = above_.data();
        for (std::size_t at = margin, end = row_.size(), step = step_; at < end; ++at) {
            row[at] += predict(row[at - step], above[at], above[at - step]);
        }
    }

    std::filesystem::path file_;
    std::ifstream stream_;
    lodepng::State state_;
    z_stream inflater_{};
    unsigned width_ = 0;
    std::size_t step_ = 1;      ///< The bytes from one pixel to the next.
    std::uint32_t unread_ = 0;  ///< Of the current IDAT chunk.
    uLong checksum_ = 0;
    int next_row_ = INT32_MAX;
    Bytes packed_;
    Bytes row_;
    Bytes above_;
};

}  // namespace

std::optional<Picture> open_png_rows(const std::filesystem::path& file, std::int64_t least_pixels,
                                     const Limits& limits) {
    // A pipe cannot be read twice.
    if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) return {};
    const auto rows = std::make_shared<PngRows>(file, std::ifstream(file, std::ios::binary));
    const Size size = rows->read_header();
    constexpr int widest = 1 << 22;
    if (size.area() <= least_pixels || size.area() > limits.output_pixels || size.width > widest)
        return {};
    return computed_picture(size, [rows](int y, Pixel* pixels) { rows->fill(y, pixels); });
}

}  // namespace rastile::golden
