"""The code and the links in the README and in docs/ are real."""
import re
import unittest

from harness import SOURCE

PAGES = [*SOURCE.glob("README.md"), *SOURCE.glob("docs/*.md")]
# package_test.py builds the starter.
COMPILED = ["examples", "cli/starter", "tests", "bench"]


def lines_of(text):
    """Without indentation or blank lines."""
    return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"


class Docs(unittest.TestCase):
    def test_every_block_of_cpp_is_in_a_compiled_source(self):
        sources = [lines_of(file.read_text())
                   for folder in COMPILED for file in (SOURCE / folder).rglob("*.[ch]pp")]
        blocks = [(page.name, block) for page in PAGES
                  for block in re.findall(r"^ *```cpp\n(.*?)^ *```", page.read_text(), re.M | re.S)]
        self.assertTrue(blocks)
        for page, block in blocks:
            with self.subTest(page=page, block=block.splitlines()[0]):
                self.assertTrue(any(lines_of(block) in source for source in sources))

    def test_every_link_leads_to_a_file(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())

    def test_every_block_of_json_about_effects_is_in_a_golden_scene(self):
        scenes = [re.sub(r"\s|[./]*examples/effects/assets/", "", file.read_text())
                  for file in SOURCE.glob("golden/suite/effects/*.json")]
        blocks = re.findall(r"^```json\n(.*?)^```", (SOURCE / "docs/effects.md").read_text(),
                            re.M | re.S)
        self.assertTrue(blocks)
        for block in blocks:
            with self.subTest(block=block):
                self.assertTrue(any(re.sub(r"\s", "", block) in scene for scene in scenes))


if __name__ == "__main__":
    unittest.main()
