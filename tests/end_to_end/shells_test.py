"""The completions work in the real shells, and `man` shows the page."""
import os
import pty
import re
import select
import subprocess
import unittest

from commands import WithInputs, commands_in, flags_in, helps

# What is typed before Tab, and the only word that it can become.
UNIQUE = {
    "rend": "render", "golden acc": "accept", "golden check --sh": "--shard",
    "render town.tmx --anti": "--anti-aliasing", "run --top": "--top-down",
    "run --fulls": "--fullscreen", "validate --format g": "github", "generate z": "zsh",
    "stats --format=c": "--format=csv", "run --simd sc": "scalar", "stats wal": "walk.scene.json",
    "render -o til": "tiles.png", "render --out-dir t": "thumbs/",
    "golden check --out t": "thumbs/", "render --level tow": "tow", "golden init --sh": "--sh"}


class Shells(WithInputs):
    def setUp(self):
        super().setUp()
        self.path("thumbs/none")
        for shell, file in (("bash", "rastile"), ("zsh", "_rastile"), ("fish", "rastile.fish")):
            self.rastile("generate", shell, "-o", f".scripts/{file}")

    def assert_completes(self, command, set_up):
        """Types into an interactive shell, in which `rastile` prints its last argument."""
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        shell = subprocess.Popen(
            command, cwd=self.folder, stdin=terminal, stdout=terminal, stderr=terminal,
            start_new_session=True,
            env={"PATH": os.environ["PATH"], "HOME": str(self.folder), "TERM": "dumb"})
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        os.close(terminal)

        def last_word_of(line):
            os.write(keyboard, f"{line}\n".encode())
            shown = ""
            while not (answer := re.search(r"<<(.*)>>", shown)):
                self.assertTrue(select.select([keyboard], [], [], 120)[0], shown)
                shown += os.read(keyboard, 65536).decode()
            return answer[1]

        last_word_of(f"{set_up}; rastile() {{ printf '<''<%s>''>\\n' \"${{@: -1}}\"; }}; rastile x")
        for typed, word in UNIQUE.items():
            with self.subTest(typed=typed):
                self.assertEqual(last_word_of(f"rastile {typed}\t").rstrip("/"), word.rstrip("/"))

    def test_bash(self):
        self.assert_completes(["bash", "--norc", "-i"], "source .scripts/rastile")

    def test_zsh(self):
        self.assert_completes(["zsh", "-f", "-i"],
                              "fpath=($PWD/.scripts $fpath); autoload compinit; compinit -u -D")

    def fish_offers(self, lines):
        script = "source .scripts/rastile.fish; for line in $argv; complete -C $line; echo ==; end"
        said = self.run_program("fish", "--no-config", "-c", script, *lines,
                                env={"HOME": str(self.folder)}).stdout
        return [[line.split("\t")[0] for line in part.splitlines()] for part in said.split("==\n")]

    def test_fish(self):
        for (typed, word), offers in zip(UNIQUE.items(),
                                         self.fish_offers(f"rastile {line}" for line in UNIQUE)):
            with self.subTest(typed=typed):
                start = typed.split()[-1]
                fitting = [one for one in offers if one.startswith(start)]
                self.assertEqual(fitting or [start], [word])

    def test_fish_offers_all_that_the_help_lists(self):
        lines = [f"rastile {command} {start}" for command in helps() for start in ("--", "")]
        offers = iter(self.fish_offers(lines))
        for command, text in helps().items():
            with self.subTest(command=command):
                self.assertCountEqual(next(offers), [names[-1] for names in flags_in(text)])
                self.assertLessEqual(set(commands_in(text)), set(next(offers)))

    def test_man_shows_every_flag_and_example_under_its_command(self):
        self.rastile("generate", "man", "-o", "rastile.1")
        run = self.run_program("man", "--warnings", "-l", "rastile.1",
                               env={"MANWIDTH": "200", "LC_ALL": "C.UTF-8"})
        self.assertEqual(run.stderr, "")
        first, *rest = re.split(r"^   rastile (.*)\n", run.stdout, flags=re.M)
        sections = {"": first, **dict(zip(rest[::2], rest[1::2]))}
        self.assertEqual(list(sections), list(helps()))
        for command, text in helps().items():
            for line in text.partition("\nExample:\n")[2].splitlines():
                self.assertIn(line, sections[command])
            for names in flags_in(text):
                self.assertIn(", ".join(names), sections["" if "-h" in names else command])


if __name__ == "__main__":
    unittest.main()
