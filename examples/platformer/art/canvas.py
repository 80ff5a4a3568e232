"""The palette, and a small picture to draw it on."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

Colour = int  # 0xRRGGBB; a top byte, if any, is how clear it is.
Ramp = Sequence[Colour]  # From dark to light.

INK = 0x221830
SKY = [0x34347A, 0x4A3F8A, 0x6A4E98, 0x925C9E, 0xBE6A9A, 0xE6808C, 0xFAA088, 0xFFC48E, 0xFFE2A4]
EARTH = [0x2A1C36, 0x35223C, 0x4A2A42, 0x6E3A44, 0x9A5644, 0xC47C50, 0xE4A868]
GRASS = [0x1E4448, 0x2A6650, 0x46924E, 0x82C04C, 0xD0E66C]
PINE = [0x1C2C48, 0x20465A, 0x2A6862, 0x469468, 0x8CC474]
MAPLE = [0x54264A, 0x8E3450, 0xD0504C, 0xF4884C, 0xFFC468]
WOOD = [0x4A2A42, 0x7A4040, 0xB06C44, 0xDC9C58, 0xF8D088]
STONE = [0x2C2850, 0x46426E, 0x6C6490, 0xA090B0, 0xDCC4C8]
GOLD = [0x9A4A30, 0xE08C2C, 0xFFC838, 0xFFF4A8]
WATER = [0x1E3C7C, 0x286CA8, 0x3CA8CC, 0x8CE4E4, 0xF0FFF4]
CREAM = 0xFFF4DC

LETTERS = {
    "k": INK, "w": CREAM, "W": 0xE8BCA8, "b": 0x5A3040,
    "O": 0xFFB45C, "o": 0xF4843C, "r": 0xC8502E,
    "s": 0x48E0C8, "S": 0x209CA0, "c": WATER[3],
    "R": 0xF04858, "q": 0xA82850, "P": 0xFF9CA8,
    "V": 0xC898F8, "v": 0x8858D0, "u": 0x543890,
    "Y": GOLD[3], "y": GOLD[2], "d": GOLD[1],
    "G": GRASS[3], "g": GRASS[2], "h": GRASS[1], "t": STONE[2], "T": STONE[3],
}


def clear(colour: Colour, share: float) -> Colour:
    return colour | round(255 * share) << 24


def shade(ramp: Ramp, level: float) -> Colour:
    return ramp[max(0, min(len(ramp) - 1, int(level)))]


def chance(*key: float | str) -> float:
    """A number from 0 to 1 that depends on nothing but the key."""
    return random.Random(repr(key)).random()


class Canvas:
    """With `wraps`, what leaves one side comes in at the other."""

    def __init__(self, width: int, height: int, wraps: bool = False) -> None:
        self.width = width
        self.height = height
        self.wraps = wraps
        self.pixels: dict[tuple[int, int], Colour] = {}

    @staticmethod
    def of(picture: str) -> Canvas:
        """From rows of LETTERS, with dots for nothing."""
        rows = picture.split()
        canvas = Canvas(max(map(len, rows)), len(rows))
        canvas.pixels = {(x, y): LETTERS[letter] for y, row in enumerate(rows)
                         for x, letter in enumerate(row) if letter != "."}
        return canvas

    def put(self, x: float, y: float, colour: Colour) -> None:
        column = int(x // 1) % self.width if self.wraps else int(x // 1)
        if 0 <= column < self.width and 0 <= y < self.height:
            self.pixels[column, int(y)] = colour

    def paint(self, colour_at: Callable[[int, int], Colour | None]) -> Canvas:
        for y in range(self.height):
            for x in range(self.width):
                if (colour := colour_at(x, y)) is not None:
                    self.pixels[x, y] = colour
        return self

    def box(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.put(column, row, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour, squash: float = 1) -> None:
        for row in range(int(y - radius) - 1, int(y + radius) + 2):
            for column in range(int(x - radius) - 1, int(x + radius) + 2):
                if (column + .5 - x) ** 2 + ((row + .5 - y) / squash) ** 2 <= radius ** 2:
                    self.put(column, row, colour)

    def line(self, start: complex, end: complex, colour: Colour, radius: float = 0) -> None:
        steps = int(abs(end - start) * 2) + 1
        for step in range(steps + 1):
            at = start + (end - start) * step / steps
            if radius:
                self.disc(at.real, at.imag, radius, colour)
            else:
                self.put(at.real, at.imag, colour)

    def stamp(self, other: Canvas, x: int = 0, y: int = 0) -> Canvas:
        for (column, row), colour in other.pixels.items():
            self.put(x + column, y + row, colour)
        return self

    def outlined(self, colour: Colour = INK) -> Canvas:
        result = Canvas(self.width, self.height)
        for x, y in self.pixels:
            for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
                result.put(x + dx, y + dy, colour)
        return result.stamp(self)

    def save(self, path: Path) -> None:
        image = Image.new("RGBA", (self.width, self.height))
        for place, colour in self.pixels.items():
            image.putpixel(place, (*(colour & 0xFFFFFF).to_bytes(3, "big"), 255 - (colour >> 24)))
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, optimize=True)


def sheet(pictures: Sequence[Canvas], columns: int) -> Canvas:
    width, height = pictures[0].width, pictures[0].height
    result = Canvas(columns * width, -(-len(pictures) // columns) * height)
    for index, picture in enumerate(pictures):
        result.stamp(picture, index % columns * width, index // columns * height)
    return result
