"""Every flag of every command is reached by a test. Here are those that no other test needs."""
import collections
import json
import re
import shutil
import subprocess
import unittest

import numpy as np

from commands import HAS_WINDOW, WithInputs, flags_in, helps
from display import Display
from harness import PROGRAMS, SOURCE, layer, objects, tag, tileset, tmx

# Each of these is tried below on every command that lists it.
SWEPT = re.compile(r"--(max-.*|simd|threads|no-cache|level|quiet|help)")


def commands_with(flag):
    return [command for command, text in helps().items()
            if any(flag in names for names in flags_in(text)) and (command != "run" or HAS_WINDOW)]


class Coverage(unittest.TestCase):
    def test_every_flag_is_used_by_a_test(self):
        files = [*SOURCE.glob("tests/end_to_end/*_test.py"), *SOURCE.glob("tests/cli/*.cpp")]
        # These two misspell flags or list them, which is no use of them.
        tests = [test for file in files if file.name != "shells_test.py"
                 for test in re.split(r"def test_|TEST_CASE", file.read_text())
                 if not test.startswith(("a_slip_gets", "other_mistakes"))]
        flags = [(command, names) for command, text in helps().items() for names in flags_in(text)]
        self.assertIn(("render", ["-o", "--output"]), flags)
        owners = collections.Counter(names[-1] for _, names in flags)

        def is_used(command, names):
            """A flag that several commands have must stand in one test with this command."""
            flag = re.compile(rf"[\" ]({'|'.join(names)})[\" =]")
            word = re.compile(rf"[\".]{command.split(' ')[-1]}[\" (]")
            return any(flag.search(test) and (owners[names[-1]] == 1 or word.search(test))
                       for test in tests)

        self.assertEqual([f"{command} {names[-1]}" for command, names in flags
                          if not SWEPT.fullmatch(names[-1]) and not is_used(command, names)], [])


class SharedFlags(WithInputs):
    def setUp(self):
        super().setUp()
        self.write("land.world", {"type": "world", "maps": [
            {"fileName": "town.tmx", "x": 0, "y": 0, "width": 2, "height": 1}]})
        self.write("golden.json", {"version": 1, "cases": [
            {"input": "walk.scene.json", "frames": [1]}]})
        self.rastile("golden", "update")

    def use(self, command, *flags, file="walk.scene.json", **options):
        """Runs a command on inputs that are good."""
        words = {"render": [file, "-o", "out.png"], "bench": [file, "--format", "json"],
                 "diff": ["land.world", "land.world", "-o", "out.png"],
                 "run": [file, "--headless", "--frames", 2, "--screenshot", "out.png"],
                 "golden check": [], "golden update": [], "golden accept": ["--prune"],
                 "golden convert": ["--store", "png"]}
        if command == "golden convert":
            # It draws only to turn hashes back into pictures.
            self.rastile("golden", "convert", "--store", "hashes")
        return self.rastile(*command.split(), *words.get(command, [file]), *flags, **options)

    def test_limits(self):
        for flag in (names[-1] for names in flags_in(helps()["render"]) if "--max-" in names[-1]):
            for command in set(commands_with(flag)) - {"golden accept"}:
                with self.subTest(command=command, flag=flag):
                    run = self.use(command, flag, 1, status=1)
                    self.assertIn("limit-exceeded", run.stdout + run.stderr)

    def test_limits_bound_what_accept_reads(self):
        self.path("expected/walk@1.png").unlink()
        self.rastile("golden", "check", status=1)
        for flag in ("--max-image-pixels", "--max-bytes", "--max-nesting"):
            with self.subTest(flag=flag):
                run = self.use("golden accept", flag, 1, status=1)
                self.assertIn("limit-exceeded", run.stderr)

    def test_quiet(self):
        self.assertEqual(set(commands_with("--quiet")) | {"run"}, set(helps()) | {"run"})
        for command in commands_with("--threads"):
            with self.subTest(command=command):
                self.assertEqual(self.use(command, "--quiet").stderr, "")

    def test_level(self):
        for command in commands_with("--level"):
            with self.subTest(command=command):
                self.use(command, "--level", "town", file="land.world")
                run = self.use(command, "--level", "attic", file="land.world", status=2)
                self.assertIn("unknown-level", run.stderr)

    def test_a_simd_level_that_the_cpu_lacks_is_refused(self):
        foreign = "sse2" if "neon" in self.simd_levels() else "neon"
        for command in commands_with("--simd"):
            with self.subTest(command=command):
                self.assertIn("unsupported-simd",
                              self.use(command, "--simd", foreign, status=2).stderr)

    def test_drawing_flags_change_no_result(self):
        def result(command, *flags):
            self.path("out.png").write_bytes(b"")
            said = self.use(command, *flags).stdout
            if command in ("bench", "stats"):
                said = re.findall(r"[0-9a-f]{16}", said)
            return said, self.path("out.png").read_bytes()

        for flags in (["--simd", "scalar"], ["--threads", 3], ["--no-cache"]):
            for command in commands_with(flags[0]):
                with self.subTest(command=command, flags=flags):
                    more = ["--format", "json"] if command == "stats" else []
                    self.assertEqual(result(command, *more, *flags), result(command, *more))

    def test_bench_says_how_it_drew(self):
        said = json.loads(self.rastile("bench", "walk.scene.json", "--format", "json", "--passes",
                                       1, "--simd", "scalar", "--threads", 3).stdout)
        self.assertEqual((said["simd"], said["threads"]), ("scalar", 3))


class OwnFlags(WithInputs):
    def test_diff_tolerance_is_for_pictures_and_level_for_maps(self):
        self.write_png("a.png", [[(10, 20, 30, 255)]])
        self.write_png("b.png", [[(10, 23, 30, 255)]])
        self.rastile("diff", "a.png", "b.png", "--tolerance", 3)
        self.rastile("diff", "a.png", "b.png", "--tolerance", 2, status=1)
        for words in ("town.tmx town.tmx --tolerance 3", "a.png a.png --level town"):
            self.assertIn("[bad-flag]", self.rastile("diff", *words.split(), status=2).stderr)

    def test_diff_draws_as_render_does(self):
        y, x = np.mgrid[:16, :16]
        art = self.write_png("art.png", np.dstack([x * 16, y * 16, x * y, x * 0 + 255]))
        things = objects(tag("object", name="elm", gid=1, x=16, y=16, width=16, height=16),
                         tag("object", x=34, y=2, width=8, height=8),
                         tag("object", tag("text", "hi"), x=48, y=0, width=16, height=16))
        self.write("all.tmx", tmx(
            (6, 1), (16, 16), tileset(art, (16, 16)), layer([[1, 0, 0, 0, 0, 0]]), things,
            layer([[0, 0, 0, 0, 1, 0]], name="hidden", visible=0),
            tag("imagelayer", tag("image", source=art), name="sky", offsetx=80)))

        self.path("old/all.tmx").write_text(tmx((6, 1), (16, 16)))
        shutil.rmtree(self.folder / "maps")
        for name in ("all.tmx", art):
            shutil.copy(self.folder / name, self.path(f"maps/{name}"))
        for flags in (
                "--scale 3", "--scale 3 --anti-aliasing", "--tilesize 32", "--size 30",
                "--size 30 --no-smoothing", "--background #123456", "--ignore-visibility",
                "--hide-object elm", "--show-object elm --show-shapes", "--show-shapes",
                "--hide-tile-layers", "--hide-object-layers", "--hide-image-layers",
                "--show-collision --solid ground", "--one-way ground", "--trigger ground"):
            with self.subTest(flags=flags):
                self.rastile("diff", "old", "maps", "--out", "report", *flags.split(), status=1)
                self.assert_close(self.read_png("report/images/maps/all.actual.png"),
                                  self.render("all.tmx", "--show-text", *flags.split()))
        self.assertIn("[bad-flag]", self.rastile("diff", "all.tmx", "all.tmx", "--scale", 2,
                                                 status=2).stderr)

    def test_a_long_list_of_cases_is_cut_unless_all_are_wanted(self):
        names = [f"case{number}" for number in range(80)]
        self.write("golden.json", {"version": 1, "cases": [
            {"name": name, "input": "town.tmx"} for name in names]})

        def lines_said(*flags):
            self.rastile("golden", "check", "--out", "part", status=1)
            runs = [self.rastile("golden", "merge", "part", "--out", "whole", *flags, status=1),
                    self.rastile("golden", "accept", "--out", "part", *flags)]
            shutil.rmtree(self.folder / "expected")
            runs.append(self.rastile("golden", "update", *flags))
            shutil.rmtree(self.folder / "expected")
            return [len(run.stdout.splitlines()) for run in runs]

        self.assertLessEqual(max(lines_said()), 60)
        self.assertGreaterEqual(min(lines_said("--all")), 80)

    def test_each_response_has_its_own_look(self):
        self.write("room.tmx", tmx((1, 1), (8, 8), tileset(self.write_png(
            "block.png", np.full((8, 8, 4), 255)), (8, 8)), layer([[1]])))
        looks = {self.render("room.tmx", *flags).tobytes() for flags in (
            [], ["--solid", "ground"], ["--one-way", "ground"], ["--trigger", "ground"])}
        self.assertEqual(len(looks), 4)

    def test_size_shrinks_and_never_enlarges(self):
        self.assertEqual(self.render("town.tmx", "--size", 1).shape, (1, 1, 4))
        self.assertEqual(self.render("town.tmx", "--size", 9).shape, (1, 2, 4))

    def test_shards_record_their_own_cases(self):
        self.write("golden.json", {"version": 1, "cases": [
            {"name": name, "input": "town.tmx"} for name in "abc"]})
        self.rastile("golden", "update", "--shard", "2/2")
        self.assertEqual(self.files_in("expected"), ["b.png"])

    def test_generate_writes_what_it_prints(self):
        self.rastile("generate", "man", "-o", "new/rastile.1")
        self.assertEqual(self.path("new/rastile.1").read_text(),
                         self.rastile("generate", "man").stdout)


@unittest.skipUnless(HAS_WINDOW, "rastile-run is not built")
class RunFlags(WithInputs):
    def setUp(self):
        super().setUp()
        rows = [[int(y == 4)] * 4 for y in range(8)]
        self.write_png("block.png", np.full((16, 16, 4), 255))
        start = objects(tag("object", tag("point"), name="start", x=32, y=20))
        self.write("room.tmx", tmx((4, 8), (16, 16), tileset("block.png", (16, 16)),
                                   layer(rows, name="planks"), start))

    def test_solid_and_one_way_tiles_catch_a_fall(self):
        for flag in ("--solid", "--one-way"):
            self.rastile("run", "room.tmx", "--side", flag, "planks", "--size", "64x128",
                         "--headless", "--frames", 60, "--screenshot", "out.png")
            rows, _ = np.nonzero((self.read_png("out.png") == (0xFF, 0x9A, 0x3C, 0xFF)).all(2))
            # The character is 14 pixels tall with its outline, and stands on the fifth row.
            self.assertEqual(rows.min(), 4 * 16 - 14 + 1)

    def test_a_replay_is_checked_unless_that_is_waived(self):
        self.rastile("run", "town.tmx", "--headless", "--frames", 2, "--record", "look.replay")
        other = ("run", "old/town.tmx", "--headless", "--replay", "look.replay")
        self.assertIn("replay-diverged", self.rastile(*other, status=1).stderr)
        self.rastile(*other, "--ignore-checkpoints")

    def test_the_overlay_can_be_there_from_the_start(self):
        display = Display(480, 270)
        self.addCleanup(display.close)
        with subprocess.Popen([PROGRAMS / "rastile", "run", "town.tmx", "--overlay"],
                              cwd=self.folder, env=display.env) as window:
            try:
                # The map has no white, and the counters are white.
                display.wait_for(lambda screen: (screen == 255).all(2).any())
            finally:
                window.kill()

    def test_gif(self):
        self.rastile("run", "walk.scene.json", "--headless", "--frames", 2, "--gif", "out.gif")
        self.assert_close(self.read_png("out.gif"), self.render("town.tmx"))


if __name__ == "__main__":
    unittest.main()
