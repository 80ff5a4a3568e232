"""A scratch folder that is a git repository of small maps."""
import shutil
import unittest

import numpy as np

from harness import Case, layer, tileset, tmx

# Sixteen tiles of 4 x 4 pixels, each of its own colour.
SHEET = np.array([[(16 * (x // 4), 90, 200, 255) for x in range(64)]] * 4)


@unittest.skipUnless(shutil.which("git"), "needs git")
class Repository(Case):
    def setUp(self):
        super().setUp()
        self.write(".gitignore", "golden-report/\nreport/\n")
        self.git("init", "-q")
        self.write_sheet()

    def git(self, *arguments):
        return self.run_program("git", "-c", "user.name=test", "-c", "user.email=", *arguments,
                                env={"HOME": str(self.folder)}).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Work")

    def write_sheet(self, *retouched, name="art/town.png"):
        """Each retouched tile has one other pixel."""
        sheet = SHEET.copy()
        for tile in retouched:
            sheet[1, 4 * tile + 1] = (255, 255, 0, 255)
        self.write_png(name, sheet)

    def write_map(self, name, rows, *more, sheet="art/town.png"):
        self.write(f"{name}.tmx", tmx(
            (len(rows[0]), len(rows)), (4, 4),
            tileset("../" * name.count("/") + sheet, (4, 4), name="town"), layer(rows), *more))
