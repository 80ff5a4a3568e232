#include "codecs/decoding.hpp"
#include "raster/image_writers.hpp"

#include <array>
#include <csetjmp>
#include <cstdio>
#include <new>
#include <string>
#include <vector>

// jpeglib.h needs FILE and size_t to be declared.
#include <jpeglib.h>

namespace rastile {
namespace {

/// libjpeg's state. With settings this fixed it fails only for lack of memory, by a long jump.
class JpegEncoder {
public:
    explicit JpegEncoder(const ByteSink& sink) : sink_(sink) {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = [](j_common_ptr common) {
            std::longjmp(static_cast<JpegEncoder*>(common->client_data)->escape_, 1);
        };
        output_.init_destination = [](j_compress_ptr info) { of(info).take(0); };
        output_.empty_output_buffer = [](j_compress_ptr info) -> boolean {
            of(info).take(buffer_bytes);
            return TRUE;
        };
        output_.term_destination = [](j_compress_ptr info) {
            of(info).take(buffer_bytes - info->dest->free_in_buffer);
        };
    }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;
    ~JpegEncoder() { jpeg_destroy_compress(&info_); }

    void start(Size size) {
        guarded([&] {
            jpeg_create_compress(&info_);
            info_.dest = &output_;
            info_.image_width = size.width;
            info_.image_height = size.height;
            info_.input_components = 3;
            info_.in_color_space = JCS_RGB;
            jpeg_set_defaults(&info_);
            jpeg_set_quality(&info_, 90, TRUE);
            // Halving the colour's resolution would smear pixel art.
            info_.comp_info[0].h_samp_factor = info_.comp_info[0].v_samp_factor = 1;
            jpeg_start_compress(&info_, TRUE);
        });
    }
    void add_row(JSAMPLE* rgb) {
        guarded([&] { jpeg_write_scanlines(&info_, &rgb, 1); });
    }
    void finish() {
        guarded([&] { jpeg_finish_compress(&info_); });
    }

private:
    static constexpr std::size_t buffer_bytes = 1 << 14;

    static JpegEncoder& of(j_compress_ptr info) {
        return *static_cast<JpegEncoder*>(info->client_data);
    }

    /// The sink can throw, so it is called outside libjpeg.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(escape_) != 0) throw std::bad_alloc();
        calls();
        sink_(bytes_);
        bytes_.clear();
    }

    void take(std::size_t count) {
        bytes_.append(reinterpret_cast<const char*>(buffer_.data()), count);
        output_.next_output_byte = buffer_.data();
        output_.free_in_buffer = buffer_bytes;
    }

    const ByteSink& sink_;
    jpeg_compress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_destination_mgr output_{};
    std::jmp_buf escape_{};
    std::array<JOCTET, buffer_bytes> buffer_{};
    std::string bytes_;
};

}  // namespace

void stream_jpeg(Size size, const RowSource& rows, const ByteSink& sink) {
    codecs::check_writable_size("JPEG", size, JPEG_MAX_DIMENSION);
    JpegEncoder encoder(sink);
    encoder.start(size);
    std::vector<JSAMPLE> samples(size.width * std::size_t{3});
    for (int top = 0; top < size.height;) {
        const ConstImageView strip = rows(top, size.height - top);
        for (int y = 0; y < strip.size.height; ++y, ++top) {
            JSAMPLE* sample = samples.data();
            for (const Pixel pixel : std::span(strip.row(y), size.width)) {
                for (const int shift : {16, 8, 0}) *sample++ = static_cast<JSAMPLE>(pixel >> shift);
            }
            encoder.add_row(samples.data());
        }
    }
    encoder.finish();
}

}  // namespace rastile
