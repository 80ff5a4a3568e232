"""A picture of palette indices, drawn with masks, and the things that many pictures have."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from palette import COLOURS, INK, LEAF, WOOD, Ramp

Field = Any  # A numpy array with a value for each pixel, or one value for all.
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - .47


class Canvas:
    """With `wraps`, what leaves one side comes in at the other."""

    def __init__(self, width: int, height: int, wraps: bool = False) -> None:
        self.width, self.height, self.wraps = width, height, wraps
        self.y, self.x = np.mgrid[:height, :width]
        self.pixels: Field = np.zeros((height, width), np.uint8)
        self.dice = random.Random(width * height)

    def across(self, x: float) -> Field:
        """How far right of x each pixel's centre is."""
        offset = self.x + .5 - x
        return (offset + self.width / 2) % self.width - self.width / 2 if self.wraps else offset

    def noise(self, columns: int, rows: int) -> Field:
        """Smooth, from -1 to 1, with so many bumps each way. It tiles."""
        knots = np.array([[self.dice.uniform(-1, 1) for _ in range(columns)] for _ in range(rows)])
        left, u = np.divmod(self.x * columns, self.width)
        top, v = np.divmod(self.y * rows, self.height)
        u, v = (t * t * (3 - 2 * t) for t in (u / self.width, v / self.height))
        upper, lower = (knots[row % rows, left] * (1 - u) + knots[row % rows, (left + 1) % columns]
                        * u for row in (top, top + 1))
        return upper * (1 - v) + lower * v

    def box(self, x: int, y: int, width: int, height: int) -> Field:
        return (self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height)

    def radius(self, x: float, y: float, across: float, down: float = 0) -> Field:
        """1 on the edge of an ellipse."""
        return np.hypot(self.across(x) / across, (self.y + .5 - y) / (down or across))

    def polygon(self, *corners: tuple[float, float]) -> Field:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).polygon(corners, 1, 1)
        return np.array(image)

    def fill(self, mask: Field, index: Field) -> None:
        self.pixels = np.where(mask, index, self.pixels).astype(np.uint8)

    def shade(self, mask: Field, ramp: Ramp, level: Field, dither: float = .35) -> None:
        """A level of n gives the nth colour of the ramp."""
        steps = np.floor(level + .5 + dither * BAYER[self.y % 4, self.x % 4])
        self.fill(mask, ramp.start + np.clip(steps, 0, len(ramp) - 1))

    def ball(self, x: float, y: float, across: float, down: float, ramp: Ramp, level: float,
             rough: Field = 0) -> None:
        """Lit from the top left."""
        light = 1.5 - 1.7 * (self.radius(x - across * .35, y - down * .5, across, down) + rough)
        self.shade(self.radius(x, y, across, down) + rough < 1, ramp, level + light)

    def bush(self, x: float, y: float, size: float, level: float = 3, ramp: Ramp = LEAF) -> None:
        rough = self.noise(self.width // 2, self.height // 2) * .2
        for dx, dy in (0, -.55), (-.5, -.25), (.5, -.25), (-.65, .25), (.65, .25), (0, 0), (0, .4):
            self.ball(x + dx * size, y + dy * size, size * .55, size * .48, ramp,
                      level - dy * 1.3 - dx * .7, rough)

    def tree(self, x: float, ground: float, size: float, level: float = 3) -> None:
        rise = ground - self.y
        girth = size * (.13 + .2 / (1 + np.abs(rise) * .7))
        trunk = (np.abs(self.across(x)) < girth) & (rise > 0) & (rise < size * 1.4)
        self.shade(trunk, WOOD, 1.2 - self.across(x) / girth - (rise > size * .55))
        self.bush(x, ground - size * 1.55, size, level)

    def fir(self, x: float, ground: float, height: float, ramp: Ramp, level: float) -> None:
        fall, dx = self.y - (ground - height), self.across(x)
        tier = fall % max(3, height // 6) / max(3, height // 6)
        inside = (fall >= 0) & (fall < height) & (np.abs(dx) < .6 + fall * (.17 + .14 * tier))
        self.shade(inside, ramp, level + (dx < tier * 2 - 1) * (tier > .2), 0)

    def mountains(self, peaks: Sequence[tuple[int, int]], foot: int, ramp: Ramp,
                  snow: int) -> None:
        for x, top in peaks:
            dx, fall = self.across(x), self.y - top
            inside = (fall > np.abs(dx) * .62 + self.noise(50, 1) * 1.8) & (self.y < foot)
            lit = dx < fall * (.15 + .3 * self.noise(1, 30)) + self.noise(60, 40) * 2
            capped = self.y < snow + self.noise(64, 8) * 5
            self.shade(inside, ramp, lit + capped * (2 + lit), 0)

    def outline(self) -> Canvas:
        solid = np.pad(self.pixels != 0, 1)
        near = solid[2:, 1:-1] | solid[:-2, 1:-1] | solid[1:-1, 2:] | solid[1:-1, :-2]
        self.fill(near & (self.pixels == 0), INK)
        return self

    def save(self, path: Path) -> None:
        save_indexed(self.pixels, path)


def save_indexed(pixels: Field, path: Path) -> None:
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
    image.putpalette(b"".join(colour.to_bytes(3, "big") for colour in COLOURS))
    image.save(path, transparency=0, compress_level=9)  # `optimize` would renumber the indices.
