#!/usr/bin/python3
"""Draws the art and writes the maps of rastile's own golden suite, into inputs/."""

import json
import random
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

Json = dict[str, Any]
INPUTS = Path(__file__).parent / "inputs"
FLIP_H, FLIP_V, FLIP_D, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28

# A tile's character, in the order of the sheet. Its gid is its place here, from 1.
TILES = ",*:~-#DW^=ol"
GROUND = """
,,,*,,,,,:,,,,,~~,,*
,,,,,,,,,:,,*,,~~,,,
,,,,,,,*,:,,,,,~~,,,
,,,,,,,,,:,,,,,~~~,,
,*,,,,,,,:,,,,,,~~,,
,,,,:,,,,:,,:,,,~~,*
::::::::::::::::~~::
,,,,,,,,,:,,,,,,~~,,
,,*,,,,,,:,,*,,~~~,,
,,,,,,,,,:,,,,~~~~~,
,,,,,*,,,:,,,,~~~~~,
,,,,,,,,,:,,,,,~~~,,"""
WALLS = """
o                 o
  ^^^^^
  ^^^^^    ^^^
  #W#W#    ^^^
  ##D##    WD#
        o          o
                ==
          o
 ======
 =    =            o
 =    =     o
 ======             """
MODES = ("normal add multiply screen overlay darken lighten color-dodge color-burn hard-light "
         "soft-light difference exclusion").split()


def draw_tile(kind: str, dice: random.Random) -> Image.Image:
    base = {",": "#5fa84f", "*": "#5fa84f", ":": "#d3b277", "~": "#3f7fd0", "-": "#3f7fd0",
            "#": "#e6dcc3", "D": "#e6dcc3", "W": "#e6dcc3", "^": "#b5483a"}
    tile = Image.new("RGBA", (16, 16), base.get(kind, "#00000000"))
    pen = ImageDraw.Draw(tile)
    specks = {",": "#7cc05c", "*": "#fff3b0", ":": "#b8955c", "~": "#8fc3f2", "-": "#8fc3f2"}
    for _ in range(5 if kind in specks else 0):
        x, y = dice.randrange(14), dice.randrange(15)
        pen.line([x, y, x + 2, y] if kind in "~-" else [x, y, x, y + 1], specks[kind])
    for row in range(4 if kind in "#DW^" else 0):
        joint = "#8a3029" if kind == "^" else "#c4b698"
        pen.line([0, 4 * row + 3, 15, 4 * row + 3], joint)
        for x in range(row % 2 * 4, 16, 8):
            pen.line([x, 4 * row, x, 4 * row + 3], joint)
    if kind == "D":
        pen.rectangle([3, 3, 12, 16], "#7a4b2a", "#40281a")
        pen.point([10, 10], "#ffd75e")
    elif kind == "W":
        pen.rectangle([3, 3, 12, 11], "#9fd6f0", "#40281a")
        pen.line([8, 3, 8, 11], "#40281a")
    elif kind == "=":
        for box in [0, 5, 15, 6], [0, 10, 15, 11], [2, 2, 4, 14], [10, 2, 12, 14]:
            pen.rectangle(box, "#a9763f" if box[0] else "#7a4b2a")
    elif kind == "o":
        pen.ellipse([2, 10, 15, 15], "#00000050")
        pen.ellipse([1, 3, 13, 13], "#2f7a3f", "#1e5230")
        pen.ellipse([3, 5, 7, 8], "#4c9c4a")
    elif kind == "l":
        for step in range(4):
            pen.ellipse([2 * step, 2 * step, 15 - 2 * step, 15 - 2 * step],
                        (255, 150 + 30 * step, 60, 60 + 50 * step))
    return tile


def draw_tree() -> Image.Image:
    tree = Image.new("RGBA", (24, 36))
    pen = ImageDraw.Draw(tree)
    pen.ellipse([4, 29, 23, 35], "#00000050")
    pen.rectangle([10, 20, 13, 32], "#7a4b2a")
    pen.ellipse([0, 0, 22, 24], "#2f7a3f", "#1e5230")
    pen.ellipse([4, 3, 12, 11], "#4c9c4a")
    return tree


def draw_block(outline: list[tuple[int, int]], top: str) -> Image.Image:
    """A slab with a spot off its centre, so that each flip looks different."""
    block = Image.new("RGBA", (24, 24))
    pen = ImageDraw.Draw(block)
    pen.polygon([(x, y + 4) for x, y in outline], "#7a4b2a")
    pen.polygon(outline, top, "#1e5230")
    pen.rectangle([7, 11, 10, 12], "#fff3b0")
    return block


def save_sheet(name: str, pictures: list[Image.Image], **more: Any) -> Json:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (width * len(pictures), height))
    for index, tile in enumerate(pictures):
        sheet.paste(tile, (index * width, 0))
    sheet.save(INPUTS / f"{name}.png", optimize=True)
    return {"firstgid": 1, "name": name, "image": f"{name}.png", "imagewidth": sheet.width,
            "imageheight": height, "tilewidth": width, "tileheight": height, **more}


def gids(picture: str) -> list[list[int]]:
    return [[TILES.find(cell) + 1 for cell in row.ljust(20)] for row in picture.split("\n")[1:]]


def layer(name: str, rows: list[list[int]], **more: Any) -> Json:
    return {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows),
            "opacity": 1, "visible": True, "data": sum(rows, []), **more}


def save(name: str, content: Json) -> None:
    (INPUTS / name).write_text(json.dumps(content, separators=(",", ":")) + "\n")


def save_map(name: str, cell: tuple[int, int], tilesets: list[Json], layers: list[Json],
             **more: Any) -> None:
    save(f"{name}.tmj", {"type": "map", "orientation": "orthogonal", "width": layers[0]["width"],
                         "height": layers[0]["height"], "tilewidth": cell[0], "tileheight": cell[1],
                         "tilesets": tilesets, "layers": layers, **more})


def save_village(village: Json) -> None:
    trees = save_sheet("trees", [draw_tree()], firstgid=20)
    things: list[Json] = [
        {"name": "oak", "gid": 20, "x": 2, "y": 86},
        {"name": "elm", "gid": 20 | FLIP_H, "x": 112, "y": 176, "width": 30, "height": 45},
        {"name": "fallen", "gid": 20, "x": 164, "y": 150, "rotation": 65, "opacity": 0.8},
        {"name": "yard", "x": 32, "y": 146, "width": 64, "height": 28, "ellipse": True},
        {"name": "sign", "x": 168, "y": 4, "width": 64, "height": 14,
         "text": {"text": "Millbrook", "color": "#ffffff", "pixelsize": 11}}]
    save_map("village", (16, 16), [village, trees], [
        layer("ground", gids(GROUND)), layer("walls", gids(WALLS)),
        {"type": "objectgroup", "name": "things", "opacity": 1, "visible": True,
         "objects": [{"id": n, "visible": True, **thing} for n, thing in enumerate(things, 1)]}])
    save("stroll.scene.json", {
        "version": 1, "size": [160, 90], "frames": 61, "maps": [{"file": "village.tmj"}],
        "cameras": [{"position": [10, 30], "velocity": [2, 0.5]}],
        "actors": [{"name": "wisp", "image": "village.png", "rect": [176, 0, 16, 16],
                    "position": [40, 94], "velocity": [2.5, 0], "z": 1.5}],
        "texts": [{"name": "clock", "value": "Noon", "position": [3, 2], "z": 9}],
        "events": [{"frame": 30, "layer": "walls", "set": [12, 4], "tile": 6},
                   {"frame": 45, "text": "clock", "value": "Dusk", "color": "#ffd75e"}]})


def save_blends(village: Json) -> None:
    count = len(MODES)
    lamps = [layer(mode, [[12 * (x == column) for x in range(count)]] * 3, mode=mode)
             for column, mode in enumerate(MODES)]
    save_map("blends", (16, 16), [village], [
        layer("ground", [[gid] * count for gid in (1, 4, 6)]), *lamps,
        layer("tinted", [[0] * count, [11] * count, [0] * count], tintcolor="#80c0ff",
              opacity=0.6, offsety=8)])


def save_orientations(village: Json, dice: random.Random) -> None:
    def cells(flags: list[int]) -> list[Json]:
        return [layer("ground", [[dice.randint(1, 3) | dice.choice(flags) for _ in range(6)]
                                 for _ in range(5)])]

    tops = ["#5fa84f", "#d3b277", "#3f7fd0"]
    diamond = [(0, 13), (11, 8), (12, 8), (23, 13), (12, 19), (11, 19)]
    hexagon = [(0, 9), (6, 0), (17, 0), (23, 9), (17, 19), (6, 19)]
    blocks = save_sheet("blocks", [draw_block(diamond, top) for top in tops])
    hexagons = save_sheet("hexagons", [draw_block(hexagon, top) for top in tops])
    save_map("isometric", (24, 12), [blocks], cells([0, FLIP_H]), orientation="isometric")
    save_map("staggered", (24, 12), [blocks], cells([0, FLIP_H]), orientation="staggered",
             staggeraxis="y", staggerindex="even")
    save_map("hexagonal", (24, 20), [hexagons], cells([0, 0, 0, FLIP_V, FLIP_D, TURN_120]),
             orientation="hexagonal", staggeraxis="x", staggerindex="odd", hexsidelength=12)
    save_map("oblique", (16, 16), [village], cells([0, FLIP_H | FLIP_D]), orientation="oblique",
             skewx=5, skewy=-2)


def save_ldtk_project() -> None:
    def level(name: str, left: int, stacked: int) -> Json:
        tiles = [{"px": [16 * x, 16 * y], "src": [32 * (y == 1), 0], "f": x % 4}
                 for y in range(3) for x in range(4)]
        tiles += [{"px": [21, 9], "src": [16 * stacked, 0], "f": 1, "a": 0.75}]
        return {"identifier": name, "iid": name, "worldX": left, "worldY": 0, "pxWid": 64,
                "pxHei": 48, "layerInstances": [{
                    "__identifier": "Ground", "__type": "Tiles", "__cWid": 4, "__cHei": 3,
                    "__gridSize": 16, "__tilesetDefUid": 1, "layerDefUid": 2, "gridTiles": tiles}]}

    save("meadows.ldtk", {
        "__header__": {"fileType": "LDtk Project JSON"}, "jsonVersion": "1.5.3",
        "defs": {"layers": [{"uid": 2, "identifier": "Ground"}], "tilesets": [
            {"uid": 1, "identifier": "Village", "relPath": "village.png", "tileGridSize": 16,
             "pxWid": 16 * len(TILES), "pxHei": 16}]},
        "levels": [level("West", 0, TILES.find("o")), level("East", 64, TILES.find("="))]})


def main() -> None:
    INPUTS.mkdir(exist_ok=True)
    dice = random.Random(7)
    ripple = [{"tileid": tile, "duration": 300} for tile in (3, 4)]
    village = save_sheet("village", [draw_tile(kind, dice) for kind in TILES],
                         tiles=[{"id": 3, "animation": ripple}])
    save_village(village)
    save_blends(village)
    save_orientations(village, dice)
    save_ldtk_project()


if __name__ == "__main__":
    main()
