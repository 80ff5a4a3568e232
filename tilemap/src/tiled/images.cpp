#include <rastile/raster/image_file.hpp>

#include <fmt/core.h>

#include "tiled/reader.hpp"

namespace rastile::tiled {
namespace {

void check_declared_size(const Node& node, const Image& image, Reading& reading) {
    const char* const width = node.spelled("width", "imagewidth");
    const Size declared{node.integer(width, 0, INT_MIN, INT_MAX),
                        node.integer(node.spelled("height", "imageheight"), 0, INT_MIN, INT_MAX)};
    if (declared.empty() || declared == image.size()) return;
    reading.warning("stale-size", node.at(width),
                    fmt::format("the image is declared as {} x {} pixels, but is {} x {}",
                                declared.width, declared.height, image.width(), image.height()),
                    "the real size is used; open the file in Tiled and save it");
}

/// The base64 inside an `<image>`, or of a `data:` address.
std::optional<std::string> embedded_base64(const Node& image, const char* source) {
    const std::string_view address = image.text(source);
    constexpr std::string_view mark = ";base64,";
    if (const auto at = address.find(mark); address.starts_with("data:") && at != address.npos) {
        return std::string(address.substr(at + mark.size()));
    }
    if (!address.empty()) return std::nullopt;
    const std::optional<Node> data = image.child("data");
    return data ? data->content() : "";
}

}  // namespace

bool has_image(const Node& owner) {
    if (owner.json()) return owner.has("image");
    const std::optional<Node> image = owner.child("image");
    return image && (image->has("source") || image->child("data"));
}

std::shared_ptr<const Image> Reader::read_image(const Node& owner,
                                                std::vector<std::filesystem::path>& files) {
    if (!has_image(owner)) return nullptr;
    const Node node = owner.json() ? owner : Node(owner.document(), owner.xml().child("image"));
    const char* const source = node.spelled("source", "image");
    const std::optional<Color> key =
        node.color(node.spelled("trans", "transparentcolor"), reading_);

    std::shared_ptr<const Image> image;
    if (const std::optional<std::string> text = embedded_base64(node, source)) {
        const auto decode = [&] {
            image = std::make_shared<Image>(decode_image(
                decode_base64(*text, node), {.color_key = key, .limits = reading_.limits()}));
            reading_.charge_image(image, node.at());
        };
        reading_.attempt(decode, node.at());
    } else {
        image = reading_.load_image(node.reference(source), key);
        if (const auto file = reading_.find(node.reference(source))) files.push_back(*file);
    }
    if (image) check_declared_size(node, *image, reading_);
    return image;
}

}  // namespace rastile::tiled
