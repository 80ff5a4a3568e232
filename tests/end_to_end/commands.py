"""The commands and flags that `--help` lists, and a folder of inputs to try them on."""
import functools
import re
import subprocess
from pathlib import Path

from harness import PROGRAMS, Case, layer, tileset, tmx

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
HAS_WINDOW = (PROGRAMS / "rastile-run").exists()


@functools.cache
def helps(command=""):
    """The help of `command` and of each command below it, by names such as `golden check`."""
    text = subprocess.run([PROGRAMS / "rastile", *command.split(), "--help"], text=True,
                          capture_output=True, check=True).stdout
    found = {command: text}
    for name in commands_in(text):
        found.update(helps(f"{command} {name}".strip()))
    return found


def commands_in(text):
    return re.findall(r"^  (\w+)", text.partition("\nCommands:")[2].partition("\n\n")[0], re.M)


def flags_in(text):
    """The spellings of each flag, such as `["-o", "--output"]`."""
    return [names.split(", ") for names in re.findall(r"^  ((?:-\w, )?--[\w-]+)", text, re.M)]


class WithInputs(Case):
    def setUp(self):
        super().setUp()
        self.write_png("tiles.png", "1234")
        for name, rows in (("town", [[1, 2]]), ("maps/town", [[1, 2]]), ("old/town", [[1, 3]])):
            tiles = tileset("../" * name.count("/") + "tiles.png", (1, 1))
            self.write(f"{name}.tmx", tmx((2, 1), (1, 1), tiles, layer(rows)))
        self.write("walk.scene.json", {"version": 1, "size": [2, 1], "frames": 2,
                                       "maps": [{"file": "town.tmx"}]})
