"""The shipped Windows programs, under wine."""
import io
import os
import re
import shutil
import struct
import subprocess
import termios
from pathlib import Path

from PIL import Image

from builds import SOURCE, WINE
from shipped import REPLAY, DesktopCase, main

from display import Display
from harness import layer, text_of, tileset, tmx
from terminal import read_to_end

SYSTEM_DLLS = re.compile(r"(api-ms-win-crt-.*|kernel32|user32|gdi32|winmm|imm32|ole32|oleaut32|"
                         r"version|advapi32|setupapi|shell32)\.dll", re.I)
WINDOWED, CONSOLE = 2, 3


class Windows(DesktopCase):
    target = "windows"
    emulator = ("wine",)
    suffix = ".exe"

    def rastile(self, *arguments, **options):
        return self.run_program(*self.command, *arguments, **options)

    def on_console(self, *command):
        """What a program shows on the console that wine makes of a terminal."""
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        termios.tcsetwinsize(terminal, (50, 200))
        with subprocess.Popen(command, cwd=self.folder, env={**os.environ, **WINE, "TERM": "xterm"},
                              stdin=terminal, stdout=terminal, stderr=terminal):
            os.close(terminal)
            return read_to_end(screen)

    def write_town(self, name, tile=1):
        self.write_png("карты é/плитки.png", "abcd/efgh")
        return self.write(f"карты é/{name}", tmx((1, 1), (2, 2), tileset("плитки.png", (2, 2)),
                                                 layer([[tile]])))

    def test_the_folder(self):
        self.check_the_folder()

    def test_tracker_music(self):
        self.check_tracker_music()

    def test_play_in_a_window(self):
        roaming, = Path(WINE["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming")
        shutil.rmtree(roaming / "platformer", ignore_errors=True)
        self.check_play_in_a_window(roaming)

    def test_a_fatal_error_waits_in_a_message_box(self):
        (self.home / "platformer.assets/coast.tmx").unlink()
        display = Display(640, 360)
        self.addCleanup(display.close)
        with subprocess.Popen([*self.game, "--saves", "saves"], cwd=self.folder,
                              env={**display.env, **WINE}, stderr=subprocess.DEVNULL) as game:
            try:
                # The box is pale, and the empty screen and the game's window are black.
                display.wait_for(lambda screen: (screen > 190).all(2).sum() > 10_000)
                display.xdotool("mousemove", 320, 180, "click", 1, "sleep", 1)
                Image.fromarray(display.screen()).save(SOURCE / "build/kit-windows/failed.png")
                self.assertIsNone(game.poll())
                display.xdotool("key", "Return")
                self.assertEqual(game.wait(60), 2)
            finally:
                game.kill()

    def test_each_program_stands_alone(self):
        icon = (SOURCE / "cmake/windows/rastile.ico").read_bytes()
        for program, subsystem in ((self.game[1], WINDOWED), (self.command[1], CONSOLE),
                                   (self.shipped / "rastile-run.exe", CONSOLE)):
            content = program.read_bytes()
            header, = struct.unpack_from("<I", content, 0x3C)
            self.assertEqual(struct.unpack_from("<H", content, header + 92), (subsystem,))
            for part in (icon[-500:], b">UTF-8</activeCodePage>", b"PerMonitorV2"):
                self.assertTrue(part in content, program)
            facts = self.run_program("objdump", "-p", program).stdout
            needed = re.findall(r"DLL Name: (.*)", facts)
            self.assertIn("KERNEL32.dll", needed)
            self.assertEqual([name for name in needed if not SYSTEM_DLLS.fullmatch(name)], [])

    def test_a_game_takes_flags_and_prints_to_a_pipe(self):
        run = self.run_program(*self.game, "--headless", "--replay", REPLAY,
                               "--screenshot", "終.png")
        self.assertIn("The light is lit!", run.stdout)
        self.assertEqual(self.read_png("終.png").shape, (180, 320, 4))
        self.assertIn("bad-flag", self.run_program(*self.game, "--nonsense", status=2).stderr)

    def test_a_game_prints_to_the_console_that_started_it(self):
        self.write("play.cmd", "@platformer.exe --help\r\n")
        shutil.copy(self.game[1], self.folder)
        self.assertIn("--headless", self.on_console("wine", "cmd", "/c", "play.cmd"))

    def test_errors_have_colour_only_on_a_console(self):
        self.assertNotIn("\x1B", self.rastile("render", "no.tmx", "-o", "a.png", status=2).stderr)
        self.assertRegex(self.on_console(*self.command, "render", "no.tmx", "-o", "a.png"),
                         r"\x1B\[[0-9;]*31m")

    def test_paths_outside_ascii_and_standard_output(self):
        town = self.write_town("町.tmx")
        self.write("絵.png", "an older file")
        self.rastile("render", town, "-o", "絵.png")
        self.assertEqual(text_of(self.read_png("絵.png")), "ab/ef")
        piped = self.rastile("render", town, "-o", "-", text=False).stdout
        self.assertEqual(piped, self.path("絵.png").read_bytes())
        self.assertEqual(Image.open(io.BytesIO(piped)).size, (2, 2))
        self.assertIn("карты é", self.rastile("validate", self.write_town("bad.tmx", 9),
                                              status=1).stdout)

    def test_wildcards(self):
        self.write_town("one.tmx")
        self.write_town("two.TMX")
        self.assertIn("2 files checked", self.rastile("validate", "кар*\\*.tmx").stdout)
        self.rastile("render", "*/t??.tmx", "--out-dir", "out")
        self.assertEqual(self.files_in("out"), ["two.png"])
        self.rastile("validate", "*.nothing", status=2)

    def test_the_null_device(self):
        town = self.write_town("town.tmx")
        for absent in ("NUL", "nul", "/dev/null"):
            run = self.rastile("diff", "--git", town, absent, ".", ".", town, "0", "100644")
            self.assertEqual(run.stderr, "")
            self.assertIn("added", run.stdout)
        before = self.files_in(".")
        self.rastile("render", town, "-o", "NUL")
        self.assertEqual(self.files_in("."), before)

    def test_cmd_runs_the_command_that_golden_prints(self):
        self.write_town("town.tmx")
        shutil.copytree(self.folder / "карты é", self.folder / "it's a & b")
        self.rastile("golden", "init", "it's a & b")
        said = self.rastile("golden", "check", "it's a & b", status=1)
        printed = re.search(r"rastile golden accept .*", said.stdout + said.stderr)[0]
        shutil.copy(self.command[1], self.folder)
        self.run_program("wine", "cmd", "/c", self.write("accept.cmd", printed + "\r\n"))
        self.rastile("golden", "check", "it's a & b")

    def test_rastile_run_passes_its_status_on(self):
        self.rastile("run", self.write_town("町.tmx"), "--headless", "--frames", 2)
        self.rastile("run", "no.tmx", "--headless", status=2)


if __name__ == "__main__":
    main()
