"""`rastile golden`, as a team and its CI use it."""
import resource
import shutil
import signal
import unittest
from xml.etree import ElementTree

import numpy as np

from harness import (H, PROGRAMS, SOURCE, Case, animation, layer, objects, tag, text_of, tileset,
                     tmx)

GRASS, WALL, DOOR, FENCE = 1, 2, 3, 4


class Golden(Case):
    def setUp(self):
        super().setUp()
        self.write_png("maps/tiles.png", "11223344/112233../112233../112233..")
        self.write_map("town")

    def write_map(self, name, walls=((0, WALL, 0),), *more):
        """Cells are 2 x 4 pixels. The layer `roofs` is empty."""
        width, up = len(walls[0]), "../" * name.count("/")
        self.write(f"maps/{name}.tmx", tmx(
            (width, len(walls)), (2, 4), tileset(f"{up}tiles.png", (2, 4), name="village"),
            layer([[GRASS] * width] * len(walls)), layer(walls, name="walls"),
            layer([[0] * width] * len(walls), name="roofs"), *more))

    def golden(self, command, *flags, **options):
        return self.rastile("golden", command, "maps/golden.json", *flags, **options)

    def suite(self, *cases):
        self.write("maps/golden.json", {"version": 1, "cases": cases})

    def record(self, *cases):
        self.suite(*cases or [{"input": "**/*"}])
        self.golden("update")

    def results(self, folder="maps/golden-report"):
        return {one["name"]: one for one in self.read_json(f"{folder}/report.json")["results"]}

    def failures(self, *flags):
        self.golden("check", *flags, status=1)
        return {name: one["status"] for name, one in self.results().items()
                if one["status"] != "passed"}

    def blame(self, name="town"):
        """The words for each culprit, region by region."""
        self.golden("check", status=1)
        return [[culprit["text"] for culprit in region["blame"]]
                for region in self.results()[name]["regions"]]

    def run_accept_command(self, output):
        command = next(line for line in output.splitlines() if "to accept: " in line)
        self.run_program("sh", "-c", command.split("to accept: ")[1])


class Suites(Golden):
    def test_a_teams_week(self):
        self.write_map("caves/deep")
        self.rastile("golden", "init", "maps")
        self.assertEqual(self.failures(), {"town": "missing", "caves/deep": "missing"})
        self.assertEqual(self.files_in("maps/expected"), [])

        self.golden("update")
        self.assertEqual(text_of(self.read_png("maps/expected/town.png")), "/".join(["112211"] * 4))
        self.assertEqual(self.golden("check").stdout, "0 failed, 2 passed\n")

        self.write_map("town", [[0, DOOR, 0]])
        output = self.golden("check", status=1).stdout
        self.assertIn("FAIL town: 8 pixels differ within 2 x 4 at (2, 0)", output)
        self.assertIn('layer "walls", cell (1, 0): tile 2 of "village" (gid 3)', output)
        self.assertNotIn("roofs", output)
        self.assertEqual(self.files_in("maps/golden-report"), [
            "images/town.actual.png", "images/town.diff.png", "images/town.expected.png",
            "images/town.view.js", "junit.xml", "report.html", "report.json"])

        self.run_accept_command(output)
        self.golden("check")
        self.assertEqual(self.files_in("maps/golden-report/images"), [])

        self.write_map("harbour")
        self.assertEqual(self.failures(), {"harbour": "missing"})
        self.golden("accept")
        self.golden("check")

        self.path("maps/caves/deep.tmx").unlink()
        self.golden("update")
        self.assertEqual(self.failures(), {"caves/deep": "orphaned"})
        self.golden("update", "--prune")
        self.golden("check")
        self.assertEqual(self.files_in("maps/expected"), ["harbour.png", "town.png"])

    def test_report_is_accepted_on_a_machine_without_the_maps(self):
        self.record()
        self.write_map("town", [[DOOR, 0, 0]])
        self.golden("check", "--out", "artefact", status=1)
        shutil.move(self.path("artefact"), self.path("downloads/run 7"))
        self.path("maps/town.tmx").unlink()
        self.golden("accept", "--out", "downloads")
        self.assertEqual(text_of(self.read_png("maps/expected/town.png")[:1]), "331111")

    def test_damaged_or_misleading_report_is_not_accepted(self):
        self.write_map("a")
        self.suite({"input": "*"})
        self.golden("check", status=1)
        self.write("maps/golden-report/images/town.actual.png", "cut off")
        self.golden("accept", status=1)
        report = self.path("maps/golden-report/report.json")
        report.write_text(report.read_text().replace('"name":"a"', '"name":"../a"'))
        self.assertIn("bad-case-name", self.golden("accept", status=1).stderr)
        self.assertEqual(self.files_in("maps/expected"), [])

    def test_update_rewrites_only_pictures_whose_pixels_changed(self):
        self.record()
        self.write_png("maps/expected/town.png", self.read_png("maps/expected/town.png"))
        other_encoding = self.path("maps/expected/town.png").read_bytes()
        self.golden("update")
        self.assertEqual(self.path("maps/expected/town.png").read_bytes(), other_encoding)

    def test_filters(self):
        for name in ["caves/a", "caves/b", "townhall"]:
            self.write_map(name)
        self.suite({"input": "**/*.tmx"})
        self.golden("update", "--filter", "town")
        self.assertEqual(self.failures("--filter", "town*"), {"townhall": "missing"})
        self.assertEqual(list(self.failures("--filter", "caves")), ["caves/a", "caves/b"])
        self.golden("accept", "--filter", "*/b")
        self.assertEqual(self.files_in("maps/expected"), ["caves/b.png", "town.png"])
        self.golden("check", "--filter", "nothing", status=1)
        self.golden("update", "--shard", "1/2", "--prune", status=2)

    def test_case_takes_renders_options_and_replaces_the_same_one_from_a_glob(self):
        self.write_map("drafts/x")
        self.record({"input": "**/*", "exclude": "drafts\\**"},
                    {"input": "town.tmx", "hide_layer": ["ground"], "region": [1, 0, 2, 1],
                     "scale": 2})
        self.assertEqual(self.files_in("maps/expected"), ["town.png"])
        self.assertEqual(text_of(self.read_png("maps/expected/town.png")), "..22/..22")

    def test_frames_of_an_animated_map(self):
        tiles = tileset("tiles.png", (2, 4), animation(0, (1, 100), (2, 100)))
        self.write("maps/town.tmx", tmx((1, 1), (2, 4), tiles, layer([[1]])))
        self.record({"input": "town.tmx", "frames": [0, 2], "region": [0, 0, 1, 1]})
        self.assertEqual([text_of(self.read_png(f"maps/expected/town@{frame}.png"))
                          for frame in (0, 2)], ["2", "3"])

    def test_tolerance_and_masks_let_pass_no_more_than_they_say(self):
        self.record()
        baseline = self.read_png("maps/expected/town.png").copy()
        baseline[0, :2, 0] += 3
        self.write_png("maps/expected/town.png", baseline)
        for allowance, status in [({}, 1), ({"tolerance": 2}, 1), ({"tolerance": 3}, 0),
                                  ({"max_different_pixels": 1}, 1),
                                  ({"max_different_pixels": 2}, 0), ({"masks": [[1, 0, 5, 4]]}, 1),
                                  ({"masks": [[0, 0, 2, 1]]}, 0)]:
            with self.subTest(allowance=allowance):
                self.suite({"input": "town.tmx", **allowance})
                output = self.golden("check", status=status).stdout
        self.assertIn("ok town: no pixel differs; mask 2 x 1 at (0, 0)", output)

    def test_other_size_fails_with_both_sizes(self):
        self.record({"input": "town.tmx", "max_different_pixels": 999})
        self.write_map("town", [[0, WALL]])
        self.assertIn("is 4 x 4, and its baseline 6 x 4", self.golden("check", status=1).stdout)

    def test_run_goes_on_past_a_broken_map_and_an_unreadable_baseline(self):
        self.write_map("broken")
        self.write_map("pointer")
        self.record()
        self.write("maps/broken.tmx", "<map <<<")
        self.write("maps/expected/pointer.png", "version https://git-lfs.github.com/spec/v1\n")
        self.assertEqual(self.failures(), {"broken": "error", "pointer": "unreadable"})
        self.assertIn("LFS", self.results()["pointer"]["summary"])
        self.golden("update", "--prune", status=1)
        self.assertIn("broken.png", self.files_in("maps/expected"))

    def test_damaged_json_map_stays_a_case_and_keeps_its_baseline(self):
        blank = {"type": "map", "orientation": "orthogonal", "width": 1, "height": 1,
                 "tilewidth": 2, "tileheight": 4, "tilesets": [], "layers": []}
        damage = {"empty": "", "cut": '{"height": 1,', "town": "",
                  "pointer": "version https://git-lfs.github.com/spec/v1\n"}
        for name in [*damage, "reused"]:
            self.write(f"maps/{name}.json", blank)
        self.write("maps/never_a_map.json", "")
        self.record()
        for name, text in damage.items():
            self.write(f"maps/{name}.json", text)
        self.write("maps/reused.json", {"volume": 3})
        self.assertEqual(self.failures(), {"empty": "error", "cut": "error", "town.json": "error",
                                           "pointer": "error", "reused": "orphaned"})
        self.assertIn("LFS", self.results()["pointer"]["summary"])
        self.golden("update", "--prune", status=1)
        self.assertEqual(self.files_in("maps/expected"),
                         ["cut.png", "empty.png", "pointer.png", "town.json.png", "town.tmx.png"])

    def test_faulty_suites_are_refused(self):
        town = {"input": "town.tmx"}
        for code, cases in [("bad-case-name", [{**town, "name": "../up"}]),
                            ("bad-case-name", [{**town, "name": str(self.folder / "up")}]),
                            ("bad-case-name", [{**town, "name": "a\\..\\b"}]),
                            ("duplicate-case", [town, {**town, "name": "Town"}]),
                            ("unknown-key", [{**town, "tolerence": 1}]),
                            ("bad-value", [{**town, "exclude": "drafts/"}]),
                            ("no-cases", []), ("no-cases", [town, {"input": "*.ldtk"}])]:
            self.suite(*cases)
            for command in ("check", "update"):
                self.assertIn(f"[{code}]", self.golden(command, status=1).stderr)
        self.write("maps/golden.json", {"version": 2, "cases": [town]})
        self.assertIn("unsupported-version", self.golden("check", status=1).stderr)
        self.rastile("golden", "check", "absent.json", status=2)
        self.rastile("golden", "init", "maps", status=2)
        self.assertEqual(self.files_in("maps"), ["golden.json", "tiles.png", "town.tmx"])

    def test_setting_that_does_nothing_fails_its_case(self):
        self.suite({"name": "a", "input": "town.tmx", "show_layer": "wals"},
                   {"name": "b", "input": "town.tmx", "max_cell_visits": 0},
                   {"input": "*.tmx", "hide_layer": "wals", "max_cell_visits": 0})
        self.golden("update", status=1)
        self.assertEqual(self.failures(), {"a": "error", "b": "error"})

    def test_exclude_is_written_as_in_gitignore(self):
        for name in ("drafts/inn", "caves/deep.old", "caves/deep"):
            self.write_map(name)
        self.record({"input": "**/*", "exclude": ["drafts/", "*.old.tmx"]})
        self.assertEqual(self.files_in("maps/expected"), ["caves/deep.png", "town.png"])

    def test_command_for_one_case_accepts_no_other(self):
        self.write_map("town/inn")
        self.suite({"input": "**/*"})
        self.run_accept_command(self.golden("check", status=1).stdout)
        self.assertEqual(self.files_in("maps/expected"), ["town.png"])

    def test_command_for_an_orphan_removes_that_alone(self):
        for name in ("inn", "well"):
            self.write_map(name)
        self.record()
        self.write_map("town", [[0, DOOR, 0]])
        for name in ("inn", "well"):
            self.path(f"maps/{name}.tmx").unlink()
        output = self.golden("check", status=1).stdout
        self.run_accept_command(output[output.index("FAIL inn"):])
        self.assertEqual(self.failures(), {"town": "changed", "well": "orphaned"})
        self.run_program("sh", "-c", output.split("to accept them all: ")[1])
        self.golden("check")

    def test_filter_that_matches_nothing_suggests_a_name(self):
        self.write_map("caves/deep")
        self.record()
        for wrong in ("deep", "*deep*", "maps/caves/deep.tmx"):
            self.assertIn('did you mean "caves/deep"?',
                          self.golden("check", "--filter", wrong, status=1).stderr)

    def test_old_report_does_not_undo_a_newer_baseline(self):
        self.record()
        self.write_map("town", [[0, DOOR, 0]])
        self.golden("check", status=1)
        self.write_map("town", [[0, FENCE, 0]])
        self.golden("update")
        self.assertIn("[bad-report]", self.golden("accept", status=1).stderr)
        self.golden("check")

    def test_run_that_cannot_start_keeps_the_earlier_report(self):
        self.suite({"input": "town.tmx"})
        self.golden("check", status=1)
        files = self.files_in("maps/golden-report")
        absent = next(level for level in ("neon", "sse2") if level not in self.simd_levels())
        self.golden("check", "--simd", absent, status=2)
        self.golden("check", "--out", "part", status=1)
        self.path("part/images/town.actual.png").unlink()
        self.rastile("golden", "merge", "part", "--out", "maps/golden-report", status=2)
        self.assertEqual(self.files_in("maps/golden-report"), files)

    def test_budget_of_cell_visits_fails_like_a_picture(self):
        self.write_map("town", [[0] * 200] * 8)
        for speed, failing in [(0, False), (6, True)]:
            self.write("maps/walk.scene.json", {
                "version": 1, "size": [16, 16], "maps": [{"file": "town.tmx"}],
                "cameras": [{"velocity": [speed, 0]}]})
            self.record({"input": "walk.scene.json", "frames": [0, 20], "max_cell_visits": 2})
            self.golden("check", status=int(failing))
        self.assertEqual(self.files_in("maps/expected"), ["walk@0.png", "walk@20.png"])
        self.assertEqual(self.failures(), {"walk@cell-visits": "over-budget"})
        self.golden("check", "--no-cache")
        self.golden("accept")
        self.golden("check", status=1)

    def test_shards_cover_the_suite_once_and_merge(self):
        for name in "abcd":
            self.write_map(name)
        self.record()
        self.write_map("b", [[DOOR, 0, 0]])
        for shard in (1, 2, 3):
            self.golden("check", "--shard", f"{shard}/3", "--out", f"parts/{shard}",
                        status=int(shard == 2))
        self.rastile("golden", "merge", "parts/1", "parts/3", "--out", "all", status=1)
        self.assertIn("shard 2 of 3", self.results("all"))
        self.rastile("golden", "merge", "parts", "--out", "all", status=1)
        self.assertEqual(list(self.results("all")), ["b", "a", "c", "d", "town"])
        self.golden("accept", "--out", "all")
        self.golden("check")
        for shard in ["0/3", "4/3", "2", "1/x"]:
            self.golden("check", "--shard", shard, status=2)

    def test_full_disk_or_kill_loses_no_baseline(self):
        self.record()
        recorded = self.path("maps/expected/town.png").read_bytes()
        self.write_map("town", [[DOOR, 0, 0]])
        # Past the limit on a file's size, a write fails, or else the system ends the writer.
        for disposition, status in [(signal.SIG_IGN, 2), (signal.SIG_DFL, -signal.SIGXFSZ)]:
            def limit_files():
                signal.signal(signal.SIGXFSZ, disposition)
                resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

            self.golden("update", status=status, preexec_fn=limit_files)
            self.assertEqual(self.path("maps/expected/town.png").read_bytes(), recorded)
            self.assertEqual(self.failures(), {"town": "changed"})

    def test_names_stay_text_in_every_report(self):
        name = "-<b>&'$(touch x)`|,%0A*"
        self.write_map(name)
        self.suite({"input": "-*"})
        output = self.golden("check", status=1, env={
            "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(self.folder),
            "GITHUB_STEP_SUMMARY": "summary.md"}).stdout
        self.assertIn("::error file=maps/-<b>&'$(touch x)`|%2C%250A*.tmx,title=", output)
        self.assertNotIn("<b>", self.path("summary.md").read_text())
        self.assertIn("1 failed", self.path("summary.md").read_text())
        self.assertNotIn("<b>", self.path("maps/golden-report/report.html").read_text())
        test = ElementTree.parse(self.path("maps/golden-report/junit.xml")).find(".//testcase")
        self.assertEqual((test.get("name"), test.find("failure").get("type")), (name, "missing"))
        self.run_accept_command(output)
        self.assertEqual(self.files_in("maps/expected"), [f"{name}.png"])
        self.assertFalse(self.path("x").exists())

    def test_rastiles_own_suite_on_every_path(self):
        for flags in [*(["--simd", level] for level in self.simd_levels()), ["--threads", 1]]:
            self.rastile("golden", "check", SOURCE / "golden/suite", "--out", "report", *flags)


@unittest.skipUnless((PROGRAMS / "hero").exists(), "needs the example games")
class Replays(Golden):
    GAME = {"name": "hero", "game": str(PROGRAMS / "hero"),
            "replay": str(SOURCE / "examples/hero/playthrough.replay")}

    def test_chosen_frames_are_those_that_the_game_shows(self):
        self.record({**self.GAME, "frames": [0, 90], "max_cell_visits": 10000})
        self.golden("check")
        self.run_program(self.GAME["game"], "--headless", "--replay", self.GAME["replay"],
                         "--frames", 91, "--screenshot", "shot.png")
        self.assert_close(self.read_png("maps/expected/hero@90.png"), self.read_png("shot.png"))
        shutil.copy(self.path("maps/expected/hero@0.png"), self.path("maps/expected/hero@90.png"))
        self.assertEqual(self.failures(), {"hero@90": "changed"})

    def test_game_that_cannot_give_the_frame_fails_its_case(self):
        self.write("maps/stuck", "#!/bin/sh\nexec sleep 60\n")
        self.path("maps/stuck").chmod(0o755)
        for cause, change in {"no frame 99999": {"frames": [99999]},
                              "cannot be started": {"game": "absent"},
                              "exited with status": {"replay": "absent.replay"},
                              "did not end": {"game": "stuck", "timeout": 1}}.items():
            self.suite({**self.GAME, "frames": [0], **change})
            self.assertIn(cause, self.golden("check", status=1).stdout)


class Blame(Golden):
    def test_each_region_has_its_own_cell(self):
        self.write_map("town", [[0] * 30])
        self.record()
        self.write_map("town", [[WALL] + [0] * 28 + [DOOR | H]])
        self.assertEqual(self.blame(), [
            ['layer "walls", cell (0, 0): tile 1 of "village" (gid 2)'],
            ['layer "walls", cell (29, 0): tile 2 of "village", flipped H (gid 3)']])
        self.assertEqual(self.results()["town"]["regions"][1]["blame"][0], {
            "kind": "cell", "layer": "walls", "cell": [29, 0], "tile": DOOR | H,
            "tileset": "village", "bounds": [58, 0, 2, 4], "text": self.blame()[1][0]})

    def test_what_shows_through_is_named_front_first(self):
        self.record()
        self.write_map("town", [[0, FENCE, 0]])
        self.assertEqual([text.split(":")[0] for text in self.blame()[0]],
                         ['layer "walls", cell (1, 0)', 'layer "ground", cell (1, 0)'])

    def test_blended_layer_hides_nothing(self):
        self.record()
        self.write_map("town", [[0, WALL, 0]], layer([[DOOR, 0, 0]], name="shade", mode="multiply"))
        self.assertEqual([text.split(",")[0] for text in self.blame()[0]],
                         ['layer "shade"', 'layer "ground"'])

    def test_erased_cell_leaves_nothing_to_blame(self):
        self.record({"input": "town.tmx", "show_layer": "walls"})
        self.write_map("town", [[0, 0, 0]])
        self.assertIn("nothing draws there now", self.golden("check", status=1).stdout)

    def test_scaled_region_of_an_object_and_an_image_layer(self):
        self.record({"input": "town.tmx", "region": [2, 0, 4, 4], "scale": 3})
        self.write_png("maps/sky.png", ".....9")
        self.write_map("town", [[0, WALL, 0]],
                       objects(tag("object", id=7, name="gate", gid=DOOR, x=2, y=4)),
                       tag("imagelayer", tag("image", source="sky.png"), name="sky"))
        self.assertEqual(self.blame(), [[
            'image layer "sky"', 'layer "things", object 7 "gate": tile 2 of "village" (gid 3)']])
        self.assertEqual(self.results()["town"]["regions"][0]["blame"][1]["bounds"], [0, 0, 6, 12])

    def test_world_names_the_map(self):
        self.write_map("east")
        self.write("maps/all.world", {"type": "world", "maps": [
            {"fileName": "town.tmx", "x": -6, "y": 0}, {"fileName": "east.tmx", "x": 0, "y": 0}]})
        self.record({"input": "all.world"})
        self.write_map("east", [[0, DOOR, 0]])
        self.assertEqual(self.blame("all"), [
            ['map "east", layer "walls", cell (1, 0): tile 2 of "village" (gid 3)']])

    def test_scene_names_actors_and_texts_and_scrolled_cells(self):
        def scene(x, score):
            self.write("maps/walk.scene.json", {
                "version": 1, "size": [80, 16], "maps": [{"file": "town.tmx"}],
                "cameras": [{"velocity": [1, 0]}],
                "actors": [{"name": "hero", "image": "tiles.png", "rect": [x, 0, 2, 4],
                            "position": [30, 0]}],
                "texts": [{"name": "score", "value": score, "position": [60, 0]}]})

        scene(0, "1")
        self.record({"input": "walk.scene.json", "frames": [4]})
        scene(2, "8")
        self.write_map("town", [[0, WALL, DOOR]])
        self.assertCountEqual(self.blame("walk@4"), [
            ['actor "hero"'], ['text "score": "8"'],
            ['layer "walls", cell (2, 0): tile 2 of "village" (gid 3)']])

    def test_scene_names_an_emitter(self):
        def scene(color):
            self.write("maps/fire.scene.json", {
                "version": 1, "size": [16, 16],
                "emitters": [{"name": "smoke", "position": [8, 8], "rate": 60, "colors": color}]})

        scene("#ffffff")
        self.record({"input": "fire.scene.json", "frames": [4]})
        scene("#ff0000")
        self.assertEqual(self.blame("fire@4"), [['emitter "smoke"']])

    def test_vast_change_is_counted_not_listed(self):
        self.write_map("town", np.zeros((20, 20), int).tolist())
        self.record()
        self.write_map("town", np.full((20, 20), WALL).tolist())
        self.assertEqual(len(self.blame()[0]) + self.results()["town"]["regions"][0]["more_blame"],
                         400)


if __name__ == "__main__":
    unittest.main()
