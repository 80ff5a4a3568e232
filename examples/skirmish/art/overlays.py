"""The logo, the panel, the HUD's icons, light, and the mosaic under a brazier."""

import itertools
import math
from pathlib import Path

from PIL import Image

from palette import (BONE, FIRE, FLOOR, GOLD, INK, IRON, RED, TEAL, WALL, WHITE, Picture, blank,
                     chance, outlined, packed, shade, typed)
from tiles import on_ground

LETTERS = {
    "E": """######### .##....## .##.....# .##...... .##...#.. .######.. .##...#.. .##......
            .##.....# .##....## #########""",
    "M": """###.......### .###.....###. .####...####. .##.##.##.##. .##..###..##. .##...#...##.
            .##.......##. .##.......##. .##.......##. .##.......##. ####.....####""",
    "B": """#######.. .##...##. .##...##. .##...##. .##..##.. .######.. .##...##. .##....##
            .##....## .##...### ########.""",
    "R": """#######... .##...##.. .##....##. .##....##. .##...##.. .######... .##.###...
            .##..##... .##...##.. .##...###. ####...###""",
    "K": """####..###. .##...##.. .##..##... .##.##.... .####..... .####..... .##.##....
            .##..##... .##...##.. .##...###. ####...###""",
    "P": """#######.. .##...##. .##....## .##....## .##...##. .######.. .##...... .##......
            .##...... .##...... #####....""",
}
HEART = "......... ..bb.bb.. .bcbbbba. .bbbbbba. ..bbbba.. ...bba... ....a.... ......... ........."
FLAME = "......... ....a.... ...aba... ...bba.a. ..abcbba. .abcccba. .abcccba. ..abbba.. ........."
SKULL = "......... ..bbbbb.. .bcbbbbb. .b.bbb.b. .b..b..b. .abbbbba. ..bb.bb.. ..a.a.a.. ........."


def logo() -> Picture:
    glyphs = [typed(LETTERS[letter], {"#": WHITE}) for letter in "EMBERKEEP"]
    mask = blank(sum(glyph.width + 1 for glyph in glyphs) + 3, 16)
    left = 2
    for glyph in glyphs:
        mask.paste(glyph, (left, 2))
        left += glyph.width + 1
    mask = mask.resize((mask.width * 2, mask.height * 2), Image.NEAREST)
    face = blank(*mask.size)
    for y, x in itertools.product(range(4, 26), range(mask.width)):
        if mask.getpixel((x, y))[3]:
            level = 4.4 - (y - 4) / 6 + (x + y) % 2 * .2 + (not mask.getpixel((x, y - 1))[3]) * 1.5
            face.putpixel((x, y), shade(FIRE, level))
    picture = blank(*mask.size)
    for depth in 2, 1:
        picture.paste(RED[2 - depth], (0, depth), mask)
    picture.alpha_composite(face)
    return outlined(outlined(picture))


def panel() -> Picture:
    return typed("""kkkkkkkkk kGGgggGGk kGkkkkkGk kgkpppkgk kgkpppkgk kgkpppkgk kGkkkkkGk kGGgggGGk
                    kkkkkkkkk""", {"k": INK, "g": GOLD[1], "G": GOLD[3], "p": WALL[0][:3] + (235,)})


def icons() -> Picture:
    """A heart, a flame and a skull; each dark, and then bright."""
    bright = {HEART: RED[2:4] + [WHITE], FLAME: FIRE[1:2] + FIRE[3:], SKULL: BONE[2:]}
    return packed([outlined(typed(rows, dict(zip("abc", colours))))
                   for rows in bright for colours in ([IRON[2]] * 3, bright[rows])], 6)


def cell_light() -> Picture:
    """One cell's share of a light map of half the resolution. It fades out at its neighbours'
    centres, so that the shares of all cells add up to white."""
    picture = blank(32, 16)
    for y, x in itertools.product(range(16), range(32)):
        u, v = on_ground(2 * x - 31.5, 2 * y - 15.5)
        share = round(255 * max(0, 1 - abs(u)) * max(0, 1 - abs(v)))
        picture.putpixel((x, y), (255, 255, 255, share))
    return picture


def halo() -> Picture:
    picture = blank(128, 96)
    for y, x in itertools.product(range(96), range(128)):
        strength = max(0, 1 - math.hypot(x / 64 - 1, y / 48 - 1)) ** 2
        picture.putpixel((x, y), (255, 130, 40, round(strength * 120)))
    return picture


def mosaic() -> Picture:
    picture = blank(84, 42)
    for y, x in itertools.product(range(42), range(84)):
        across, down = x - 41.5, (y - 20.5) * 2
        radius, turns = math.hypot(across, down), math.atan2(down, across) / math.tau
        ray = 17 + 26 * abs(turns * 8 % 1 - .5)
        if radius > 41:
            continue
        if radius > 33:
            joint = radius > 39 or turns * 16 % 1 < .1
            colour = FLOOR[1] if joint else WALL[4 + (chance(turns * 16 // 1) < .5)]
        elif radius > 30.5 or radius < ray:
            colour = GOLD[2 if radius > 30.5 or turns * 16 % 2 < 1 else 1]
        else:
            colour = TEAL[chance(x // 2, y) < .8]
        picture.putpixel((x, y), colour)
    return picture


def write(assets: Path) -> None:
    for draw in logo, panel, icons, cell_light, halo, mosaic:
        draw().save(assets / f"{draw.__name__}.png", optimize=True)
