"""What all commands share: help, suggestions, numbers and colour."""
import os
import pty
import shlex
import shutil
import subprocess
import unittest

from commands import DEJAVU, HAS_WINDOW, WithInputs, helps
from harness import PROGRAMS
from terminal import read_to_end


class CommandLine(WithInputs):
    def test_every_help_ends_with_examples_that_work(self):
        self.assertLessEqual({"", "render", "run", "golden merge"}, set(helps()))
        self.path("DejaVuSans.ttf").symlink_to(DEJAVU)
        for command, text in helps().items():
            examples = text.partition("\nExample:\n")[2].splitlines()
            self.assertTrue(examples, command)
            if command == "golden init":
                self.path("maps/golden.json").unlink()
            # ship_test.py ships a game, which takes a compiler.
            can_run = command != "ship" and (command != "run" or HAS_WINDOW)
            for example in examples if can_run else []:
                with self.subTest(example=example):
                    self.assertTrue(example.startswith(f"  rastile {command}"))
                    words = shlex.split(example.replace("~", "home"))[1:]
                    unseen = ["--headless", "--frames", 1] if command == "run" else []
                    self.rastile(*words, *unseen, status=1 if command == "diff" else 0)

    def test_a_slip_gets_a_suggestion(self):
        for typed, meant in {
                "rendr town.tmx": "render", "rendr --help": "render", "val": "validate",
                "golden chek": "check", "check": "rastile golden check", "help": "--help",
                "render town.tmx --outptu=x": "--output", "render --scael 2": "--scale",
                "validate maps -format json": "--format", "run town.tmx --paly": "--play",
                "golden merge maps --otu x": "--out", "stats town.tmx --format jsno": "json",
                "bench town.tmx --simd AVX2": "avx2", "generate bsh": "bash"}.items():
            with self.subTest(typed=typed):
                run = self.rastile(*typed.split(), status=2)
                self.assertIn(f'[bad-flag]\n  remedy: did you mean "{meant}"?', run.stderr)
                self.assertEqual(run.stdout, "")

    def test_other_mistakes_say_what_is_allowed(self):
        for typed, words in {
                "": "Commands:", "golden": "accept", "paint": 'one of "render", "validate"',
                "render": "INPUT is required", "render town.tmx -o": "rastile render --help",
                "stats town.tmx town.tmx": 'does not expect "town.tmx"',
                "info --nonsense": "rastile info --help", "info --format csv": '"text", "json"',
                "bench town.tmx --passes 1.5": "from 1 to 1000",
                "render town.tmx -s nan": "--scale cannot be",
                "golden check --shard 1/2/3": "K/N", "render town.tmx --region 1,2,3,": "X,Y,W,H",
                "stats town.tmx --trace --format csv": "--format json"}.items():
            with self.subTest(typed=typed):
                self.assertIn(words, self.rastile(*typed.split(), status=2).stderr)

    def test_numbers_are_decimal_even_with_a_leading_zero(self):
        self.assertEqual(self.render("town.tmx", "--tilesize", "010").shape, (10, 20, 4))

    def test_a_file_may_be_named_like_a_command_a_flag_or_a_list(self):
        names = ["info", "-x", "[a,b]", "[]"]
        for name in names:
            shutil.copy(self.path("town.tmx"), self.path(name))
        self.assertIn("4 files checked", self.rastile("validate", "info", "--", *names[1:]).stdout)

    def test_version(self):
        self.assertRegex(self.rastile("--version").stdout, r"^rastile \d+\.\d+\.\d+\n$")

    def on_terminal(self, command, stream, **variables):
        """What a terminal gets, if only `stream` goes to it."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: terminal}
        subprocess.run([PROGRAMS / "rastile", *command.split()], cwd=self.folder, check=False,
                       env={"TERM": "xterm", **variables}, **streams)
        os.close(terminal)
        return read_to_end(screen)

    def test_colour_follows_the_terminal_and_no_color(self):
        self.write("bad.tmx", "<map")
        self.rastile("golden", "init", "maps")
        for command, stream, status in (
                ("validate bad.tmx", "stdout", 1), ("render bad.tmx -o out.png", "stderr", 1),
                ("info bad.tmx", "stderr", 1), ("golden check maps", "stdout", 1),
                ("rendr", "stderr", 2)):
            with self.subTest(command=command):
                self.assertIn("\x1b[1;31m", self.on_terminal(command, stream))
                self.assertIn("\x1b[1;31m", self.on_terminal(command, stream, NO_COLOR=""))
                piped = getattr(self.rastile(*command.split(), status=status), stream)
                self.assertNotIn("\x1b", piped)
                for refusal in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
                    self.assertEqual(self.on_terminal(command, stream, **refusal).splitlines(),
                                     piped.splitlines())


if __name__ == "__main__":
    unittest.main()
