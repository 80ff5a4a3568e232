"""Holds docs/diagnostics.md to the codes in the sources."""
import re
import unittest

from harness import SOURCE

CODE = r"[a-z]+(?:-[a-z]+)+"
RAISED = re.compile(
    rf'(?:\b(?:Error|fail|error|warning|fault)\((?:[\w"]+,\s*)?|Severity::\w+,)\s*"({CODE})"')
PAGE = (SOURCE / "docs/diagnostics.md").read_text()
CODE_LIST = SOURCE / "tilemap/src/validate/codes.hpp"
SOURCES = "".join(file.read_text()
                  for layer in ("core", "raster", "tilemap", "runtime", "golden", "cli")
                  for file in (SOURCE / layer).rglob("*.[ch]pp") if file != CODE_LIST)


def documented(text):
    return set(re.findall(rf"^\| `({CODE})` \|", text, re.MULTILINE))


class DiagnosticsPage(unittest.TestCase):
    def test_every_code_that_is_raised_is_explained(self):
        raised = set(RAISED.findall(SOURCES))
        self.assertLessEqual({"missing-file", "empty-file", "stale-size", "bad-value"}, raised)
        self.assertEqual(raised - documented(PAGE), set(), "add these to docs/diagnostics.md")

    def test_every_code_that_is_explained_exists(self):
        self.assertEqual({code for code in documented(PAGE) if f'"{code}"' not in SOURCES}, set())

    def test_rules_can_set_the_severity_of_every_code_about_an_input(self):
        self.assertEqual(set(re.findall(rf'"({CODE})"', CODE_LIST.read_text())),
                         documented(PAGE.split("\n## Commands")[0]))


if __name__ == "__main__":
    unittest.main()
