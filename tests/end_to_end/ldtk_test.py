"""LDtk projects through `render`, `golden` and `diff`."""
import unittest

from commands import HAS_WINDOW
from harness import Case, text_of


def tile(x, index, **more):
    return {"px": [x, 0], "src": [index, 0], "f": 0, **more}


def level_layer(name, kind, **content):
    return {"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 1, "__gridSize": 1,
            "__tilesetDefUid": 1, "layerDefUid": 2, **content}


def level(name, tiles, *layers, **more):
    return {"identifier": name, "iid": name, "pxWid": 3, "pxHei": 1, **more,
            "layerInstances": [*layers, level_layer("Ground", "Tiles", gridTiles=tiles)]}


class Ldtk(Case):
    def project(self, *levels, name="game.ldtk", **more):
        self.write_png("cave.png", "1234")
        return self.write(name, {
            "__header__": {"fileType": "LDtk Project JSON"}, "jsonVersion": "1.5.3",
            "defs": {"tilesets": [{"uid": 1, "identifier": "Cave", "relPath": "cave.png",
                                   "tileGridSize": 1, "pxWid": 4, "pxHei": 1}],
                     "entities": [{"uid": 3}],
                     "layers": [{"uid": 2, "intGridValues": [{"value": 7, "color": "#62156b"}]}]},
            "levels": levels, **more})

    def shown(self, *flags):
        return text_of(self.render("game.ldtk", *flags))

    def test_whole_project_by_depth_or_one_level(self):
        self.project(level("Upper", [tile(0, 0)], worldX=0, worldY=0, worldDepth=1),
                     level("Lower", [tile(0, 2), tile(1, 1), tile(2, 1)], worldX=-1, worldY=0))
        self.assertEqual(self.shown(), "312.")
        self.assertEqual(self.shown("--level", "Upper"), "1..")
        self.rastile("render", "game.ldtk", "out.png", "--level", "Attic", status=2)

    def test_worlds_stand_one_below_the_other(self):
        self.project(worlds=[
            {"identifier": "Day", "levels": [level("A", [tile(0, 0)])]},
            {"identifier": "Night", "levels": [level("B", [tile(1, 1)], worldX=9)]}])
        self.assertEqual(self.shown(), "1../.2.")
        self.assertEqual(self.shown("--level", "Night"), ".2.")

    def test_scene_file_shows_depths_and_worlds_as_render_does(self):
        roof = level_layer("Roof", "Tiles", gridTiles=[tile(0, 3), tile(1, 3)])
        self.project(worlds=[
            {"identifier": "Day", "levels": [level("Upper", [tile(0, 0)], worldDepth=1),
                                             level("Lower", [], roof)]},
            {"identifier": "Night", "levels": [level("B", [tile(1, 1)], worldX=9)]}])
        self.write("a.scene.json", {"version": 1, "size": [3, 2], "background": "#00000000",
                                    "maps": [{"file": "game.ldtk"}]})
        self.assertEqual(text_of(self.render("a.scene.json")), "14./.2.")

    def test_editor_aids_are_drawn_on_request(self):
        chest = {"__identifier": "Chest", "defUid": 3, "px": [2, 0], "width": 1, "height": 1,
                 "__pivot": [0, 0], "__tile": {"tilesetUid": 1, "x": 2, "y": 0, "w": 1, "h": 1}}
        self.project(level("A", [], level_layer("Things", "Entities", entityInstances=[chest]),
                           level_layer("Walls", "IntGrid", intGridCsv=[7, 0, 0]),
                           __bgColor="#643ac6"))
        self.assertEqual(self.shown(), "...")
        self.assertEqual(text_of(self.render("game.ldtk", "--show-entities")), "..3")
        self.assertEqual(self.shown("--show-int-grid", "--background", "map"), "122")
        marked = []
        for flags in ([], ["--show-entities"], ["--show-int-grid"]):
            self.rastile("diff", "game.ldtk", "game.ldtk", "-o", "marked.png", *flags)
            marked.append(self.read_png("marked.png").tobytes())
        self.assertEqual(marked[0], marked[1], "diff always draws entities")
        self.assertNotEqual(marked[0], marked[2])

    def test_rules_are_rerun_on_request(self):
        walls = level_layer("Walls", "IntGrid", intGridCsv=[0, 7, 7], autoLayerTiles=[tile(0, 0)])
        game = self.read_json(self.project(level("A", [], walls)))
        rule = {"uid": 5, "size": 1, "pattern": [7], "tileRectsIds": [[2]]}
        game["defs"]["layers"][0]["autoRuleGroups"] = [{"uid": 4, "rules": [rule]}]
        self.write("game.ldtk", game)
        self.assertEqual(self.shown(), "1..")
        self.assertEqual(self.shown("--rerun-rules"), ".33")
        if HAS_WINDOW:
            self.rastile("run", "game.ldtk", "--rerun-rules", "--size", "3x1", "--headless",
                         "--frames", 1, "--screenshot", "seen.png")
            self.assert_close(self.read_png("seen.png")[:, 1:], self.read_png("out.png")[:, 1:])
        walls["autoLayerTiles"] = []
        self.write("bare.ldtk", {**game, "levels": [level("A", [], walls)]})
        self.rastile("diff", "bare.ldtk", "game.ldtk", status=1)
        self.rastile("diff", "bare.ldtk", "game.ldtk", "--rerun-rules")
        self.rastile("validate", "game.ldtk", "--strict")
        self.assertRegex(
            self.rastile("validate", "game.ldtk", "--strict", "--rerun-rules", status=1).stdout,
            r'in 3 of the cells, first at \(0, 0\).*layer "Walls".*\[stale-tiles\]')
        rule["rotate"] = True
        self.write("game.ldtk", game)
        self.assertIn("[unsupported-rule]", self.rastile(
            "render", "game.ldtk", "out.png", "--rerun-rules", status=1).stderr)

    def test_each_level_is_a_case_and_a_stack_is_blamed_tile_by_tile(self):
        self.project(level("A", [tile(0, 0)]), level("B", [tile(0, 0)]))
        self.rastile("golden", "init")
        self.rastile("golden", "update")
        self.assertEqual(self.files_in("expected"), ["game/A.png", "game/B.png"])
        self.project(level("A", [tile(0, 0)]), level("B", [tile(0, 0), tile(0, 3, a=0.2)]))
        self.assertIn('layer "Ground", cell (0, 0): tile 0 of "Cave" + tile 3 of "Cave", alpha 0.2',
                      self.rastile("golden", "check", status=1).stdout)

    def test_diff_tells_int_grid_values(self):
        for name, values in [("old.ldtk", [7, 0, 0]), ("game.ldtk", [0, 0, 7])]:
            self.project(level("A", [], level_layer("Walls", "IntGrid", intGridCsv=values)),
                         name=name)
        lines = self.rastile("diff", "old.ldtk", "game.ldtk", status=1).stdout.splitlines()
        self.assertRegex(lines[0], r'"Walls".*\(0, 0\).*: 7 -> 0$')
        self.assertRegex(lines[1], r'"Walls".*\(2, 0\).*: 0 -> 7$')
        self.assertEqual(lines[2:], ["2 changes"])

    def test_broken_project_keeps_the_baselines_of_its_levels(self):
        self.project(level("A", [tile(0, 0)]))
        self.rastile("golden", "init")
        self.rastile("golden", "update")
        self.write("game.ldtk", self.path("game.ldtk").read_text()[:-9])
        self.rastile("golden", "update", "--prune", status=1)
        self.assertEqual(self.files_in("expected"), ["game/A.png"])

    def test_diff_is_not_misled_by_the_numbering_of_stacks(self):
        kept = [tile(2, 0), tile(2, 1)]
        self.project(level("A", kept), level("B", []), name="old.ldtk")
        self.project(level("A", [tile(0, 2), tile(0, 3), *kept]), level("B", []))
        self.assertEqual(self.rastile("diff", "old.ldtk", "game.ldtk", status=1).stdout,
                         'map "A", layer "Ground", cell (0, 0): empty -> '
                         'tile 2 of "Cave" + tile 3 of "Cave"\n1 change\n')


if __name__ == "__main__":
    unittest.main()
