"""The README and the other pages of the manual, and the blocks of code in them."""
import re
import textwrap

from harness import SOURCE

PAGES = {file.relative_to(SOURCE).as_posix(): file.read_text()
         for pattern in ("*.md", "docs/*.md", "cli/starter/*.md", "examples/*/*.md", "tests/*/*.md")
         for file in sorted(SOURCE.glob(pattern))}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)


def blocks(*languages, page=None):
    """Each block's page, language and text, in order."""
    return [(name, language, textwrap.dedent(text))
            for name in ([page] if page else PAGES) for language, text in FENCE.findall(PAGES[name])
            if language in languages or not languages]
