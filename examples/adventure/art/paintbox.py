"""The game's colours, and ways to put them on small pictures."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from PIL import Image, ImageDraw

Rgba = tuple[int, int, int, int]
Picture: TypeAlias = Image.Image


def ramp(colours: str) -> list[Rgba]:
    """From dark to light."""
    return [(int(word[:2], 16), int(word[2:4], 16), int(word[4:], 16), 255)
            for word in colours.split()]


INK, WHITE = ramp("1f1a2e fff8e7")
SHADE = (28, 30, 62, 80)
GRASS = ramp("47663c 6a8c42 8aa84a a2ba55 c6d370")
LEAF = ramp("173338 23503f 357646 5aa04c 97c95a")
FIR = ramp("132a3a 1a4249 23614f 3c8659 74b36a")
RUST = ramp("4f2a38 8c402f c56c2e e8a03a f8d466")
SAND = ramp("8a6244 b88c5a d8b276 e6c78a f6e3ae")
WATER = ramp("1f4a7a 2a6f9e 3794ba 74cfdc e6fbf4")
STONE = ramp("2e2a45 4a4763 6f6f88 9899a9 c6c7c8")
WOOD = ramp("4a2c2f 75452f a36b3c cf9a56 efc884")
FIRE = ramp("7a1f35 c73a32 f27b2e ffc23f fff3a8")
GOLD = ramp("8a4a2a cf8a26 f6c632 ffe878 fffbd0")
BERRY = ramp("5e1d3e a62a48 e2495a ff8a86 ffd0c0")
PLUM = ramp("33254f 553a80 8159b0 b48ad6 e6cdf2")


def blank(width: int, height: int) -> tuple[Picture, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (width, height))
    return picture, ImageDraw.Draw(picture)


def painted(width: int, height: int, colour_at: Callable[[int, int], Rgba | None]) -> Picture:
    picture, _ = blank(width, height)
    picture.putdata([colour_at(x, y) or (0, 0, 0, 0) for y in range(height) for x in range(width)])
    return picture


def typed(rows: str, key: Mapping[str, Rgba]) -> Picture:
    """A letter a pixel, and a dot for none."""
    lines = rows.split()
    return painted(len(lines[0]), len(lines),
                   lambda x, y: None if lines[y][x] == "." else key[lines[y][x]])


def layered(width: int, height: int, *parts: tuple[Picture, int, int]) -> Picture:
    """The first part is at the back."""
    picture, _ = blank(width, height)
    for part, x, y in parts:
        picture.alpha_composite(part.crop((-x, -y, width - x, height - y)))
    return picture


def inked(picture: Picture, colour: Rgba = INK) -> Picture:
    """With an outline, which needs a free pixel on every side."""
    edge, _ = blank(*picture.size)
    edge.paste(colour, mask=picture)
    sides = [(edge, x, y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return layered(picture.width, picture.height, *sides, (picture, 0, 0))


def grounded(picture: Picture, width: int, bottom: int) -> Picture:
    """With a shadow of that width, which ends on that row."""
    shadow, pen = blank(*picture.size)
    left = (picture.width - width) // 2
    pen.ellipse((left, bottom - max(3, width // 3), left + width - 1, bottom), SHADE)
    shadow.alpha_composite(picture)
    return shadow


def pick(colours: Sequence[Rgba], level: float) -> Rgba:
    return colours[min(max(math.floor(level), 0), len(colours) - 1)]


def speckle(*key: float) -> float:
    """From 0 to 1, and always the same for one key."""
    return random.Random(str(key)).random()


def ball(pen: ImageDraw.ImageDraw, centre: complex, radius: complex, colours: Sequence[Rgba],
         light: float = 2, leafy: float = 0) -> None:
    """An ellipsoid lit from the upper left. `leafy` breaks up its edge and its shading."""
    for y in range(int(centre.imag - radius.imag) - 2, int(centre.imag + radius.imag) + 3):
        for x in range(int(centre.real - radius.real) - 2, int(centre.real + radius.real) + 3):
            across = (x + .5 - centre.real) / radius.real
            down = (y + .5 - centre.imag) / radius.imag
            rough = leafy * (speckle((x + y // 2 % 2) // 2, y // 2, centre.real) - .5)
            reach = math.hypot(across, down)
            if reach <= 1 + rough * .3:
                level = light + .9 - across * .55 - down * 1.05 - reach ** 2 * .55 + rough
                pen.point((x, y), pick(colours, level))
