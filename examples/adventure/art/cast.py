"""Everything that moves, as sheets in the form of Aseprite's JSON export."""

import json
import math
from pathlib import Path

from PIL import ImageOps

from paintbox import (BERRY, FIRE, GOLD, INK, LEAF, PLUM, SAND, STONE, WATER, WHITE, WOOD, Picture,
                      Rgba, ball, blank, grounded, inked, layered, painted, pick, ramp, typed)

SIDE, FEET = 32, 28  # Of a frame; its pivot is in the middle of the row FEET.
Clip = tuple[int, list[Picture]]  # Milliseconds a frame, and the frames.
ONCE = {"puff", "leaves", "splash", "crouch", "leap"}

HEADS = {
    "down": """..GGG....GGG.. .GwwwG..GwwwG. .GwkkGGGGkkwG. .GwkkGGGGkkwG. gGGGGGGGGGGGGg
               gpGGGGGGGGGGpg ggGGhGGGGhGGgg .gggGhhhhGggg. ..gggggggggg..""",
    "up": """..GGG....GGG.. .GGGGg..GGGGg. .GGGgGGGGGGgg. .gGGGGGGGGGGg. gGGGGGhGGGGGgg
             gGGhGGGGGhGggg ggGYYYYYYYYggg .gYYyyyyyyydg. ..dyyyyyyyyd..""",
    "side": """......GGG..... .....GwwwG.... ...GGGwkkGG... ..GGGGwkkGGGG. .gGGGGGGGGGGGG
               .ggGGpGGGGGGGG YYggGGGhhhhhh. yyygggGGGGgg.. .dyygggggg....""",
}
COATS = {
    "down": "..YYYddYYY.. .YYyyywyyyd. YYdyyyyyydyd GGdyyywyydGG ..Yyyyyyyd.. .dddddddddd.",
    "up": "..YddddddY.. .YYyyddyyyd. YYdyyyyyydyd GGdyyyyyydGG ..Yyyyyyyd.. .dddddddddd.",
    "side": "...YYYYyy... ..YYyyyyyd.. ..YydYydyd.. ..YydGGdyd.. ..Yyyyyyyd.. .dddddddddd.",
}
KEY = {"k": INK, "w": WHITE, "p": BERRY[3], "r": BERRY[1], "R": BERRY[2], "b": WOOD[1],
       "B": WOOD[3], "Y": GOLD[3], "y": GOLD[2], "d": GOLD[1], "s": STONE[1], "S": STONE[3],
       "c": WATER[3], "t": SAND[1], "T": SAND[3]}


def frog(view: str, stride: int = 0, bob: int = 0, skin: str = "2a6a48 4fae52 8ee06a",
         coat: list[Rgba] = GOLD, extra: str = ".") -> Picture:
    key = KEY | dict(zip("hgG", ramp(skin))) | dict(zip("dyY", coat[1:]))
    boot = typed("RRr RRr rrr", key)
    boots = ([(boot, 13 - 2 * stride, 24), (boot, 16 + 2 * stride, 24)] if view == "side" else
             [(boot, 12, 24 - (stride > 0)), (boot, 17, 24 - (stride < 0))])
    body = layered(SIDE, SIDE, *boots, (typed(COATS[view], key), 10, 19 + bob),
                   (typed(HEADS[view], key), 9, 10 + bob), (typed(extra, key), 7, 6 + bob))
    return grounded(inked(body), 14, FEET)


def placed(picture: Picture, lift: int = 0, shadow: int = 0) -> Picture:
    """Outlined, and standing on the pivot."""
    frame = inked(layered(SIDE, SIDE,
                          (picture, (SIDE - picture.width) // 2, FEET - 1 - picture.height - lift)))
    return grounded(frame, shadow, FEET) if shadow else frame


def flame(width: int, height: int, phase: int) -> Picture:
    """A round body that licks upward in three tongues."""
    def colour(x: int, y: int) -> Rgba | None:
        across, up = (x + .5) / width * 2 - 1, 1 - (y + .5) / height
        top = .72 + .26 * math.cos(across * 8 + phase * math.pi / 2) - .3 * across ** 2
        if up > top or math.hypot(across, min(0, up - .34) / .36) > 1:
            return None
        return pick(FIRE, 4.7 - 3 * math.hypot(across, (up - .3) * 1.6))
    return painted(width, height, colour)


def cinder(width: int, height: int, phase: int, lift: int = 0) -> Picture:
    face = typed("k....k kk..kk kk..kk ...... ..rr..", KEY)
    return placed(layered(width, height, (flame(width, height, phase), 0, 0),
                          (face, width // 2 - 3, height - 7)), lift, 12)


def king(width: int, height: int, phase: int, lift: int = 0) -> Picture:
    crown = typed("""Y.....Yy.....y YY...YYyy...yd YYy.YYyyyy.yyd YYyyyyRRyyyyyd YYcyyyRryyycyd
                     Yyyyyyyyyyyyyd dddddddddddddd""", KEY)
    face = typed("""kkk............kkk .kkkkk......kkkkk. ..wwwkk....kkwww.. ..wwkkk....kkkww..
                    ..wwkkk....kkkww.. ...www......www... .................. ..................
                    ...kkkkkkkkkkkk... ....kwwkkkkwwk.... .....kkrrrrkk..... ......kkkkkk......""",
                 KEY)
    top = 71 - height - lift
    body = layered(64, 80, (flame(width, height, phase), 32 - width // 2, top),
                   (inked(layered(16, 9, (crown, 1, 1))), 24, top + height - 30),
                   (face, 23, top + height - 17))
    return grounded(inked(body), 34 - lift // 3, 74)


def moth(spread: int) -> Picture:
    wing, pen = blank(10, 14)
    ball(pen, 10 - spread / 2 + 9j, spread / 2.6 + 3j, PLUM, 1.6)
    ball(pen, 10 - spread / 2 + 5j, spread / 2 + 4j, PLUM, 2.8)
    pen.rectangle((9 - spread // 2, 4, 10 - spread // 2, 5), FIRE[2])
    body = typed("T..T .TT. RTTR TTTt .Tt. .tt. .Tt. .tt.", KEY)
    return placed(layered(20, 14, (wing, 0, 0), (ImageOps.mirror(wing), 10, 0), (body, 8, 2)),
                  6 + spread // 4, 8)


def chest(is_open: bool) -> Picture:
    lid = ("""..dbbbbbbbbd.. .dbBBBBBBBBbd. .dbbbbbbbbbbd. .yyyyyyyyyyyy. ykkkkkkkkkkkky
              ykkkkkkkkkkkky ykssssssssssky""" if is_open else
           ".BYBBBBBBBBYB. BByBBBBBBBByBb BByBBBBBBBByBb bbdbbbbbbbbdbb bbdbbbYYbbbdbb")
    return placed(typed(lid + """ yyyyyYkkyyyyyd BBdBBBykBBBdBb bbdbbbddbbbdbb BBdBBBBBBBBdBb
                                  bbdbbbbbbbbdbb dddddddddddddd""", KEY), 0, 16)


def barrier(colours: list[Rgba], locked: bool) -> Picture:
    picture, pen = blank(30, 22)
    for y in (6, 16):
        pen.rectangle((0, y, 29, y + 1), colours[1])
    for x in range(0, 30, 5):
        width = 4 if locked else 1
        pen.rectangle((x + 2 - width // 2, 2, x + 2 + width // 2 + (not locked), 21), colours[2])
        pen.line((x + 2 - width // 2, 2, x + 2 - width // 2, 20), colours[3])
        pen.line((x + 2, 0, x + 2, 1), colours[4])
    if locked:
        pen.rectangle((0, 6, 29, 7), STONE[1])
        pen.rectangle((0, 16, 29, 17), STONE[1])
        lock = typed("YYYYYYyd Yyykkyyd Yyykkyyd Yyyykyyd Yyyykyyd dddddddd", KEY)
        picture.alpha_composite(inked(layered(10, 8, (lock, 1, 1))), (10, 8))
    return placed(picture)


def lump(colours: list[Rgba], leafy: float) -> Picture:
    picture, pen = blank(16, 15)
    for centre in (8 + 5j, 4.5 + 10j, 11.5 + 10j) if leafy else ():
        ball(pen, centre, 4.6 + 4.6j, colours, 2.8, leafy)
    if leafy:
        pen.point([(5, 4), (10, 6), (3, 10), (12, 10), (7, 11)], BERRY[2])
    else:
        ball(pen, 8 + 8j, 7.4 + 7j, colours, 2.7)
        pen.ellipse((5, 5, 10, 10), outline=WATER[1])
        pen.rectangle((7, 7, 8, 8), WATER[3])
    return placed(picture, 0, 16)


def plate(colour: Rgba) -> Picture:
    picture, pen = blank(SIDE, SIDE)
    pen.rounded_rectangle((7, 13, 24, 28), 3, STONE[1], colour)
    pen.ellipse((12, 17, 19, 24), outline=colour)
    return picture


def burst(step: int, colours: list[Rgba], size: float) -> Picture:
    picture, pen = blank(SIDE, SIDE)
    for index in range(7):
        angle = index * math.tau / 7 + .4
        centre = 16 + 19j + complex(math.cos(angle), math.sin(angle)) * (3 + 4.6 * math.sqrt(step))
        ball(pen, centre, (1 + 1j) * size * (1 - step / 6), colours, 3.4)
    return picture


def ring(step: int) -> Picture:
    picture, pen = blank(SIDE, SIDE)
    if step < 5:
        pen.ellipse((14 - step * 2, 23 - step, 17 + step * 2, 25 + step),
                    outline=WATER[4 if step < 3 else 3][:3] + (230 - 40 * step,))
    return picture


def tadpole(wag: int) -> Picture:
    body = typed("..ssss.. .sSssss. swkssskw swkssskw ssssssss .ssppss.", KEY)
    return layered(SIDE, SIDE, (ring(3 + wag), 0, 1), (placed(body, 1 + wag), 0, 0))


ICONS = {
    "heart": ".pR.RR. pwRRRRr RRRRRRr .RRRRr. ..RRr.. ...r...",
    "no-heart": ".ss.ss. sssssss sssssss .sssss. ..sss.. ...s...",
    "Key": ".YYy....... Yy.yy...... Y...yYYYYYy yy.yd...y.d .ydd....d.d",
    "Heart": """.ppR...RRR. pwwRR.RRRRr pwRRRRRRRRr pRRRRRRRRRr .RRRRRRRRr. ..RRRRRRr.. ...RRRRr...
                ....RRr.... .....r.....""",
    "Clapper": ".Yyd. .Y.d. .Yyd. ..y.. ..y.. ..y.. ..y.. .Yyd. YwYyd YYyyd Yyydd .ddd.",
    "Umbrella": """..........RRp....... .bb.....RRRRRppp.... b..BBBBwwwwwwwwwwwSS
                   b.......rrRRRRrr.... ..........rrr.......""",
    "prompt": ".wwwwwww. wwwwwwwww wwkwkwkww wwwwwwwww .wwwwwww. ...www... ....w....",
    "more": "YYYYY .Yyy. ..y..",
}
SPECTACLES = "." * 18 + " " + " ".join(["." * 18] * 3) + """ ....SSS....SSS.... ...S...S..S...S...
    ...S...SSSS...S... ...S...S..S...S... ....SSS....SSS...."""
STRAW_HAT = """......TTTTTt...... .....TTTTTTTt..... .....RRRRRRrr..... .TTTTTTTTTTTTTTtt.
               TTttttttttttttttTt"""


def clips() -> dict[str, Clip]:
    result: dict[str, Clip] = {}
    for view in HEADS:
        result[f"idle-{view}"] = 500, [frog(view), frog(view, bob=1)]
        result[f"walk-{view}"] = 100, [frog(view, stride, -abs(stride)) for stride in (1, 0, -1, 0)]
    folk = {"Granny": ("4f5a3a 8a9a52 b9c470", PLUM, SPECTACLES),
            "Angler": ("1f5a5e 359a8c 6fd0a8", WATER, STRAW_HAT),
            "Baker": ("8c402f d9823a f4b45c", ramp("000000 b9a8b0 eadfdc fff8e7"), ".")}
    for name, looks in folk.items():
        result[name] = 450, [frog("down", 0, bob, *looks) for bob in (0, 1)]
    result["Tadpole"] = 400, [tadpole(0), tadpole(1)]
    result["Sign"] = 1000, [placed(typed(
        """BBBBBBBBBBBBBb BBbbBbbbBbbBBb BBBBBBBBBBBBBb BBbbbBbbBbBBBb BBBBBBBBBBBBBb bbbbbbbbbbbbbb
           ......bb...... ......Bb...... ......Bb...... ......Bb......""", KEY), 0, 10)]
    result["Cinder"] = 110, [cinder(14, 15, phase) for phase in range(4)]
    result["hop"] = 70, [cinder(16, 12, 0), *(cinder(12, 17, phase, lift) for phase, lift in
                                              enumerate((3, 6, 6, 3))), cinder(16, 12, 1)]
    result["Moth"] = 70, [moth(spread) for spread in (9, 7, 4, 7)]
    still = {"Chest": chest(False), "opened": chest(True), "Gate": barrier(WOOD, True),
             "Bars": barrier(STONE, False), "Bush": lump(LEAF, .9), "Boulder": lump(STONE, 0),
             "Plate": plate(WATER[1]), "pressed": plate(WATER[3])}
    still |= {name: placed(typed(rows, KEY)) for name, rows in ICONS.items()}
    # These two show over whatever Pip walks past, a red roof too.
    still |= {name: inked(still[name], WHITE) for name in ("heart", "no-heart")}
    result |= {name: (1000, [picture]) for name, picture in still.items()}
    result["drop"] = 160, [placed(typed(ICONS["heart"], KEY), lift, 8) for lift in (2, 3, 4, 3)]
    result["puff"] = 60, [burst(step, STONE + [WHITE], 4) for step in range(6)]
    result["leaves"] = 50, [burst(step, LEAF, 2.6) for step in range(6)]
    result["Ripple"] = 170, [ring(step) for step in range(9)]
    result["Fire"] = 120, [layered(SIDE, SIDE, (flame(10, 14, phase), 11, 3), (placed(typed(
        "SSSSSSSSSSss .SSSSSSSsss. ..ssssssss.. ....Ssss.... ....Ssss.... ....Ssss.... "
        "...SSssss... ..SSSsssss.. ..ssssssss..", KEY), 1, 14), 0, 0)) for phase in range(4)]
    return result


def write_sheet(path: Path, sheet: dict[str, Clip], feet: int) -> dict[str,
                                                                       tuple[int, int, int, int]]:
    """Gives the first frame of each tag, down to its feet, for the level editor to show."""
    frames = [(duration, picture) for duration, pictures in sheet.values() for picture in pictures]
    width, height = frames[0][1].size
    columns = 384 // width
    boxes = [{"x": index % columns * width, "y": index // columns * height, "w": width, "h": height}
             for index in range(len(frames))]
    image = layered(384, boxes[-1]["y"] + height,
                    *((picture, box["x"], box["y"]) for (_, picture), box in zip(frames, boxes)))
    image.save(path.with_suffix(".png"), optimize=True)

    tags, icons, first = [], {}, 0
    for name, (_, pictures) in sheet.items():
        tags.append({"name": name, "from": first, "to": first + len(pictures) - 1,
                     "direction": "forward", **({"repeat": "1"} if name in ONCE else {})})
        icons[name] = boxes[first]["x"], boxes[first]["y"], width, feet
        first += len(pictures)
    pivot = {"name": "feet", "keys": [{"frame": 0, "bounds": boxes[0],
                                       "pivot": {"x": width // 2, "y": feet}}]}
    entries = [{"frame": box, "duration": duration} for (duration, _), box in zip(frames, boxes)]
    lines = [json.dumps(items)[1:-1].replace("}, {", "},\n  {")
             for items in (entries, tags, [pivot])]
    path.write_text(f'{{"frames": [\n  {lines[0]}],\n"meta": {{"image": "{path.stem}.png",\n'
                    f' "frameTags": [\n  {lines[1]}],\n "slices": [\n  {lines[2]}]}}}}\n')
    return icons


def write(assets: Path) -> dict[str, tuple[int, int, int, int]]:
    leap = [king(32, 46, phase, lift) for phase, lift in enumerate((8, 17, 23, 25, 23, 17, 8))]
    write_sheet(assets / "king.json", {"idle": (110, [king(38, 42, phase) for phase in range(4)]),
                                       "crouch": (90, [king(42 + n, 38 - n, n)
                                                       for n in (0, 2, 4, 2, 4)]),
                                       "leap": (90, leap)}, 72)
    return write_sheet(assets / "cast.json", clips(), FEET)
