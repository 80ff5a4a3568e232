#include "tiled/reader.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"

namespace rastile::tiled {
namespace {

/// A file is taken for what its extension says if its content shows nothing, so look again.
void check_root(const Document& document, FileKind kind) {
    const Node root = document.root();
    const std::string_view name = root.xml().name();
    const bool fits = kind == FileKind::tiled_map        ? name == "map" || root.has("layers")
                      : kind == FileKind::tiled_tileset  ? name == "tileset" || root.json()
                      : kind == FileKind::tiled_template ? name == "template" || root.has("object")
                                                         : root.json().has_value();
    if (fits) return;
    root.fail(nullptr, "wrong-kind", fmt::format("this file is not {}", describe(kind)),
              "save it again from Tiled, or give it another extension");
}

}  // namespace

void Reader::with_document(
    const std::filesystem::path& file, const Locator& where, FileKind kind,
    const std::function<void(const std::shared_ptr<const Document>&)>& action) {
    reading_.within_file(file, where, [&] {
        const ParsedFile parsed = reading_.read(file);
        // A world can name one large map any number of times.
        constexpr std::int64_t cost_of_opening = 4096;
        reading_.charge_bytes(std::ssize(parsed.source().text()) + cost_of_opening, where);
        const FileKind found = parsed.kind();
        const auto document = std::make_shared<const Document>(parsed, &reading_);
        if (found != kind && !(found == FileKind::other && kind == FileKind::tiled_tileset &&
                               document->root().has("tilewidth"))) {
            throw Error("wrong-kind",
                        fmt::format("{} is {}, not {}", in_quotes(file.filename().string()),
                                    describe(found), describe(kind)),
                        "correct the path", where());
        }
        check_root(*document, kind);
        action(document);
    });
}

Tileset Reader::read_lone_tileset(const ParsedFile& file) {
    reading_.check_encoding(file);
    const Document document(file, &reading_);
    check_root(document, FileKind::tiled_tileset);
    Tileset tileset = read_tileset(document.root(), {1, 1})->tileset;
    for (const auto& loaded : all_tilesets_) loaded->settle(reading_, {0});
    return tileset;
}

void Reader::read(const ParsedFile& file, World& world) {
    const FileKind kind = file.kind();
    auto document = std::make_unique<Document>(file, &reading_);
    check_root(*document, kind);
    switch (kind) {
        case FileKind::tiled_map: read_map(std::move(document), world); break;
        case FileKind::tiled_world: read_world(document->root(), world); break;
        case FileKind::tiled_tileset: (void)read_tileset(document->root(), {1, 1}); break;
        case FileKind::tiled_template: (void)read_template(document->root()); break;
        default: properties_.check_project(std::move(document)); break;
    }
    // Only now, with every layer counted against the limits, is any of them unpacked.
    decode_layers(world);
    if (!reading_.validating()) prepare_shown_tiles(world);
}

}  // namespace rastile::tiled
