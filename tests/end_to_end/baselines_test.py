"""How baselines are kept: as hashes, under awkward names, and too large to hold."""
import ctypes
import ctypes.util
import shutil
import unittest

import numpy as np
from PIL import Image

from harness import SOURCE, premultiplied
from repository import Repository
from schema import Schema


def xxh3(data, seed):
    function = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
    function.restype = ctypes.c_uint64
    return f"{function(data, ctypes.c_size_t(len(data)), ctypes.c_uint64(seed)):016x}"


class Suite(Repository):
    def suite(self, *cases, **keys):
        self.write("golden.json", {"version": 1, **keys, "cases": cases})

    def golden(self, *words, status=0):
        run = self.rastile("golden", *words, status=status)
        return run.stdout + run.stderr

    def first_result(self):
        return self.read_json("golden-report/report.json")["results"][0]


class Hashes(Suite):
    def write_town(self, *cells):
        """160 x 128 pixels, which is 10 x 8 blocks of 16."""
        self.write_map("town", [[1 + ((x, y) in cells) for x in range(40)] for y in range(32)])

    def setUp(self):
        super().setUp()
        self.write_town()
        self.golden("init", "--store", "hashes")
        self.golden("update")

    def test_the_file_is_small_and_holds_xxh3_of_each_block(self):
        pixels = premultiplied(self.render("town.tmx"))[..., [2, 1, 0, 3]].astype(np.uint8)
        stored = self.read_json("expected/town.hash")
        self.assertEqual(stored, {"version": 1, "width": 160, "height": 128, "blocks": [
            xxh3(pixels[n // 10 * 16:][:16, n % 10 * 16:][:, :16].tobytes(), n)
            for n in range(80)]})
        self.assertEqual(Schema("hashes").faults(stored), [])
        on_windows = self.path("expected/town.hash").read_text().replace("\n", "\r\n")
        self.assertLessEqual(len(on_windows), 2000)
        self.write("expected/town.hash", on_windows)
        self.golden("check")
        self.write("expected/town.hash", {**stored, "version": 2})
        self.assertIn("newer rastile", self.golden("check", status=1))

    def test_the_sample_still_passes(self):
        shutil.copytree(SOURCE / "tests/formats", self.folder / "formats")
        self.assertEqual(self.golden("check", "formats/hashes"), "0 failed, 1 passed\n")

    def test_without_the_old_picture_it_tells_the_block(self):
        self.write_town((9, 5))
        self.assertIn("differs in 1 block within 16 x 16 at (32, 16)",
                      self.golden("check", status=1))
        self.assertEqual(list(self.first_result()["images"]), ["actual", "view"])
        self.assertIn("[lost-picture]", self.golden("convert", "--store", "png", status=1))
        self.assertEqual(self.files_in("expected"), ["town.hash"])
        self.golden("accept")
        self.golden("check")

    def test_an_old_report_does_not_undo_a_newer_hash(self):
        self.write_town((9, 5))
        self.golden("check", status=1)
        self.write_town((1, 1))
        self.golden("update")
        self.assertIn("[bad-report]", self.golden("accept", status=1))

    def test_edits_to_neighbouring_blocks_merge_into_the_right_baseline(self):
        self.commit()
        for branch, cell in (("left", (3, 0)), ("right", (4, 3))):
            self.git("checkout", "-qb", branch, *["left~1"] * (branch == "right"))
            self.write_town(cell)
            self.golden("update")
            self.commit()
        self.git("merge", "-q", "--no-edit", "left")
        self.golden("check")

    def test_converting_keeps_the_suites_text_and_what_it_expects(self):
        hashes = self.path("expected/town.hash").read_text()
        text = '{ // Ours.\n\t"version": 1,\n\t"cases": [\n{"input": "town.tmx"}]}'
        self.golden("convert", "--store", "png")
        self.assertEqual(self.read_json("golden.json")["store"], "png")
        self.assert_close(self.read_png("expected/town.png"), self.render("town.tmx"))
        self.write("golden.json", text)
        self.write_town((0, 0))
        self.golden("convert", "--store", "hashes")
        self.assertEqual(self.path("golden.json").read_text(),
                         text.replace('"cases"', '"store": "hashes",\n\t"cases"'))
        self.assertEqual(self.files_in("expected"), ["town.hash"])
        self.assertEqual(self.path("expected/town.hash").read_text(), hashes)

    def test_allowances_are_refused(self):
        for allowance in ({"tolerance": 1}, {"max_different_pixels": 1}, {"masks": [[0, 0, 1, 1]]}):
            self.suite({"input": "town.tmx", **allowance}, store="hashes")
            self.assertIn("hashes compare exactly", self.golden("check", status=1))
        self.suite({"input": "town.tmx", "tolerance": 1})
        self.assertIn("hashes compare exactly",
                      self.golden("convert", "--store", "hashes", status=1))


class Names(Suite):
    def setUp(self):
        super().setUp()
        self.write_map("town", [[1]])

    def test_names_that_windows_forbids_get_a_warning_and_stay_out_of_the_report(self):
        names = ["what?", "a|b", "con", "Aux.old", "dot./a", "com1/a"]
        self.suite(*({"name": name, "input": "town.tmx"} for name in [*names, "console", "dot."]))
        self.golden("check", status=1)
        self.assertNotRegex(" ".join(self.files_in("golden-report")), r"[?|]|/con\.|\./")
        self.assertEqual(self.golden("accept").count("Windows forbids"), len(names))
        self.golden("check")

    def test_long_names_are_shortened(self):
        names = ["é" * 125, "é" * 200 + "a", "é" * 200 + "b", "x" * 300 + "/y",
                 "/".join("z" * 2100)]
        for store in ("png", "hashes"):
            self.suite(*({"name": name, "input": "town.tmx"} for name in names), store=store)
            self.golden("check", status=1)
            self.golden("accept", "--prune")
            self.assertEqual(self.golden("check"), "0 failed, 5 passed\n")

    def test_what_systems_leave_is_no_orphan(self):
        self.suite({"input": "town.tmx"})
        self.golden("update")
        for name in ("._town.png", "@eaDir/town.png/thumb.png", ".thumbs/a.png", "Thumbs.db"):
            self.write(f"expected/{name}", "")
        self.golden("check")

    def test_a_failure_is_headed_by_its_error(self):
        self.write("town.tmx", self.path("town.tmx").read_text().replace("art/", "Art\\")
                   .replace('csv">1', 'csv">99'))
        self.suite({"input": "town.tmx"})
        said = self.golden("check", status=1)
        self.assertRegex(said, r"^FAIL town: .* error: ")
        self.assertIn("warning", said)


class Large(Suite):
    def test_the_cases_of_one_project_read_it_once(self):
        """It comes through a pipe, which is empty the second time."""
        shutil.copy(SOURCE / "tests/formats/v1/tiles.png", self.folder)
        self.path("caves.ldtk").symlink_to("/dev/stdin")
        self.write_map("town", [[1]])
        self.suite({"name": "a", "input": "caves.ldtk", "level": "Upper"},
                   {"name": "b", "input": "town.tmx"},
                   {"name": "c", "input": "caves.ldtk", "level": "Lower", "scale": 2})
        self.rastile("golden", "update", input=(SOURCE / "tests/formats/v1/caves.ldtk").read_text())
        self.assert_close(self.read_png("expected/a.png"),
                          self.render(SOURCE / "tests/formats/v1/caves.ldtk", "--level", "Upper"))

    def test_a_baseline_is_read_row_by_row_however_it_was_saved(self):
        self.write_png("art/town.png", np.random.default_rng(1).integers(0, 2, (4, 64, 1))
                       * [255, 255, 255, 255])
        self.suite({"input": "town.tmx", "scale": 61})
        self.write_map("town", [[1, 2, 3] * 6] * 2)
        self.golden("update")
        with Image.open(self.path("expected/town.png")) as recorded:
            picture = recorded.convert("RGBA")
        self.assertGreater(picture.width * picture.height, 2**21)
        # Too large to be loaded whole, under this limit.
        check = ("check", "--max-image-pixels", 1000)
        self.golden(*check)
        for mode in ("RGBA", "LA"):
            picture.convert(mode).save(self.path("expected/town.png"))
            self.golden(*check)
        whole = self.path("expected/town.png").read_bytes()
        self.path("expected/town.png").write_bytes(whole[:len(whole) // 2])
        self.assertIn("is unreadable", self.golden(*check, status=1))
        self.golden("accept", *check[1:])
        self.golden(*check)


if __name__ == "__main__":
    unittest.main()
