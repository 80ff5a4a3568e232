#include <rastile/raster/image_file.hpp>

#include <fmt/core.h>

#include "tiled/reader.hpp"

namespace rastile::tiled {
namespace {

void check_declared_size(const Node& node, const NamedImage& named, Reading& reading) {
    const Size size = named.image->size();
    if (named.declared.empty() || named.declared == size) return;
    reading.warning(
        "stale-size", node.at(node.spelled("width", "imagewidth")),
        fmt::format("the image is declared as {} x {} pixels, but is {} x {}", named.declared.width,
                    named.declared.height, size.width, size.height),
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

NamedImage Reader::read_image(const Node& owner, std::vector<std::filesystem::path>& files) {
    const Node node = owner.json() ? owner : Node(owner.document(), owner.xml().child("image"));
    const char* const source = node.spelled("source", "image");
    const std::optional<Color> key =
        node.color(node.spelled("trans", "transparentcolor"), reading_);

    NamedImage named{.declared = {node.integer(node.spelled("width", "imagewidth")),
                                  node.integer(node.spelled("height", "imageheight"))},
                     .where = {node.document().source().file(),
                               node.json() ? (*node.json())[source].line() : node.line()}};
    if (const std::optional<std::string> text = embedded_base64(node, source)) {
        const auto open = [&] {
            auto image = std::make_shared<const LazyImage>(
                decode_base64(*text, node),
                ImageOptions{.color_key = key, .limits = reading_.limits()});
            if (image->is_decoded()) reading_.charge_image(image, node.at());
            if (reading_.validating()) image->check();
            named.image = std::move(image);
        };
        reading_.attempt(open, node.at());
    } else {
        named.written = node.text(source);
        named.image = reading_.open_image(node.reference(source), key);
        if (const auto file = reading_.find(node.reference(source))) files.push_back(*file);
    }
    if (named.image) check_declared_size(node, named, reading_);
    return named;
}

}  // namespace rastile::tiled
