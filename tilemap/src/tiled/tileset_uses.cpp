#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"
#include "stand_ins.hpp"
#include "tiled/reader.hpp"

namespace rastile::tiled {
namespace {

/// Tiled's five special tiles for automapping. Their pictures are inside the editor.
std::shared_ptr<const LoadedTileset> automapping_tileset() {
    auto loaded = std::make_shared<LoadedTileset>();
    const std::map<std::uint32_t, TileParts> tiles{{0, {}}, {1, {}}, {2, {}}, {3, {}}, {4, {}}};
    loaded->tileset.sheet = std::make_shared<Sheet>(tiles, SheetOptions{"Automapping Rules"});
    return loaded;
}

void check_overlap(const TilesetUse& earlier, const TilesetUse& later, Reading& reading) {
    const std::shared_ptr<const Sheet>& sheet = earlier.loaded->tileset.sheet;
    const std::uint32_t room = later.first_id - earlier.first_id;
    if (!sheet || sheet->index_end() <= room || SheetArt::of(*sheet).is_stand_in()) return;
    std::string message = fmt::format("this tileset starts at gid {}, but {} has the gids {} to {}",
                                      later.first_id, in_quotes(sheet->name()), earlier.first_id,
                                      earlier.first_id + sheet->index_end() - 1);
    const char* const remedy = "open the map in Tiled and save it, which numbers the tilesets anew";
    // An image that has only grown since the tileset was saved changes no cell's meaning.
    if (earlier.loaded->declared_end <= room && room > 0) {
        reading.warning("gid-overlap", later.node.at("firstgid"),
                        message + ", now that its image has grown", remedy);
    } else {
        reading.fault("gid-overlap", later.node.at("firstgid"), std::move(message), remedy);
    }
}

}  // namespace

void LoadedTileset::settle(Reading& reading, const std::set<std::uint32_t>& shown) const {
    reading.settle(errors, !shown.empty());
    for (const auto& [index, held] : tile_errors) reading.settle(held, shown.contains(index));
}

std::shared_ptr<const LoadedTileset> Reader::make_tileset(
    const Node& node, Size cell, const std::function<void(LoadedTileset&)>& read) {
    const auto loaded = std::make_shared<LoadedTileset>();
    loaded->errors = reading_.hold([&] { read(*loaded); });
    if (reading_.validating()) return loaded;
    if (!loaded->tileset.sheet) {
        const std::string name = node.has("source")
                                     ? node.reference("source").path().stem().string()
                                     : std::string(node.text("name"));
        loaded->tileset.sheet = stand_in_sheet(cell, guessed_tile_count, {name});
    }
    return all_tilesets_.emplace_back(loaded);
}

std::shared_ptr<const LoadedTileset> Reader::read_external_tileset(const Node& node, Size cell) {
    if (node.text("source").ends_with(":/automap-tiles.tsx")) {
        if (!reading_.validating()) {
            reading_.warning("built-in-tileset", node.at("source"),
                             "Tiled's own automapping tiles are drawn as empty cells",
                             "keep them to rule maps");
        }
        return automapping_tileset();
    }
    const FileReference reference = node.reference("source");
    const std::string key = reading_.find(reference).value_or("").string();
    if (const auto known = tilesets_.find(key); known != tilesets_.end()) {
        (void)reading_.resolve(reference, "tileset");
        for (const auto& used : known->second->files) reading_.add_dependency(used);
        return known->second;
    }
    auto result = make_tileset(node, cell, [&](LoadedTileset& loaded) {
        const std::optional<std::filesystem::path> file = reading_.resolve(reference, "tileset");
        loaded.tileset.file = file.value_or(reference.path());
        if (!file) return;
        read_tileset_file(*file, reference.where, loaded);
    });
    if (reading_.files().is_file(key)) tilesets_[key] = result;
    return result;
}

void Reader::read_tileset_file(const std::filesystem::path& file, const Locator& where,
                               LoadedTileset& loaded) {
    with_document(file, where, FileKind::tiled_tileset, [&](const auto& document) {
        const Node root = document->root();
        if (!root.has("source")) {
            reading_.within("tileset " + in_quotes(root.text("name")),
                            [&] { read_tileset_body(root, loaded); });
        } else if (const auto next = reading_.resolve(root.reference("source"), "tileset")) {
            read_tileset_file(*next, root.at("source"), loaded);
        }
        loaded.files.push_back(file);
    });
}

std::shared_ptr<const LoadedTileset> Reader::read_tileset(const Node& node, Size cell) {
    if (node.has("source")) return read_external_tileset(node, cell);
    return make_tileset(node, cell, [&](LoadedTileset& loaded) {
        reading_.within("tileset " + in_quotes(node.text("name")),
                        [&] { read_tileset_body(node, loaded); });
    });
}

TilesetUses Reader::read_tileset_uses(const Node& owner, Size cell) {
    std::vector<Node> nodes = owner.children("tileset", "tilesets");
    if (owner.json() && owner.has("object")) {
        if (const std::optional<Node> only = owner.child("tileset")) nodes.push_back(*only);
    }
    TilesetUses uses;
    for (const Node& node : nodes) {
        reading_.attempt([&] {
            const int first_id =
                node.require("firstgid").strict_integer("firstgid", 1, 1, max_tile_id);
            uses.push_back({read_tileset(node, cell), static_cast<std::uint32_t>(first_id), node});
        });
    }
    std::stable_sort(uses.begin(), uses.end(), [](const TilesetUse& a, const TilesetUse& b) {
        return a.first_id < b.first_id;
    });
    for (std::size_t i = 1; i < uses.size(); ++i) check_overlap(uses[i - 1], uses[i], reading_);
    return uses;
}

const TilesetUse* owner_of(const TilesetUses& tilesets, Tile tile) {
    const auto after =
        std::upper_bound(tilesets.begin(), tilesets.end(), tile_id(tile),
                         [](std::uint32_t id, const TilesetUse& use) { return id < use.first_id; });
    return after == tilesets.begin() ? nullptr : &*std::prev(after);
}

bool check_gid(const TilesetUses& tilesets, Tile tile, const Locator& where, Reading& reading) {
    const std::uint32_t id = tile_id(tile);
    const TilesetUse* owner = owner_of(tilesets, tile);
    std::string detail;
    if (owner != nullptr) {
        const std::shared_ptr<const Sheet>& sheet = owner->loaded->tileset.sheet;
        if (!sheet) return false;
        if (sheet->contains(id - owner->first_id)) return true;
        detail = fmt::format(": {} has no tile {}", in_quotes(sheet->name()), id - owner->first_id);
    }
    reading.error("unknown-tile", where, fmt::format("the gid {} is in no tileset{}", id, detail),
                  "erase or replace it, or restore the tiles that the tileset has lost");
    return false;
}

}  // namespace rastile::tiled
