"""A private X display, with keys to press and a screen to look at."""
import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab


class Display:
    def __init__(self, width, height):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp",
             "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = f":{self.server.stdout.readline().strip()}"
        self.env = {key: value for key, value in os.environ.items()
                    if not key.startswith(("SDL_", "WAYLAND_"))}
        # The graphics drivers that SDL loads keep memory to the end.
        self.env.update(DISPLAY=self.name, SDL_AUDIODRIVER="dummy", ASAN_OPTIONS="detect_leaks=0")

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, text=True,
                              capture_output=True, timeout=60).stdout.strip()

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.name).convert("RGB"))

    def wait_for(self, test):
        """Gives the first screen that passes `test`."""
        deadline = time.monotonic() + 60
        while not test(screen := self.screen()):
            if time.monotonic() > deadline:
                raise AssertionError("the screen never came to look as expected")
            time.sleep(0.02)
        return screen
