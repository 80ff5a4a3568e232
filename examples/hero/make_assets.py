#!/usr/bin/python3
"""Writes the pictures, the sound and the map in assets/, which `rastile new` hands out too."""
import math
import random
import struct
import wave
from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).parent / "assets"
CELL = 16
COLORS = {
    "k": "#2b2137", "w": "#fff6e0", "s": "#f7c59a", "h": "#8a4b32", "r": "#d9453f", "R": "#a12f3c",
    "b": "#3f6fc4", "B": "#2e4a8c", "g": "#6fb653", "G": "#5aa14c", "l": "#8fcf62", "d": "#2f6e45",
    "D": "#23503e", "m": "#43894a", "e": "#d9b77a", "E": "#c29c63", "a": "#4a9bd6", "A": "#3c80c2",
    "f": "#b5e6f2", "t": "#a9a5b5", "T": "#77728c", "y": "#ffd955", "p": "#f28fc0", "P": "#c2489a",
}

HEADS = {
    "down": ["..kkkkkk..", ".krrrrrrk.", "krrrwrrrrk", "kRRRRRRRRk", "khsssssshk", "kskssssksk",
             "kskssssksk", ".kssssssk."],
    "up": ["..kkkkkk..", ".krrrrrrk.", "krrrrrrrrk", "kRRRRRRRRk", "khhhhhhhhk", "khhhhhhhhk",
           "kshhhhhhsk", ".kssssssk."],
    "side": ["..kkkkk...", ".krrrrrk..", "krrrrwrrkk", "kRRRRRRRRk", "khhhsssssk", "khhssssksk",
             "khsssssksk", ".kssssssk."],
}
BODY = [".kbbbbbbk.", "ksbbbbbbsk", ".kBBBBBBk."]
LEGS = [[".khk..khk.", ".kkk..kkk."], [".khk..kkk.", ".kkk......"],
        [".khk..khk.", ".kkk..kkk."], [".kkk..khk.", "......kkk."]]
GEM = ["..kkkkk..", ".kwppppk.", "kwppppPPk", "kppppPPPk", ".kppPPPk.", "..kpPPk..", "...kPk...",
       "....k...."]

# A dot is grass, a comma flowers, = a path, ~ water, # a wall, T a tree, * a gem and @ the hero.
MEADOW = """\
##############################
#..,.........,.......,.......#
#.T...T.........T........T...#
#..........,..........*......#
#...*..................,...T.#
#.,....T.....===....~~~~~....#
#............===...~~~~~~~...#
#..#####..,..===...~~~~~~~.,.#
#..#,*,#.....===....~~~~~....#
#..#,,,#..T..===.,...........#
#..##=##.....===....T........#
#....=========@=====*=====...#
#.T..=====================.,.#
#........,...===.............#
#..,.........===..T....###...#
#......T.....===.......#*..T.#
#...*......,.......,...###...#
#.........T..............,...#
#.T..,..........,...T........#
##############################""".splitlines()
TILE_NAMES = ["grass", "tufts", "flowers", "path", "wall", "wall_side", "shore", "shore_2",
              "water", "water_2", "gem", "gem_2"]


def stamp(image: Image.Image, rows: list[str], left: int, top: int) -> None:
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, key in enumerate(row):
            if key != ".":
                draw.point((left + x, top + y), COLORS[key])


def tile(name: str) -> Image.Image:
    image = Image.new("RGBA", (CELL, CELL))
    draw = ImageDraw.Draw(image)
    beat = int(name.endswith("_2"))
    if name.startswith("gem"):
        stamp(image, ["..GGG..", ".GGGGG."], 4, 14)
        stamp(image, GEM, 3, 4 - beat)
    elif name.startswith(("water", "shore")):
        draw.rectangle((0, 0, 15, 15), COLORS["a"])
        stamp(image, [".ff.", "f..f"], 2 + beat, 8)
        stamp(image, [".AA.", "A..A"], 10 - beat, 12)
        if name.startswith("shore"):
            stamp(image, ["d" * 16, "h" * 16, "h" * 16, "A" * 16, "A" * 16], 0, 0)
    elif name.startswith("wall"):
        draw.rectangle((0, 0, 15, 15), COLORS["t"], COLORS["T"])
        stamp(image, ["w" * 5, "w"], 1, 1)
        stamp(image, ["TT.", "..T"], 9, 5)
        if name == "wall_side":
            draw.rectangle((0, 9, 15, 15), COLORS["T"])
            stamp(image, ["k......k........"] * 3 + ["k" * 16] + ["...k.......k...."] * 2
                  + ["k" * 16], 0, 9)
    elif name == "path":
        draw.rectangle((0, 0, 15, 15), COLORS["e"])
        for x, y in ((2, 3), (11, 6), (6, 12)):
            stamp(image, ["EE"], x, y)
    else:
        draw.rectangle((0, 0, 15, 15), COLORS["g"])
        stamp(image, ["l"], 12, 2)
        if name == "tufts":
            stamp(image, ["G.G", ".G."], 3, 4)
            stamp(image, ["l.l.l", ".GGG."], 8, 11)
        if name == "flowers":
            stamp(image, [".w.", "wyw", ".w.", ".G."], 2, 3)
            stamp(image, [".y.", "yry", ".y.", ".G."], 10, 9)
    return image


def tree() -> Image.Image:
    image = Image.new("RGBA", (32, 40))
    draw = ImageDraw.Draw(image)
    draw.ellipse((6, 34, 25, 39), (35, 80, 62, 90))
    draw.rectangle((13, 24, 18, 37), COLORS["h"], COLORS["k"])
    clumps = ((1, 12, 18, 28), (13, 12, 30, 28), (6, 1, 25, 20))
    for left, top, right, bottom in clumps:
        draw.ellipse((left - 1, top - 1, right + 1, bottom + 1), COLORS["D"])
    for left, top, right, bottom in clumps:
        draw.ellipse((left, top, right, bottom), COLORS["d"])
        draw.ellipse((left + 1, top, right - 3, bottom - 4), COLORS["m"])
        stamp(image, [".gg.", "g..g"], left + 4, top + 5)
    return image


def write_pictures() -> None:
    tiles = Image.new("RGBA", (CELL * 4, CELL * 3))
    for index, name in enumerate(TILE_NAMES):
        tiles.paste(tile(name), (index % 4 * CELL, index // 4 * CELL))
    tiles.save(ASSETS / "tiles.png")
    tree().save(ASSETS / "tree.png")

    hero = Image.new("RGBA", (CELL * 4, CELL * 3))
    for row, head in enumerate(HEADS.values()):
        for step, legs in enumerate(LEGS):
            stamp(hero, head + BODY + legs, step * CELL + 3, row * CELL + 3 - step % 2)
    hero.save(ASSETS / "hero.png")


def write_chime() -> None:
    rate = 22050
    samples = []
    for pitch, seconds in ((988, 0.06), (1319, 0.22)):
        count = int(rate * seconds)
        samples += [round(7000 * (1 - n / count) * math.sin(2 * math.pi * pitch * n / rate))
                    for n in range(count)]
    with wave.open(str(ASSETS / "chime.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def write_map() -> None:
    chance = random.Random(1)
    width, height = len(MEADOW[0]), len(MEADOW)
    ground, walls, objects = [], [], []
    for y, row in enumerate(MEADOW):
        for x, key in enumerate(row):
            on_path = key == "=" or (key in "@*" and row[x - 1] == "=")
            grass = "tufts" if chance.random() < 0.3 else "grass"
            ground.append("path" if on_path else "flowers" if key == "," else grass)
            below = MEADOW[y + 1][x] if y + 1 < height else "."
            walls.append({"#": "wall" if below == "#" else "wall_side",
                          "~": "water" if MEADOW[y - 1][x] == "~" else "shore"}.get(key, ""))
            left, bottom = x * CELL, (y + 1) * CELL
            if key == "T":
                objects.append(f'type="tree" gid="13" x="{left - 8}" y="{bottom}" '
                               'width="32" height="40"/>')
            if key == "*":
                objects.append(f'type="gem" gid="11" x="{left}" y="{bottom}" '
                               'width="16" height="16"/>')
            if key == "@":
                objects.append(f'name="start" x="{left + 8}" y="{bottom - 4}"><point/></object>')

    def layer(number: int, name: str, cells: list[str], extra: str = "") -> str:
        gids = [str(TILE_NAMES.index(cell) + 1 if cell else 0) for cell in cells]
        rows = ",\n".join(",".join(gids[y * width:(y + 1) * width]) for y in range(height))
        return (f' <layer id="{number}" name="{name}" width="{width}" height="{height}">\n{extra}'
                f'  <data encoding="csv">\n{rows}\n</data>\n </layer>\n')

    solid = '  <properties>\n   <property name="collision" value="solid"/>\n  </properties>\n'
    (ASSETS / "meadow.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" '
        f'height="{height}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" '
        f'nextobjectid="{len(objects) + 1}">\n'
        ' <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="12" '
        'columns="4">\n  <image source="tiles.png" width="64" height="48"/>\n'
        + "".join(f'  <tile id="{n}">\n   <animation>\n'
                  f'    <frame tileid="{n}" duration="500"/>\n'
                  f'    <frame tileid="{n + 1}" duration="500"/>\n   </animation>\n  </tile>\n'
                  for n in (6, 8, 10))
        + ' </tileset>\n'
        ' <tileset firstgid="13" name="tree" tilewidth="32" tileheight="40" tilecount="1" '
        'columns="1">\n  <image source="tree.png" width="32" height="40"/>\n </tileset>\n'
        + layer(1, "ground", ground) + layer(2, "walls", walls, solid)
        + ' <objectgroup id="3" name="things">\n'
        + "".join(f'  <object id="{n}" {text}\n' for n, text in enumerate(objects, 1))
        + " </objectgroup>\n</map>\n")


if __name__ == "__main__":
    write_pictures()
    write_chime()
    write_map()
