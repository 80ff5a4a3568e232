"""Ground tiles. Each is drawn from the shape of the land around it, so that they all join."""

import math
from collections.abc import Callable
from functools import cache
from itertools import product

from canvas import EARTH, GRASS, INK, STONE, Canvas, Colour, Ramp, chance, shade

Land = Callable[[int, int], bool]

# Clockwise from the top, as in a Tiled terrain set.
NEIGHBOURS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
TURF_DEPTH = [5, 6, 7, 7, 6, 4, 5, 6, 6, 5, 4, 6, 7, 8, 7, 5]
# The stones on a tile's edges are the same in every variant. Only the last one moves.
STONES = [(1, 1), (9, -1), (0, 9)]
MIDDLE_STONES = [(8, 8), (7, 6), (10, 9), (7, 10)]


@cache
def stone_at(x: int, y: int, variant: int) -> tuple[int, int]:
    stones = [(sx + 16 * dx, sy + 16 * dy) for sx, sy in [*STONES, MIDDLE_STONES[variant]]
              for dx, dy in product((-1, 0, 1), repeat=2)]
    return min(stones, key=lambda s: math.pow(abs(s[0] - x), 2.6)
               + math.pow(abs((s[1] - y) * 1.25), 2.6))


def masonry(x: int, y: int, variant: int, ramp: Ramp, level: float) -> Colour:
    """Stones lit from the upper right, with dark joints."""
    stone = stone_at(x, y, variant)

    def leaves(dx: int, dy: int) -> bool:
        return stone_at(x + dx, y + dy, variant) != stone

    if leaves(0, 1) or leaves(-1, 0):
        return shade(ramp, level - 1 - (level >= 3))
    return shade(ramp, level + (leaves(0, -1) and level >= 2))


def steps_to_air(land: Land, x: int, y: int) -> int:
    for reach in range(1, 17):
        for dx in range(-reach, reach + 1):
            dy = reach - abs(dx)
            if not land(x + dx, y - dy) or not land(x + dx, y + dy):
                return reach
    return 17


def ground(land: Land, variant: int = 0) -> Canvas:
    def colour_at(x: int, y: int) -> Colour | None:
        if not land(x, y):
            return None
        depth = next((d for d in range(16) if not land(x, y - d - 1)), 16)
        air = steps_to_air(land, x, y)
        turf = TURF_DEPTH[x]
        if depth < turf:
            if depth > 2 and air == 1:
                return GRASS[0]
            speck = depth == 2 and chance(x, variant) < .35
            return GRASS[4 if depth == 0 else 1 if depth == turf - 1 else
                         3 if depth < 2 or speck else 2]
        if air == 1:
            return INK
        if depth < turf + 1:
            return EARTH[1]
        stone_x, stone_y = stone_at(x, y, variant)
        wobble = 3 * chance(stone_x % 16, stone_y % 16)
        from_sides = 5.4 - (air + wobble) / 3.6
        from_top = 7.4 - (depth + wobble) / 2.9
        buried = 2 if variant == 3 and (stone_x, stone_y) == MIDDLE_STONES[3] else 1
        return masonry(x, y, variant, EARTH, max(buried, from_sides, min(from_top, 4.9)))

    return Canvas(16, 16).paint(colour_at)


def blob_masks() -> list[tuple[int, ...]]:
    """The 47 ways to have neighbours, where a corner counts only between two sides."""
    return [mask for mask in product((1, 0), repeat=8)
            if all(not mask[i] or mask[i - 1] and mask[(i + 1) % 8] for i in (1, 3, 5, 7))]


def blob_land(mask: tuple[int, ...]) -> Land:
    cells = {(0, 0)} | {cell for cell, filled in zip(NEIGHBOURS, mask) if filled}

    def land(x: int, y: int) -> bool:
        if (x // 16, y // 16) != (0, 0):
            return (x // 16, y // 16) in cells
        side, end = (-1 if x < 8 else 1), (-1 if y < 8 else 1)
        is_corner = (side, 0) not in cells and (0, end) not in cells
        return not is_corner or min(x, 15 - x) + min(y, 15 - y) >= (2 if end < 0 else 4)

    return land


def slope_land(left: int, right: int) -> Land:
    """Its surface runs between these two heights, measured down from the tile's top."""
    return lambda x, y: y + 1 > left + (right - left) * (x + .5) / 16


def cave_wall(variant: int, open_side: int = 0) -> Canvas:
    ramp = [0x1E1A3A, 0x262246, STONE[0]]

    def colour_at(x: int, y: int) -> Colour | None:
        if open_side and (stone_at(x, y, variant)[0] - 6) * open_side > 0:
            return None
        return masonry(x, y, variant, ramp, 1 + (variant == 3 and stone_at(x, y, 3) == (7, 10)))

    return Canvas(16, 16).paint(colour_at)
