"""Failures and changes by their cause: `golden check --against` and `diff --against`."""
import hashlib
import json
import shutil
import unittest

from harness import SOURCE, layer, objects, tag, tmx
from repository import Repository
from schema import Schema


class Causes(Repository):
    def record(self, store="hashes"):
        self.rastile("golden", "init", "maps", "--store", store)
        self.rastile("golden", "update", "maps")
        self.commit()

    def check(self, revision="HEAD", status=1, **options):
        run = self.rastile("golden", "check", "maps", "--against", revision, status=status,
                           **options)
        return run.stdout + run.stderr

    def report(self):
        report = self.read_json("maps/golden-report/report.json")
        self.assertEqual(Schema("report").faults(report), [])
        return report

    def causes(self):
        return {one["file"]: (one["summary"], one["cases"]) for one in self.report()["causes"]}

    def failures(self):
        return {one["name"]: one for one in self.report()["results"] if one["status"] != "passed"}

    def test_a_week_with_200_maps(self):
        for number in range(199):
            self.write_map(f"maps/m{number:03}", [[1 if number < 179 else 15, 15]])
        self.write_map("maps/cave", [[15, 15, 15, 15]])
        self.record()
        self.assertEqual(self.check(status=0), "0 failed, 200 passed\n")

        self.write_sheet(*range(14))
        self.write_map("maps/cave", [[15, 16, 15, 15]])
        index = self.path(".git/index").read_bytes()
        said = self.check(env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "report.md"})
        self.assertEqual(self.path(".git/index").read_bytes(), index)
        self.assertIn("art/town.png: 14 tiles retouched, seen in 179 cases\n", said)
        self.assertIn('maps/cave.tmx: 1 cell changed\n  layer "ground", cell (1, 0): tile 14', said)
        self.assertEqual(said.count("::error"), 2)
        self.assertLess(len(said.splitlines()), 15)
        self.assertIn("14 tiles retouched", self.path("report.md").read_text())
        self.assertEqual([len(cases) for _, cases in self.causes().values()], [179, 1])
        self.assertEqual(self.failures()["m000"]["different_pixels"], 1)

        self.rastile("golden", "accept", "maps", "--cause", "town.png")
        self.check()
        self.assertEqual(self.causes(), {"maps/cave.tmx": ("1 cell changed", ["cave"])})
        self.commit()
        self.assertIn("no changed file explains 1 case", self.check())
        self.check("HEAD~1")
        self.assertEqual(list(self.causes()), ["maps/cave.tmx"])

    def test_a_case_is_under_each_cause_that_shows_in_it(self):
        for store in ("png", "hashes"):
            shutil.rmtree(self.folder / "maps", ignore_errors=True)
            self.write_sheet()
            for name in ("both", "renamed", "sheet"):
                self.write_map(f"maps/{name}", [[1, 2]])
            self.record(store)
            self.write_sheet(0)
            self.write_map("maps/both", [[1, 3]])
            self.write_map("maps/renamed", [[1, 2]], objects(name="unseen"))
            self.check()
            self.assertEqual(self.causes(), {
                "art/town.png": ("1 tile retouched", ["both", "renamed", "sheet"]),
                "maps/both.tmx": ("1 cell changed", ["both"])})
            self.assertIn("[no-cases]", self.rastile("golden", "accept", "maps", "--cause", "a.png",
                                                     status=1).stderr)
            self.run_program("sh", "-c", self.report()["causes"][0]["accept"])

            # An edit after the sheet was accepted is the only cause, though both files differ.
            self.write_map("maps/sheet", [[1, 4]])
            self.check()
            self.assertEqual({name: one["causes"] for name, one in self.failures().items()}, {
                "both": ["art/town.png", "maps/both.tmx"], "sheet": ["maps/sheet.tmx"]})
            self.rastile("golden", "accept", "maps", "--cause", "art/town.png",
                         "--cause", "both.tmx")
            self.check()
            self.assertEqual(list(self.failures()), ["sheet"])

    def test_a_baseline_that_the_old_side_does_not_draw_is_not_accepted_by_cause(self):
        self.write_map("maps/town", [[1, 2]])
        self.record()
        self.write_map("maps/town", [[1, 3]])
        self.commit()
        self.write_sheet(0)
        self.assertIn("no changed file explains 1 case: the old side does not give", self.check())
        self.assertIn("0 written", self.rastile("golden", "accept", "maps", "--cause",
                                                "town.png").stdout)

    def test_errors_and_new_maps_have_causes_and_many_stay_within_60_lines(self):
        self.write_sheet(name="art/gone.png")
        for number in range(40):
            self.write_map(f"maps/m{number}", [[1, 2]])
        self.write_map("maps/lost", [[1]], sheet="art/gone.png")
        self.record()
        self.path("art/gone.png").unlink()
        for number in range(41):
            self.write_map(f"maps/m{number}", [[1, 3]])
        said = self.check(env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "report.md"})
        self.assertLessEqual(len(said.splitlines()), 60)
        self.assertLessEqual(len(self.path("report.md").read_text().splitlines()), 60)
        self.assertEqual([self.causes()[file] for file in ("art/gone.png", "maps/m40.tmx")],
                         [("removed", ["lost"]), ("added", ["m40"])])
        for flags, fits in (([], True), (["--all"], False)):
            said = self.rastile("golden", "check", "maps", *flags, status=1).stdout
            self.assertEqual(len(said.splitlines()) <= 60, fits)

    def test_hashes_find_the_old_picture_in_git_unasked(self):
        self.write_map("maps/town", [[1] * 40] * 20)
        self.record()
        self.write_map("maps/town", [[1] * 40] * 19 + [[1] * 39 + [2]])
        for _ in ("before the commit", "after it"):
            self.rastile("golden", "check", "maps", status=1)
            self.assertEqual(self.failures()["town"]["bounds"], [156, 76, 4, 4])
            self.git("commit", "-qam", "Slip", "--allow-empty")
        self.rastile("golden", "convert", "maps", "--store", "png")
        self.assertEqual(list(self.read_png("maps/expected/town.png")[-1, -1]), [0, 90, 200, 255])

    def test_external_levels_of_a_project(self):
        project = json.loads((SOURCE / "tests/formats/v1/caves.ldtk").read_text())
        shutil.copy(SOURCE / "tests/formats/v1/tiles.png", self.path("maps/tiles.png"))
        for level in project["levels"]:
            level["externalRelPath"] = f"caves/{level['identifier']}.ldtkl"
            self.write(f"maps/{level['externalRelPath']}", level)
            level["layerInstances"] = None
        self.write("maps/caves.ldtk", project)
        self.record()
        shutil.copy(self.path("maps/caves/Upper.ldtkl"), self.path("report/old.ldtkl"))
        upper = self.read_json("maps/caves/Upper.ldtkl")
        next(tiles for one in upper["layerInstances"]
             for tiles in (one.get("gridTiles"), one.get("autoLayerTiles")) if tiles).pop()
        self.write("maps/caves/Upper.ldtkl", upper)
        self.check()
        self.assertEqual(self.causes(),
                         {"maps/caves/Upper.ldtkl": ("1 cell changed", ["caves/Upper"])})
        for words in ("--against HEAD", "--against HEAD maps/caves/Upper.ldtkl",
                      "report/old.ldtkl maps/caves/Upper.ldtkl"):
            self.assertIn("-> empty", self.rastile("diff", *words.split(), status=1).stdout)
        self.commit()
        self.write_png("maps/tiles.png", 255 - self.read_png("maps/tiles.png") // [1, 1, 1, 256])
        self.check("HEAD~1")
        self.assertEqual(self.causes()["maps/tiles.png"][1], ["caves/Lower", "caves/Upper"])

    def test_what_git_cannot_give_has_a_remedy(self):
        self.write_map("maps/town", [[1]])
        self.record()
        self.write_map("maps/town", [[2]])
        self.commit()
        self.assertIn("[unknown-revision]\n  remedy: ", self.check("yesteryear", status=2))
        self.git("clone", "-q", "--depth=1", self.folder.as_uri(), "report/shallow")
        self.assertIn("[shallow-clone]\n  remedy: ", self.rastile(
            "diff", "--against", "HEAD~1", "report/shallow/maps", status=2).stderr)
        self.assertIn("[no-git]", self.run_program(
            "env", "PATH=/nowhere", *self.run_program("which", "rastile").stdout.split(), "diff",
            "--against", "HEAD", status=2).stderr)
        shutil.rmtree(self.folder / ".git")
        self.assertIn("[no-repository]\n  remedy: ", self.check(
            status=2, env={"GIT_CEILING_DIRECTORIES": str(self.folder.parent)}))

    def test_an_lfs_pointer_is_read_from_the_local_store_or_has_a_remedy(self):
        self.write_map("maps/town", [[1]])
        self.record()
        sheet = self.path("art/town.png").read_bytes()
        name = hashlib.sha256(sheet).hexdigest()
        self.write("art/town.png", "version https://git-lfs.github.com/spec/v1\n"
                                   f"oid sha256:{name}\nsize {len(sheet)}\n")
        self.commit()
        self.write_sheet(0)
        self.assertIn("git lfs fetch", self.check())
        self.assertIn("git lfs fetch", self.rastile("diff", "--against", "HEAD", status=1).stdout)
        self.path(f".git/lfs/objects/{name[:2]}/{name[2:4]}/{name}").write_bytes(sheet)
        self.assertIn("town.png: 1 tile retouched", self.check())


class PullRequests(Repository):
    def setUp(self):
        super().setUp()
        self.write_map("maps/town", [[1] * 30] * 30, layer([[0] * 30] * 30, name="roofs"))
        self.write_map("maps/cave", [[2, 3, 4, 5, 6, 7]])
        self.write_map("maps/well", [[1], [9]], objects(tag("object", id=1, x=1, y=1)))
        self.commit()

    def diff(self, *words, status=1):
        return self.rastile("diff", "--against", "HEAD", *words, status=status).stdout

    def causes(self, *words):
        printed = json.loads(self.diff("--format", "json", *words))
        self.assertEqual(Schema("diff").faults(printed), [])
        return {one["file"]: one["summary"] for one in printed["causes"]}

    def test_edits_moves_additions_and_removals(self):
        self.assertEqual(self.diff(status=0), "no change\n")
        self.write_sheet(0, 15)
        self.path("maps/cave.tmx").unlink()
        self.write_map("maps/deep/grotto", [[2, 3, 4, 5, 6, 8]])
        self.write_map("maps/well", [[1], [9]], objects(tag("object", id=1, x=2, y=1)))
        self.write("maps/new.tmj", {"type": "map", "orientation": "orthogonal", "width": 1,
                                    "height": 1, "tilewidth": 4, "tileheight": 4, "layers": []})
        status = self.git("status", "--porcelain")
        moved = {"maps/deep/grotto.tmx": "moved from maps/cave.tmx, 1 cell changed"}
        self.assertEqual(self.causes("--out", "report"), {
            "art/town.png": "2 tiles retouched", "maps/new.tmj": "added",
            "maps/well.tmx": "1 object changed", **moved})
        self.assertEqual(self.git("status", "--porcelain"), status)
        self.assertEqual(self.causes("maps/deep"), moved)
        report = self.read_json("report/report.json")
        self.assertEqual(Schema("report").faults(report), [])
        self.assertEqual(report["causes"][0]["cases"], ["maps/town", "maps/well"])
        self.assertIn("[bad-report]",
                      self.rastile("golden", "accept", "--out", "report", status=1).stderr)
        shutil.rmtree(self.folder / "maps")
        self.assertEqual(set(self.causes("maps").values()), {"removed"})
        self.diff("mpas", status=2)

    def test_cells_are_summed_up_by_region_and_flags_narrow_the_view(self):
        rows = [[2 if x < 10 and y < 20 else 1 for x in range(30)] for y in range(30)]
        rows[29][29] = 3
        self.write_map("maps/town", rows, layer([[0] * 30] * 30, name="roofs"))
        self.assertEqual(self.diff().splitlines(), [
            "maps/town.tmx: 201 cells changed",
            '  layer "ground": 200 cells changed within 10 x 20 at (0, 0): '
            'tile 0 of "town" (gid 1) -> tile 1 of "town" (gid 2)',
            '  layer "ground", cell (29, 29): tile 0 of "town" (gid 1) -> tile 2 of "town" (gid 3)',
            "1 map changed, by 1 file"])
        self.assertEqual(self.diff("--all").count("cell ("), 201)
        self.assertEqual(len(json.loads(self.diff("--format", "json"))["changes"]), 201)
        self.assertIn("- **maps/town.tmx: 201 cells changed**", self.diff("--format", "markdown"))
        self.assertEqual(self.causes("--region", "100,100,20,20"),
                         {"maps/town.tmx": "1 cell changed"})
        self.diff("--show-layer", "roofs", status=0)
        self.write("maps/old.tmx", self.git("show", "HEAD:maps/town.tmx"))
        pair = ("diff", "maps/old.tmx", "maps/town.tmx")
        self.assertEqual(len(self.rastile(*pair, status=1).stdout.splitlines()), 3)
        self.rastile(*pair, "--hide-layer", "ground")
        self.rastile(*pair, "--region", "60,0,8,8")

    def test_two_folders_each_with_its_own_art(self):
        for part in ("maps", "art"):
            shutil.copytree(self.folder / part, self.folder / "report" / part)
        self.rastile("diff", "report/maps", "maps")
        self.write_sheet(8)
        self.path("maps/cave.tmx").unlink()
        said = self.rastile("diff", "report/maps", "maps", status=1).stdout
        self.assertIn("art/town.png: 1 tile retouched\n", said)
        self.assertIn("maps/cave.tmx: removed\n", said)

    def test_tilesets(self):
        def write_tileset(name, *tiles):
            self.write(name, tag("tileset", tag("image", source="town.png"), *tiles, name="town",
                                 tilewidth=4, tileheight=4))

        write_tileset("art/town.tsx")
        self.write("maps/inn.tmx", tmx(
            (1, 1), (4, 4), tag("tileset", firstgid=1, source="../art/town.tsx"), layer([[1]])))
        self.commit()
        write_tileset("art/town.tsx", tag("tile", id=3, type="door"))
        write_tileset("art/plain.tsx")
        self.assertIn('tileset "town", tile 3, class: added "door"', self.rastile(
            "diff", "art/plain.tsx", "art/town.tsx", "-o", "report/a.png", status=1).stdout)
        self.assertEqual(self.causes(), {"art/town.tsx": "1 change", "art/plain.tsx": "added"})

    def test_art_in_a_submodule(self):
        self.git("rm", "-qr", "--cached", "art")
        for words in ("init -q", "add .", "commit -qm Art"):
            self.git("-C", "art", *words.split())
        self.commit()
        self.write_sheet(8)
        self.git("-C", "art", "commit", "-qam", "More")
        self.assertEqual(self.causes("maps"), {"art/town.png": "1 tile retouched"})

    def test_gits_driver_shows_something_whatever_is_wrong(self):
        self.git("config", "diff.rastile.command", "rastile diff --git")
        self.write(".gitattributes", "*.tmx diff=rastile\n")
        self.git("mv", "maps/cave.tmx", "cave.tmx")
        self.write_map("cave", [[2, 3, 4, 5, 6, 8]])
        moved = self.git("diff", "HEAD", "-M")
        self.assertIn("cell (5, 0)", moved)
        self.assertNotIn("error", moved)

        self.git("mv", "art/town.png", "art/city.png")
        self.write_map("maps/well", [[1], [10]], sheet="art/city.png")
        self.assertIn("cell (0, 1)", self.git("diff", "HEAD", "--", "maps/well.tmx"))
        self.write("maps/well.tmx", "<<<<<<< ours\n" + self.path("maps/well.tmx").read_text())
        self.assertIn("\n+<<<<<<< ours\n", self.git("diff", "HEAD", "--", "maps/well.tmx"))


if __name__ == "__main__":
    unittest.main()
