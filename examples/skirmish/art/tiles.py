"""The two tilesets with their Wang sets, and the empty map that the game digs its dungeon in."""

import itertools
import math
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree as xml

import props
from palette import (BONE, GOLD, INK, IRON, MOSS, FLOOR, RED, TEAL, WALL, WATER, Picture, Rgba,
                     blank, chance, packed, shade, typed)

Corners = tuple[str, ...]  # The terrains at a cell's top, right, bottom and left on the screen.
CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)
TALL, LOW = 31, 5
MAP_SIZE = 41, 29


@dataclass
class Tile:
    picture: Picture
    corners: Corners = ()
    probability: float = 1
    kind: str = ""
    properties: dict[str, bool | int] = field(default_factory=dict)
    later_frames: list[Picture] = field(default_factory=list)


def on_ground(x: float, y: float) -> tuple[float, float]:
    """From the middle of a pixel, counted from a cell's top corner, to the cell's own axes."""
    return (y + .5) / 16 + (x + .5) / 32, (y + .5) / 16 - (x + .5) / 32


def flagstone(x: int, y: int, variant: int) -> Rgba:
    def slab(u: float, v: float) -> tuple[int, ...]:
        halves = ((1, 1), (2, 2), (2, 1), (1, 2), (2, 1 + (u % 1 > .5)))[variant % 5]
        return math.floor(u * halves[0]), math.floor(v * halves[1])

    here = slab(*on_ground(x, y))
    if slab(*on_ground(x, y + 1)) != here:
        return FLOOR[1 if chance(x // 2, y, variant) < .75 else 2]
    level = 3 + (chance(here, variant) < .45)
    if slab(*on_ground(x, y - 1)) != here:
        return FLOOR[level + (chance(x // 2, variant) < .8)]
    if variant in (5, 7) and abs(x - 3 * math.sin(y * 1.3) - (y - 8) * (variant - 6)) < .9:
        return FLOOR[2]
    grain = chance(x // 2, y, variant, "grain")
    return FLOOR[level - (grain < .07) + (grain > .97)]


def ground_tile(corners: Corners, variant: int) -> Picture:
    def holds(terrain: str, x: int, y: int, margin: float = 0) -> bool:
        u, v = on_ground(x, y)
        share = sum(abs(1 - across - u) * abs(1 - down - v)
                    for (across, down), corner in zip(CORNERS, corners) if corner == terrain)
        # The ripple repeats with the cells, so that edges meet.
        ripple = math.sin(u * math.tau + 1) * math.sin(v * math.tau * 2) * .09
        return terrain in corners and share + ripple > .55 + margin

    picture = blank(32, 48)
    for (across, down), corner in sorted(zip(CORNERS, corners), key=lambda one: sum(one[0])):
        if corner != "void" and "void" in corners:
            block(picture, (16, 0), across, down, -30, 0, variant)
    for y, x in itertools.product(range(16), range(-16, 16)):
        if "void" in corners or not all(0 <= axis < 1 for axis in on_ground(x, y)):
            continue
        colour, tuft = flagstone(x, y, variant), chance(x, y, variant, "tuft")
        if holds("water", x, y):
            if not holds("water", x, y - 2):
                colour = FLOOR[0]
            elif not holds("water", x, y + 1):
                colour = WATER[4]
            else:
                glint = chance(x // 4, y, variant) < .06
                colour = WATER[1 + holds("water", x, y - 4) + (colour != FLOOR[1]) + glint]
        elif holds("water", x, y, -.14):
            colour = shade(FLOOR, FLOOR.index(colour) - 1)
        elif holds("moss", x, y, (tuft - .6) * .4) or (colour == FLOOR[1]
                                                       and holds("moss", x, y, -.4)):
            clump = chance(x // 2, (y + x // 2) // 2, variant)
            colour = MOSS[1 if colour == FLOOR[1] else 2 + (clump > .55) + (tuft > .96)]
        picture.putpixel((x + 16, y), colour)
    return picture


def masonry(along: int, z: int, top: int, lit: bool, variant: int) -> Rgba:
    """A pixel of a wall's face. Below the floor, it fades into the dark."""
    if z >= top - 3 and top > 0:
        return WALL[(3 if z < top - 1 or along == 0 else 4) + lit - (along == 0)]
    course, row = divmod(z + 3, 5)
    brick, column = divmod(along + course % 2 * 4, 8)
    tone = chance(course, brick % 2, variant if brick == 1 else 0)
    level = 2 + lit + (tone > .7) + (row == 4 and column < 6 and tone > .25)
    if row == 0 or column == 0 or (z == top - 4 and top > LOW):
        level = 1 + (lit and z != top - 4)
    elif chance(along, z, variant) < .06:
        level -= 1
    colour = shade(WALL, level - (z < 0))
    return colour[:3] + (255 if z > -8 else max(0, 255 + (z + 8) // 4 * 45),)


def block(picture: Picture, origin: tuple[int, int], across: int, down: int, bottom: int, top: int,
          variant: int) -> None:
    """Draws a quarter of a cell as a column of masonry."""
    middle, back = origin[0] + (across - down) * 8, origin[1] + (across + down) * 4
    for x in range(-8, 8):
        inset = (abs(2 * x + 1) + 1) // 4
        along = across * 8 + x + 8 if x < 0 else (1 - down) * 8 + x
        for z in range(bottom, top):
            picture.putpixel((middle + x, back + 7 - inset - z),
                             masonry(along, z, top, x < 0, variant))
        for y in range(inset, 8 - inset):
            level = 6 if y == 7 - inset else 4 if y == inset or chance(x, y, variant) < .08 else 5
            picture.putpixel((middle + x, back + y - top), WALL[level - (top == LOW)])


def wall_tile(corners: Corners, variant: int) -> Picture:
    """Walls are tall behind the floor, and low in front, where they would hide it."""
    picture = blank(*props.SIZE)
    top, right, bottom, left = floors = [corner == "floor" for corner in corners]
    if all(floors):
        return picture
    origin = props.PIVOT[0], props.PIVOT[1] - 8
    for y, x in itertools.product(range(24), range(-24, 24)):
        u, v = on_ground(x, y)
        for has_face, along, gap in (left, u, v - 1), (right, v, u - 1):
            if bottom and has_face and 0 <= along < 1 and 0 <= gap < .4:
                shadow = INK[:3] + (110 if gap < .2 else 55,)
                picture.putpixel((origin[0] + x, origin[1] + y), shadow)
    for index in 0, 1, 3, 2:
        is_tall = index > 0 and (bottom or not top)
        if floors[index]:
            block(picture, origin, *CORNERS[index], 0, TALL if is_tall else LOW, variant)
    return picture


BANNER = """wwwwwwwwww .abbbbbba. .accccccb. .acccgccb. .accggccb. .accgggcb. .acgghgcb. .acghhgcb.
            .accggccb. .accccccb. .abccccbb. .agggggga. .abccccbb. .abcbbcbb. .abb..bbb. .ab....bb.
            .a......b."""
NICHE = """...llll... ..lkkkkl.. .lkkkkkkl. lkkkkkkkkl lkkkkkkkkl lkkkooookl lkkooooonl lkkokokonl
           lkkooooonl lkkkononkl lkkknnnkkl LLLLLLLLLL"""
GRATE = """...llll... ..lkikkl.. .lkkikkil. likkikkikl likkikkikl liiiiiiiil likkikkikl likkikkikl
           liiiiiiiil likkikkikl likkikkikl LLLLLLLLLL"""
IVY = """mMMmMNMmMMm. .mMNm.mMNMm. .mMm..mMm.M. ..MN..mM..m. ..mM...MN... ..m...mM.... .NM....m....
         ..m....MN... ..M....m.... ..mN........ ...m........"""


def hung(wall: Picture, rows: str, on_left: bool, height: int, cloth: list[Rgba] = RED) -> Picture:
    """Slants a flat picture onto a wall's left or right face."""
    flat = typed(rows, {"w": GOLD[1], "a": cloth[0], "b": cloth[1], "c": cloth[2], "g": GOLD[2],
                        "h": GOLD[4], "k": INK, "l": WALL[4], "L": WALL[5], "o": BONE[3],
                        "n": BONE[1], "i": IRON[3], "m": MOSS[1], "M": MOSS[2], "N": MOSS[3]})
    picture = wall.copy()
    for column in range(flat.width):
        x = (-8 if on_left else 8) - flat.width // 2 + column
        y = props.PIVOT[1] + 7 - (abs(2 * x + 1) + 1) // 4 - height
        picture.alpha_composite(flat.crop((column, 0, column + 1, flat.height)),
                                (props.PIVOT[0] + x, y))
    return picture


def ground_tiles() -> list[Tile]:
    tiles: list[Tile] = []
    for corners in itertools.product(("void", "stone", "moss", "water"), repeat=4):
        kinds = set(corners)
        variants = 15 if kinds == {"stone"} else 3 if kinds in ({"moss"}, {"water"}) else 1
        for _ in range(variants):
            tiles.append(Tile(ground_tile(corners, len(tiles) % 15), corners))
    return tiles


def wall_tiles() -> list[Tile]:
    tiles = []
    for corners in itertools.product(("void", "floor"), repeat=4):
        solid: dict[str, bool | int] = {"solid": True} if "void" in corners else {}
        wall = wall_tile(corners, 0)
        tiles.append(Tile(wall, corners, properties=solid))
        if corners[0] == "void" and corners[2] == "floor" and corners[1] != corners[3]:
            left = corners[3] == "floor"
            tiles += [Tile(picture, corners, probability, properties=solid)
                      for picture, probability in (
                (wall_tile(corners, 1), 1), (wall_tile(corners, 2), 1),
                (hung(wall, BANNER, left, 26), .4), (hung(wall, BANNER, left, 26, TEAL), .15),
                (hung(wall, NICHE, left, 21), .3), (hung(wall, GRATE, left, 21), .2),
                (hung(wall, IVY, left, 29), .5))]
            first, *later = props.torch(wall, -10 if left else 10)
            tiles.append(Tile(first, corners, .7, "torch", solid, later))
    for kind, picture in props.standing():
        # Category 2 stops feet, and not eyes.
        tiles.append(Tile(picture, kind=kind, properties={
            "solid": True, "collision_category": 1 if kind in ("pillar", "ruin") else 2}))
    first, *later = props.lit_brazier()
    return tiles + [Tile(first, (), 1, "fire", tiles[-1].properties, later)]


def element(parent: xml.Element | None, tag: str, **values: object) -> xml.Element:
    made = xml.Element(tag, {name: str(value) for name, value in values.items()})
    if parent is not None:
        parent.append(made)
    return made


def save(root: xml.Element, file: Path) -> None:
    xml.indent(root, " ")
    file.write_bytes(xml.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def write_tileset(file: Path, tiles: list[Tile], offset: tuple[int, int]) -> int:
    """Returns how many tiles it has."""
    pictures = [tile.picture for tile in tiles]
    sheet = packed(pictures + [frame for tile in tiles for frame in tile.later_frames], 16)
    sheet.save(file.with_suffix(".png"), optimize=True)
    width, height = pictures[0].size
    count: int = 16 * sheet.height // height
    root = element(None, "tileset", version="1.10", name=file.stem, tilewidth=width,
                   tileheight=height, tilecount=count, columns=16)
    element(root, "tileoffset", x=offset[0], y=offset[1])
    element(root, "image", source=file.stem + ".png", width=sheet.width, height=sheet.height)
    spare = itertools.count(len(tiles))
    for index, tile in enumerate(tiles):
        if not tile.properties:
            continue
        entry = element(root, "tile", id=index, probability=tile.probability)
        if tile.kind:
            entry.set("type", tile.kind)
        properties = element(entry, "properties")
        for name, value in tile.properties.items():
            element(properties, "property", name=name, type=type(value).__name__,
                    value=str(value).lower())
        if tile.later_frames:
            animation = element(entry, "animation")
            for frame in [index] + [next(spare) for _ in tile.later_frames]:
                element(animation, "frame", tileid=frame, duration=90)
    wang = element(element(root, "wangsets"), "wangset", name=file.stem, type="corner", tile=-1)
    terrains = list(dict.fromkeys(corner for tile in tiles for corner in tile.corners))
    for terrain, colour in zip(terrains, ("#342c4e", "#a48c82", "#66a053", "#2f89a6")):
        element(wang, "wangcolor", name=terrain, color=colour, tile=-1, probability=1)
    for index, tile in enumerate(tiles):
        if tile.corners:
            # Tiled goes clockwise from the grid's top right, which is on the screen's right.
            numbers = (terrains.index(corner) + 1 for corner in tile.corners[1:] + tile.corners[:1])
            element(wang, "wangtile", tileid=index, wangid=",".join(f"0,{n}" for n in numbers))
    save(root, file)
    return count


def write(assets: Path) -> None:
    first_wall = 1 + write_tileset(assets / "ground.tsx", ground_tiles(), (0, 32))
    write_tileset(assets / "walls.tsx", wall_tiles(), (-8, 8))
    width, height = MAP_SIZE
    root = element(None, "map", version="1.10", orientation="isometric", renderorder="right-down",
                   width=width, height=height, tilewidth=32, tileheight=16, infinite=0,
                   nextlayerid=3, nextobjectid=1)
    layers = {"ground": 1, "walls": first_wall}
    for name, first in layers.items():
        element(root, "tileset", firstgid=first, source=name + ".tsx")
    for number, (name, void) in enumerate(layers.items(), 1):
        layer = element(root, "layer", id=number, name=name, width=width, height=height)
        rows = ",\n".join([",".join([str(void)] * width)] * height)
        element(layer, "data", encoding="csv").text = f"\n{rows}\n"
    save(root, assets / "keep.tmx")
