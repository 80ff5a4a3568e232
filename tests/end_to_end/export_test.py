"""Image formats in and out, thumbnails, parts, pyramids and interrupted runs."""
import shutil
import signal
import struct
import subprocess
import time
import unittest

import numpy as np
from PIL import Image

from harness import (PROGRAMS, Case, animation, chunked_layer, layer, objects, pixels_of,
                     premultiplied, tag, text_of, tileset, tmx)
from report_page_test import start_browser, webdriver

NOISE = np.random.default_rng(1).integers(0, 256, (16, 32, 4), np.uint8)
OPAQUE_NOISE = np.dstack([NOISE[..., :3], np.full((16, 32), 255, np.uint8)])


class Formats(Case):
    def shown(self, name, size, status=0):
        self.write("map.tmx", tmx((1, 1), size, tag("imagelayer", tag("image", source=name))))
        run = self.rastile("render", "map.tmx", "out.png", status=status)
        return run.stderr if status else self.read_png("out.png")

    def test_webp_and_tga_are_read_as_pillow_reads_them(self):
        other = Image.new("RGBA", (32, 16))
        forms = [("webp", "RGBA", {"lossless": True}), ("webp", "RGB", {}), ("webp", "RGBA", {}),
                 ("webp", "RGBA", {"save_all": True, "append_images": [other]}),
                 *(("tga", mode, {"rle": mode != "RGB", "orientation": 1 if mode == "P" else -1})
                   for mode in ("RGBA", "RGB", "P", "L", "LA"))]
        for kind, mode, options in forms:
            with self.subTest((kind, mode)):
                source = Image.fromarray(NOISE if "A" in mode else NOISE[..., :3]).convert(mode)
                source.save(self.path("art"), kind, **options)
                self.assert_close(premultiplied(self.shown("art", (32, 16))),
                                  premultiplied(self.read_png("art")))
                whole = self.path("art").read_bytes()
                self.path("art").write_bytes(whole[:len(whole) // 2])
                self.assertIn("[bad-image]", self.shown("art", (32, 16), status=1))

    def test_a_tga_can_run_leftward_and_start_its_palette_late(self):
        palette = bytes(pixels_of("12")[0, :, 2::-1].flatten())
        self.path("art").write_bytes(
            struct.pack("<BBBHHB4xHHBB", 0, 1, 1, 5, 2, 24, 2, 1, 8, 0x10) + palette + b"\5\6")
        self.assertEqual(text_of(self.shown("art", (2, 1))), "21")

    def test_a_gif_needs_no_palette(self):
        # The codes are clear, 1, 0 and end, of three bits each.
        self.path("art").write_bytes(b"GIF89a" + struct.pack("<HH3x", 2, 1) + b"," +
                                     struct.pack("<4xHHx", 2, 1) + b"\2\2\x0c\x0a\0;")
        self.assert_close(self.shown("art", (2, 1)), [[[255] * 4, [0, 0, 0, 255]]])

    def test_a_font_s_tga_page_can_pack_a_glyph_under_no_alpha(self):
        Image.new("RGBA", (1, 1), (255, 0, 0, 0)).save(self.path("page.tga"))
        self.write("font.fnt", 'common lineHeight=1 base=1 packed=1\npage id=0 file="page.tga"\n'
                               "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 "
                               "xadvance=1 page=0 chnl=4\n")
        self.write("scene.json", {"version": 1, "size": [1, 1],
                                  "texts": [{"value": "A", "font": "font.fnt"}]})
        self.assert_close(self.render("scene.json"), [[[255] * 4]])

    def test_the_extension_chooses_what_is_written(self):
        self.write_png("art.png", NOISE)
        expected = self.shown("art.png", (32, 16))
        self.rastile("render", "map.tmx", "out.WEBP")
        self.assert_close(premultiplied(self.read_png("out.WEBP")), premultiplied(expected))
        self.rastile("render", "map.tmx", "out.jpg")
        self.assert_close(self.read_png("out.jpg")[..., :3], premultiplied(expected)[..., :3], 50)
        for name, kind in ("out.WEBP", "WEBP"), ("out.jpg", "JPEG"):
            with Image.open(self.path(name)) as image:
                self.assertEqual(image.format, kind)
        self.rastile("render", "map.tmx", "wide.webp", "--scale", 600, status=1)
        self.assertFalse(self.path("wide.webp").exists())

    def test_frames_go_into_one_gif(self):
        tiles = tileset(self.write_png("tiles.png", "12"), (1, 1), animation(0, (0, 150), (1, 150)))
        self.write("map.tmx", tmx((1, 1), (1, 1), tiles, layer([[1]])))
        self.rastile("render", "map.tmx", "-o", "out.gif", "--frames", 2, "--frame-duration", 200)
        with Image.open(self.path("out.gif")) as gif:
            for frame, expected in enumerate("12"):
                gif.seek(frame)
                self.assertEqual((text_of(np.asarray(gif.convert("RGBA"))), gif.info["duration"]),
                                 (expected, 200))


class Worlds(Case):
    def setUp(self):
        super().setUp()
        self.tiles = tileset(self.write_png("tiles.png", OPAQUE_NOISE), (16, 16))

    def write_islands(self, distance, *more):
        chunks = {(0, 0): [[1, 2] * 8] * 16, (distance - 16, distance - 16): [[2] * 16] * 16}
        return self.write("map.tmx", tmx((1, 1), (16, 16), self.tiles, chunked_layer(chunks), *more,
                                         infinite=1))

    def write_world(self, second="<b>far"):
        for name in ("near", second):
            self.write(f"{name}.tmx", tmx((20, 10), (16, 16), self.tiles, layer([[1, 2] * 10] * 10),
                                          layer([[2] + [0] * 19] * 10, name="roofs")))
        return self.write("all.world", {"maps": [
            {"fileName": "near.tmx", "x": -100, "y": 0},
            {"fileName": f"{second}.tmx", "x": 700, "y": 600}]})


class Parts(Worlds):
    def test_a_sparse_thumbnail_has_the_pixels_of_a_full_one(self):
        lone = objects(tag("object", gid=1, x=1500, y=500, width=90, height=20, rotation=70))
        self.write_islands(160, lone)
        # An image layer of the whole picture leaves nothing to skip.
        self.rastile("render", "map.tmx", "whole.png")
        self.write("full.tmx", tmx((1, 1), (16, 16),
                                   tag("imagelayer", tag("image", source="whole.png"))))
        for flags in (["--size", 77, "--background", "#80204060"], ["-s", 0.3, "--no-smoothing"]):
            self.assert_close(self.render("map.tmx", *flags), self.render("full.tmx", *flags))

    def test_a_thumbnail_costs_its_content(self):
        pixels = self.render(self.write_islands(1 << 14), "--size", 1024)
        self.assertEqual(np.argwhere(pixels[..., 3]).tolist(), [[0, 0], [1023, 1023]])

    def test_each_level_and_each_layer(self):
        self.write_world()
        self.rastile("render", "all.world", "--each", "level", "--out-dir", "levels")
        self.assertEqual(self.files_in("levels"), ["-b-far.png", "near.png"])
        self.assert_close(self.read_png("levels/near.png"), self.render("near.tmx"))
        self.rastile("render", "all.world", "--each", "layer", "--out-dir", "layers")
        self.assertEqual(self.files_in("layers"), ["ground.png", "roofs.png"])
        self.assert_close(self.read_png("layers/roofs.png"),
                          self.render("all.world", "--show-layer", "roofs"))

    def test_layers_of_one_name_get_files_of_their_own(self):
        names = ["a", "A", "../a", "con", ""]
        self.write("maps/m.tmx", tmx((1, 1), (1, 1), *(layer([[0]], name=name) for name in names),
                                     layer([[0]], name="hidden", visible=0)))
        self.rastile("render", "maps", "--each", "layer", "--out-dir", "out")
        self.assertEqual(self.files_in("out"),
                         ["m/A-2.png", "m/_..-a.png", "m/_.png", "m/_con.png", "m/a.png"])

    def test_a_pyramid_has_the_picture_at_every_zoom(self):
        level = np.zeros((2048, 2048, 4), int)
        level[:760, :1120] = self.render(self.write_world())
        self.rastile("render", "all.world", "--pyramid", "site")
        expected = set()
        for zoom in (3, 2, 1, 0):
            for x, y in np.ndindex(1 << zoom, 1 << zoom):
                square = level[y * 256:y * 256 + 256, x * 256:x * 256 + 256]
                if square.any():
                    expected.add(f"{zoom}/{x}/{y}.png")
                    self.assert_close(premultiplied(self.read_png(f"site/{zoom}/{x}/{y}.png")),
                                      square)
            level = (level[::2, ::2] + level[::2, 1::2] + level[1::2, ::2] + level[1::2, 1::2] +
                     2) // 4
        self.assertEqual({name for name in self.files_in("site") if ".png" in name}, expected)

        self.write("site/3/notes.txt", "mine")
        self.rastile("render", "all.world", "--pyramid", "site", "--region", "0,0,9,9")
        self.assertEqual([name for name in self.files_in("site") if "/" in name],
                         ["0/0/0.png", "3/notes.txt"])
        self.write("site/index.html", "mine")
        self.rastile("render", "all.world", "--pyramid", "site", status=2)

    def test_a_pyramid_costs_its_content(self):
        self.rastile("render", self.write_islands(1 << 14), "--pyramid", "site")
        self.assertTrue(self.path("site/10/1023/1023.png").exists())
        self.assertLessEqual(len(self.files_in("site")), 2 * 11 + 4)

    def test_an_interrupted_run_leaves_no_partial_file(self):
        self.write_islands(4000)
        self.write("small.tmx", tmx((1, 1), (1, 1)))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with subprocess.Popen([PROGRAMS / "rastile", "render", "map.tmx", "out/big.png"],
                                  cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
                                  ) as process:
                while not list(self.folder.glob("out/.*.part")):
                    self.assertIsNone(process.poll())
                    time.sleep(0.005)
                # Another run leaves a file that is in use alone.
                self.rastile("render", "small.tmx", "out/small.png")
                self.assertEqual(len(self.files_in("out")), 2)
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
            if number == signal.SIGKILL:
                self.rastile("render", "small.tmx", "out/small.png")
            self.assertEqual(self.files_in("out"), ["small.png"])
            self.path("out/small.png").unlink()


@unittest.skipUnless(webdriver and shutil.which("chromium") and shutil.which("chromedriver"),
                     "needs chromium, chromedriver and selenium")
class Viewer(Worlds):
    def wait_for(self, condition):
        for _ in range(600):
            if self.browser.execute_script(f"return {condition}"):
                return
            time.sleep(0.05)
        self.fail(f"never true: {condition}, at {self.browser.current_url}")

    def touch(self, *moments):
        for kind, points in [("touchStart", moments[0]),
                             *(("touchMove", points) for points in moments[1:]), ("touchEnd", [])]:
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": kind,
                "touchPoints": [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]})

    def test_it_shows_sharp_pixels_and_names_and_follows_links_and_fingers(self):
        self.rastile("render", self.write_world(), "--pyramid", "site")
        self.browser = start_browser()
        self.addCleanup(self.browser.quit)
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
        page = self.path("site/index.html").as_uri()

        self.browser.get(f"{page}#6/0/80")
        self.wait_for("document.querySelector('.leaflet-tile') && "
                      "!document.querySelector('.leaflet-tile:not(.leaflet-tile-loaded)')")
        self.browser.save_screenshot(str(self.path("seen.png")))
        seen = self.read_png("seen.png")
        y, x = seen.shape[0] // 2, seen.shape[1] // 2
        colors = {tuple(pixel) for pixel in seen[y - 40:y + 40, x - 40:x + 40].reshape(-1, 4)}
        self.assertLessEqual(colors, {tuple(pixel) for pixel in OPAQUE_NOISE.reshape(-1, 4)})
        # The world's pixel (0, 80) is (100, 80) of the first map, and is 8 pixels wide here.
        self.assert_close([seen[y + 4, x + 4]], [OPAQUE_NOISE[0, 100 % 32]])

        self.touch([(500, 300), (540, 300)], [(490, 300), (550, 300)], [(480, 300), (560, 300)])
        self.wait_for("location.hash.startsWith('#7/')")
        before = self.browser.execute_script("return location.hash")
        self.touch([(500, 300)], [(450, 300)], [(300, 300)])
        self.wait_for(f"location.hash != '{before}'")

        self.browser.get("about:blank")
        self.browser.get(f"{page}#<b>far")
        self.wait_for("location.hash.endsWith('/860/680')")
        self.wait_for("document.querySelector('.name').textContent == '<b>far'")
        self.assertEqual(self.browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()
