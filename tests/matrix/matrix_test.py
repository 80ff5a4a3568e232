"""The matrix notices one wrong pixel, a replay that goes astray, and a level that is missing."""
import contextlib
import io
import json
import os
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from PIL import Image

from builds import GAMES, SOURCE, Build, Failure, output_of
from run import Table, levels_of

PROGRAMS = Path(os.environ.get("RASTILE_PROGRAMS", SOURCE / "build/release/bin")).resolve()
BUILD = Build("here", str(PROGRAMS.parent), "c++")


class Matrix(unittest.TestCase):
    def setUp(self):
        self.source = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.suite = self.source / "golden/suite"
        self.suite.mkdir(parents=True)
        village = os.path.relpath(SOURCE / "golden/suite/inputs/village.tmj", self.suite)
        (self.suite / "golden.json").write_text(json.dumps(
            {"version": 1, "cases": [{"name": "village", "input": village}]}))
        output_of(PROGRAMS / "rastile", "golden", "update", self.suite)
        for game in GAMES:
            self.replay(game).parent.mkdir(parents=True)
            output_of(PROGRAMS / game, "--headless", "--frames", 2, "--record", self.replay(game))

    def replay(self, game):
        return self.source / "examples" / game / "playthrough.replay"

    def row(self):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            table = Table()
            table.add(BUILD, "scalar", self.source)
        return " ".join(printed.getvalue().splitlines()[1].split()[2:]), len(table.failures)

    def test_a_row_names_what_differs(self):
        self.assertEqual(self.row(), ("1 pictures" + " 2 frames" * len(GAMES), 0))

        picture = Image.open(self.suite / "expected/village.png").convert("RGBA")
        red, *rest = picture.getpixel((9, 9))
        picture.putpixel((9, 9), (red ^ 1, *rest))
        picture.save(self.suite / "expected/village.png")
        replay = json.loads(self.replay(GAMES[0]).read_text())
        replay["checkpoints"] = json.loads(self.replay(GAMES[1]).read_text())["checkpoints"]
        self.replay(GAMES[0]).write_text(json.dumps(replay))
        self.assertEqual(self.row(), ("FAILED FAILED" + " 2 frames" * (len(GAMES) - 1), 2))

        with self.assertRaisesRegex(Failure, "should offer"):
            levels_of(replace(BUILD, levels=("scalar", "sse2", "neon")))


if __name__ == "__main__":
    unittest.main()
