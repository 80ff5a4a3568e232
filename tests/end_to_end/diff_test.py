"""`rastile diff` on maps and on pictures."""
import base64
import json
import shutil
import struct
import unittest
import zlib

from harness import H, Case, animation, layer, objects, tag, text_of, tileset, tmx

MAGENTA = (255, 0, 255, 255)


def properties(**values):
    return tag("properties", *(tag("property", name=name, value=value)
                               for name, value in values.items()))


class Diff(Case):
    def setUp(self):
        super().setUp()
        self.write_png("maps/land.png", "/".join(["11112222"] * 4))
        self.write_png("maps/props.png", "/".join(["aaaabbbb"] * 4))
        self.sets = [tileset("land.png", (4, 4), name="land"),
                     tileset("props.png", (4, 4), name="props", firstgid=3)]
        self.ground = layer([[1, 2, 3]], id=1)
        self.well = tag("object", id=1, name="well", gid=4, x=0, y=4, width=4, height=4)
        self.write_map("old", *self.sets, self.ground, objects(self.well, id=2))

    def write_map(self, name, *children):
        return self.write(f"maps/{name}.tmx", tmx((3, 1), (4, 4), *children))

    def changes(self, *children):
        run = self.rastile("diff", "maps/old.tmx", self.write_map("new", *children), status=1)
        return run.stdout.splitlines()[:-1]

    def test_changed_cells_by_layer_with_a_marked_picture(self):
        self.assertEqual(
            self.changes(*self.sets, layer([[1, 2 | H, 0]], id=1), objects(self.well, id=2)),
            ['layer "ground", cell (1, 0): tile 1 of "land" (gid 2) -> '
             'tile 1 of "land", flipped H (gid 2)',
             'layer "ground", cell (2, 0): tile 0 of "props" (gid 3) -> empty'])
        run = self.rastile("diff", "maps/old.tmx", "maps/new.tmx", "--format", "json",
                           "-o", "marked.png", status=1)
        self.assertEqual([(one["layer"], one["cell"], one["old_tile"], one["new_tile"])
                          for one in json.loads(run.stdout)["changes"]],
                         [("ground", [1, 0], 2, 2 | H), ("ground", [2, 0], 3, 0)])
        marked = self.read_png("marked.png")
        self.assertEqual(marked.shape, (4, 12, 4))
        self.assertEqual([tuple(marked[1, x]) == MAGENTA for x in (1, 3, 5, 7)],
                         [False, True, False, True])

    def test_other_encoding_syntax_and_gids_are_no_change(self):
        def image_set(name, firstgid):
            return {"firstgid": firstgid, "name": name, "image": f"{name}.png", "tilewidth": 4,
                    "tileheight": 4}

        data = base64.b64encode(zlib.compress(struct.pack("<3I", 50, 51, 1))).decode()
        self.write("maps/new.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 4,
            "tileheight": 4, "tilesets": [image_set("props", 1), image_set("land", 50)],
            "layers": [{"type": "tilelayer", "id": 1, "name": "ground", "width": 3, "height": 1,
                        "encoding": "base64", "compression": "zlib", "data": data},
                       {"type": "objectgroup", "id": 2, "name": "things", "objects": [
                           {"id": 1, "name": "well", "gid": 2, "x": 0, "y": 4, "width": 4,
                            "height": 4}]}]})
        self.assertEqual(self.rastile("diff", "maps/old.tmx", "maps/new.tmj").stdout, "no change\n")

    def test_same_gid_of_another_tileset_is_a_change(self):
        swapped = [tileset("props.png", (4, 4), name="props"),
                   tileset("land.png", (4, 4), name="land", firstgid=3)]
        self.assertEqual(len(self.changes(*swapped, self.ground, objects(self.well, id=2))), 4)

    def test_a_tileset_and_its_twin_have_the_same_tiles(self):
        twins = [self.sets[0], tileset("land.png", (4, 4), name="copy", firstgid=3)]
        self.write_map("old", *twins, layer([[3, 4, 1]], id=1))
        self.assertEqual(self.changes(self.sets[0], layer([[1, 2, 1]], id=1)),
                         ['tileset "copy": removed with 2 tiles'])

    def test_objects_properties_and_layers(self):
        moved = tag("object", properties(depth=9), id=1, name="well", gid=4, x=2.5, y=4)
        self.assertEqual(
            self.changes(properties(music="rain"), *self.sets,
                         objects(moved, tag("object", id=2, name="exit", x=1, y=1), id=2),
                         layer([[1, 2, 3]], id=1, name="floor", opacity=0.2),
                         layer([[0, 0, 0]], id=3, name="roofs")),
            ['property "music": added "rain"',
             'layer "floor", name: "ground" -> "floor"',
             'layer "floor", opacity: 1 -> 0.2',
             'layer "roofs": added as a tile layer',
             'layer "things", place from the back: 1 -> 0',
             'layer "things", object 1 "well", position: (0, 4) -> (2.5, 4)',
             'layer "things", object 1 "well", property "depth": added "9"',
             'layer "things", object 2 "exit": added at (1, 1)'])

    def test_type_of_a_property_is_a_change(self):
        def typed(kind):
            return tag("properties", tag("property", name="p", type=kind, value=1))
        for old, new, words in [("int", "float", "1 -> 1.0"),
                                ("int", "object", "1 -> the object 1"),
                                ("string", "file", '"1" -> the file "1"')]:
            self.write_map("old", typed(old), *self.sets, self.ground)
            self.assertEqual(self.changes(typed(new), *self.sets, self.ground),
                             [f'property "p": {words}'])

    def test_groups_texts_animations_and_the_order_of_objects(self):
        def content(word, duration, order, **group):
            sign = tag("object", tag("text", word), id=2, name="sign", width=9, height=9)
            return [tileset("land.png", (4, 4), animation(0, (1, duration)), name="land"),
                    self.sets[1], tag("group", self.ground, id=5, name="house", **group),
                    objects(*[self.well, sign][::order], id=2, draworder="index")]
        self.write_map("old", *content("in", 100, 1))
        told = "\n".join(self.changes(*content("out", 200, -1, **{"class": "inn"})))
        for change in ['"house", class: "" -> "inn"', 'text: "in" -> "out"',
                       "tile 1 for 100 ms -> tile 1 for 200 ms", "place from the back"]:
            self.assertIn(change, told)

    def test_repainted_tile_is_named(self):
        shutil.copytree(self.path("maps"), self.path("later"))
        self.write_png("later/land.png", "/".join(["11112229"] * 4))
        run = self.rastile("diff", "maps/old.tmx", "later/old.tmx", status=1)
        self.assertRegex(run.stdout, r'^tileset "land": 1 tile retouched: 1\n1 change\n$')

    def test_old_revision_anywhere_finds_its_relative_tilesets(self):
        shutil.copy(self.path("maps/old.tmx"), self.path("elsewhere/copy"))
        self.rastile("diff", "elsewhere/copy", "maps/old.tmx")
        self.rastile("diff", "elsewhere/copy", "elsewhere/copy", "--path", "maps/old.tmx")

    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_as_gits_diff_driver(self):
        def git(*arguments):
            return self.run_program("git", *arguments, env={"HOME": str(self.folder)}).stdout

        git("init", "-q")
        git("config", "diff.rastile.command", "rastile diff --git")
        self.write(".gitattributes", "*.tmx diff=rastile\n")
        git("add", ".")
        before = git("write-tree").strip()
        self.write_map("old", *self.sets, layer([[2, 2, 3]], id=1), objects(self.well, id=2))
        self.write_map("added", *self.sets, self.ground)
        git("add", ".")
        self.assertEqual(git("diff", before, git("write-tree").strip()).splitlines(), [
            "maps/added.tmx:", 'map "added": added at (0, 0)', "1 change", "maps/old.tmx:",
            'layer "ground", cell (0, 0): tile 0 of "land" (gid 1) -> tile 1 of "land" (gid 2)',
            "1 change"])

    def test_pictures_give_a_count_a_box_and_a_diff_image(self):
        old = self.write_png("a.png", "1111/1111/1111")
        new = self.write_png("b.png", "1111/1211/111.")
        run = self.rastile("diff", old, new, "--format", "json", "-o", "d.png", status=1)
        self.assertEqual(json.loads(run.stdout), {
            "equal": False, "old_size": [4, 3], "new_size": [4, 3], "different_pixels": 2,
            "bounds": [1, 1, 3, 2]})
        self.assertEqual((self.read_png("d.png") == MAGENTA).all(axis=2).tolist(),
                         [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
        self.assertIn("size: 4 x 3 -> 1 x 1",
                      self.rastile("diff", old, self.write_png("c.png", "1"), status=1).stdout)

    def test_clear_pixels_are_equal_and_alpha_is_compared(self):
        self.rastile("diff", self.write_png("a.png", [[(9, 9, 9, 0)]]),
                     self.write_png("b.png", "."))
        self.rastile("diff", self.write_png("a.png", [[(255, 255, 255, 254)]]),
                     self.write_png("b.png", [[(255, 255, 255, 255)]]), status=1)

    def test_what_cannot_be_compared(self):
        self.rastile("diff", "maps/old.tmx", "absent.tmx", status=2)
        self.rastile("diff", "maps/old.tmx", "maps/land.png", status=2)
        self.rastile("diff", "maps/old.tmx", self.write("maps/cut.tmx", "<map "), status=1)
        self.rastile("diff", "maps/old.tmx", "maps/old.tmx", "-o", "maps/land.png", status=2)
        self.assertEqual(text_of(self.read_png("maps/land.png")[:1]), "11112222")


if __name__ == "__main__":
    unittest.main()
