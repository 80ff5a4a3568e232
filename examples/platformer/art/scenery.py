"""The sky and the far layers, which repeat sideways, and the props that stand on the ground."""

import math
from pathlib import Path

from canvas import (CREAM, GOLD, GRASS, INK, MAPLE, PINE, SKY, STONE, WATER, WOOD, Canvas, Colour,
                    Ramp, chance, clear, shade)
from tiles import tileset_file

WIDTH = 480


def banded(ramp: Ramp, level: float, x: int, y: int) -> Colour:
    """Flat bands, with a narrow chequer between them."""
    return shade(ramp, level + (.13 if (x + y) % 2 else -.13))


def waves(x: float, seed: str, *cycles: int) -> float:
    return sum(math.sin((x / WIDTH * count + chance(seed, count)) * math.tau) / (index + 1)
               for index, count in enumerate(cycles))


def stars(picture: Canvas, count: int, depth: int) -> Canvas:
    for star in range(count):
        picture.put(320 * chance("x", star), depth * chance("y", star) ** 1.5,
                    CREAM if star % 4 == 0 else STONE[3])
    return picture


def night() -> Canvas:
    picture = Canvas(320, 180).paint(lambda x, y: banded(SKY[:4], y / 30, x, y))
    moon = Canvas(320, 180)
    moon.disc(280, 26, 9, CREAM)
    moon.pixels = {(x, y): CREAM for x, y in moon.pixels if (x + 5, y + 2) not in moon.pixels}
    return stars(picture, 140, 110).stamp(moon)


def sky() -> Canvas:
    def colour_at(x: int, y: int) -> Colour:
        glow = max(0, 1 - math.hypot((x - 236) / 1.7, y - 66) / 60)
        return banded(SKY, .4 + y / 13.5 + 3.2 * glow ** 1.5, x, y)

    picture = stars(Canvas(320, 180).paint(colour_at), 30, 40)
    picture.disc(236, 66, 18, SKY[8])
    picture.disc(236, 66, 15, CREAM)
    return picture


def clouds() -> Canvas:
    picture = Canvas(WIDTH, 90, wraps=True)
    banks = (20, 40, 96, 4), (170, 24, 60, 3), (262, 58, 84, 6), (385, 34, 70, 4)
    for x, y, length, level in banks:
        cloud = Canvas(WIDTH, 90, wraps=True)
        for along in range(0, length, 7):
            radius = 3 + 10 * math.sin(along / length * math.pi) * (.4 + .6 * chance(x, along))
            cloud.disc(x + along, y - radius / 4, radius, SKY[level], .75)
        cloud.box(x - 12, y - 1, length + 22, 2, SKY[level])
        for column, row in cloud.pixels:
            if row <= y:
                lit = row >= y - 1 - waves(column, "cloud", 23, 41)
                rim = ((column + 2) % WIDTH, row - 2) not in cloud.pixels
                picture.put(column, row, SKY[level + (2 if lit else 1 if rim else 0)])
        picture.box(x + length // 3, y + 3, length // 2, 1, SKY[level + 1])
    return picture


def mountains() -> Canvas:
    picture = Canvas(WIDTH, 130, wraps=True)
    haze = [0x8A5E9C, 0x9E689E, 0xB4749E, 0xCC849C]
    for peak_x, peak_y in (150, 20), (330, 26), (60, 6), (410, 12), (112, 30), (262, 42), (5, 34):
        for y in range(peak_y, 130):
            down = y - peak_y
            left = down * 1.25 + 2.5 * waves(y * 4 + peak_x, "left", 7, 17) * min(1, down / 8)
            right = down * 1.35 + 2.5 * waves(y * 4 + peak_x, "right", 6, 19) * min(1, down / 8)
            ridge = down * .15 + 4 * waves(y * 4 + peak_x, "ridge", 5, 13) * min(1, down / 14)
            for dx in range(-int(left), int(right) + 1):
                lit = dx > ridge
                snow = y < 27 + 3 * waves(peak_x + dx, "snow", 47, 83)
                colour = banded(haze, max(lit + .5, (y - 38) / 11), peak_x + dx, y)
                picture.put(peak_x + dx, y, (0xFFD0B8 if lit else 0xC08CB4) if snow else colour)
    return picture


def fir(picture: Canvas, x: int, top: float, height: int, body: Colour, rim: Colour) -> None:
    tier = max(3, height // 7)
    for down in range(height):
        half = int(down * .2 + down % tier * .45)
        picture.box(x - half, int(top) + down, 2 * half + 1, 1, body)
        if down < height * .7:
            picture.box(x + half - half // 3, int(top) + down, half // 3 + 1, 1, rim)


def woods(seed: str, height: int, spacing: int, ramp: Ramp) -> Canvas:
    """A ridge of firs about `height` tall. The ramp is its body, its mist, and its lit rims."""
    picture = Canvas(WIDTH, 120, wraps=True)

    def ridge(x: float) -> float:
        return 40 + 8 * waves(x, seed, 2, 5)

    for x in range(0, WIDTH, spacing):
        if waves(x, seed + "gaps", 3, 7) > -.7:
            tall = int(height * (.55 + .6 * chance(seed, x)))
            fir(picture, x + int(spacing * chance(x, seed)), ridge(x) + 5 - tall, tall + 6,
                ramp[0], ramp[-1])
    return picture.paint(lambda x, y: banded(ramp[:-1], (y - ridge(x) / 2 - 22) / 13, x, y)
                         if y >= ridge(x) else None)


def foliage(picture: Canvas, middle: complex, size: complex, ramp: Ramp, seed: str) -> None:
    """Clumps of leaves within an ellipse, from the top down, each lit from the upper right."""
    count = int(size.real * size.imag / 17) + 2
    clumps = [math.sqrt((n + .5) / count) * complex(math.cos(n * 2.4), math.sin(n * 2.4))
              for n in range(count)]
    for index, clump in enumerate(sorted(clumps, key=lambda c: -c.imag)):
        x, y = middle.real + clump.real * size.real, middle.imag + clump.imag * size.imag
        radius = 5 + 2.5 * chance(seed, index)
        light = 1.7 + .6 * clump.real - 1.2 * clump.imag
        for level, inset in (light - 1, 0), (light, .25), (light + 1, .55):
            reach = radius * (1 - inset)
            centre = complex(x + radius * inset * .45, y - radius * inset * .75)
            picture.disc(centre.real, centre.imag, reach, shade(ramp, level), .8)
            for leaf in range(7):
                angle = (leaf + chance(seed, index, leaf)) * .9
                picture.box(int(centre.real + reach * math.cos(angle)) - 1,
                            int(centre.imag + reach * .8 * math.sin(angle)), 2, 1 + leaf % 2,
                            shade(ramp, level))


def tree(ramp: Ramp, height: int, seed: str) -> Canvas:
    picture = Canvas(80, height)
    for side in -1, 1:
        picture.line(complex(40, height - 24 - 4 * side), complex(40 + 15 * side, 36), WOOD[0], 1.6)
    for y in range(30, height):
        half = 3 + max(0, y - height + 8) ** 2 // 16
        bend = round(1.5 * math.sin(y / 9 + height))
        for dx in range(-half, half + 1):
            level = (dx > -half / 2) + (dx > half / 2) - (y < 54) - (chance(dx, y // 4) < .15)
            picture.put(40 + bend + dx, y, shade(WOOD, level))
    foliage(picture, 40 + 27j, 28 + 18j, ramp, seed)
    return picture.outlined(ramp[0])


def bush(ramp: Ramp, width: int) -> Canvas:
    picture = Canvas(width, 22)
    foliage(picture, complex(width / 2, 17), complex(width / 2 - 9, 8), ramp, "bush")
    return picture.outlined(ramp[0])


def pine() -> Canvas:
    picture = Canvas(48, 88)
    picture.box(22, 70, 5, 18, WOOD[0])
    picture.box(25, 78, 2, 10, WOOD[1])
    for tier in range(6, -1, -1):
        reach = 6 + tier * 2.6
        for dx in range(-int(reach), int(reach) + 1):
            top = 2 + tier * 8 + abs(dx) / reach * (13 + tier / 2)
            bottom = 17 + tier * 9.5 + 2 * chance(tier, dx // 2) - abs(dx) / 8
            for y in range(int(top), int(bottom)):
                level = 1.9 + 1.5 * dx / reach + (y - bottom + 3) / 5 + .7 * chance(dx, y // 3)
                picture.put(24 + dx, y, shade(PINE, max(1, level) if y < bottom - 2 else level - 1))
    return picture.outlined(PINE[0])


def boulder() -> Canvas:
    picture = Canvas(28, 15)
    for x, y, radius in (11, 12, 10), (21, 14, 6):
        for level, inset in (1, 0), (2, 2), (3, 5):
            picture.disc(x + inset * .5, y - inset * .8, radius - inset, STONE[level], .9)
    picture.box(7, 3, 6, 1, GRASS[3])
    picture.box(5, 4, 5, 1, GRASS[2])
    return picture.outlined(STONE[0])


def crystals() -> Canvas:
    picture = Canvas(56, 44)
    for radius in 27, 21, 15:
        picture.disc(28, 32, radius, clear(WATER[2], .62 + radius / 85))
    cluster = Canvas(56, 44)
    for foot, tip in (24, 17 + 28j), (32, 39 + 25j), (27, 26 + 17j), (34, 43 + 37j), (30, 32 + 33j):
        for y in range(int(tip.imag), 44):
            middle = tip.real + (foot - tip.real) * (y - tip.imag) / (44 - tip.imag)
            half = int(min(3, (y - tip.imag) / 1.5))
            for dx in range(-half, half + 1):
                cluster.put(middle + dx, y, WATER[1 if dx == -3 else 2 + (dx >= 0) + (dx == 0)])
    return picture.stamp(cluster.outlined(WATER[0]))


def stalactites() -> Canvas:
    picture = Canvas(44, 40)
    for x, length in (8, 20), (31, 27), (19, 39), (39, 12):
        for y in range(length):
            half = int((1 - y / length) ** 1.4 * (3 + length / 8) + chance(x, y // 3) * .8)
            picture.box(x - half, y, 2 * half + 1, 1, STONE[0])
            picture.box(x + half // 2, y, half // 2 + 1, 1, STONE[1])
    return picture


def signpost() -> Canvas:
    picture = Canvas(20, 20)
    picture.box(8, 1, 3, 19, WOOD[1])
    for y in range(9):
        picture.box(1, 3 + y, 18 - abs(y - 4), 1, WOOD[4 if y == 0 else 2 if y == 8 else 3])
    picture.box(4, 6, 9, 1, WOOD[1])
    picture.box(4, 8, 6, 1, WOOD[1])
    return picture.outlined()


def raft() -> Canvas:
    picture = Canvas(48, 12)
    for y, level in enumerate([4, 3, 3, 2, 2, 1]):
        picture.box(1, 1 + y, 46, 1, WOOD[level])
    for x in 5, 22, 39:
        picture.box(x, 1, 4, 7, STONE[2])
        picture.box(x, 1, 4, 1, STONE[4])
        picture.stamp(Canvas.of("csss ssSS .sS."), x, 8)
    return picture.outlined()


def lighthouse() -> Canvas:
    picture = Canvas(52, 124)
    whitewash = [STONE[2], STONE[3], STONE[4], CREAM]

    def drum(top: int, bottom: int, half: float, flare: float, ramp: Ramp) -> None:
        for y in range(top, bottom):
            reach = int(half + (y - top) * flare)
            for dx in range(-reach, reach):
                picture.put(26 + dx, y, banded(ramp, 2.2 + 1.9 * dx / reach, dx, y))

    drum(2, 5, 1, 0, GOLD)
    drum(5, 15, 2, 1.25, MAPLE[:4])
    drum(15, 29, 9, 0, STONE[:3])
    for x in 17, 22, 29, 34:
        picture.box(x, 15, 1, 14, INK)
    for band in range(5):
        drum(34 + band * 16, 50 + band * 16, 11 + band * 1.4, .09,
             MAPLE[:4] if band % 2 else whitewash)
    drum(30, 35, 16, -.9, STONE[:4])
    picture.box(10, 25, 32, 1, STONE[1])
    for x in 10, 15, 20, 25, 31, 36, 41:
        picture.box(x, 25, 1, 5, STONE[1])
    drum(114, 124, 20, .2, STONE[:4])
    for y, half, height in (44, 2, 7), (74, 2, 7), (106, 6, 18):
        picture.disc(26, y, half + 1, INK)
        picture.box(25 - half, y, 2 * half + 2, height + 1, INK)
        picture.disc(26, y, half, WOOD[1] if half > 2 else GOLD[2])
        picture.box(26 - half, y, 2 * half, height, WOOD[2] if half > 2 else GOLD[1])
    for x in 23, 26, 29:
        picture.box(x, 103, 1, 21, WOOD[1])
    picture.put(30, 115, GOLD[3])
    return picture.outlined()


def write(folder: Path) -> None:
    layers = {"night": night(), "sky": sky(), "clouds": clouds(), "mountains": mountains(),
              "hills": woods("hills", 15, 5, [0x6C5494, 0x7A5C98, 0x8C669C, 0x94689C]),
              "forest": woods("forest", 36, 11, [0x3E3E78, 0x444480, 0x4C4A86, 0x58528C])}
    for name, picture in layers.items():
        picture.save(folder / "scenery" / f"{name}.png")
    props = {"maple": tree(MAPLE, 84, "maple"), "oak": tree(GRASS, 74, "oak"), "pine": pine(),
             "bush": bush(GRASS, 40), "red-bush": bush(MAPLE, 32), "dark-bush": bush(PINE, 52),
             "boulder": boulder(), "signpost": signpost(), "raft": raft(),
             "lighthouse": lighthouse(), "crystals": crystals(), "stalactites": stalactites()}
    lines = []
    for index, (name, picture) in enumerate(props.items()):
        picture.save(folder / "scenery" / f"{name}.png")
        lines.append(f'<tile id="{index}" type="{name}"><image width="{picture.width}" '
                     f'height="{picture.height}" source="scenery/{name}.png"/></tile>')
    (folder / "props.tsx").write_text(tileset_file(
        "props", f'tilewidth="80" tileheight="124" tilecount="{len(props)}" columns="0" '
        'objectalignment="bottom"', lines))
