"""The logo, the panel behind texts, and the lights."""

import math
from pathlib import Path

from canvas import CREAM, GOLD, INK, MAPLE, STONE, Canvas, Colour, clear, shade

# Each letter is its width, and its strokes on a grid that is 22 high.
STROKES: dict[str, tuple[int, list[list[complex]]]] = {
    "F": (13, [[13, 0, 22j], [10j, 9 + 10j]]),
    "O": (17, [[complex(8.5 + 8.5 * math.cos(n * math.tau / 16),
                        11 + 11 * math.sin(n * math.tau / 16)) for n in range(17)]]),
    "X": (15, [[0, 15 + 22j], [15, 22j]]),
    "L": (11, [[0, 22j, 11 + 22j]]),
    "I": (0, [[9j, 22j]]),
    "G": (16, [[14 + 2j, 9, 4 + 1j, 1 + 5j, 11j, 1 + 17j, 4 + 21j, 9 + 22j, 14 + 21j, 16 + 18j,
                16 + 12j, 10 + 12j]]),
    "H": (14, [[0, 22j], [14, 14 + 22j], [11j, 14 + 11j]]),
    "T": (16, [[0, 16], [8, 8 + 22j]]),
}
FLAME = "...y... ..yy... ..yYy.. .yYYy.y .yYwYyy yYwwwYy yYwwwYy .yYwYy. ..yyy.."


def logo() -> Canvas:
    letters = Canvas(180, 44)
    left = 6
    for letter in "FOXLIGHT":
        width, strokes = STROKES[letter]
        for stroke in strokes:
            for start, end in zip(stroke, stroke[1:]):
                letters.line(start + complex(left, 9), end + complex(left, 9), CREAM, 3.1)
        if letter == "I":
            flame_x = left - 4
        left += width + 9
    picture = Canvas(left - 2, 44)
    for x, y in letters.pixels:
        picture.box(x, y, 1, 4, MAPLE[1])
    face = [CREAM, GOLD[3], GOLD[2], MAPLE[3], MAPLE[2]]
    for x, y in letters.pixels:
        is_top = (x, y - 1) not in letters.pixels
        picture.put(x, y, shade(face, (y - 3 + (x + y) % 2) / 7.5 - is_top))
    return picture.stamp(Canvas.of(FLAME), flame_x, 3).outlined()


def panel() -> Canvas:
    def colour_at(x: int, y: int) -> Colour | None:
        across, down = min(x, 11 - x), min(y, 11 - y)
        ring = min(across, down, across + down - 2)
        return None if ring < 0 else [INK, STONE[3], clear(INK, .15)][min(ring, 2)]

    return Canvas(12, 12).paint(colour_at)


def light(strength: float) -> Colour | None:
    steps = int(strength * 6)
    return clear(GOLD[2], 1 - steps * .075) if steps > 0 else None


def write(folder: Path) -> None:
    logo().save(folder / "logo.png")
    panel().save(folder / "panel.png")
    Canvas(56, 56).paint(
        lambda x, y: light(1 - math.hypot(x - 27.5, y - 27.5) / 33)).save(folder / "glow.png")
    Canvas(300, 80).paint(
        lambda x, y: light((1.25 - x / 280) * min(1, 2.5 - 2.5 * abs(y - 39.5) / (5 + x / 8)))
        if abs(y - 39.5) < 5 + x / 8 else None).save(folder / "beam.png")
