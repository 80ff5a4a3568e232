"""What Tiled opens is drawn, and `--keep-going` draws the rest."""
import copy
import json
import unittest

import numpy as np

from harness import (H, SOURCE, Case, animation, layer, objects, tag, text_of, tileset, tmx)

MAGENTA = (255, 0, 255, 255)


def sized_tileset(image, firstgid):
    return tag("tileset", tag("image", source=image, width=4, height=2), firstgid=firstgid,
               name="other", tilewidth=2, tileheight=2)


class FaultyMaps(Case):
    def setUp(self):
        super().setUp()
        self.tiles = tileset(self.write_png("tiles.png", "1256/3478"), (2, 2))
        whole = self.path("tiles.png").read_bytes()
        self.path("cut.png").write_bytes(whole[:-20])
        self.write("broken.tsx", "<tileset")

    def map_with(self, *parts, cells=(1, 2)):
        return tmx((2, 1), (2, 2), self.tiles, layer([cells]), *parts)

    def codes(self, name="map.tmx", status=1):
        report = json.loads(self.rastile("validate", name, "--format=json", status=status).stdout)
        return {found["code"] for found in report["diagnostics"] if found["severity"] == "error"}

    def keep_going(self, name):
        self.rastile("render", name, "-o", "kept.png", status=1)
        self.assertFalse(self.path("kept.png").exists())
        run = self.rastile("render", name, "-o", "kept.png", "--keep-going", status=1)
        self.assertIn("error:", run.stderr)
        pixels = self.read_png("kept.png")
        self.path("kept.png").unlink()
        return pixels

    def faulty_tilesets(self):
        """Each spoils the gid 3."""
        collection = tag("tileset", tag("tile", tag("image", source="gone.png", width=2, height=2),
                                        id=0), firstgid=3, name="things")
        return [("missing-file", sized_tileset("gone.png", 3)),
                ("missing-file", tileset("gone.png", (2, 2), firstgid=3)),
                ("bad-image", sized_tileset("cut.png", 3)),
                ("missing-file", tag("tileset", firstgid=3, source="gone.tsx")),
                ("syntax-error", tag("tileset", firstgid=3, source="broken.tsx")),
                ("missing-file", collection)]

    def test_a_faulty_tileset_stops_only_a_picture_that_shows_it(self):
        for code, faulty in self.faulty_tilesets():
            with self.subTest(faulty):
                self.assert_draws(self.map_with(faulty, layer([[3, 0]], visible=0)), "1256/3478")
                self.assertEqual(self.codes(), {code})
                self.rastile("render", "map.tmx", "-o", "o.png", "--ignore-visibility", status=1)
                pixels = self.keep_going(self.write("map.tmx", self.map_with(faulty, cells=(3, 2))))
                self.assertTrue((pixels[:, :2] == MAGENTA).all())
                self.assertEqual(text_of(pixels[:, 2:]), "56/78")
                self.rastile("render", "map.tmx", "-o", "o.png", "--hide-layer", "ground")

    def test_a_bad_animation_stops_only_a_picture_that_shows_it(self):
        self.tiles = tileset("tiles.png", (2, 2), animation(1, (9, 100)))
        self.assert_draws(self.map_with(cells=(1, 1)), "1212/3434")
        self.assertEqual(self.codes(), {"bad-animation"})
        self.assertEqual(text_of(self.keep_going(self.write("map.tmx", self.map_with()))),
                         "1256/3478")

    def test_a_faulty_layer_or_object_stops_only_a_picture_that_shows_it(self):
        image = tag("image", source="gone.png", width=2, height=2)
        for code, make in [
            ("unknown-tile", lambda **how: layer([[9, 0]], **how)),
            ("bad-data", lambda **how: layer([["x", 0]], **how)),
            ("missing-file", lambda **how: tag("imagelayer", image, **how)),
            ("missing-file", lambda **how: objects(tag("object", template="gone.tx", y=2), **how)),
            ("unknown-tile", lambda **how: objects(tag("object", gid=9, y=2, **how))),
        ]:
            with self.subTest(make()):
                self.assert_draws(self.map_with(make(visible=0)), "1256/3478")
                self.assertEqual(self.codes(), {code})
                pixels = self.keep_going(self.write("map.tmx", self.map_with(make())))
                self.assertTrue((pixels[:, :2] == MAGENTA).all())
                self.assertEqual(text_of(pixels[:, 2:]), "56/78")

    def test_a_missing_map_is_marked_at_its_place_in_the_world(self):
        self.write("map.tmx", self.map_with())
        self.write("bad.tmx", "<map")
        pixels = self.keep_going(self.write("all.world", {"maps": [
            {"fileName": "gone.tmx", "x": 0, "y": 2, "width": 4, "height": 2},
            {"fileName": "map.tmx", "x": 0, "y": 0},
            {"fileName": "bad.tmx", "x": 0, "y": 4, "width": 4, "height": 2}]}))
        self.assertEqual(text_of(pixels[:2]), "1256/3478")
        self.assertTrue((pixels[2:] == np.full((4, 4, 4), MAGENTA)).all())
        self.rastile("render", "bad.tmx", "-o", "none.png", "--keep-going", status=1)
        self.assertFalse(self.path("none.png").exists())

    def test_an_ldtk_project_goes_on_without_an_image_or_a_level(self):
        project = json.loads((SOURCE / "tests/fuzz/seeds/levels.ldtk").read_text())
        self.path("tiles.png").unlink()
        pixels = self.keep_going(self.write("game.ldtk", project))
        self.assertEqual({tuple(pixel[:3]) for pixel in pixels[pixels[..., 3] > 0]}, {MAGENTA[:3]})
        self.rastile("render", "game.ldtk", "-o", "o.png", "--hide-tile-layers")
        self.write_png("tiles.png", "/".join(["1" * 16] * 16))
        whole = self.render("game.ldtk")
        first = project["levels"][0]
        project["levels"].append({**copy.deepcopy(first), "identifier": "Two", "iid": "c",
                                  "worldX": first["pxWid"], "layerInstances": None,
                                  "externalRelPath": "gone.ldtkl"})
        pixels = self.keep_going(self.write("game.ldtk", project))
        self.assert_close(pixels[:, :first["pxWid"]], whole)
        self.assertEqual(tuple(pixels[0, -1]), MAGENTA)

    def test_an_ldtk_tile_is_mirrored_about_its_cell(self):
        for flip, expected in (0, "..12/..34"), (1, ".21./.43."):
            tiles = {"__identifier": "A", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 1,
                     "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 2,
                     "gridTiles": [{"px": [2, 0], "src": [0, 0], "f": flip}]}
            self.write("game.ldtk", {
                "jsonVersion": "1.5.3",
                "defs": {"layers": [{"uid": 1}], "tilesets": [
                    {"uid": 2, "relPath": "tiles.png", "pxWid": 4, "pxHei": 2, "tileGridSize": 2}]},
                "levels": [{"identifier": "L", "pxWid": 4, "pxHei": 2, "layerInstances": [tiles]}]})
            self.assertEqual(text_of(self.render("game.ldtk")), expected)

    def test_odd_values_are_drawn_as_tiled_draws_them_and_stay_findings(self):
        short = tag("layer", tag("data", tag("tile", gid=2)), width=2, height=1)
        for expected, part in [
            ("1256/3478", tag("layer", width=2, height=1)),
            ("1256/3478", tag("layer", tag("data", encoding="csv"), width=2, height=1)),
            ("5656/7878", short),
            ("1212/3434", layer([["", 1]])),
            ("5656/7878", layer([[2, 0]], opacity="0,5", offsetx="far", id=-1, mode="odd")),
            ("5656/7878", objects(tag("object", gid=2, x="1,5", y=2), draworder="any")),
            ("1256/3478", objects(tag("object", tag("polygon", points="0,0 x")))),
        ]:
            with self.subTest(part):
                self.assert_draws(self.map_with(part), expected)
                self.assertTrue(self.codes())

    def test_json_can_have_signed_gids_and_numbers_for_names(self):
        text = json.dumps({
            "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2}],
            "layers": [{"type": "tilelayer", "name": 7, "data": [(H | 1) - 2**32, "2"]}]})
        self.assertEqual(text_of(self.render(self.write("map.tmj", text), "--show-layer", 7)),
                         "2156/4378")
        self.assertEqual(self.codes("map.tmj"), {"bad-value", "wrong-type"})
        script = f'(function(name,data){{\n if (x) {{ y; }}}})("map",\n{text});'
        self.assertEqual(text_of(self.render(self.write("map.js", script))), "2156/4378")

    def test_a_path_can_be_a_file_address(self):
        self.tiles = tileset(self.path(self.write_png("a b.png", "1256/3478")).as_uri(), (2, 2))
        self.assert_draws(self.map_with(), "1256/3478")

    def test_an_animation_can_be_in_properties(self):
        frames = [tag("property", name=f"animation-{key}{n}", value=value)
                  for n in (0, 1) for key, value in (("frame", n), ("delay", 10))]
        self.tiles = tileset("tiles.png", (2, 2), tag("tile", tag("properties", *frames), id=0))
        self.assert_draws(self.map_with(), "1256/3478", "--advance-animations", 100)
        self.assert_draws(self.map_with(), "5656/7878", "--advance-animations", 101)

    def test_a_metatileset_is_refused_by_name(self):
        self.write("inner.tmx", self.map_with())
        self.tiles = tileset("inner.tmx", (2, 2))
        run = self.rastile("render", self.write("map.tmx", self.map_with()), "o.png", status=1)
        self.assertIn("metatileset", run.stderr)

    def test_a_group_s_name_stands_for_its_layers(self):
        text = self.map_with(tag("group", layer([[2, 0]], name="tiles"), name="Roof"))
        self.assert_draws(text, "1256/3478", "--hide-layer", "roof")
        self.assert_draws(text, "56../78..", "--show-layer", "roof")
        self.assertEqual(self.rastile("render", "map.tmx", "o.png", "--show-layer=roof").stderr, "")

    def test_a_few_tiles_of_a_large_sheet_have_its_pixels(self):
        noise = np.random.default_rng(1).integers(0, 256, (40, 40, 4), np.uint8)
        noise[::2] = np.cumsum(noise[::2] % 3, axis=1)
        noise[..., 3] = 255
        self.tiles = tileset(self.write_png("large.png", noise), (2, 2))
        self.assert_close(self.draw(self.map_with(cells=(400, 43))),
                          np.hstack([noise[38:, 38:], noise[4:6, 4:6]]))

    def test_a_folder_search_passes_over_what_is_not_a_map(self):
        self.path("broken.tsx").unlink()
        self.write("map.tmx", self.map_with())
        self.write("pyxel.json", {"tileswide": 1, "tilewidth": 8, "layers": [{"tiles": []}]})
        self.write("game.ogmo", {"ogmoVersion": "3.4.0", "layers": [], "tilesets": []})
        self.write("words.tmx", '<tmx version="1.4"><body/></tmx>')
        self.write("robot.world", "<sdf><world/></sdf>")
        for name in ("__MACOSX/map.tmx", "._map.tmx", "map.tmx.aB3dEf", "#map.tmx#", ".#map.tmx",
                     "map_BASE_123.tmx", "map (conflicted copy 2026).tmx", "$RECYCLE.BIN/a.tmx"):
            self.write(name, '<map orientation="orthogonal"')
        self.assertIn("1 file checked: 0 errors", self.rastile("validate", ".").stdout)
        self.rastile("render", ".", "--out-dir", "out")
        self.assertEqual(self.files_in("out"), ["map.png"])


class FalseAlarms(Case):
    def findings(self, name, status=0):
        report = json.loads(self.rastile("validate", name, "--format=json", status=status).stdout)
        return [(found["severity"], found["code"]) for found in report["diagnostics"]]

    def test_an_image_that_has_only_grown_is_a_warning(self):
        self.write_png("grown.png", "1111/1111/1111/1111")
        for first in (sized_tileset("grown.png", 1), tileset("grown.png", (2, 2))):
            self.write("map.tmx", tmx((2, 1), (2, 2), first,
                                      tileset("grown.png", (2, 2), firstgid=3), layer([[1, 3]])))
            self.assertIn(("warning", "gid-overlap"), self.findings("map.tmx"))

    def test_a_date_is_not_a_newer_version(self):
        self.write("map.tmx", tmx((1, 1), (2, 2)).replace("1.10", "2017.05.26"))
        self.assertEqual(self.findings("map.tmx"), [])

    def test_a_class_applies_only_to_what_it_can_be_used_as(self):
        door = tag("object", tag("properties", tag("property", name="locked", value="red key")),
                   type="door")
        self.write("map.tmx", tmx((1, 1), (2, 2), objects(door)))
        for uses, expected in (["property"], []), (["object"], [("warning", "property-type")]):
            self.write("game.tiled-project", {"propertyTypes": [
                {"name": "door", "type": "class", "useAs": uses,
                 "members": [{"name": "locked", "type": "bool", "value": True}]}]})
            self.assertEqual(self.findings("map.tmx"), expected)

    def test_ldtk_s_colliding_uids_are_real(self):
        def project(next_uid, layer_uids, level_uids):
            return self.write("game.ldtk", {
                "jsonVersion": "1.5.3", "nextUid": next_uid,
                "defs": {"layers": [{"uid": uid} for uid in layer_uids]},
                "levels": [{"identifier": f"L{n}", "uid": uid, "worldX": 8 * n, "pxWid": 8,
                            "pxHei": 8, "layerInstances": []} for n, uid in enumerate(level_uids)]})

        self.assertEqual(self.findings(project(5, [1, 2], [3, 4])), [])
        self.assertEqual(self.findings(project(4, [1, 2], [3, 4])), [("warning", "stale-next-id")])
        for uids in ([1, 1], [3, 4]), ([1, 2], [3, 3]):
            self.assertEqual(self.findings(project(5, *uids), 1), [("error", "duplicate-id")])
            self.render("game.ldtk")


if __name__ == "__main__":
    unittest.main()
