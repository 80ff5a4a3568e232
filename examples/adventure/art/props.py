"""Trees, buildings and furniture, and the pictures of the title and the dialogue box."""

import math
from pathlib import Path

from paintbox import (BERRY, FIR, GOLD, INK, LEAF, PLUM, RUST, SAND, STONE, WATER, WHITE, WOOD,
                      Picture, Rgba, ball, blank, grounded, inked, layered, painted, pick, speckle,
                      typed)


def broadleaf(colours: list[Rgba]) -> Picture:
    picture, pen = blank(48, 52)
    pen.polygon([(21, 30), (26, 30), (27, 44), (30, 48), (17, 48), (20, 44)], WOOD[1])
    pen.line((22, 38, 21, 46), WOOD[2], 2)
    pen.line((26, 36, 26, 47), WOOD[0])
    clumps = [(24 + 27j, 11, .9), (12 + 26j, 8.5, 1.5), (36 + 26j, 8.5, 1.1), (33 + 16j, 9, 1.8),
              (14 + 16j, 9, 2.3), (24 + 11j, 9, 2.7), (27 + 23j, 7.5, 2), (18 + 22j, 6.5, 2.5)]
    for centre, radius, light in clumps:
        ball(pen, centre, radius * (1 + .9j), colours, light, 1)
    return grounded(inked(picture, colours[0]), 32, 51)


def shrub(colours: list[Rgba]) -> Picture:
    picture, pen = blank(32, 26)
    for centre, light in (16 + 9j, 2.2), (9 + 16j, 1.9), (23 + 16j, 1.4), (16 + 18j, 1.7):
        ball(pen, centre, 7 + 6j, colours, light, 1)
    return inked(picture, colours[0])


def fir() -> Picture:
    picture, pen = blank(32, 52)
    pen.rectangle((14, 40, 17, 48), WOOD[1])
    for top, reach in (22, 14.5), (14, 12), (7, 9.5), (1, 6.5):
        height = int(reach * 1.1) + 5
        for y in range(height):
            for x in range(32):
                across = (x - 15.5) / reach
                hem = height - 1 - abs(x % 5 - 2) - 3 * across ** 2
                if abs(across) <= (y + 1) / (height - 3) and abs(across) <= 1 and y <= hem:
                    level = .9 + 2.4 * y / height - across * 1.1 + speckle(x, y // 2, top) * .7
                    pen.point((x, top + y), pick(FIR, level - 2 * (y + 1 > hem)))
    return grounded(inked(picture, FIR[0]), 24, 51)


def cottage(cap: list[Rgba], has_door: bool) -> Picture:
    """A toadstool with windows."""
    picture, pen = blank(80, 80)
    pen.rounded_rectangle((12, 36, 67, 78), 7, SAND[3])
    pen.rectangle((61, 44, 67, 72), SAND[2])
    pen.rectangle((12, 44, 67, 54), SAND[1])
    for x in range(13, 62, 7):
        pen.rounded_rectangle((x, 73, x + 6, 78), 2, STONE[3], STONE[2])
    for x in (17, 52) if has_door else (20, 49):
        pen.ellipse((x, 57, x + 10, 67), GOLD[3], WOOD[1])
        pen.line([(x + 5, 57), (x + 5, 67), (x + 5, 62), (x, 62), (x + 10, 62)], WOOD[1])
        pen.rectangle((x, 68, x + 10, 69), WOOD[2])
        pen.point([(x + n, 67) for n in (1, 4, 7, 9)], BERRY[2])
    pen.rounded_rectangle((31, 56, 48, 90), 8, INK if has_door else WOOD[2], WOOD[1], 2)
    pen.line((0, 79, 79, 79), (0, 0, 0, 0))
    if not has_door:
        pen.line([(37, 58), (37, 78), (42, 78), (42, 58)], WOOD[1])
        pen.point((45, 69), GOLD[3])
    roof, pen = blank(80, 80)
    ball(pen, 40 + 37j, 38 + 33j, cap, 1.75)
    for centre, radius in (25 + 18j, 6), (47 + 13j, 4), (56 + 29j, 6.5), (35 + 34j, 5), (13 + 35j,
                                                                                         4):
        ball(pen, centre, radius * (1 + .8j), [SAND[3], SAND[4], WHITE], 1)
    for x in range(80):
        hem = 40 + round(11 * math.sqrt(max(0, 1 - ((x - 39.5) / 38) ** 2)))
        pen.line((x, hem, x, 79), (0, 0, 0, 0))
        if 2 <= x < 78:
            pen.line((x, hem - 2, x, hem - 1), cap[0])
    picture.alpha_composite(roof)
    return inked(picture)


def belfry() -> Picture:
    picture, pen = blank(48, 56)
    for x in (6, 38):
        pen.rectangle((x, 14, x + 3, 50), BERRY[1])
        pen.line((x, 18, x, 50), BERRY[2])
        pen.rectangle((x - 2, 49, x + 5, 53), STONE[3], STONE[2])
    pen.rectangle((3, 17, 44, 19), WOOD[1])
    for y in range(2, 15):
        reach = 9 + round((y - 2) ** 1.5 / 3.2)
        for x in range(24 - reach, 24 + reach):
            pen.point((x, y), WATER[0 if y % 4 == 2 else 1 if (x + y // 4 * 2) % 4 == 0 else 2])
    pen.line((14, 1, 33, 1), GOLD[2])
    for y in range(21, 42):
        reach = round(min(3 + (y - 21) * 1.6, 7) + max(0, y - 33) ** 2 / 16)
        for x in range(24 - reach, 24 + reach):
            level = 3.9 - abs((x - 24) / reach + .4) * 2.3 - (y in (27, 38))
            pen.point((x, y), pick(GOLD, level))
    return grounded(inked(picture), 40, 55)


def pillar() -> Picture:
    picture, pen = blank(16, 40)
    for x, level in enumerate((3, 4, 3, 4, 3, 2, 3, 2, 2, 1), 3):
        pen.line((x, 5, x, 34), STONE[level])
    for y in (2, 33):
        pen.rectangle((1, y, 14, y + 4), STONE[3])
        pen.line((1, y, 14, y), STONE[4])
        pen.line((1, y + 4, 14, y + 4), STONE[1])
    for centre in 4 + 31j, 6 + 26j, 10 + 21j, 11 + 3j:
        ball(pen, centre, 2.6 + 2j, LEAF, 2.4, 1)
    return grounded(inked(picture), 16, 39)


def small_things() -> dict[str, Picture]:
    rock, pen = blank(20, 16)
    ball(pen, 9 + 8j, 7.5 + 6j, STONE, 2.4, .4)
    ball(pen, 15 + 11j, 3.5 + 3j, STONE, 2.2)
    reeds, pen = blank(16, 24)
    for x, top, lean in (3, 8, -2), (6, 2, -1), (9, 6, 1), (12, 10, 2):
        pen.line((x, 22, x + lean, top), LEAF[2 + x % 2])
        pen.rectangle((x + lean - 1, top, x + lean, top + 4), WOOD[1])
    fence, pen = blank(16, 16)
    for box in (0, 5, 15, 8), (0, 10, 15, 13), (5, 1, 10, 15):
        pen.rectangle(box, WOOD[3], WOOD[0])
    pumpkin, pen = blank(16, 16)
    for middle in (4.5, 11.5, 8):
        ball(pen, middle + 9j, 3.6 + 5j, RUST, 2.4)
    pen.line((8, 4, 9, 2), LEAF[2], 2)
    stairs, pen = blank(32, 24)
    for step in range(6):
        pen.rectangle((1, step * 4, 30, step * 4 + 3), ([INK] + STONE)[step],
                      ([INK, INK] + STONE)[step])
    pen.rectangle((0, 0, 31, 24), outline=INK)
    return {"Rock": grounded(inked(rock), 18, 15), "Reeds": reeds, "Fence": fence,
            "Pumpkin": grounded(inked(pumpkin), 16, 15), "Stairs": stairs}


def furniture() -> dict[str, Picture]:
    bed, pen = blank(24, 36)
    pen.rounded_rectangle((1, 1, 22, 34), 2, WOOD[2], WOOD[1])
    pen.rounded_rectangle((4, 6, 19, 12), 2, WHITE, SAND[2])
    bed.alpha_composite(painted(20, 18, lambda x, y: WHITE if y < 2
                                else PLUM[2 + (x // 4 + y // 4) % 2]), (2, 13))
    table, pen = blank(32, 26)
    pen.rectangle((13, 14, 18, 23), WOOD[1])
    pen.ellipse((1, 6, 30, 20), WOOD[1])
    pen.ellipse((1, 4, 30, 18), WOOD[4], WOOD[3])
    ball(pen, 12 + 7j, 4.5 + 4j, WATER, 2.4)
    ball(pen, 22 + 11j, 4 + 2.5j, RUST, 2.6)
    pen.line((7, 7, 5, 4), WATER[2], 2)
    shelf, pen = blank(32, 32)
    pen.rectangle((1, 1, 30, 30), WOOD[2])
    for y in (4, 13, 22):
        pen.rectangle((3, y, 28, y + 6), WOOD[0])
        for x in range(4, 26, 3):
            colours = (BERRY, WATER, GOLD, LEAF, PLUM)[int(speckle(x, y) * 5)]
            pen.rectangle((x, y + int(speckle(y, x) * 3), x + 1, y + 6), colours[2])
    rug, pen = blank(64, 40)
    for inset, colour in zip(range(0, 18, 3),
                             (BERRY[0], BERRY[1], SAND[4], BERRY[1], WATER[1], GOLD[2])):
        pen.ellipse((inset, inset, 63 - inset, 39 - inset), colour)
    return {"Bed": inked(bed), "Table": grounded(inked(table), 26, 25), "Shelf": inked(shelf),
            "Rug": rug}


LETTERS = {
    "R": "####. ##.## ##.## ####. ##.## ##.## ##.##",
    "a": "..... ..... .###. ...## .#### ##.## .####",
    "i": "## .. ## ## ## ## ##", "n": "..... ..... ####. ##.## ##.## ##.## ##.##",
    "b": "##... ##... ####. ##.## ##.## ##.## ####.",
    "e": "..... ..... .###. ##.## ##### ##... .####",
    "l": "##. ##. ##. ##. ##. ##. .##",
}


def logo() -> Picture:
    mask, pen = blank(168, 40)
    left = 4
    for letter in "Rainbell":
        rows = LETTERS[letter].split()
        inside = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
        for x, y in inside:
            corner = left + 4 * x, 4 + 4 * y
            pen.rectangle((*corner, corner[0] + 3, corner[1] + 3), WHITE)
            for i, j in (-1, -1), (1, -1), (1, 1), (-1, 1):
                if not {(x + i, y), (x, y + j), (x + i, y + j)} & inside:
                    pen.point((corner[0] + 3 * (i > 0), corner[1] + 3 * (j > 0)), (0, 0, 0, 0))
        left += 4 * len(rows[0]) + 3

    def filled(colour_of_row: list[Rgba]) -> Picture:
        return painted(left + 3, 40, lambda x, y: pick(colour_of_row, (36 - y) / 8)
                       if mask.getpixel((x, y)) == WHITE else None)
    return inked(layered(left + 3, 40, *((filled([WATER[0]]), 0, y) for y in (3, 2)),
                         (inked(filled([GOLD[1], GOLD[2], GOLD[3], GOLD[4]]), WATER[0]), 0, 0)))


def write_screen_pictures(assets: Path) -> None:
    panel, pen = blank(16, 16)
    pen.rounded_rectangle((0, 0, 15, 15), 4, (31, 26, 46, 255))
    pen.rounded_rectangle((1, 1, 14, 14), 3, (44, 42, 78, 255), SAND[3])
    swish = painted(56, 56, lambda x, y: WHITE[:3] + (210,) if math.hypot(x - 27.5, y - 27.5) < 25 <
                    math.hypot(x - 21.5, y - 27.5) and x > 34 else None)
    drop = typed("..a ..a .b. .b. .b. c.. c..",
                 {"a": WATER[3][:3] + (90,), "b": WATER[3][:3] + (170,), "c": WATER[4]})
    rain = layered(128, 128,
                   *((drop, int(speckle(n) * 125), int(speckle(n, 1) * 121)) for n in range(46)))
    for name, picture in {"panel": panel, "logo": logo(), "swish": swish, "rain": rain}.items():
        picture.save(assets / f"{name}.png", optimize=True)


def write(assets: Path) -> dict[str, tuple[int, int, int, int]]:
    """Gives each prop's place in props.png."""
    write_screen_pictures(assets)
    pictures = {"Cottage": cottage(BERRY, True), "Bakery": cottage(RUST, False), "Belfry": belfry(),
                "Oak": broadleaf(LEAF), "Maple": broadleaf(RUST), "Fir": fir(), "Pillar": pillar(),
                "Shrub": shrub(LEAF), "Juniper": shrub(FIR),
                **furniture(), **small_things()}
    boxes, x, y = {}, 0, 0
    for name, picture in pictures.items():
        if x + picture.width > 352:
            x, y = 0, y + 80
        boxes[name] = x, y, picture.width, picture.height
        x += -(-picture.width // 16) * 16
    sheet = layered(352, y + 48, *((pictures[name], *box[:2]) for name, box in boxes.items()))
    sheet.save(assets / "props.png", optimize=True)
    return boxes
