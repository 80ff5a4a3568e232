"""The game's colours, and helpers for small pictures."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from PIL import Image

Rgba = tuple[int, int, int, int]
Ramp = Sequence[Rgba]
Picture: TypeAlias = Image.Image


def ramp(colours: str) -> list[Rgba]:
    """From dark to light."""
    return [(int(word[:2], 16), int(word[2:4], 16), int(word[4:], 16), 255)
            for word in colours.split()]


INK, WHITE = ramp("17111f fffaf0")
WALL = ramp("221c36 342c4e 494266 615b82 7d789e 9f9bb9 c8c4d6")
FLOOR = ramp("3d3145 5c4a58 7c6669 927a76 a48c82 b9a190 d3bda4")
MOSS = ramp("23403f 2f5c48 437d4c 66a053 9cc465")
WATER = ramp("182c52 1d4570 23648c 2f89a6 6cc6cc d0f6ec")
STEEL = ramp("3a3d63 626f99 97a9c9 cfdeee ffffff")
BONE = ramp("5a4660 94808a cdbca8 f1e6c8 fffdf0")
WOOD = ramp("3c2230 633834 8f5a3c b98450 dfb172")
RED = ramp("471535 7d1c3f bb2c43 ea5548 ff9468")
TEAL = ramp("17304f 175670 1a8a8e 3cc0a4 9aeec0")
PLUM = ramp("261740 43246b 6a389b 9a5cc9 d09aeb")
GOLD = ramp("6b3528 ad6526 e5a22f fbd858 fff6b0")
SKIN = ramp("8a4a48 c87860 f0ac84 ffd2a8 ffe8cc")
FIRE = ramp("a82a34 ee5a28 ff9c30 ffd850 fffbd0")
IRON = ramp("1d1a2c 2e2b44 484661 6b6c88 9698b0")


def blank(width: int, height: int) -> Picture:
    return Image.new("RGBA", (width, height))


def shade(colours: Ramp, level: float) -> Rgba:
    return colours[min(max(int(level), 0), len(colours) - 1)]


def chance(*key: object) -> float:
    """From 0 to 1, and always the same for one key."""
    return random.Random(str(key)).random()


def typed(rows: str, key: Mapping[str, Rgba]) -> Picture:
    """A letter a pixel, and a dot for none."""
    lines = rows.split()
    picture = blank(len(lines[0]), len(lines))
    picture.putdata([key.get(letter, (0, 0, 0, 0)) for letter in "".join(lines)])
    return picture


def outlined(picture: Picture, colour: Rgba = INK) -> Picture:
    """It needs a free pixel on every side."""
    result = blank(*picture.size)
    for offset in (1, 0), (-1, 0), (0, 1), (0, -1):
        result.paste(colour, offset, picture)
    result.alpha_composite(picture)
    return result


def packed(pictures: Sequence[Picture], columns: int) -> Picture:
    """A grid of pictures of one size."""
    width, height = pictures[0].size
    sheet = blank(width * columns, height * -(-len(pictures) // columns))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet
