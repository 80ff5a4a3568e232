"""The views from the side, each 320 pixels wide."""

from pathlib import Path

import numpy as np

from canvas import Canvas, Field
from palette import (CLOTH, CLOUD, DUSK, FALL, FOAM, GOLD, LEAF, LINEN, PEAK, PINE, RIPPLE, ROCK,
                     SAND, WATER, WOOD)
from tiled import save_map


def cloud(c: Canvas, x: int, base: int, size: float) -> None:
    before = c.pixels
    for dx, bulk in (1.9, .45), (-1.8, .5), (.2, 1), (1.1, .7), (-.9, .72):
        c.ball(x + dx * size, base - bulk * size * .35, bulk * size * 1.15, bulk * size, CLOUD, 2.2)
    c.fill((c.y == base - 1) & (c.pixels != before), CLOUD[0])
    c.fill(c.y >= base, before)


def rock_face(c: Canvas, mask: Field, level: Field) -> None:
    """Upright slabs, each lit on its top left, with cracks between them."""
    seeds = np.array([(x + c.dice.uniform(-7, 7), y + c.dice.uniform(-12, 12))
                      for x in range(0, 330, 16) for y in range(20, 190, 26)], np.float32)
    dx, dy = c.x[..., None] - seeds[:, 0], (c.y[..., None] - seeds[:, 1]) * .6
    slab = (np.abs(dx) ** 3 + np.abs(dy) ** 3).argmin(axis=2)
    crack = (slab != np.roll(slab, -1, 1)) | (slab != np.roll(slab, -2, 0))
    rim = (slab != np.roll(slab, 1, 1)) | (slab != np.roll(slab, 2, 0))
    slope = (seeds[slab, 0] - c.x) * .05 + (seeds[slab, 1] - c.y) * .025
    c.shade(mask, ROCK, level + slope + slab * 7 % 5 * .2 - crack * 1.5 + rim * .9)


def falls() -> Canvas:
    c = Canvas(320, 180)
    cloud(c, 118, 17, 9)
    cloud(c, 222, 12, 6)
    c.mountains([(120, 24), (205, 20), (166, 10)], 70, PEAK, 26)
    for x in range(70, 260, 6):
        c.fir(x, 56, c.dice.randint(12, 20) + abs(x - 160) // 9, PINE, 1 + x // 6 % 2)
    middle = np.abs(c.across(160))
    top = 50 - np.clip(middle - 30, 0, 70) * .17 + c.noise(14, 1) * 2
    rock_face(c, c.y > top, 1.1 + np.clip(middle - 28, 0, 70) * .027 - (c.y - 60) * .008)
    turf = top + 6 + c.noise(110, 1) * 2.5 + c.noise(16, 1) * 3
    c.fill((c.y > top) & (c.y < turf + 2), ROCK[0])
    c.shade((c.y > top - 1) & (c.y < turf), LEAF, 4.8 - (c.y - top) * .45)
    for x, ground, size in (18, 40, 17), (58, 41, 13), (300, 40, 18), (262, 41, 11):
        c.tree(x, ground, size)

    pool = c.y >= 138
    c.shade(pool, WATER, np.minimum((c.y - 138) * .22, 2.2) - c.radius(160, 140, 260, 70) * .5)
    rings = c.radius(160, 138, 5, 1.1) + c.noise(20, 40) * 1.5
    c.fill(pool & (c.y > 141) & (c.noise(26, 110) > rings * .022 - .5),
           RIPPLE.start + rings.astype(int) % 8)

    for x, lip, half in (160, 48, 24), (243, 92, 5):
        drop = np.sqrt(np.maximum(c.y - lip, 0))
        edge = half + drop * half * .022 + c.noise(1, 40) * .8 - np.abs(c.across(x))
        stream = (edge > 0) & (c.y >= lip) & (c.y < 141)
        if half < 10:
            c.fill((c.radius(x, lip + 1, 9, 8) < 1) & (c.y < lip + 4), ROCK[0])
        lanes = c.noise(160, 1) * 4 + c.noise(24, 1) * 3 + 16
        c.fill(stream, FALL.start + (drop * 2.6 + lanes).astype(int) % 8)
        c.fill(stream & (edge < 1.2), WATER[3])
        c.fill(stream & (c.y < lip + 2 + c.noise(90, 1) * 1.5), FOAM.start + c.x // 2 % 4)
        spray = c.radius(x, 139, half * 1.6 + 3, half * .3 + 3) + c.noise(70, 50) * .25
        drops = (spray < 1.6) & (c.noise(320, 180) > .84)
        c.fill((spray < 1) | drops, FOAM.start + (spray * 6 + c.noise(60, 40) * 2).astype(int) % 4)

    for x, y, size in (96, 140, 10), (82, 142, 7), (216, 141, 8), (74, 172, 13), (250, 176, 12):
        c.ball(x, y, size, size * .62, ROCK, 3, c.noise(60, 40) * .12)
    for x, y, size in ((40, 88, 8), (98, 70, 6), (286, 98, 8), (214, 66, 5), (12, 132, 18),
                       (44, 139, 12), (304, 134, 16), (276, 140, 9)):
        c.bush(x, y, size, 2.7)
    for x, y, size in (8, 168, 24), (44, 180, 18), (312, 170, 22), (280, 182, 16):
        c.bush(x, y, size, 2)
    return c


def plains() -> Canvas:
    """Strips that can slide apart: they begin at rows 0, 24, 50, 100, 122, 138 and 156."""
    c = Canvas(320, 180, wraps=True)
    for x, base, size in (50, 21, 12), (215, 18, 9), (135, 43, 8), (280, 46, 10), (20, 44, 5):
        cloud(c, x, base, size)
    c.mountains([(10, 72), (130, 70), (235, 76), (290, 62), (70, 53), (185, 58)], 100, PEAK, 72)
    c.shade(c.y > 91 + c.noise(9, 1) * 4, PEAK, 1 + (c.y - 90) * .15)
    c.fill(c.y >= 100, PEAK[2])
    c.shade(c.y > 106 + c.noise(7, 1) * 5, PINE, 3)
    for x in range(0, 320, 4):
        if x % 107 < 78:
            c.fir(x + c.dice.random() * 3, 122, c.dice.randint(9, 20), PINE, x // 4 % 2)
    c.shade(c.y >= 122, LEAF, 4.8 - (c.y - 122) * .055 + c.noise(10, 70) * .55)
    for x in 20, 34, 120, 200, 212, 226, 290:
        c.fill(c.radius(x + 2, 136, 7, 1.5) < 1, LEAF[2])
        c.bush(x, 131, 6 - x % 3 * .6)
    c.shade(c.box(0, 146, 320, 10), LEAF, 3.2 + c.noise(160, 60) * .7)
    c.shade((c.y == 144) | (c.y == 145) | (c.y == 149) | (c.y == 150), WOOD, (c.y % 5 == 4) * 2 + 1)
    c.shade((c.x % 20 < 3) & (c.y > 140) & (c.y < 155), WOOD, 3 - c.x % 20)
    blades = 164 + c.noise(150, 1) * 4 + c.noise(12, 1) * 3
    c.shade(c.y > blades, LEAF, 2.4 - (c.y - blades) * .1 + c.noise(160, 24) * .7)
    for number in range(26):
        x, y = c.dice.randrange(320), c.dice.randint(162, 176)
        c.fill(c.radius(x + .5, y + .5, 1.3) < 1, (LINEN[4], CLOTH[3], GOLD[2])[number % 3])
        c.fill(c.box(x, y, 1, 1), GOLD[1])
    return c


def castle() -> Canvas:
    c = Canvas(320, 112)
    c.fill((c.noise(320, 112) > .992) & (c.y < 60), LINEN[3])
    c.shade(c.radius(92, 36, 15) < 1, LINEN, 3.7 + c.noise(50, 18) * .7 - c.across(92) * .03)
    c.mountains([(20, 62), (140, 72), (300, 56), (70, 74)], 112, DUSK[4:], 0)
    for x in range(0, 320, 5):
        c.fir(x, 112, c.dice.randint(10, 22), DUSK[2:], 0)
    crag = c.radius(208, 116, 72, 27) + c.noise(40, 10) * .07 < 1
    for x, top, half, roof in ((208, 38, 8, 24), (192, 52, 5, 15), (226, 48, 5, 17),
                               (208, 64, 22, 0), (208, 78, 40, 0), (168, 64, 6, 17),
                               (248, 68, 6, 16)):
        dx = c.across(x)
        battlement = (c.x % 5 < 3) * 2 * (roof == 0)
        c.shade((np.abs(dx) < half) & (c.y >= top - battlement), DUSK,
                2 + (dx < 2 - half) * 3 + (dx < 0) * (roof > 0) - (dx > half - 2), 0)
        if roof:
            cone = (c.y < top) & (np.abs(dx) < (c.y - top + roof) * (half + 2) / roof)
            c.shade(cone, DUSK, 1 + (dx < -(c.y - top + roof) * .15) * 3, 0)
            c.fill(c.box(x, top - roof - 3, 1, 6), DUSK[1])
            c.fill(c.box(x + 1, top - roof - 3, 4, 2), CLOTH[2])
        for offset in [0] if roof else range(8 - half, half - 4, 9):
            c.shade(c.box(x + offset - 1, top + 4, 2, 4), GOLD, 3 - (c.y - top - 4) * .5)
    c.shade(crag, DUSK, .7 + c.noise(30, 24) * .8 - c.across(208) * .012)
    c.shade(c.radius(208, 93, 4, 8) + (c.y > 92) < 1, GOLD, 3 - c.radius(208, 92, 2, 3))
    for x, height in (6, 58), (22, 44), (36, 30), (48, 18), (312, 50), (297, 34), (284, 20):
        c.fir(x, 112, height, DUSK, 0)
    return c


def desert() -> dict[str, Canvas]:
    far, near = Canvas(320, 180), Canvas(320, 180)
    far.shade(far.radius(236, 50, 24) < 1, GOLD, 3.3 - (far.y - 26) * .022)
    for x, top in (178, 78), (48, 70), (108, 44):
        dx, fall = far.across(x), far.y - top
        course = (far.y % 5 == 0) | ((far.x + far.y // 5 * 4) % 9 == 0) * (far.y % 2 == 0)
        far.shade(np.abs(dx) < fall * .95, SAND, 1 + (dx > -fall * .3) * 3 - course, 0)
    for c, crest, swell in (far, 114, 4), (far, 126, 7), (near, 146, 8), (near, 166, 7):
        line = crest + np.sin(c.x / (20 + swell * 2) + crest) * swell + c.noise(7, 1) * 2
        lee = np.cos((c.x + (c.y - line) * 2.5) / (20 + swell * 2) + crest) < -.35
        ripples = np.sin((c.y - line) * 1.6 + c.noise(20, 9) * 3) > .85
        c.shade(c.y > line, SAND, 4.7 - (c.y - line) * .07 - lee * 1.6 - ripples * .6)
    for x, ground, height in (276, 170, 62), (36, 160, 34):
        girth = height / 13
        for dx, tip, bottom in (-2.8, .72, .42), (2.8, .82, .55), (0, 1, 0):
            centre, low = x + dx * girth, ground - bottom * height
            reach = np.maximum(np.maximum(ground - tip * height - near.y, near.y - low), 0)
            elbow = (np.abs(near.across(x + dx * girth / 2)) < abs(dx) * girth / 2) & (
                np.abs(near.y - low) < girth * .7)
            near.shade(elbow, LEAF, 1.5 - (near.y - low) / girth)
            near.shade(np.hypot(near.across(centre), reach) < girth * (.75 if dx else 1), LEAF,
                       2 + near.across(centre) / girth * 1.6 - (near.x % 3 == 0) * .7, 0)
    return {"far": far, "near": near}


def skyline() -> Canvas:
    """What stands behind the race track."""
    c = Canvas(640, 64, wraps=True)
    for x, base, size in (60, 22, 10), (230, 30, 7), (370, 18, 11), (530, 27, 8):
        cloud(c, x, base, size)
    c.mountains([(20, 46), (130, 38), (90, 28), (300, 44), (335, 36), (470, 42), (590, 34)], 64,
                PEAK, 41)
    return c


def write(folder: Path) -> None:
    save_map(folder / "falls.tmj", 10, {"falls": falls()})
    save_map(folder / "plains.tmj", 20, {"plains": plains()})
    save_map(folder / "desert.tmj", 20, desert())
    castle().save(folder / "castle.png")
    skyline().save(folder / "skyline.png")
