"""Every diagnostic code is explained in docs/diagnostics.md, and asserted by a test."""
import ast
import re
import shutil
import unittest

from harness import PROGRAMS, SOURCE, Case, layer, tileset, tmx

CODE = r"[a-z]+(?:-[a-z]+)+"
RAISED = re.compile(
    rf'(?:\b(?:Error|fail\w*|error|warning|fault)\((?:[\w"]+,\s*)?|Severity::\w+,)\s*"({CODE})"')
PAGE = (SOURCE / "docs/diagnostics.md").read_text()
CODE_LIST = SOURCE / "tilemap/src/validate/codes.hpp"
SOURCES = "".join(file.read_text()
                  for layer in ("core", "raster", "tilemap", "runtime", "golden", "cli")
                  for file in (SOURCE / layer).rglob("*.[ch]pp") if file != CODE_LIST)


def documented(text):
    return set(re.findall(rf"^\| `({CODE})` \|", text, re.MULTILINE))


def asserted_in(test, assertions):
    """The codes that a test's assertions state, and those in its table if they state `code`."""
    from_table = any(re.search(r"[\s({]code[,)}]", assertion) for assertion in assertions)
    return set(re.findall(CODE, test if from_table else " ".join(assertions)))


def asserted_in_cpp(source):
    codes = set()
    for test in re.split(r"TEST_CASE\w*\(", re.sub(r"(?m)(^|\s)//.*", "", source))[1:]:
        body = test.split("{", 1)[1].split("\n}\n")[0]
        # A statement goes on over the lines that are indented further.
        checks = [found[0] for found in re.finditer(
            r"^( +)(?:CHECK|REQUIRE)(?:_THAT|_THROWS_WITH)?\((?!!).*(?:\n\1 .*)*", body, re.M)]
        codes |= asserted_in(body, [check for check in checks if "!=" not in check])
    return codes


def asserted_in_python(source):
    codes = set()
    for test in ast.walk(ast.parse(source)):
        if isinstance(test, ast.FunctionDef) and test.name.startswith("test_"):
            codes |= asserted_in(ast.unparse(test), [
                ast.unparse(call) for call in ast.walk(test) if isinstance(call, ast.Call) and
                getattr(call.func, "attr", "") in ("assertEqual", "assertIn", "assert_refused")])
    return codes


class Codes(unittest.TestCase):
    def test_every_code_that_is_raised_is_explained(self):
        raised = set(RAISED.findall(SOURCES))
        self.assertLessEqual({"missing-file", "empty-file", "stale-size", "bad-value"}, raised)
        self.assertEqual(raised - documented(PAGE), set(), "add these to docs/diagnostics.md")
        self.assertIsNone(re.search(r'Error\("[a-z-]*" \+', SOURCES), "write a code out whole")

    def test_every_code_that_is_explained_exists(self):
        self.assertEqual({code for code in documented(PAGE) if f'"{code}"' not in SOURCES}, set())

    def test_rules_can_set_the_severity_of_every_code_about_an_input(self):
        self.assertEqual(set(re.findall(rf'"({CODE})"', CODE_LIST.read_text())),
                         documented(PAGE.split("\n## Commands")[0]))

    def test_every_code_is_asserted_by_a_test(self):
        asserted = set().union(
            *(asserted_in_cpp(file.read_text()) for file in SOURCE.glob("tests/**/*_test.cpp")),
            *(asserted_in_python(file.read_text()) for file in SOURCE.glob("tests/**/*_test.py")))
        self.assertEqual(documented(PAGE) - asserted, set(), "provoke these in a test")

    def test_a_mention_is_not_an_assertion(self):
        self.assertEqual(asserted_in_cpp("""TEST_CASE("in-title") {
            // CHECK(f() == "in-comment");
            g("in-argument");
            CHECK(f() != "is-denied");
            CHECK_FALSE(f() == "also-denied");
            CHECK(f() == "is-asserted");"""), {"is-asserted"})


class Refusals(Case):
    """The codes of commands that no other test meets."""

    def setUp(self):
        super().setUp()
        self.tiles = tileset(self.write_png("tiles.png", "12/34"), (2, 2))
        self.write("map.tmx", tmx((1, 1), (2, 2), self.tiles, layer([[1]])))
        self.path("empty/nothing")

    def assert_refused(self, command, wanted, status, program=PROGRAMS / "rastile", **options):
        before = self.files_in(".")
        run = self.run_program(program, *command.split(), status=status, **options)
        self.assertRegex(run.stderr, rf"error: .* \[{wanted}\]\n  remedy: \S")
        self.assertEqual(self.files_in("."), before)

    def test_render_needs_something_to_draw(self):
        self.assert_refused("render map.tmx -o out.png --region 2,0,5,5", "bad-region", 2)
        self.assert_refused("render empty --out-dir out", "nothing-to-render", 1)
        self.write("map.tmx", tmx((0, 0), (2, 2), self.tiles))
        self.assert_refused("render map.tmx -o out.png", "empty-picture", 1)

    def test_an_event_needs_its_actor(self):
        self.write("film.json", {"version": 1, "size": [2, 2],
                                 "events": [{"frame": 0, "actor": "hero", "z": 1}]})
        self.assert_refused("stats film.json", "unknown-name", 1)

    def test_a_check_without_a_suite_says_how_to_make_one(self):
        self.assertIn("rastile golden init", self.rastile("golden", "check", status=2).stderr)

    def test_init_keeps_a_suite(self):
        self.write("golden.json", "mine")
        self.assert_refused("golden init .", "suite-exists", 2)
        self.assertEqual(self.path("golden.json").read_text(), "mine")

    def test_merge_and_accept_need_a_report_that_they_understand(self):
        self.assert_refused("golden merge empty --out merged", "no-report", 2)
        self.rastile("golden", "init", ".")
        self.rastile("golden", "check", status=1)
        report = self.read_json("golden-report/report.json")
        for change in ({"version": 2}, {"results": [{**report["results"][0], "status": "fine"}]}):
            self.write("golden-report/report.json", {**report, **change})
            self.assert_refused("golden accept", "bad-report", 1)

    def test_a_game_that_fails_is_quoted(self):
        self.path(self.write("game", "#!/bin/sh\necho out of cheese; exit 3")).chmod(0o755)
        self.write("golden.json", {"version": 1, "cases": [
            {"game": "game", "replay": self.write("run.replay", ""), "frames": [0]}]})
        self.assertIn("exited with status 3, saying: out of cheese [game-failed]",
                      self.rastile("golden", "check", status=1).stdout)

    def test_a_window_needs_its_program(self):
        self.assert_refused("run map.tmx", "no-window-program", 2,
                            program=shutil.copy(PROGRAMS / "rastile", self.path("bin/rastile")))

    @unittest.skipUnless((PROGRAMS / "rastile-run").exists(), "needs RASTILE_BUILD_WINDOW")
    def test_a_window_needs_a_display(self):
        self.assert_refused("run map.tmx", "no-display", 2,
                            env={"DISPLAY": "", "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": "x11"})


if __name__ == "__main__":
    unittest.main()
