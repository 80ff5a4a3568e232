"""Typing, two controllers, options and crashes: in a real window, and in the stored samples."""
import re
import shutil
import subprocess
import threading
import time
import unittest

import numpy as np

from display import Display
from harness import PROGRAMS, SOURCE, Case
from schema import Schema

DUET = PROGRAMS.parent / "tests/formats/formats_two_players_game"
SAMPLES = SOURCE / "tests/formats/two-players"


class Samples(Case):
    def test_the_replay_gives_each_kind_of_event(self):
        run = self.run_program(DUET, "--headless", "--replay", SAMPLES / "run.replay")
        self.assertEqual(run.stdout.splitlines(), [
            "save lamp0 -3 -0", "0 window=031", "1 joins1", "2 up1", "3 [Z] [O]", "4 composing=¨",
            "5 composing=¨", "6 name=Zoë", "7 wheel=1,-2 touch4=10,20v", "8 touch4=10,20",
            "9 touch4=11,21^", "10 away window=130", "11 away", "12 jump0", "13 leaves1",
            "14 close"])

    def test_the_save_gives_its_lists_and_is_written_alike(self):
        shutil.copy(SAMPLES / "progress.save", self.folder)
        run = self.run_program(DUET, "--headless", "--frames", 1, "--saves", ".")
        self.assertEqual((run.stdout, run.stderr), ("save lamp0 -3 -0\n", ""))
        self.assertEqual(self.read_json("copy.save"), self.read_json("progress.save"))


class Touches(Case):
    def options_after(self, touches):
        """The platformer's options, after some touches on the row that binds `left`."""
        touch = {"id": 1, "at": [160, 90], "pressed": True, "released": True}
        self.write("touches.replay", {
            "format": "rastile-replay", "version": 1, "game": "platformer", "seed": 0, "frames": 8,
            "input": {"menu": [1, 255, 1, 0]},
            "events": [{"tick": 3 + count, "touches": [touch]} for count in range(touches)]})
        self.run_program(PROGRAMS / "platformer", "--headless", "--replay", "touches.replay",
                         "--screenshot", "options.png")
        return self.read_png("options.png").tobytes()

    def test_they_choose_a_row_pick_it_and_cancel_the_rebinding(self):
        opened, chosen, picked, cancelled = map(self.options_after, range(4))
        self.assertEqual(len({opened, chosen, picked}), 3)
        self.assertTrue(cancelled == chosen)


class InWindow(Case):
    def setUp(self):
        super().setUp()
        self.display = Display(700, 400)
        self.addCleanup(self.display.close)

    def start(self, program, *flags):
        self.process = subprocess.Popen(
            [program, "--saves", ".", "--record", "run.replay", *flags], cwd=self.folder,
            env={**self.display.env, "LC_ALL": "C.UTF-8"}, stdout=subprocess.PIPE, text=True)
        watchdog = threading.Timer(120, self.process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.addCleanup(self.process.communicate)
        self.addCleanup(self.process.kill)
        self.printed = ""
        self.display.wait_for(np.any)

    def wait_for_line(self, words):
        for line in self.process.stdout:
            self.printed += line
            if words in line:
                return
        self.fail(f"the game never printed {words}:\n{self.printed}")

    def use_layout(self, name):
        self.run_program("setxkbmap", name, env={"DISPLAY": self.display.name})

    def replay(self, program, *flags):
        self.assertEqual(Schema("replay").faults(self.read_json("run.replay")), [])
        return self.run_program(program, "--headless", "--replay", "run.replay", *flags).stdout


class TwoPlayers(InWindow):
    def test_a_typed_name_and_two_controllers_replay_to_the_same_frames(self):
        # Albanian keyboards have ë, and Z where an American one has Y.
        self.use_layout("al")
        self.start(DUET, "--virtual-pads", "--stats", "played.json")
        self.wait_for_line("jump0")
        self.assertRegex(self.printed, r"(?s)joins0 joins1\n.*left0 up1\n.*leaves0\n.*joins0\n")
        self.display.xdotool("type", "--delay", 0, "Zoëë")
        self.display.xdotool("key", "BackSpace", "Return")
        self.wait_for_line("name=")
        self.assertRegex(self.printed, r"(?s)\[Z\].*\[O\].*\[Ë\].* name=Zoë\s")
        self.display.xdotool("key", "Escape")
        self.printed += self.process.stdout.read()
        self.assertEqual(self.process.wait(), 0)

        self.assertEqual(self.replay(DUET, "--no-cache", "--stats", "replayed.json"), self.printed)
        played, replayed = ([frame["hash"] for frame in self.read_json(name)["frames"]]
                            for name in ("played.json", "replayed.json"))
        self.assertEqual(replayed, played)
        self.assertGreater(len(set(played)), 10)

    def test_a_recording_outlasts_a_kill(self):
        shutil.copy(SAMPLES / "progress.save", self.folder)
        self.start(DUET, "--virtual-pads")
        self.wait_for_line("left0")
        self.display.xdotool("key", "h", "i", "Return")
        self.wait_for_line("name=hi")
        self.process.kill()
        self.process.wait()
        self.assertTrue(self.replay(DUET).startswith(self.printed))


class Options(InWindow):
    def found_in_recording(self, pattern):
        return re.findall(pattern, self.path("run.replay").read_text())

    def start(self, program, *flags):
        self.path("run.replay").write_text("")
        self.presses = 0
        super().start(program, *flags)

    def press(self, *keys):
        """Each after the game has had the one before, and a tick or two to see it released."""
        for key in keys:
            self.display.xdotool("key", key)
            self.presses += 1
            self.display.wait_for(lambda _: len(self.found_in_recording("pressed")) >= self.presses)
            time.sleep(0.05)

    def wait_for_ticks(self, count):
        def ticks():
            return max(map(int, self.found_in_recording(r'"(?:frames|tick)": (\d+)')))

        goal = ticks() + count
        self.display.wait_for(lambda _: ticks() >= goal)

    def check_options_of(self, game):
        self.start(PROGRAMS / game)
        self.press("space")
        self.wait_for_ticks(50)
        self.press("Escape", "Down", "Return")
        self.press("Down", "Left", "Down", "Left", "Left", "Down", "Return", "Down", "Return")
        self.press("Down", "Return", "j")
        self.wait_for_ticks(3)
        self.press("Escape", "Up", "Up")
        self.display.xdotool("key", "Return")
        self.assertEqual(self.process.wait(60), 0)
        self.replay(PROGRAMS / game)
        saved = self.read_json("options.save")["values"]
        self.assertEqual([saved[name] for name in ("music", "effects", "fullscreen", "crt")],
                         [0.9, 0.8, True, True])
        self.assertEqual(saved["bindings"]["left"][0], "J")

        self.start(PROGRAMS / game)
        self.press("j")
        self.process.terminate()
        self.assertEqual(self.process.wait(60), 0)
        recorded = self.read_json("run.replay")
        self.assertEqual(list(recorded["input"]), ["left"])
        self.assertEqual(recorded["events"][0]["window"],
                         {"fullscreen": True, "scale": 2, "crt": True})

    def test_escape_leads_to_the_platformers_options_which_are_kept(self):
        self.check_options_of("platformer")

    def test_escape_leads_to_the_adventures_options_which_are_kept(self):
        self.check_options_of("adventure")


if __name__ == "__main__":
    unittest.main()
