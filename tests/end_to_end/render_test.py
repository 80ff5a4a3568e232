"""`rastile render` as a script calls it."""
import io
import os
import pty
import subprocess
import time
import unittest

import numpy as np
from PIL import Image

from harness import PROGRAMS, Case, animation, layer, objects, tag, text_of, tileset, tmx
from terminal import read_to_end


class Render(Case):
    def setUp(self):
        super().setUp()
        self.write_png("tiles.png", "1234")
        self.tiles = tileset(self.folder / "tiles.png", (1, 1))
        self.write("town.tmx", self.plain([[1, 2], [3, 4]]))

    def plain(self, rows):
        return tmx((len(rows[0]), len(rows)), (1, 1), self.tiles, layer(rows))

    def shown(self, name):
        return text_of(self.read_png(name))

    def test_second_argument_is_the_output_only_if_it_ends_in_png(self):
        self.rastile("render", "town.tmx", "new/town.PNG")
        self.assertEqual(self.shown("new/town.PNG"), "12/34")
        other = self.write("other.tmx", self.plain([[1]]))
        self.assertIn("--out-dir", self.rastile("render", "town.tmx", other, status=2).stderr)
        self.assertEqual(self.path(other).read_text(), self.plain([[1]]))

    def test_standard_output(self):
        png = self.rastile("render", "town.tmx", "-o", "-", text=False).stdout
        self.assertEqual(text_of(np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))), "12/34")

    def test_scaling_up_is_sharp_unless_asked(self):
        self.assertEqual(text_of(self.render("town.tmx", "--scale", 2)), "1122/1122/3344/3344")
        self.assertEqual(text_of(self.render("town.tmx", "--scale", 1.5)), "112/112/334")
        self.assertEqual(text_of(self.render("town.tmx", "-s", 1.5, "-a")), "1?2/???/3?4")

    def test_scaling_down_averages_without_darkening_edges(self):
        self.write_png("tiles.png", [[(200, 0, 0, 255), (100, 0, 40, 255), (0, 255, 0, 0)]])
        self.assert_close(self.draw(self.plain([[1, 2, 1, 3], [2, 1, 3, 1]]), "--size", 2),
                          [[(150, 0, 20, 255), (200, 0, 0, 128)]], 1)

    def test_one_pixel_can_average_any_number_of_rows(self):
        white = tileset(self.write_png("white.png", [[(255,) * 4]] * 1000), (1, 1000))
        tall = tmx((1, 200), (1, 1000), white, layer([[1]] * 150 + [[0]] * 50))
        self.assert_close(self.draw(tall, "--size", 1), [[(255, 255, 255, 191)]])

    def test_region_is_in_unscaled_pixels_and_clipped(self):
        self.assertEqual(text_of(self.render("town.tmx", "--region", "1,0,5,1", "-s", 2)), "22/22")

    def test_background(self):
        text = tmx((1, 1), (1, 1), backgroundcolor="#102030")
        for flags, color in [([], (0, 0, 0, 0)), (["--background", "map"], (16, 32, 48, 255)),
                             (["--background", "#80ff0000"], (255, 0, 0, 128))]:
            self.assert_close(self.draw(text, *flags), [[color]])

    def test_choosing_layers_and_objects(self):
        text = tmx((4, 1), (1, 1), self.tiles, tag("group", layer([[1, 0, 0, 0]]), name="House"),
                   tag("imagelayer", tag("image", source=self.write_png("i.png", ".2"))),
                   objects(tag("object", id=1, name="Well", gid=3, x=2, y=1),
                           tag("object", id=2, name="Tree", gid=4, x=3, y=1)))
        for flags, expected in {"--hide-tile-layers": ".234", "--hide-image-layers": "1.34",
                                "--hide-object-layers": "12..", "--show-object well": "123.",
                                "--hide-object Well": "12.4", "--show-layer house/": "1...",
                                "--hide-layer ground --hide-layer things": ".2.."}.items():
            with self.subTest(flags=flags):
                self.assert_draws(text, expected, *flags.split())
        run = self.rastile("render", "map.tmx", "out.png", "--hide-layer", "grond")
        self.assertIn('did you mean "ground"', run.stderr)

    def test_frames_are_numbered_as_tmxrasterizer_does(self):
        tiles = tileset("tiles.png", (1, 1), animation(0, (1, 50), (2, 50), (3, 50)))
        self.write("map.tmx", tmx((1, 1), (1, 1), tiles, layer([[1]])))
        self.rastile("render", "map.tmx", "f/a.png", "--frames", 3, "--frame-duration", 50,
                     "--advance-animations", 51)
        self.assertEqual({name: self.shown(f"f/{name}") for name in self.files_in("f")},
                         {"a0.png": "3", "a1.png": "4", "a2.png": "2"})

    def test_scene_is_played_up_to_a_frame(self):
        scene = self.write("walk.json", {
            "version": 1, "size": [3, 1], "frames": 3, "background": "#00000000",
            "actors": [{"image": "tiles.png", "rect": [0, 0, 1, 1], "velocity": [1, 0]}]})
        for flags, expected in {"": "1..", "--frame 2": "..1", "--frame 1 --no-cache": ".1.",
                                "--frame 1 --region 1,0,2,1 -s 2": "11../11.."}.items():
            self.assertEqual(text_of(self.render(scene, *flags.split())), expected)
        run = self.rastile("render", scene, "out.png", "--frame", 3, status=2)
        self.assertIn("no-such-frame", run.stderr)

    def test_large_map_is_the_same_by_strips_on_every_path(self):
        noise = np.random.RandomState(2)
        sheet = noise.randint(0, 256, (48, 96, 4))
        sheet[..., 3] = 255
        rows = noise.randint(1, 5, (70, 60))
        # Each tile is two cells tall, so some straddle every strip's edge.
        tiles = tileset(self.write_png("tall.png", sheet), (24, 48))
        self.write("map.tmx", tmx((60, 70), (24, 24), tiles, layer(rows.tolist())))
        upper, lower = (np.stack(np.split(half, 4, axis=1)) for half in np.split(sheet, 2))
        cells = np.concatenate([upper[rows[1:] - 1], lower[rows[-1:] - 1]])
        expected = cells.transpose(0, 2, 1, 3, 4).reshape(70 * 24, 60 * 24, 4).astype(np.uint8)
        for flags in [*(["--simd", level] for level in self.simd_levels()), ["--threads", 3],
                      ["--no-cache", "--compression", "small"]]:
            with self.subTest(flags=flags):
                self.assertTrue(np.array_equal(self.render("map.tmx", *flags), expected))
        means = expected.reshape(420, 4, 360, 4, 4).mean(axis=(1, 3))
        self.assert_close(self.render("map.tmx", "--scale", 0.25), np.floor(means + 0.5))

    def test_folders_are_mirrored_and_no_outputs_collide(self):
        for gid, name in enumerate(["a/x.tmx", "a/deep/x.tmx", "b/x.tmx", "b/x.xml"], 1):
            self.write(f"maps/{name}", self.plain([[gid]]))
        self.write("maps/a/settings.json", {"volume": 3})
        self.rastile("render", "maps/a/", "maps/b", "maps/a/x.tmx", "--out-dir", "out")
        self.assertEqual({name: self.shown(f"out/{name}") for name in self.files_in("out")},
                         {"a/x.png": "1", "a/deep/x.png": "2", "b/x.tmx.png": "3",
                          "b/x.xml.png": "4"})

    def test_one_bad_map_does_not_stop_a_folder(self):
        self.write("maps/bad.tmx", "<map")
        self.write("maps/good.tmx", self.plain([[1]]))
        run = self.rastile("render", "maps", "--out-dir", "out", status=1)
        self.assertIn("bad.tmx:1", run.stderr)
        self.assertEqual(self.files_in("out"), ["good.png"])

    def test_failure_leaves_an_earlier_output_and_nothing_else(self):
        self.write("cut.tmx", self.plain([[1]])[:-30])
        self.write("none.tmx", tmx((0, 0), (1, 1)))
        self.write("vast.tmx", tmx((900000, 900000), (64, 64)))
        self.write("out/old.png", "earlier")
        for arguments, status in {"cut.tmx": 1, "none.tmx": 1, "vast.tmx": 1, "absent.tmx": 2,
                                  "town.tmx --scale 900000": 1, "town.tmx --scale 0": 2,
                                  "town.tmx --max-output-pixels 3": 1, "town.tmx --region 1,2": 2,
                                  "town.tmx --region 5,5,1,1": 2, "town.tmx --background red": 2,
                                  "town.tmx --simd mmx": 2}.items():
            with self.subTest(arguments=arguments):
                run = self.rastile("render", *arguments.split(), "-o", "out/old.png", status=status)
                self.assertTrue(run.stderr)
                self.assertEqual(self.files_in("out"), ["old.png"])
                self.assertEqual(self.path("out/old.png").read_text(), "earlier")

    def test_refuses_outputs_that_would_mislead_or_destroy(self):
        for output in ["tiles.png", "town.tmx", "town.bmp", "other.tmj", "town.tmx/below.png"]:
            self.rastile("render", "town.tmx", "-o", output, status=2)
        self.assertEqual(text_of(self.render("town.tmx")), "12/34")

    def test_folder_never_replaces_the_tileset_of_another_map(self):
        self.write_png("other.png", "5")
        self.write("tiles.tmx", tmx((1, 1), (1, 1), tileset("other.png", (1, 1)), layer([[1]])))
        self.assertIn("another is made from",
                      self.rastile("render", ".", "--out-dir", ".", status=2).stderr)
        self.assertEqual((self.shown("tiles.png"), self.shown("town.png")), ("1234", "12/34"))

    def test_name_that_no_map_of_a_folder_has_is_told_once(self):
        self.write("inn.tmx", tmx((1, 1), (1, 1), self.tiles, layer([[1]], name="bar")))
        told = self.rastile("render", ".", "--out-dir", "out", "--hide-layer", "bar",
                            "--hide-layer", "rofs").stderr
        self.assertEqual((told.count("[unknown-name]"), told.count('named "rofs"')), (1, 1))

    def test_pipe_is_read_once(self):
        scene = '{"version": 1, "size": [1, 1], "background": "#62156b"}'
        self.rastile("render", "/dev/stdin", "-o", "out.png", input=scene)
        self.assertEqual(self.shown("out.png"), "1")
        self.rastile("stats", "/dev/stdin", input=self.plain([[1]]))

    def test_progress_shows_on_a_terminal_after_a_second(self):
        # The picture is larger than a pipe holds, so the work lasts until it is read.
        sheet = np.random.RandomState(3).randint(0, 256, (500, 500, 4))
        self.write("map.tmx", tmx((2, 12), (500, 500),
                                  tileset(self.write_png("noise.png", sheet), (500, 500)),
                                  layer([[1, 1]] * 12)))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([PROGRAMS / "rastile", "render", "map.tmx", "-o", "-", "--threads=1"],
                              cwd=self.folder, stdout=subprocess.PIPE, stderr=terminal) as process:
            os.close(terminal)
            process.stdout.read(100000)
            time.sleep(1.1)
            process.stdout.read()
        self.assertRegex(read_to_end(screen), r"^\rrendering \[#* *\] +\d+%.*\r\x1b\[K$")


if __name__ == "__main__":
    unittest.main()
