"""What the tests of each shipped target share. They need `./dev ship TARGET` to have run."""
import os
import re
import subprocess
import sys
import unittest
import zipfile

import numpy as np
from PIL import Image

from builds import SOURCE, WINE

sys.path.append(str(SOURCE / "tests/end_to_end"))
from display import Display  # noqa: E402
from harness import Case  # noqa: E402

REPLAY = SOURCE / "examples/platformer/playthrough.replay"


class DesktopCase(Case):
    """Has the platformer's zip unpacked in a folder whose name is not ASCII."""
    target = ""
    emulator = ()
    suffix = ""

    def setUp(self):
        super().setUp()
        self.shipped = SOURCE / "build/ship" / self.target
        self.home = self.path("Игры é 遊び/platformer")
        self.unpack(self.shipped / "platformer.zip", self.home.parent)
        self.game = [*self.emulator, self.home / f"platformer{self.suffix}"]
        self.command = [*self.emulator, self.shipped / f"rastile{self.suffix}"]

    def unpack(self, archive, folder):
        with zipfile.ZipFile(archive) as files:
            for file in files.infolist():
                os.chmod(files.extract(file, folder), file.external_attr >> 16 & 0o777)

    def run_program(self, *command, env=(), **options):
        return super().run_program(*command, env={**WINE, **dict(env)}, **options)

    def check_the_folder(self):
        self.assertCountEqual([file.name for file in self.home.iterdir()],
                              ["NOTICES.txt", f"platformer{self.suffix}", "platformer.assets"])
        self.assertEqual(self.files_in(self.home / "platformer.assets"),
                         self.files_in(SOURCE / "examples/platformer/assets"))
        self.assertEqual([file for file in self.shipped.rglob("*") if file.is_symlink()], [])
        notices = (self.home / "NOTICES.txt").read_text()
        for name in ("{fmt}", "SDL2", "SDL2_mixer", "libxmp", "PCRE2", "utf8proc", "libc++"):
            self.assertRegex(notices, rf"(?m)^======== {re.escape(name)}.*, from .* \d+\.\d+")

    def check_tracker_music(self):
        """The title screen has no sound but its module."""
        run = self.run_program(*self.game, "--frames", 180, "--saves", "saves", env={
            "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk",
            "SDL_DISKAUDIOFILE": "heard.raw"})
        self.assertNotIn("bad-sound", run.stderr)
        left = np.fromfile(self.path("heard.raw"), np.int16)[::2].astype(float)
        quarters = left[:len(left) // 11025 * 11025].reshape(-1, 11025)
        self.assertGreater(left.std(), 200)
        # A tune has notes: the loudest pitch stands out, and changes.
        spectra = np.abs(np.fft.rfft(quarters))[quarters.std(1) > 200, 10:]
        self.assertGreater(np.median(spectra.max(1) / spectra.mean(1)), 30)
        self.assertGreater(len(set(spectra.argmax(1))), 1)

    def check_play_in_a_window(self, user_folder, **env):
        display = Display(1280, 720)
        self.addCleanup(display.close)
        flags = ["--scale", "2", "--record", "played.replay"]
        with subprocess.Popen([*self.game, *flags], cwd=self.folder,
                              env={**display.env, **WINE, **env}) as game:
            try:
                # The title's prompt is the only thing of this colour.
                title = display.wait_for(lambda screen: (screen == (255, 200, 56)).all(2).any())
                display.xdotool("mousemove", 640, 360, "click", 1, "sleep", 1, "key", "F3", "space",
                                "sleep", 3, "keydown", "Right", "sleep", 2, "keyup", "Right")
                playing = display.screen()
                # The pause menu's last row quits.
                display.xdotool("key", "Escape", "sleep", 1, "key", "Up", "sleep", 1,
                                "key", "space")
                self.assertEqual(game.wait(60), 0)
            finally:
                game.kill()
        Image.fromarray(np.vstack([title, playing])).save(
            SOURCE / f"build/kit-{self.target}/played.png")
        self.assertGreater((title != playing).any(2).sum(), 50_000)
        self.assertLessEqual({"jump", "right"}, set(self.read_json("played.replay")["input"]))
        self.run_program(*self.game, "--headless", "--replay", "played.replay")
        self.assertIn('"runs": 1', (user_folder / "platformer/record.save").read_text())


def main():
    """Ends with one line for the matrix's table."""
    result = unittest.main(exit=False).result
    print(f"{result.testsRun} tests, {len(result.skipped)} skipped")
    sys.exit(not result.wasSuccessful())
