"""The code, links and flags in the manual are real. docs_commands_test.py runs its commands."""
import functools
import re
import subprocess
import unittest

import yaml

from harness import PROGRAMS, SOURCE
from pages import FENCE, PAGES, blocks

# package_test.py builds the starter.
COMPILED = ["examples", "cli/starter", "tests", "bench"]
FLAG = r"(?<![\w-])--[a-z][a-z-]*[a-z]"


def lines_of(text):
    """Without indentation or blank lines."""
    return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"


def words_in(text):
    return set(re.findall(r"\w+", text))


def anchors_in(text):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", FENCE.sub("", text), re.M)}


@functools.cache
def help_of(*command):
    return subprocess.run([PROGRAMS / "rastile", *command, "--help"], text=True, check=True,
                          capture_output=True).stdout


def commands_under(*command):
    listing = re.search(r"^\w*ommands:\n((?: .*\n)+)", help_of(*command), re.M)
    for name in re.findall(r"^  ([a-z]+) ", listing[1], re.M) if listing else ():
        if name != "run" or (PROGRAMS / "rastile-run").exists():
            yield (*command, name)
            yield from commands_under(*command, name)


class Docs(unittest.TestCase):
    def test_every_block_is_in_a_language_that_a_test_checks(self):
        checked = ("cmake", "console", "cpp", "json", "sh", "yaml")
        self.assertEqual([(page, text) for page, language, text in blocks()
                          if language not in checked and "─>" not in text], [])

    def test_every_block_of_cpp_is_in_a_compiled_source(self):
        sources = [lines_of(file.read_text())
                   for folder in COMPILED for file in (SOURCE / folder).rglob("*.[ch]pp")]
        self.assertTrue(blocks("cpp"))
        for page, _, block in blocks("cpp"):
            with self.subTest(page=page, block=block.splitlines()[0]):
                self.assertTrue(any(lines_of(block) in source for source in sources))

    def test_every_block_of_json_about_effects_is_in_a_golden_scene(self):
        scenes = [re.sub(r"\s|[./]*examples/effects/assets/", "", file.read_text())
                  for file in SOURCE.glob("golden/suite/effects/*.json")]
        self.assertTrue(blocks("json", page="docs/effects.md"))
        for _, _, block in blocks("json", page="docs/effects.md"):
            with self.subTest(block=block):
                self.assertTrue(any(re.sub(r"\s", "", block) in scene for scene in scenes))

    def test_every_block_of_yaml_parses(self):
        self.assertTrue(blocks("yaml"))
        for page, _, block in blocks("yaml"):
            self.assertIsInstance(yaml.safe_load(block), (dict, list), page)

    def test_every_link_leads_to_its_file_and_heading(self):
        for page, text in PAGES.items():
            prose = re.sub(r"`[^`]*`", "", FENCE.sub("", text))
            for target in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose):
                with self.subTest(page=page, target=target):
                    name, _, anchor = target.partition("#")
                    file = (SOURCE / page).parent / name if name else SOURCE / page
                    self.assertTrue(file.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(file.read_text()))

    def test_the_readme_lists_every_page(self):
        self.assertEqual([page for page in PAGES if page.startswith(("docs/", "CONTRIBUTING"))
                          and f"]({page})" not in PAGES["README.md"]], [])

    def test_a_command_in_prose_or_yaml_has_the_flags_that_it_is_given(self):
        commands = set(commands_under())
        self.assertIn(("golden", "check"), commands)
        for page, text in PAGES.items():
            for line in re.findall(r"(?:`|run: |script: |entry: )rastile ([a-z][^`\n]*)", text):
                words = tuple(line.split())
                command = words[:2] if words[:2] in commands else words[:1]
                with self.subTest(page=page, line=line):
                    self.assertIn(command, commands | {("run",)})
                    if command in commands:
                        self.assertLessEqual(set(re.findall(FLAG, line)),
                                             set(re.findall(FLAG, help_of(*command))))

    def test_every_flag_is_in_the_manual(self):
        offered = {flag for command in commands_under()
                   for flag in re.findall(FLAG, help_of(*command))}
        self.assertEqual(offered - set(re.findall(FLAG, "\n".join(PAGES.values()))), set())

    def test_every_public_header_leads_to_a_page_that_speaks_of_it(self):
        index = PAGES["docs/headers.md"]
        rows = {folder + name: (set(re.findall(r"`(\w+)`", names)), links)
                for folder, table in re.findall(r"^## `(.*)`\n\n((?:\|.*\n)+)", index, re.M)
                for name, names, links in re.findall(r"^\| `(.*?)` \|(.*)\|(.*)\|$", table, re.M)}
        headers = {file.as_posix().rpartition("/include/")[2]: file
                   for file in SOURCE.glob("*/include/rastile/**/*.hpp")}
        self.assertEqual(set(rows), set(headers), "give each header a row in docs/headers.md")
        for header, (names, links) in rows.items():
            with self.subTest(header):
                # A header that only includes another declares nothing itself.
                if "namespace" in (source := headers[header].read_text()):
                    self.assertLessEqual(names, words_in(source))
                pages = [PAGES[f"docs/{page}"] if page else index.partition("## Errors")[2]
                         for page in re.findall(r"\]\(([^)#]*)", links)]
                code = re.findall(r"```.*?```|`[^`]*`", "".join(pages), re.S)
                self.assertTrue(names & words_in(" ".join(code)), f"{links} has none of {names}")

    def test_every_library_has_its_licence_listed(self):
        packages = (SOURCE / "cmake/debian-packages.txt").read_text()
        libraries = {name for line in re.findall(r"^(?:build|test|bench):.*", packages, re.M)
                     for name in line.split() if name.endswith("-dev") and name != "dpkg-dev"}
        self.assertEqual({name for name in libraries
                          if f"`{name}`" not in PAGES["docs/licences.md"]}, set())


if __name__ == "__main__":
    unittest.main()
