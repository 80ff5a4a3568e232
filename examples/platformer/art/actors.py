"""All that moves: one sheet of 32 x 32 frames, as an Aseprite export and as a Tiled tileset."""

import json
import math
from pathlib import Path
from typing import NamedTuple

from canvas import CREAM, GOLD, LETTERS, STONE, WATER, WOOD, Canvas, Colour, sheet
from tiles import coin, tileset_file

SIDE = 32
COLUMNS = 10

HEAD = """.b......b....
          .bb....bb....
          .oWo..oWo....
          .oWWOOOOOo...
          .ooOOOOOOOo..
          rooooooEooEo.
          rooooookooko.
          wwooooowwwwwk
          .wwwowwwwwww.
          ..WWwwwwwW..."""
BODY = "Sssssss SSSsssS roowww. roowww. rooWWo. .rooo.."
TAILS = ["""ww...... wwwO.... wwOOo... .OOooo.. .ooooo.. .roooor. ..rrooor ....rrr.""",
         """........ .ww..... wwwOO... wwOOoo.. .Oooooo. .roooooo ..rroorr ....rr..""",
         """........ ........ ........ ..wOOO.. wwwOoooo wwwooooo .Wwrorr. ...rr..."""]
BEETLE = """...VVVVV...... ..VwwVVVv..... .VVwVVVvvv..w. .VVVVvvvvvbbw. VVvvvvvuvubwkb
            vvvuvvuuuubwkb uuuuuuuuuubbb."""
WASP = """...ykyk.yyy. ..YykYkyYwky .yyykykyywky wdyykykdyyyy ..ddkdk.ddd."""
WINGS = ["..cw.. .cwwc. .cwwcc ..cccc", "...... ...... cwww.. .ccwcc"]
CAP = """.....PPRRRR..... ...PPwwRRRRRR... ..PRRwwRRRwwRR.. .RRRRRRRRRwwRRq. RwwRRRRRRRRRRRqq
         qRRRRRwwRRRqqqqq .qqqqqqqqqqqqqq."""
HEART = ".RR.RR. RwRRRRR RRRRRRq .RRRRq. ..RRq.. ...q..."
GEM = "..cccss.. .cwwcssS. cwwccssSS sssssSSSS .sccsSSS. ..scsSS.. ...ssS... ....s...."


class Animation(NamedTuple):
    name: str
    frames: list[Canvas]
    frame_ms: int = 100
    once: bool = False


def frame(*parts: tuple[str, int, int]) -> Canvas:
    picture = Canvas(SIDE, SIDE)
    for rows, x, y in parts:
        picture.stamp(Canvas.of(rows), x, y)
    return picture


def fox(bob: int, tail: int, feet: tuple[complex, complex], paw: complex = 0,
        blink: bool = False) -> Canvas:
    """`feet` and `paw` are from where they rest."""
    picture = frame((TAILS[tail], 5, 20 + bob))
    for hip, foot, colour in (17.5, feet[1], "r"), (14.5, feet[0], "o"):
        toe = complex(hip, 30) + foot
        picture.line(complex(hip, 27 + bob), toe - 1j, LETTERS[colour], 1.1)
        picture.box(int(toe.real) - 1, int(toe.imag), 3, 1, LETTERS["b"])
    head = HEAD.replace("E", "o" if blink else "k")
    scarf = ["..ss .sS. .S..", ".sss sS..", "ssss.. ..SSss"][tail]
    picture.stamp(frame((scarf, 9 - tail, 21 + bob), (BODY, 13, 22 + bob), (head, 10, 12 + bob)))
    picture.line(complex(14, 24 + bob), complex(14, 25 + bob) + paw, LETTERS["r"])
    picture.put(14 + paw.real, 26 + bob + paw.imag, LETTERS["b"])
    return picture.outlined()


def fox_animations() -> list[Animation]:
    strides: list[complex] = [4 - 1j, 2, -1, -4 - 1j, -2 - 2j, 2 - 2j]
    run = [fox(-(step % 3 == 0), 1 + (step % 3 != 1), (strides[step], strides[step - 3]),
               -strides[step].real / 2) for step in range(6)]
    idle = [fox(step // 2 % 2, step // 2 % 2, (0, 0), blink=step == 7) for step in range(8)]
    leap = fox(-1, 2, (-3, 2 - 2j), 3 - 2j)
    return [Animation("fox", idle, 200), Animation("fox-run", run, 70),
            Animation("fox-jump", [leap]),
            Animation("fox-fall", [fox(-1, 0, (-1 - 1j, 3), -2 - 3j)]),
            Animation("fox-swim", [run[0], run[3]], 180),
            Animation("fox-hurt", [fox(0, 0, (3 - 2j, 4 - 3j), -2 - 3j, blink=True)])]


def beetle(step: int) -> Canvas:
    legs = ["b...b...b.. b....b...b.", ".b...b...b. b...b...b..", "..b..b..b.. ..b..b..b.."][step]
    return frame((legs, 10, 29), (BEETLE, 9, 22 + (step == 2))).outlined()


def mushroom(height: int) -> Canvas:
    return frame(("WWwwww " * height, 13, 32 - height), (CAP, 8, 25 - height)).outlined()


def lantern(flame: int | None) -> Canvas:
    picture = frame(("...TT... .ttTTTT. tttttTTT .t....t. .t....t. .t....t. .t....t. .t....t. "
                     ".ttttTT. ..ttTT..", 12, 2))
    picture.box(14, 5, 4, 5, STONE[0] if flame is None else GOLD[1])
    if flame is not None:
        picture.stamp(Canvas.of([".y.. .Yy. yYYy ywwy yYYy", "..y. .yY. yYYy yYwy yYYy"][flame]),
                      14, 5)
    picture.box(15, 12, 1, 20, STONE[1])
    picture.box(16, 12, 1, 20, STONE[3])
    picture.stamp(Canvas.of(".ttTT. tttTTT"), 13, 30)
    return picture.outlined()


def burst(count: int, sizes: list[float], colours: list[Colour], speed: float) -> list[Canvas]:
    pictures = [Canvas(SIDE, SIDE) for _ in sizes]
    for age, (picture, size) in enumerate(zip(pictures, sizes)):
        for index in range(count):
            angle = (index + .25) / count * math.tau
            reach = speed * math.sqrt(age + .3)
            picture.disc(16 + reach * math.cos(angle), 22 + reach * math.sin(angle), size,
                         colours[age * len(colours) // len(sizes)])
    return pictures


def animations() -> list[Animation]:
    return [
        *fox_animations(),
        Animation("beetle", [beetle(step) for step in (0, 2, 1, 2)], 110),
        Animation("wasp", [frame((wings, 12, 21), (WASP, 10, 25)).outlined()
                           for wings in WINGS], 50),
        Animation("mushroom", [mushroom(5)]),
        Animation("mushroom-bounce", [mushroom(height) for height in (1, 9, 7, 4, 5)], 60, True),
        Animation("lantern", [lantern(None)]),
        Animation("lantern-lit", [lantern(0), lantern(1)], 160),
        Animation("gem", [frame((GEM, 12, y)).outlined() for y in (21, 20, 19, 19, 20, 21)], 130),
        Animation("heart", [frame((HEART, 13, 23)).outlined()]),
        Animation("coin", [Canvas(SIDE, SIDE).stamp(coin(0), 8, 17)]),
        Animation("sparkle", burst(6, [2, 1.6, 1.3, 1, .8], [CREAM, GOLD[3], GOLD[2]], 4),
                  55, True),
        Animation("puff", burst(5, [3, 3.2, 2.4, 1.6, 1], [CREAM, STONE[4]], 3.2), 60, True),
        Animation("dust", burst(1, [2, 2.4, 1.8, 1.2, .8], [CREAM, STONE[4]], 1), 60, True),
        Animation("drop", burst(1, [1.6, 1.6, 1.3, 1, .8], [WATER[4], WATER[3]], 0), 90, True),
        Animation("splinter", [picture.outlined(WOOD[0])
                               for picture in burst(2, [2, 2, 1.6, 1.2], [WOOD[3]], 1)], 130, True),
    ]


def write(folder: Path) -> None:
    pictures: list[Canvas] = []
    frames, tags, classes = [], [], []
    for name, own, frame_ms, once in animations():
        tags.append({"name": name, "from": len(pictures), "to": len(pictures) + len(own) - 1,
                     "direction": "forward", **({"repeat": "1"} if once else {})})
        if name in ("fox", "beetle", "wasp", "mushroom", "lantern", "gem"):
            classes.append(f'<tile id="{len(pictures)}" type="{name}"/>')
        for picture in own:
            row, column = divmod(len(pictures), COLUMNS)
            frames.append({"frame": {"x": column * SIDE, "y": row * SIDE, "w": SIDE, "h": SIDE},
                           "duration": frame_ms})
            pictures.append(picture)
    image = sheet(pictures, COLUMNS)
    image.save(folder / "actors.png")

    feet = {"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": SIDE, "h": SIDE},
                                      "pivot": {"x": SIDE // 2, "y": SIDE}}]}
    frame_lines, tag_lines = (",\n  ".join(json.dumps(item) for item in items)
                              for items in (frames, tags))
    (folder / "actors.json").write_text(
        f'{{"frames": [\n  {frame_lines}],\n "meta": {{"image": "actors.png", "frameTags": [\n'
        f'  {tag_lines}],\n  "slices": [{json.dumps(feet)}]}}}}\n')
    (folder / "actors.tsx").write_text(tileset_file(
        "actors", f'tilewidth="{SIDE}" tileheight="{SIDE}" columns="{COLUMNS}" '
        f'tilecount="{COLUMNS * image.height // SIDE}" objectalignment="bottom"',
        [f'<image source="actors.png" width="{image.width}" height="{image.height}"/>', *classes]))
