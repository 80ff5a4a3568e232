#include "codecs/byte_reader.hpp"

#include <array>
#include <csetjmp>
#include <cstdio>
#include <vector>

// jpeglib.h needs FILE and size_t to be declared.
#include <jpeglib.h>
// And this one needs jpeglib.h's configuration.
#include <jerror.h>

namespace rastile::codecs {
namespace {

/// libjpeg's state. It reports failure by a long jump, which `guarded` turns into an `Error`.
class JpegSession {
public:
    JpegSession() {
        info.err = jpeg_std_error(&errors_);
        info.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = judge_warning;
        progress_.progress_monitor = count_scans;
    }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;
    ~JpegSession() { jpeg_destroy_decompress(&info); }

    void open(std::string_view bytes) {
        guarded([&] {
            jpeg_create_decompress(&info);
            info.progress = &progress_;
            jpeg_mem_src(&info, byte_data(bytes), bytes.size());
            jpeg_read_header(&info, TRUE);
        });
    }

    /// `calls` must own nothing that needs destroying.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(escape_) == 0) return calls();
        if (too_many_scans_) fail_to_decode("JPEG", "it has more scans than any encoder writes");
        if (errors_.msg_code == JWRN_JPEG_EOF) fail_as_cut_off("JPEG");
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info), message.data());
        fail_to_decode("JPEG", message.data());
    }

    jpeg_decompress_struct info{};

private:
    [[noreturn]] static void give_up(j_common_ptr common) {
        std::longjmp(static_cast<JpegSession*>(common->client_data)->escape_, 1);
    }

    /// After these, libjpeg would go on and invent pixels.
    static void judge_warning(j_common_ptr common, int /*level*/) {
        const int code = common->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
            code == JWRN_MUST_RESYNC) {
            give_up(common);
        }
    }

    /// Each scan costs the whole picture, however few its bytes.
    static void count_scans(j_common_ptr common) {
        constexpr int most_scans = 100;
        auto* session = static_cast<JpegSession*>(common->client_data);
        session->too_many_scans_ = session->info.input_scan_number > most_scans;
        if (session->too_many_scans_) give_up(common);
    }

    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    bool too_many_scans_ = false;
};

}  // namespace

Image decode_jpeg(std::string_view bytes, const Limits& limits) {
    JpegSession jpeg;
    jpeg_decompress_struct& info = jpeg.info;
    jpeg.open(bytes);
    const Size size = checked_size("JPEG", info.image_width, info.image_height, limits);
    bool buffered = false;
    jpeg.guarded([&] { buffered = jpeg_has_multiple_scans(&info) == TRUE; });
    if (buffered) check_expansion(size.area() * info.num_components * 2, limits);

    const bool inks = info.jpeg_color_space == JCS_CMYK || info.jpeg_color_space == JCS_YCCK;
    info.out_color_space = inks ? JCS_CMYK : JCS_RGB;
    // The one transform that gives the same bits on every processor.
    info.dct_method = JDCT_ISLOW;
    jpeg.guarded([&] { jpeg_start_decompress(&info); });

    Image image(size);
    std::vector<JSAMPLE> samples(size.width * std::size_t{4});
    for (int y = 0; y < size.height; ++y) {
        JSAMPLE* sample = samples.data();
        jpeg.guarded([&] { jpeg_read_scanlines(&info, &sample, 1); });
        for (int x = 0; x < size.width; ++x, sample += info.output_components) {
            // Inks are stored inverted: 255 is none.
            const std::uint32_t light = inks ? sample[3] : 255;
            image.at(x, y) = 0xFF000000 | mul255(sample[0], light) << 16 |
                             mul255(sample[1], light) << 8 | mul255(sample[2], light);
        }
    }
    return image;
}

}  // namespace rastile::codecs
