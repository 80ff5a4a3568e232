"""`rastile font`, on fonts that fontTools writes here, and on one of Debian's."""
import random
import re
import unittest

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image, ImageDraw, ImageFont

from commands import DEJAVU
from harness import Case

# Each glyph is a box: its left, bottom, right and top. At --size 10, a pixel is 100 units.
BOXES = {".notdef": (0, 0, 100, 100), "A": (0, 0, 300, 200), "V": (100, -100, 200, 200),
         "W": (0, 0, 100, 100), "thin": (0, 0, 150, 100), "sun": (0, 0, 200, 200)}
CHARACTERS = {"A": "A", "V": "V", "W": "W", "ë": "thin", "日": "sun"}
BDF = """STARTFONT 2.1
FONT -test-tiny-medium-r-normal--4-40-75-75-c-40-iso10646-1
SIZE 4 75 75
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 5
PIXEL_SIZE 4
FONT_ASCENT 3
FONT_DESCENT 1
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR zhe
ENCODING 1046
SWIDTH 1000 0
DWIDTH 4 0
BBX 3 3 0 -1
BITMAP
A0
40
C0
ENDCHAR
ENDFONT
"""


class Fonts(Case):
    def write_font(self, name, features="", kern=None):
        is_truetype = name.endswith(".ttf")
        builder = FontBuilder(1000, isTTF=is_truetype)
        builder.setupGlyphOrder(list(BOXES))
        builder.setupCharacterMap({ord(key): glyph for key, glyph in CHARACTERS.items()})
        glyphs = {}
        for glyph, (left, bottom, right, top) in BOXES.items():
            pen = TTGlyphPen(None) if is_truetype else T2CharStringPen(400, None)
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
            glyphs[glyph] = pen.glyph() if is_truetype else pen.getCharString()
        if is_truetype:
            builder.setupGlyf(glyphs)
        else:
            builder.setupCFF("Boxes", {}, glyphs, {})
        builder.setupHorizontalMetrics({glyph: (400, box[0]) for glyph, box in BOXES.items()})
        builder.setupHorizontalHeader(ascent=200, descent=-100)
        builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
        builder.setupPost()
        if features:
            builder.addOpenTypeFeatures(features)
        if kern:
            pairs = KernTable_format_0()
            pairs.coverage, pairs.kernTable = 1, kern
            table = builder.font["kern"] = newTable("kern")
            table.version, table.kernTables = 0, [pairs]
        builder.save(self.path(name))
        return name

    def bake(self, font, *flags, status=0):
        return self.rastile("font", font, "-o", "out/f.fnt", *flags, status=status).stderr

    def baked(self, pattern):
        return [tuple(map(int, found.groups()))
                for found in re.finditer(pattern, self.path("out/f.fnt").read_text())]

    def characters(self):
        return "".join(chr(code) for code, in self.baked(r"char id=(\d+)"))

    def kerning(self):
        return {chr(first) + chr(second): amount for first, second, amount
                in self.baked(r"kerning first=(\d+) second=(\d+) amount=(\S+)")}

    def levels(self, text, size):
        """How bright each pixel of a text in the baked font is."""
        self.write("text.json", {"version": 1, "size": size,
                                 "texts": [{"value": text, "font": "out/f.fnt"}]})
        return self.render("text.json")[..., 0]

    def picture(self, text, size):
        return "/".join("".join({0: ".", 255: "#"}.get(level, "+") for level in row)
                        for row in self.levels(text, size))

    def test_truetype_and_opentype_draw_their_outlines_and_are_kerned(self):
        for name in ("boxes.ttf", "boxes.otf"):
            with self.subTest(name):
                self.write_font(name, "feature kern { pos A V -100; } kern;")
                self.bake(name, "--size", 10)
                self.assertEqual(self.picture("AVA", [10, 3]), "###.#..###/###.#..###/....#.....")
                self.bake(name, "--size", 10, "--no-kerning")
                self.assertEqual(self.picture("AV", [6, 3]), "###..#/###..#/.....#")

    def test_smooth_keeps_the_part_of_a_pixel_that_is_covered(self):
        self.bake(self.write_font("boxes.otf"), "--size", 10, "--smooth")
        self.assert_close(self.levels("ë", [3, 2])[1:], [[255, 128, 0]], 8)
        self.bake("boxes.otf", "--size", 10)
        self.assertNotIn("+", self.picture("ë", [3, 2]))

    def test_kerning_is_read_from_classes_extensions_and_the_old_table(self):
        features = """
            languagesystem DFLT dflt; languagesystem latn dflt;
            lookup first useExtension { pos A V -300; pos [A W] [V W] -100; } first;
            lookup second { pos W W <100 0 300 0>; pos thin A 100; } second;
            feature kern { lookup first; lookup second; } kern;
            feature dist { pos V V 500; } dist;"""
        self.bake(self.write_font("new.otf", features), "--size", 10)
        self.assertEqual(self.kerning(), {"AV": -3, "AW": -1, "WV": -1, "WW": 2, "ëA": 1})
        self.bake(self.write_font("old.ttf", kern={("V", "A"): -200}), "--size", 20)
        self.assertEqual(self.kerning(), {"VA": -4})

    def test_a_bdf_font_keeps_its_pixels(self):
        self.path("tiny.bdf").write_bytes(BDF.replace("\n", "\r\n").encode())
        for size in ([], ["--size", 4]):
            self.assertEqual(self.bake("tiny.bdf", "--range", "U+416", *size), "")
            self.assertEqual(self.picture("ЖЖ", [7, 4]), "......./#.#.#.#/.#...#./##..##.")
        self.assertIn("--size 4", self.bake("tiny.bdf", "--size", 9, status=1))

    def test_the_characters_are_those_of_ranges_and_files(self):
        font = self.write_font("boxes.ttf")
        self.path("a.txt").write_text("A日\r\n", encoding="utf-8-sig")
        self.path("b.txt").write_text("ë\t月", encoding="utf-8")
        warning = self.bake(font, "--size", 10, "--chars-from", "a.txt", "b.txt")
        self.assertEqual(self.characters(), "Aë日")
        self.assertIn("no glyph for U+6708 月 [missing-glyph]", warning)
        self.assertEqual(self.bake(font, "--size", 10, "--chars-from", "b.txt", "--quiet"), "")
        self.assertEqual(self.bake(font, "--size", 10, "--range", "U+56-57,235"), "")
        self.assertEqual(self.characters(), "VWë")

    def test_bad_input_is_refused_and_writes_nothing(self):
        font = self.write_font("boxes.ttf")
        self.write("words.txt", "not a font")
        self.assertIn("[bad-font]", self.bake("words.txt", "--size", 9, status=1))
        self.assertIn("--size", self.bake(font, status=2))
        self.assertIn("--range", self.bake(font, "--size", 9, "--range", "9-1", status=2))
        self.assertIn("overwrite", self.rastile("font", font, "--size", 9, "-o", font,
                                                status=2).stderr)
        self.assertEqual(self.files_in("."), ["boxes.ttf", "words.txt"])

    def test_damaged_kerning_does_no_harm(self):
        name = self.write_font("boxes.otf", "feature kern { pos A V -9; pos [A W] [W] 9; } kern;")
        sound = self.path(name).read_bytes()
        with TTFont(self.path(name)) as font:
            table = font.reader.tables["GPOS"]
        chance = random.Random(1)
        for _ in range(20):
            damaged = bytearray(sound)
            for _ in range(4):
                damaged[table.offset + chance.randrange(table.length)] = chance.choice((0, 1, 255))
            self.path(name).write_bytes(damaged)
            self.bake(name, "--size", 10)

    @unittest.skipUnless(DEJAVU.exists(), "needs fonts-dejavu-core")
    def test_a_real_font_looks_as_pillow_draws_it(self):
        self.assertEqual(self.bake(DEJAVU, "--size", 16, "--smooth"), "")
        self.assertLess(self.kerning()["To"], -1)
        font = ImageFont.truetype(str(DEJAVU), 16, layout_engine=ImageFont.Layout.BASIC)
        for letter in "Zgë¿":
            expected = Image.new("L", (20, 20))
            ImageDraw.Draw(expected).text((0, 0), letter, 255, font)
            self.assert_close(self.levels(letter, [20, 20]), np.asarray(expected), 1)


if __name__ == "__main__":
    unittest.main()
