"""`rastile run` and the games: in a real window, and headless."""
import subprocess
import unittest

import numpy as np

from display import Display
from harness import PROGRAMS, SOURCE, Case, layer, objects, tag, tileset, tmx

WIDTH, HEIGHT = 480, 270
CHARACTER = (255, 154, 60)


def enlarged(picture, scale):
    return picture.repeat(scale, 0).repeat(scale, 1)


class WithMap(Case):
    def write_ruler(self, blue=9, columns=64):
        """A map whose every pixel has its own coordinates, modulo 256, as red and green."""
        y, x = np.mgrid[:256, :256]
        self.write_png("tiles.png", np.dstack([x, y, x * 0 + blue, x * 0 + 255]))
        rows = [[row % 16 * 16 + column % 16 + 1 for column in range(columns)] for row in range(32)]
        return self.write("map.tmx", tmx((columns, 32), (16, 16), tileset("tiles.png", (16, 16)),
                                         layer(rows)))

    @staticmethod
    def ruler_view(left, top, blue=9):
        y, x = np.mgrid[top:top + HEIGHT, left:left + WIDTH]
        return np.dstack([x % 256, y % 256, x * 0 + blue])


class Window(WithMap):
    @classmethod
    def setUpClass(cls):
        cls.display = Display(1000, 600)
        cls.addClassCleanup(cls.display.close)

    def start(self, program, *arguments):
        self.display.wait_for(lambda screen: not screen.any())
        self.process = subprocess.Popen(
            [PROGRAMS / program, *arguments], cwd=self.folder, stderr=subprocess.PIPE, text=True,
            env={**self.display.env, "XDG_DATA_HOME": str(self.folder)})
        self.addCleanup(self.process.communicate)
        self.addCleanup(self.process.kill)
        return self.display.wait_for(np.any)

    def quit(self):
        self.display.xdotool("key", "Escape")
        self.assertEqual(self.process.wait(60), 0)
        return self.process.stderr.read()

    def wait_for_view(self, view):
        wanted = np.zeros((600, 1000, 3))
        wanted[30:570, 20:980] = enlarged(view, 2)
        self.display.wait_for(lambda screen: np.array_equal(screen, wanted))

    def test_a_map_opens_at_its_centre_and_an_arrow_scrolls_it(self):
        self.start("rastile", "run", self.write_ruler(), "--screenshot", "last.png")
        self.wait_for_view(self.ruler_view(512 - 240, 256 - 135))
        # The view's centre stops at the map's edge.
        self.display.xdotool("keydown", "Down")
        self.wait_for_view(self.ruler_view(512 - 240, 512 - 135) * (np.arange(HEIGHT) < 135)[
            :, None, None])
        self.display.xdotool("keyup", "Down", "key", "Home", "sleep", 0.1)
        self.wait_for_view(self.ruler_view(512 - 240, 256 - 135))
        self.quit()
        self.assert_close(self.read_png("last.png")[..., :3], self.ruler_view(272, 121))

    def test_full_screen_comes_and_goes(self):
        self.start("rastile", "run", self.write_ruler(), "--scale", "1")
        windowed = self.display.wait_for(lambda screen: screen.any(2).sum() == WIDTH * HEIGHT)
        self.display.xdotool("key", "F11")
        self.wait_for_view(self.ruler_view(512 - 240, 256 - 135))
        self.display.xdotool("key", "F11")
        self.display.wait_for(lambda screen: np.array_equal(screen, windowed))
        self.quit()

    def test_a_resized_window_has_a_whole_scale_and_bars(self):
        self.start("rastile", "run", self.write_ruler())
        window = self.display.xdotool("search", "--onlyvisible", "--name", "rastile")
        self.display.xdotool("windowmove", window, 0, 0, "windowsize", window, 900, 400)
        wanted = np.zeros((600, 1000, 3))
        wanted[65:335, 210:690] = self.ruler_view(272, 121)
        self.display.wait_for(lambda screen: np.array_equal(screen, wanted))

    def test_a_key_leaves_and_enters_full_screen(self):
        self.start("rastile", "run", self.write_ruler(), "--scale", "1", "--fullscreen")
        self.wait_for_view(self.ruler_view(272, 121))
        self.display.xdotool("key", "F11")
        self.display.wait_for(
            lambda screen: np.array_equal(screen[165:435, 260:740], self.ruler_view(272, 121)))
        self.display.xdotool("key", "F11")
        self.wait_for_view(self.ruler_view(272, 121))

    def test_saved_files_show_and_the_camera_stays(self):
        self.start("rastile", "run", self.write_ruler())
        self.wait_for_view(self.ruler_view(272, 121))
        self.write_ruler(blue=200, columns=80)
        self.wait_for_view(self.ruler_view(272, 121, blue=200))

        self.write("map.tmx", "<map version=")
        screen = self.display.wait_for(lambda screen: screen[565, 25, 2] != 200)
        self.assert_close(screen[30:230, 20:980],
                          enlarged(self.ruler_view(272, 121, blue=200), 2)[:200])
        self.write_ruler(blue=77)
        self.wait_for_view(self.ruler_view(272, 121, blue=77))
        self.assertIn("map.tmx:1", self.quit())

    def test_the_overlay_and_the_crt_look_stay_out_of_screenshots(self):
        self.start("rastile", "run", self.write_ruler(), "--crt")
        view = self.ruler_view(272, 121)
        screen = self.display.wait_for(lambda screen: screen[569].any()).astype(int)
        self.assertLess(screen[31:570:2].sum(), 0.9 * screen[30:570:2].sum())
        self.display.xdotool("key", "F2")
        self.wait_for_view(view)
        self.display.xdotool("key", "F1")
        self.display.wait_for(lambda screen: (screen[30:130, 20:220] == 255).all(2).any())
        self.display.xdotool("key", "F2", "F12", "F1", "F2")
        self.wait_for_view(view)
        self.quit()
        self.assert_close(self.read_png("rastile-run-001.png")[..., :3], view)

    def test_a_game_played_by_keys_replays_to_the_same_frame(self):
        self.start("hero", "--record", "run.replay", "--screenshot", "played.png")
        for key in ("Left", "w"):
            self.display.xdotool("keydown", key, "sleep", 0.3, "keyup", key)
        self.quit()
        self.assertEqual(set(self.read_json("run.replay")["input"]), {"left", "up"})
        self.run_program(PROGRAMS / "hero", "--headless", "--replay", "run.replay", "--no-cache",
                         "--screenshot", "replayed.png")
        self.assert_close(self.read_png("replayed.png"), self.read_png("played.png"))

    def test_each_example_takes_keys_in_a_window(self):
        games = sorted(main.parent.name for main in SOURCE.glob("examples/*/main.cpp"))
        for game in games:
            with self.subTest(game=game):
                self.start(game, "--record", "run.replay", "--screenshot", "played.png")
                self.display.xdotool("sleep", 0.5, "key", "--delay", 200, "Return", "space",
                                     "keydown", "Right", "sleep", 1, "keyup", "Right")
                self.process.terminate()
                self.assertEqual(self.process.wait(60), 0)
                recorded = self.read_json("run.replay")
                self.run_program(PROGRAMS / game, "--headless", "--replay", "run.replay")
                self.run_program(PROGRAMS / game, "--headless", "--frames", recorded["frames"],
                                 "--seed", recorded["seed"], "--screenshot", "idle.png")
                self.assertFalse(np.array_equal(self.read_png("idle.png"),
                                                self.read_png("played.png")))

    def test_frames_ends_a_window_by_itself(self):
        self.rastile("run", self.write_ruler(), "--frames", 3, "--stats", "stats.json",
                     env=self.display.env)
        self.assertEqual(len(self.read_json("stats.json")["frames"]), 3)


class Headless(WithMap):
    def run_with(self, file, frames, held, *flags):
        """`held` has each action's changes, as a replay does."""
        self.write("keys.replay", {"format": "rastile-replay", "version": 1, "game": "rastile-run",
                                   "seed": 0, "frames": frames, "input": held})
        self.rastile("run", file, "--headless", "--replay", "keys.replay", "--screenshot",
                     "last.png", "--stats", "stats.json", *flags)
        return self.read_png("last.png")[..., :3]

    def test_arrows_scroll_180_pixels_a_second(self):
        self.assert_close(self.run_with(self.write_ruler(), 60, {"right": [0, 255]}),
                          self.ruler_view(272 + 180, 121))

    def test_the_mouse_drags_and_the_view_zooms(self):
        drag = {"point": [0, 255], "@mouse_x": [0, 100, 1, 90], "@mouse_y": [0, 50]}
        self.assert_close(self.run_with(self.write_ruler(), 3, drag), self.ruler_view(282, 121))
        self.assert_close(self.run_with("map.tmx", 1, {"zoom_in": [0, 255]}, "--size", "40x20"),
                          enlarged(self.ruler_view(502, 251)[:10, :20], 2))

    def test_a_scene_plays_as_stats_plays_it_and_starts_over(self):
        self.write("scene.json", {
            "version": 1, "size": [64, 48], "frames": 5, "maps": [{"file": self.write_ruler()}],
            "cameras": [{"velocity": [2, 1]}],
            "events": [{"frame": 3, "layer": "ground", "set": [1, 1], "tile": 0}]})
        self.write("wanted.json", self.rastile("stats", "scene.json", "--format", "json").stdout)
        self.run_with("scene.json", 65, {})
        hashes, wanted = ([frame["hash"] for frame in self.read_json(name)["frames"]]
                          for name in ("stats.json", "wanted.json"))
        self.assertEqual(hashes, wanted + wanted[-1:] * 55 + wanted)
        self.assert_close(self.run_with("scene.json", 3, {"down": [0, 255]}),
                          self.ruler_view(4, 2 + 9)[:48, :64])

    def write_room(self, name, **attributes):
        self.write_png("block.png", np.full((16, 16, 4), 255))
        rows = [[int(x == 20 or y == 12) for x in range(30)] for y in range(17)]
        start = tag("object", tag("point"), name="Start", x=100, y=100)
        return self.write("room.tmx", tmx((30, 17), (16, 16), tileset("block.png", (16, 16)),
                                          layer(rows, name=name), objects(start), **attributes))

    def character_at(self, *arguments):
        """The middle of the character's feet."""
        rows, columns = np.nonzero((self.run_with(*arguments) == CHARACTER).all(2))
        return (columns.min() + columns.max() + 1) // 2, rows.min() + 13

    def test_play_walks_from_the_start_to_a_wall(self):
        self.assertEqual(self.character_at(self.write_room("Walls"), 1, {}, "--play"), (100, 100))
        right = {"right": [0, 255]}
        self.assertEqual(self.character_at("room.tmx", 150, right, "--play"), (320 - 6, 100))
        self.assertEqual(self.character_at(self.write_room("x"), 150, right, "--play"), (400, 100))
        self.assertEqual(self.character_at("room.tmx", 150, right, "--solid", "x"), (314, 100))

    def test_play_walks_an_isometric_map_to_a_wall_or_its_rim(self):
        self.write_png("block.png", np.full((16, 32, 4), 255))
        start = tag("object", tag("point"), name="Start", x=8 * 16, y=8 * 16)
        for name in ("walls", "x"):
            rows = [[int(x == 12 or y == 3) for x in range(15)] for y in range(15)]
            self.write(f"{name}.tmx", tmx((15, 15), (32, 16), tileset("block.png", (32, 16)),
                                          layer(rows, name=name), objects(start),
                                          orientation="isometric"))
        x, y = self.character_at("walls.tmx", 1, {}, "--play")
        # The walls meet 128 pixels to the right, and the map ends at 224. The box is 12 x 7.
        right = {"right": [0, 255]}
        in_corner = self.character_at("walls.tmx", 150, right, "--play")
        self.assertAlmostEqual(in_corner[0] - x, 128 - 6 - 7, delta=3)
        self.assertAlmostEqual(in_corner[1] - y, 3.5, delta=1)
        at_rim = self.character_at("x.tmx", 150, right, "--play")
        self.assertAlmostEqual(at_rim[0] - x, 224, delta=2)

    def test_play_falls_and_jumps_side_on(self):
        floor = self.character_at(self.write_room("platforms"), 60, {}, "--play")[1]
        self.assertAlmostEqual(floor, 192, delta=2)
        top = self.character_at("room.tmx", 82, {"jump": [60, 255]}, "--play")[1]
        self.assertAlmostEqual((floor - top) / 16, 3.5, delta=0.25)
        self.assertEqual(self.character_at("room.tmx", 60, {}, "--top-down"), (100, 100))

    def test_failures_have_their_status_and_cause(self):
        nowhere = {"DISPLAY": "", "WAYLAND_DISPLAY": "none", "SDL_VIDEODRIVER": "",
                   "ASAN_OPTIONS": "detect_leaks=0"}
        self.write("broken.tmx", "<map")
        self.write_room("walls")
        for arguments, status, words in (
                (["room.tmx"], 2, "--headless"), ([], 2, "INPUT"), (["none.tmx"], 2, "none.tmx"),
                (["broken.tmx"], 1, "broken.tmx:1"), (["room.tmx", "--solid", "x"], 1, "walls"),
                (["room.tmx", "--size", "4x"], 2, "--size"), (["--fames", "1"], 2, "--frames"),
                (["room.tmx", "--replay", "broken.tmx"], 1, "bad-replay")):
            with self.subTest(arguments=arguments):
                failed = self.rastile("run", *arguments, status=status, env=nowhere)
                self.assertIn(words, failed.stderr)


if __name__ == "__main__":
    unittest.main()
