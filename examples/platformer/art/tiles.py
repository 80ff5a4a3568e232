"""The tileset: terrain, and all else that stands in a cell."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import terrain
from canvas import (GOLD, GRASS, INK, MAPLE, PINE, WATER, WOOD, Canvas, Colour, chance, clear,
                    sheet)

COLUMNS = 16
Outline = list[tuple[int, int]]


@dataclass
class Tile:
    name: str
    frames: list[Canvas]
    kind: str = ""
    collision: str = ""
    outline: Outline = field(default_factory=list)
    frame_ms: int = 120
    terrain_mask: tuple[int, ...] = ()


def box_outline(x: int, y: int, width: int, height: int) -> Outline:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def standing(picture: str, outline: Colour | None = None) -> Canvas:
    small = Canvas.of(picture)
    tile = Canvas(16, 16).stamp(small, (16 - small.width) // 2, 16 - small.height)
    return tile if outline is None else tile.outlined(outline)


def ground_tiles() -> list[Tile]:
    tiles = []
    for mask in terrain.blob_masks():
        name = "".join(map(str, mask))
        for variant in range(4 if name in ("11111111", "00111110") else 1):
            picture = terrain.ground(terrain.blob_land(mask), variant)
            tiles.append(Tile(f"ground {name}", [picture], collision="solid", terrain_mask=mask))
    for left, right in (16, 0), (0, 16), (16, 8), (8, 0), (0, 8), (8, 16):
        outline = list(dict.fromkeys([(0, left), (16, right), (16, 16), (0, 16)]))
        slope = terrain.ground(terrain.slope_land(left, right))
        under = terrain.ground(terrain.slope_land(left - 16, right - 16))
        tiles += [Tile(f"slope {left} {right}", [slope], outline=outline),
                  Tile(f"under {left} {right}", [under], collision="solid")]
    tiles += [Tile("cave", [terrain.cave_wall(variant)]) for variant in range(4)]
    return tiles + [Tile(f"cave {side}", [terrain.cave_wall(0, side)]) for side in (-1, 1)]


def plank(end: int) -> Canvas:
    tile = Canvas(16, 16)
    if end:
        tile.line(complex(8 + 5 * end, 11), complex(8 - 2 * end, 4), WOOD[1], 1.2)
    for y, level in enumerate([4, 3, 3, 2, 1]):
        tile.box(0, y, 16, 1, WOOD[level])
    for x in 0, 8:
        tile.box(x, 1, 1, 4, WOOD[1])
        tile.put(x + 2, 2, WOOD[1])
    tile.box(0, 5, 16, 1, INK)
    return tile


def post(rail: bool) -> Canvas:
    tile = Canvas(16, 16)
    top = 5 if rail else 0
    if rail:
        for x in range(16):
            tile.put(x, 7 + 3 * math.sin((x + 8) % 16 / 16 * math.pi), WOOD[3])
    for x, level in enumerate([0, 1, 2]):
        tile.box(7 + x, top, 1, 16, WOOD[level])
    tile.box(7, top + 2, 3, 1, WOOD[3] if rail else WOOD[0])
    return tile


def crate() -> Canvas:
    tile = Canvas(16, 16)
    tile.box(0, 0, 16, 16, INK)
    tile.box(1, 1, 14, 14, WOOD[3])
    tile.box(1, 1, 14, 1, WOOD[4])
    tile.box(1, 14, 14, 1, WOOD[2])
    tile.box(3, 3, 10, 10, WOOD[1])
    for x in 3, 6, 9:
        tile.box(x + 1, 4, 2, 9, WOOD[2])
    tile.line(4 + 12j, 12 + 4j, WOOD[3], 1.3)
    tile.line(3 + 11j, 11 + 3j, WOOD[4])
    for x, y in (2, 2), (13, 2), (2, 13), (13, 13):
        tile.put(x, y, WOOD[0])
    return tile


def coin(frame: int) -> Canvas:
    half = [4.6, 4, 2.6, 1.2, 2.6, 4][frame]

    def colour_at(x: int, y: int) -> Colour | None:
        u, v = (x - 7.5) / half, (y - 7.5) / 5.2
        if u * u + v * v > 1:
            return None
        if u * u + v * v > .55:
            return GOLD[3 if u - v > .2 else 1]
        return GOLD[1] if abs(v) < .5 and x == 7 else GOLD[3 if abs(v) < .5 and x == 8 else 2]

    return Canvas(16, 16).paint(colour_at).outlined(MAPLE[0])


def water(frame: int, depth: int) -> Canvas:
    def colour_at(x: int, y: int) -> Colour | None:
        phase = (x / 16 + frame / 8) * math.tau
        below = y + 16 * depth - round(4 + 1.2 * math.sin(phase))
        if below < 0:
            return None
        if below < 2:
            return WATER[4] if below == 0 and math.sin(phase) < .3 else clear(WATER[3], .15)
        if y % 8 == 3 and (x + (frame * 2 if y < 8 else 5 - frame * 2)) % 16 < 4 - 2 * depth:
            return clear(WATER[3], .4)
        return clear(WATER[2] if below < 7 else WATER[1], .42 if below < 20 else .38)

    return Canvas(16, 16).paint(colour_at)


def waterfall(frame: int) -> Canvas:
    def colour_at(x: int, y: int) -> Colour:
        along = (y - 4 * frame + int(16 * chance("streak", x))) % 16
        level = int("3221222312122123"[x]) + (along > 8 and x % 3 == 0) + (along == 15 and x % 2)
        return clear(WATER[min(level, 4)], .2)

    return Canvas(16, 16).paint(colour_at)


def foam(frame: int) -> Canvas:
    tile = Canvas(16, 16, wraps=True)
    for index, x in enumerate((2, 7, 12)):
        radius = 3 + (frame + index * 2) % 4 * .5
        tile.disc(x, 4, radius, WATER[3])
        tile.disc(x + .5, 3.5, radius - 1, WATER[4])
    return tile


def blades(seed: int, tallest: int, ramp: list[Colour], lean: float) -> Canvas:
    tile = Canvas(16, 16)
    for x in range(1, 15):
        if chance("blade", seed, x) < .45:
            continue
        height = 1 + int(tallest * chance("tall", seed, x) * math.sin(x / 15 * math.pi))
        for up in range(height):
            bend = ((x - 8) / 8 + lean) * up * up / 50
            tile.put(x + .5 + bend, 15 - up, ramp[2 + up * 3 // max(height, 3)])
    return tile


def vine(seed: int) -> Canvas:
    tile = Canvas(16, 16)
    for root, length in (4 + seed, 14 - 3 * seed), (11, 5 + 4 * seed):
        for y in range(length):
            x = root + math.sin(y / 2.5 + root)
            tile.put(x, y, PINE[1])
            if y % 3 == 0:
                tile.stamp(Canvas.of("Gg gh" if y % 2 else "gg hh"), int(x) + y % 2 * 2 - 2, y)
    return tile


def plant_tiles() -> list[Tile]:
    flower = "..X...... .XYX..... ..X....X. ..g...XYX .Gg....X. ..gG...g. ..g...Gg."
    thorns = """..w.....w..... ..P.....P...w. .PR..w.PR...P. .PRq.P.PRq.PR. .RRqPR.RRq.PRq
                RRqqRRqRqqRRqq qqqqqqqqqqqqqq"""
    crystal = """....c..... ...ccs.... ...cwsS... ...ccsS..c ...ccsS.cs c..ccsScsS cs.ccsScsS
                 .csScsSsS. .csScsSsS."""
    toadstools = ".VVV...... VwVVv..... vvvvv.VV.. ..W..VwVv. ..W...W... ..W...W..."
    sway = 0, .5, .9, .5
    return [
        *(Tile("turf", [blades(seed, 4, GRASS, 0)]) for seed in range(3)),
        *(Tile("reeds", [blades(seed, 14, GRASS, lean) for lean in sway], frame_ms=260)
          for seed in (3, 4)),
        *(Tile("weed", [blades(seed, 16, PINE, lean) for lean in sway], frame_ms=340)
          for seed in (5, 6)),
        *(Tile("flower", [standing(flower.replace("X", petal))]) for petal in "wPV"),
        *(Tile("vine", [vine(seed)]) for seed in range(3)),
        Tile("crystal", [standing(crystal, WATER[0])]),
        Tile("crystal", [standing(toadstools, INK)]),
        Tile("thorns", [standing(thorns, INK)], "thorns", "trigger", box_outline(3, 11, 10, 5)),
    ]


def all_tiles() -> list[Tile]:
    return [
        *ground_tiles(),
        *(Tile(f"plank {end}", [plank(end)], collision="one-way", outline=box_outline(0, 0, 16, 5))
          for end in (-1, 0, 1)),
        Tile("rail", [post(True)]),
        Tile("post", [post(False)]),
        Tile("crate", [crate()], "crate", "solid"),
        Tile("coin", [coin(frame) for frame in range(6)], "coin", "trigger",
             box_outline(2, 2, 12, 12), 100),
        Tile("surface", [water(frame, 0) for frame in range(8)], "water", "trigger",
             box_outline(0, 8, 16, 8)),
        Tile("water", [water(frame, 1) for frame in range(8)], "water", "trigger"),
        Tile("deep", [water(0, 2)], "water", "trigger"),
        Tile("waterfall", [waterfall(frame) for frame in range(4)], frame_ms=70),
        Tile("foam", [foam(frame) for frame in range(4)], frame_ms=90),
        *plant_tiles(),
    ]


def tile_element(tile: Tile, index: int) -> list[str]:
    inside = []
    if tile.collision:
        inside.append(f'<properties><property name="collision" value="{tile.collision}"/>'
                      "</properties>")
    if tile.outline:
        points = " ".join(f"{x},{y}" for x, y in tile.outline)
        inside.append(f'<objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/>'
                      "</object></objectgroup>")
    if len(tile.frames) > 1:
        inside += ["<animation>",
                   *(f' <frame tileid="{index + frame}" duration="{tile.frame_ms}"/>'
                     for frame in range(len(tile.frames))),
                   "</animation>"]
    kind = f' type="{tile.kind}"' if tile.kind else ""
    lines = [f'<tile id="{index}"{kind}>', *(" " + line for line in inside), "</tile>"]
    return lines if inside else []


def tileset_file(name: str, attributes: str, lines: list[str]) -> str:
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>',
                      f'<tileset version="1.8" name="{name}" {attributes}>',
                      *(" " + line for line in lines), "</tileset>", ""])


def write(folder: Path) -> None:
    pictures: list[Canvas] = []
    elements = []
    brush = []
    for tile in all_tiles():
        elements += tile_element(tile, len(pictures))
        if any(tile.terrain_mask):
            wang_id = ",".join(map(str, tile.terrain_mask))
            brush.append(f' <wangtile tileid="{len(pictures)}" wangid="{wang_id}"/>')
        pictures += tile.frames
    image = sheet(pictures, COLUMNS)
    image.save(folder / "tiles.png")
    count = COLUMNS * image.height // 16
    (folder / "tiles.tsx").write_text(tileset_file(
        "tiles", f'tilewidth="16" tileheight="16" tilecount="{count}" columns="{COLUMNS}"',
        [f'<image source="tiles.png" width="{image.width}" height="{image.height}"/>', *elements,
         '<wangsets><wangset name="land" type="mixed" tile="-1">',
         ' <wangcolor name="ground" color="#82c04c" tile="-1" probability="1"/>', *brush,
         "</wangset></wangsets>"]))
