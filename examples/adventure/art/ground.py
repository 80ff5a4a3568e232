"""The ground's tiles, and the auto-layer rules that lay them."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from paintbox import (BERRY, FIR, GOLD, GRASS, INK, SAND, SHADE, STONE, WATER, WHITE, WOOD, Picture,
                      Rgba, blank, layered, painted, pick, ramp, speckle, typed)

CELL = 16
WET = 1  # The group of water and bridges.
# By its letter in a plan: an IntGrid value's name, its colour on the minimap, and its group.
TERRAIN = {".": ("grass", "#8AA84A", 0), ":": ("path", "#E6C78A", 0),
           "~": ("water", "#3794BA", WET),
           "=": ("bridge", "#A36B3C", WET), "T": ("thicket", "#23503F", 0),
           "#": ("wall", "#4A4763", 0), "_": ("flagstones", "#9899A9", 0),
           "W": ("timber", "#75452F", 0), "-": ("boards", "#CF9A56", 0),
           "%": ("dark", "#1F1A2E", 0)}
VALUE = {letter: index + 1 for index, letter in enumerate(TERRAIN)}
ANY_WET = (WET + 1) * 1000  # How a pattern names a group.

Offset = tuple[int, int]
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
Depth = Callable[[int, int], float]


@dataclass
class Rule:
    """`pattern` gives what each neighbour must be, or, if negative, must not be."""
    pattern: dict[Offset, int]
    tiles: list[Picture]  # One is chosen at random.
    chance: float = 1
    last: bool = True  # No later rule paints beneath it.
    outside: int = 0  # What lies beyond the level.


def surroundings() -> Iterator[dict[Offset, bool]]:
    """The 47 ways in which a patch goes on around a cell. A corner matters between two sides."""
    for sides in itertools.product((True, False), repeat=4):
        known = dict(zip(SIDES, sides))
        corners = [(x, y) for x, y in CORNERS if known[x, 0] and known[0, y]]
        for filled in itertools.product((True, False), repeat=len(corners)):
            yield known | dict(zip(corners, filled))


def depth_within(around: dict[Offset, bool]) -> Depth:
    """Pixels from the patch's edge, which is rounded and wavers alike in every cell."""
    def depth(x: int, y: int) -> float:
        gap_x, gap_y = {-1: x + .5, 1: CELL - x - .5}, {-1: y + .5, 1: CELL - y - .5}
        found = [gap_x[i] if i else gap_y[j] for i, j in SIDES if not around[i, j]]
        for i, j in CORNERS:
            if around.get((i, j)) is False:
                found.append(math.hypot(gap_x[i], gap_y[j]) if gap_y[j] > 0 else gap_x[i])
            elif not around[i, 0] and not around[0, j] and max(gap_x[i], gap_y[j]) < 9:
                found.append(9 - math.hypot(9 - gap_x[i], 9 - gap_y[j]))
        turn = math.tau / CELL
        waver = .45 * math.sin((x + y) * turn * 2) + .4 * math.sin((x - y) * turn + 1)
        return min(found, default=99) + waver
    return depth


def path_at(depth: Depth, x: int, y: int, variant: int) -> Rgba | None:
    if depth(x, y) < 2:
        return GRASS[1] if depth(x, y + 1) >= 2 else None
    if depth(x, y - 1) < 2:
        return SAND[1]
    grit = speckle(x // 2, y, variant)
    return SAND[2] if depth(x, y) < 3.4 or grit < .035 else SAND[4 if grit > .98 else 3]


def water_at(depth: Depth, x: int, y: int, variant: int) -> Rgba | None:
    if depth(x, y) < 1.6:
        return GRASS[0] if depth(x, y) > .6 else None
    for drop, colour in enumerate((WOOD[0], WOOD[1], WOOD[1], WATER[0]), 1):
        if depth(x, y - drop) < 1.6:
            return colour
    if depth(x, y) < 2.7:
        return WATER[3]
    if speckle((x + y * 3) // 4, y, variant) < .025:
        return WATER[3]
    return WATER[1] if depth(x, y - 6) < 1.6 else WATER[2]


def thicket_at(depth: Depth, x: int, y: int, variant: int) -> Rgba | None:
    level = 5.2 - min(depth(x, y), 8) * .55 + speckle(x // 2, y // 2, variant) * .9
    return None if level >= 5 else pick([FIR[0], FIR[1], FIR[2], GRASS[0], GRASS[1]], level)


def patch(letter: str, colour_at: Callable[[Depth, int, int, int], Rgba | None],
          member: int = 0) -> list[Rule]:
    def tile(around: dict[Offset, bool], variant: int) -> Picture:
        depth = depth_within(around)
        return painted(CELL, CELL, lambda x, y: colour_at(depth, x, y, variant))

    member = member or VALUE[letter]
    return [Rule({(0, 0): member} | {at: member if same else -member
                                     for at, same in around.items()},
                 [tile(around, index + 50 * n) for n in range(4 if all(around.values()) else 1)],
                 last=False, outside=VALUE[letter])
            for index, around in enumerate(surroundings())]


def masonry(colours: list[Rgba], size: Offset, light: int, variant: int = 0) -> Picture:
    """Courses of blocks, each shifted by half a block."""
    def colour(x: int, y: int) -> Rgba:
        x = (x + y // size[1] % 2 * size[0] // 2) % CELL
        if x % size[0] == size[0] - 1 or y % size[1] == size[1] - 1:
            return colours[light - 1]
        worn = speckle(x // 2, y, variant) < .04
        lit = y % size[1] == 0 and speckle(x // size[0], y, variant) < .45
        return colours[light - 1 if worn else light + lit]
    return painted(CELL, CELL, colour)


def walls(letter: str, colours: list[Rgba], block: Offset) -> Iterator[Rule]:
    for north, east, south, west in itertools.product((True, False), repeat=4):
        tile, pen = blank(CELL, CELL)
        tile.paste(masonry(colours, block, 1))
        bottom = 15 if south else 5
        pen.rectangle((0, 0, 15, bottom), colours[2])
        pen.line((0, 7, 15, 7) if south else (7, 0, 7, 5), colours[1])
        edges = [(north, (0, 1, 15, 1), colours[3]), (west, (1, 0, 1, bottom), colours[3]),
                 (south, (0, 5, 15, 5), colours[3]), (south, (0, 6, 15, 6), colours[0]),
                 (north, (0, 0, 15, 0), INK), (south, (0, 15, 15, 15), INK),
                 (west, (0, 0, 0, 15), INK), (east, (15, 0, 15, 15), INK)]
        for joined, line, colour in edges:
            if not joined:
                pen.line(line, colour)
        value = VALUE[letter]
        joins = zip(SIDES, (north, east, south, west))
        yield Rule({(0, 0): value} | {at: value if same else -value for at, same in joins}, [tile])
    shadow = painted(CELL, CELL, lambda _, y: SHADE if y < 4 else None)
    yield Rule({(0, -1): VALUE[letter], (0, 0): -VALUE[letter]}, [shadow], last=False)


def bridges() -> Iterator[Rule]:
    for north, south in itertools.product((True, False), repeat=2):
        tile = painted(CELL, CELL, lambda x,
                       y: WOOD[(3, 3, 2, 1)[x % 4] - (speckle(x, y // 3) < .1)])
        rail = typed(" ".join(["k" * 16, "LLLLLLkLLkLLLLLL", "mmmmmmkmmkmmmmmm", "k" * 16]),
                     {"k": WOOD[0], "L": WOOD[4], "m": WOOD[2]})
        rails = [(rail, 0, y) for joined, y in ((north, 0), (south, 12)) if not joined]
        value = VALUE["="]
        yield Rule({(0, 0): value, (0, -1): value if north else -value,
                    (0, 1): value if south else -value},
                   [layered(CELL, CELL, (tile, 0, 0), *rails)])


def sprigs(rows: str, colours: list[Rgba], count: int) -> list[Picture]:
    """For each colour, a tile with a few copies of a small plant."""
    places = [(1, 2), (9, 8), (3, 10), (10, 1), (6, 5)]
    plants = [typed(rows, {"g": GRASS[1], "G": GRASS[3], "y": GOLD[1], "p": colour})
              for colour in colours]
    return [layered(CELL, CELL, *((plant, *places[(index + n) % 5]) for n in range(count)))
            for index, plant in enumerate(plants)]


def rules() -> dict[str, list[Rule]]:
    """By group, from the front to the back."""
    def lawn(variant: int) -> Picture:
        return painted(CELL, CELL, lambda x,
                       y: GRASS[3 if speckle(x, y // 2, variant) < .03 else 2])

    def floor(letter: str, colours: list[Rgba], block: Offset) -> Rule:
        return Rule({(0, 0): VALUE[letter]}, [masonry(colours, block, 1, n) for n in range(4)])

    grass, water = {(0, 0): VALUE["."]}, {at: VALUE["~"] for at in [(0, 0), (0, -1), (0, 1)]}
    lily = typed("..GGG... .GGGGG.g GGpGG.gg GpypGGGg .gpGGgg. ..gggg..",
                 {"G": FIR[4], "g": FIR[3], "p": BERRY[4], "y": GOLD[2]})
    return {
        "Dark": [Rule({(0, 0): VALUE["%"]}, [painted(CELL, CELL, lambda x, y: INK)])],
        "Walls": [*walls("#", STONE, (8, 4)), *walls("W", WOOD, (16, 3))],
        "Floors": [*bridges(), floor("_", ramp("83859b 9899a9 adafb8"), (16, 8)),
                   floor("-", ramp("a8743f c48f50 d5a462"), (16, 4))],
        "Plants": [Rule(water, [layered(CELL, CELL, (lily, 4, 5))], .1, False),
                   Rule(grass, sprigs(".p. pyp .pg .g.", [WHITE, BERRY[3], GOLD[3]], 2), .06,
                        False),
                   Rule(grass, sprigs("..p.. g.G.g .ggg.", [GRASS[4]] * 5, 1), .4, False)],
        "Water": patch("~", water_at, ANY_WET),
        "Paths": patch(":", path_at),
        "Thickets": patch("T", thicket_at),
        "Grass": [Rule({(0, 0): 1000001}, [lawn(n) for n in range(4)])],
    }
