"""`validate` and `info` over a project: baselines, long reports, and tiles in use."""
import json
import unittest

from harness import SOURCE, Case, animation, layer, objects, tag, tileset, tmx
from schema import Schema

KNOWN = ("--baseline", "known.json")


class Project(Case):
    def setUp(self):
        super().setUp()
        self.write_png("maps/tiles.png", "1234/5678")

    def write_map(self, name, *parts, lost=(), cells=(1,)):
        pictures = [tag("imagelayer", tag("image", source=file), name="sky") for file in lost]
        return self.write(f"maps/{name}.tmx", tmx(
            (len(cells), 1), (1, 1), *parts, tileset("tiles.png", (1, 1)), layer([cells]),
            *pictures))

    def printed(self, *arguments, **options):
        return json.loads(self.rastile(*arguments, "--format=json", **options).stdout)


class Baselines(Project):
    def record(self, path="maps"):
        self.rastile("validate", path, *KNOWN, "--update-baseline")
        return self.path("known.json").read_text()

    def test_only_new_problems_fail_and_mended_ones_are_told(self):
        self.write_map("a", lost=["one.png", "two.png"])
        self.rastile("validate", "maps", *KNOWN, status=2)
        self.assertEqual(Schema("baseline").faults(json.loads(self.record())), [])
        self.assertEqual(self.printed("validate", "maps", *KNOWN, "--strict")["known"], 2)

        self.write_map("a", lost=["one.png", "three.png"])
        report = self.printed("validate", "maps", *KNOWN, status=1)
        self.assertEqual(["three.png" in one["message"] for one in report["diagnostics"]], [True])
        self.assertEqual([(one["file"], one["names"]) for one in report["mended"]],
                         [("maps/a.tmx", "two.png")])
        self.write_map("a", lost=["one.png", "one.png", "two.png"])
        self.rastile("validate", "maps", *KNOWN, status=1)
        self.write_map("a", lost=["one.png"])
        self.assertIn("maps/a.tmx: missing-file of two.png",
                      self.rastile("validate", "maps", *KNOWN, "--strict").stdout)

    def test_an_entry_survives_moved_lines_a_new_save_and_another_folder(self):
        twins = objects(tag("object", id=1), tag("object", id=1))
        self.write_map("a", twins, objects(tag("object", x=99, y=99)), lost=["./art/one.png"])
        self.record()
        self.write_map("a", "\n" * 5, twins, objects(tag("object", id=2, x=99, y=99)),
                       lost=["art/one.png"])
        self.assertEqual(self.printed("validate", self.folder, *KNOWN, "--strict")["known"], 3)
        self.run_program("sh", "-c",
                         "cd maps; rastile validate . --strict --baseline ../known.json")

    def test_files_that_were_not_checked_keep_their_entries(self):
        self.write_map("a", lost=["one.png"])
        self.write_map("b", lost=["one.png"])
        whole = self.record()
        self.assertEqual(self.record("maps/a.tmx"), whole)
        self.assertEqual(self.printed("validate", "maps/a.tmx", *KNOWN)["mended"], [])
        self.path("maps/b.tmx").unlink()
        self.assertEqual(len(self.printed("validate", ".", *KNOWN)["mended"]), 1)

    def test_two_branches_merge(self):
        def state(name, a, b):
            self.write_map("a", lost=a)
            self.write_map("b", lost=b)
            self.write(name, self.record())

        state("base", ["1.png", "2.png"], ["3.png"])
        state("ours", ["1.png"], ["3.png"])
        state("theirs", ["1.png", "2.png"], ["3.png", "4.png"])
        state("both", ["1.png"], ["3.png", "4.png"])
        self.run_program("git", "merge-file", "ours", "base", "theirs")
        self.assertEqual(self.path("ours").read_text(), self.path("both").read_text())

    def test_a_file_that_is_not_a_known_baseline_is_kept(self):
        self.write_map("a")
        for text, code in ('{"version": 2}', "unsupported-version"), ("<map/>", "syntax-error"):
            self.write("known.json", text)
            run = self.rastile("validate", "maps", *KNOWN, "--update-baseline", status=2)
            self.assertIn(code, run.stderr)
            self.assertEqual(self.path("known.json").read_text(), text)

    def test_the_sample_of_version_1(self):
        sample = SOURCE / "tests/formats/baseline-v1"
        report = self.printed("validate", sample, "--strict", "--baseline",
                              sample / "rastile-baseline.json")
        self.assertEqual((report["known"], report["mended"]), (3, []))


class Reports(Project):
    def test_a_long_report_is_folded(self):
        spare = [tileset("tiles.png", (1, 1), name=f"spare{n}", firstgid=9 + 8 * n)
                 for n in range(30)]
        for number in range(8):
            self.write_map(f"m{number}", *spare, lost=["one.png"] * (number == 5))
        text = self.rastile("validate", "maps", status=1).stdout
        self.assertLess(text.count("\n"), 50)
        self.assertIn("  and 7 more like this\n", text)
        self.assertRegex(text, r"missing-file +1 error in 1 file\n +unused-tileset +240 warnings "
                               r"in 8 files\n1 file failed:\n  maps/m5.tmx\n8 files checked")
        self.assertEqual(self.rastile("validate", "maps", "--all", status=1).stdout.count("remedy"),
                         241)
        self.assertNotIn("unused", self.rastile("validate", "maps", "--quiet", status=1).stdout)

    def test_every_command_can_be_quiet(self):
        self.write_map("a", "<odd/>")
        self.assertIn("warning", self.rastile("render", "maps/a.tmx", "a.png").stderr)
        for command in ("--quiet render maps/a.tmx a.png", "render maps --out-dir o -q",
                        "info maps --quiet", "stats maps/a.tmx --quiet", "diff a.png a.png --quiet",
                        "golden init maps --quiet", "golden --quiet update maps"):
            self.assertNotIn("warning", self.rastile(*command.split()).stderr)

    def test_github_gets_the_place_in_its_log_and_paths_from_the_checkout(self):
        self.write_map("a", lost=["one.png"])
        run = self.run_program("sh", "-c", "cd maps; rastile validate a.tmx --format github",
                               env={"GITHUB_WORKSPACE": str(self.folder)}, status=1)
        self.assertRegex(run.stdout, r"::error file=maps/a.tmx,line=(\d+),.*::maps/a.tmx:\1: the")

    def test_a_batch_ends_with_the_inputs_that_failed(self):
        self.write_map("a")
        self.write_map("b", lost=["one.png"])
        for command in ("render", "maps", "--out-dir", "out"), ("info", "maps"):
            self.assertTrue(self.rastile(*command, status=1).stderr.endswith(":\n  maps/b.tmx\n"))


class TilesInUse(Project):
    def tilesets(self, status=0):
        return [(one["used"], one["unused"], one["maps"])
                for one in self.printed("info", "maps", status=status)["tilesets"]]

    def test_embedded_copies_are_one_tileset(self):
        self.write_map("a", cells=(1, 2))
        self.write("maps/deep/b.tmx", tmx((1, 1), (1, 1), tileset("../tiles.png", (1, 1), name="x"),
                                          layer([[8]], visible=0)))
        self.assertEqual(self.tilesets(), [([0, 1, 7], [2, 3, 4, 5, 6], 2)])

    def test_art_that_another_cut_shows_is_not_unused(self):
        self.write_map("a")
        self.write("maps/b.tmx", tmx((1, 1), (1, 1), tileset("tiles.png", (2, 2)), layer([[2]])))
        self.assertEqual(self.tilesets(), [([0], [1, 4, 5], 1), ([1], [], 1)])

    def test_nothing_is_unused_if_a_map_failed(self):
        self.write_map("a")
        self.write("maps/b.tmx", "<map")
        self.assertEqual(self.tilesets(status=1), [([0], [], 1)])
        self.assertIn("unused: not known", self.rastile("info", "maps", status=1).stdout)

    def test_where_finds_cells_objects_and_animations(self):
        self.write_map("a", objects(tag("object", id=4, gid=3, x=1, y=1)), cells=(1, 3, 3))
        self.write("maps/b.tmx", tmx(
            (1, 1), (1, 1), tileset("tiles.png", (1, 1), animation(0, (2, 9)), name="copy"),
            layer([[1]])))
        uses = self.printed("info", "maps", "--where", "tiles:2")["uses"]
        self.assertEqual([(one["map"], one["layer"], one["cells"],
                           [thing["id"] for thing in one["objects"]]) for one in uses],
                         [("a", "things", [], [4]), ("a", "ground", [[1, 0], [2, 0]], []),
                          ("b", "ground", [[0, 0]], [])])
        self.assertIn("no map shows", self.rastile("info", "maps", "--where", "tiles:7").stdout)
        self.assertIn("did you mean", self.rastile("info", "maps", "--where", "tile:2",
                                                   status=2).stderr)


if __name__ == "__main__":
    unittest.main()
