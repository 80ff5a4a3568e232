#include "core/file_source.hpp"

#include <rastile/runtime/film.hpp>
#include <rastile/runtime/game/assets.hpp>
#include <rastile/runtime/map_picture.hpp>
#include <rastile/tilemap/validate.hpp>

#include <algorithm>

#include "core/file.hpp"
#include "raster/asset_files.hpp"
#include "support/support.hpp"

namespace rastile::test {
namespace {
using Paths = std::vector<std::filesystem::path>;

class MemoryFiles final : public FileSource {
public:
    std::map<Path, std::string> files;

    std::string read(const Path& file, const Limits& /*limits*/) const override {
        if (!is_file(file))
            throw Error("missing-file", "there is no such file", "", {file.string()});
        return files.at(file.lexically_normal());
    }
    FileType type(const Path& path) const override {
        if (files.contains(path.lexically_normal())) return FileType::file;
        return list(path).empty() ? FileType::missing : FileType::folder;
    }
    std::vector<Entry> list(const Path& folder) const override {
        std::vector<Entry> entries;
        for (const auto& [file, bytes] : files) {
            const Path below = file.lexically_relative(folder.lexically_normal());
            const Path name = below.empty() ? ".." : *below.begin();
            if (name == ".." || (!entries.empty() && entries.back().name == name)) continue;
            entries.push_back({name, name == below ? FileType::file : FileType::folder});
        }
        return entries;
    }
    std::string stamp(const Path& file) const override {
        return is_file(file) ? file.lexically_normal().string() + read(file, {}) : "";
    }
};

/// One of each kind of asset, in a folder that is on no disk.
struct MemoryGame {
    const std::filesystem::path root = std::filesystem::absolute("/in-memory");
    MemoryFiles memory;
    FileRecorder recorder{&memory};
    Diagnostics warnings;
    const LoadOptions options{.warnings = &warnings, .files = &recorder};

    MemoryGame() {
        Random random(1);
        const TempDir dir;
        (*this)["art/t.png"] =
            read_file(dir.write_png("t.png", random_image(random, {4, 4}, Alphas::opaque)));
        (*this)["t.tsx"] =
            R"(<tileset name="t" tilewidth="4" tileheight="4"><image source="art/t.png"/></tileset>)";
        (*this)["0_0.tmx"] =
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4" class="Room">
            <tileset firstgid="1" source="t.tsx"/><layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>)";
        (*this)["p.tiled-project"] =
            R"({"propertyTypes": [{"name": "Room", "type": "class", "members": [{"name": "dark", "type": "bool", "value": true}]}]})";
        (*this)["w.world"] =
            R"({"patterns": [{"regexp": "(\\d)_(\\d)\\.tmx"}], "maps": [{"fileName": "0_0.tmx", "x": 8}]})";
        (*this)["f.fnt"] =
            "common lineHeight=4 base=4\npage id=0 file=\"art/t.png\"\nchar id=65 x=0 y=0 width=2 "
            "height=2 xoffset=0 yoffset=0 xadvance=3 page=0\n";
        (*this)["s.json"] =
            R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}], "meta": {"image": "art/t.png"}})";
        (*this)["p.hex"] = "ff0000\n00ff00\n";
        (*this)["a.scene.json"] =
            R"({"version": 1, "size": [4, 4], "maps": [{"file": "0_0.tmx"}], "texts": [{"value": "A", "font": "f.fnt"}]})";
        (*this)["g.ldtk"] =
            R"({"jsonVersion": "1.5.3", "defs": {}, "levels": [{"identifier": "L", "pxWid": 16, "pxHei": 16, "externalRelPath": "g/L.ldtkl"}]})";
        (*this)["g/L.ldtkl"] =
            R"({"identifier": "L", "pxWid": 16, "pxHei": 16, "layerInstances": []})";
    }

    std::string& operator[](const char* name) { return memory.files[root / name]; }

    [[nodiscard]] Paths in_root(const std::vector<const char*>& names) const {
        Paths paths;
        for (const char* const name : names) paths.push_back(root / name);
        std::ranges::sort(paths);
        return paths;
    }
};

}  // namespace

TEST_CASE("a game's assets load from memory, and what they read is on record") {
    MemoryGame game;
    Assets assets(game.root);
    assets.load_options = game.options;
    CHECK(assets.sprite("art/t.png").size() == Size{4, 4});
    CHECK(assets.font("f.fnt")->glyphs.at(U'A').advance == 3);
    CHECK(assets.sprite_sheet("s.json")->size() == Size{2, 2});
    CHECK(assets.world("g.ldtk")->maps.at(0).pixel_size == Size{16, 16});
    const auto world = assets.world("w.world");
    REQUIRE(world->maps.size() == 2);
    CHECK(find_property(world->maps[0].properties, "dark") != nullptr);
    CHECK(read_palette(game.root / "p.hex", {.files = &game.recorder}).size() == 2);
    CHECK(game.recorder.files_read() ==
          game.in_root({"art/t.png", "f.fnt", "s.json", "g.ldtk", "g/L.ldtkl", "w.world", "0_0.tmx",
                        "t.tsx", "p.tiled-project", "p.hex"}));
}

TEST_CASE("a sound and a map's picture load from memory") {
    MemoryGame game;
    game["a.wav"] = "RIFF";
    Assets assets(game.root);
    assets.load_options = game.options;
    (void)assets.sound("a.wav");
    CHECK(game.recorder.files_read() == game.in_root({"a.wav"}));
    CHECK(MapPicture(game.root / "0_0.tmx", {.load = game.options}).size() == Size{4, 4});
}

TEST_CASE("a scene file loads from memory, and depends on all that it read") {
    MemoryGame game;
    const Film film = load_film(game.root / "a.scene.json", game.options);
    CHECK(Paths(film.dependencies().begin(), film.dependencies().end()) ==
          game.in_root({"art/t.png", "f.fnt", "0_0.tmx", "t.tsx", "p.tiled-project"}));
}

TEST_CASE("a folder in memory is validated") {
    MemoryGame game;
    game["deep/cut.json"] = R"({"height": 1, "layers": [{"data": [1, 2)";
    game["rastile-rules.json"] = R"({"version": 1, "ignore": ["*", "!*/", "!*.json", "!0_0.tmx"]})";
    const Validation result = validate({&game.root, 1}, {.files = &game.memory});
    CHECK(result.files == 2);
    REQUIRE(result.diagnostics.size() == 1);
    CHECK(result.diagnostics[0].code == "syntax-error");
}

TEST_CASE("the record notices a change to a file that was read, cached or missing, and no other") {
    MemoryGame game;
    ImageCache cache(1 << 20);
    (void)cache.load(game.root / "art/t.png", {.files = &game.memory});
    game["t.tsx"].replace(game["t.tsx"].find("t.png"), 1, "T");
    (void)load_map(game.root / "0_0.tmx", {.images = &cache, .files = &game.recorder});
    CHECK(game.recorder.files_missing() == game.in_root({"art/T.png"}));
    game["p.hex"] += "0000ff\n";
    CHECK_FALSE(game.recorder.has_changed());
    game[GENERATE("art/t.png", "art/T.png", "t.tsx")] += ' ';
    CHECK(game.recorder.has_changed());
}

TEST_CASE("every reader of text warns of a byte that is not UTF-8") {
    MemoryGame game;
    const std::string file = GENERATE("0_0.tmx", "t.tsx", "p.tiled-project", "w.world", "g.ldtk",
                                      "g/L.ldtkl", "f.fnt", "s.json", "p.hex", "a.scene.json");
    std::string& text = game[file.c_str()];
    text += text[0] == '<' ? "<!-- \xE9 -->" : text[0] == '{' ? "// \xE9" : "; \xE9";
    const ImageOptions options{.warnings = &game.warnings, .files = &game.memory};
    (void)load_film(game.root / "a.scene.json", game.options);
    (void)load_world(game.root / "w.world", game.options);
    (void)load_world(game.root / "g.ldtk", game.options);
    (void)load_sprite_sheet(game.root / "s.json", options);
    (void)read_palette(game.root / "p.hex", options);
    REQUIRE(!game.warnings.empty());
    CHECK(game.warnings[0].code == "bad-encoding");
    CHECK(std::filesystem::path(game.warnings[0].where.file) == game.root / file);
}

TEST_CASE("a file name in Latin-1 still finds its file") {
    MemoryGame game;
    game["art/té.png"] = game["art/t.png"];
    game["t.tsx"].replace(game["t.tsx"].find("t.png"), 1, "t\xE9");
    const Map map = load_map(game.root / "0_0.tmx", game.options);
    CHECK(std::ranges::count(map.dependencies, game.root / "art/té.png") == 1);
}

}  // namespace rastile::test
