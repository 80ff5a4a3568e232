#include <rastile/tilemap/tilemap.hpp>

#include "support/support.hpp"
#include "tilemap/cell_store.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

std::shared_ptr<const Sheet> blank_sheet(int tiles) {
    return std::make_shared<const Sheet>(std::make_shared<const Image>(Size{8 * tiles, 8}),
                                         SheetGrid{{8, 8}});
}

}  // namespace

TEST_CASE("a tilemap copies and checks its rows") {
    std::vector<std::vector<Tile>> rows{{1, 2}, {0, 0xF0000003}};
    const Tilemap map = Tilemap::from_rows(blank_sheet(3), rows);
    rows[0][0] = 3;
    CHECK(map.copy_tiles().tiles == std::vector<Tile>{1, 2, 0, 0xF0000003});
    CHECK(map.get({-1, 0}) == no_tile);
    CHECK(error_code([] {
              return Tilemap::from_rows(blank_sheet(3), {{1, 2}, {1}});
          }) == "ragged-rows");
    CHECK(error_code([] { return Tilemap::from_rows(blank_sheet(3), {{4}}); }) == "unknown-tile");
    CHECK(error_code([] { return Tilemap::from_rows(nullptr, {{0}}); }) == "bad-argument");
}

TEST_CASE("a call that fails changes no cell") {
    Tilemap map = Tilemap::from_rows(blank_sheet(3), {{1, 2}, {0, 3}});
    const TileGrid before = map.copy_tiles();
    CHECK(error_code([&] { map.set({2, 0}, 1); }) == "outside-map");
    CHECK(error_code([&] { map.set({0, 0, 2, 1}, std::vector<Tile>{3, 9}); }) == "unknown-tile");
    CHECK(error_code([&] { map.fill({0, 0, 2, 2}, 9); }) == "unknown-tile");
    CHECK(error_code([&] { map.set_sheet(blank_sheet(2)); }) == "unknown-tile");
    CHECK(error_code([&] { map.resize({-1, 2}); }) == "bad-argument");
    CHECK(map.copy_tiles() == before);
    CHECK(map.sheets().front().sheet->index_end() == 3);
}

TEST_CASE("fill is clipped, and cells that a resize drops do not come back") {
    Tilemap map = Tilemap::from_rows(blank_sheet(3), {{1, 1}, {1, 1}});
    map.fill({1, -5, 100, 6}, 2);
    CHECK(map.copy_tiles().tiles == std::vector<Tile>{1, 2, 1, 1});
    map.resize({1, 2});
    map.resize({3, 2});
    CHECK(map.copy_tiles().tiles == std::vector<Tile>{1, 0, 0, 1, 0, 0});
}

TEST_CASE("a map's sheets stay in place when one is replaced, and find flipped tiles") {
    Tilemap map = Tilemap::from_rows(blank_sheet(3), {{3 | tile_flip_vertical}});
    const std::span<const SheetSlot> sheets = map.sheets();
    map.set_sheet(blank_sheet(4));
    REQUIRE(map.sheets().data() == sheets.data());
    CHECK(find_tile(sheets, map.get({})).index == 2);
}

TEST_CASE("an infinite map stores only the chunks that hold a tile") {
    Tilemap map = Tilemap::infinite({{blank_sheet(1)}}, {{8, 8}});
    map.set({-1'000'000, 5}, 1);
    map.set({1'000'000, -5}, 1);
    CHECK(store_of(map).chunk_count() == 2);
    CHECK(map.used_bounds() == Rect{-1'000'000, -5, 2'000'001, 11});
    CHECK(error_code([&] { map.resize({9, 9}); }) == "bad-argument");
    map.fill(map.bounds(), no_tile);
    CHECK(store_of(map).chunk_count() == 0);
}

TEST_CASE("a sheet is cut with its margin once, and its spacing between tiles") {
    const Sheet sheet(std::make_shared<const Image>(Size{20, 11}),
                      {.tile = {4, 4}, .margin = 1, .spacing = 1});
    CHECK(sheet.index_end() == 8);
    CHECK(sheet.sprite(7).source() == Rect{16, 6, 4, 4});
    CHECK(error_code([&] { return sheet.sprite(8); }) == "unknown-tile");
}
