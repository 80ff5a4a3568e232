"""The actors, and the pictures that effects read."""

from pathlib import Path

import numpy as np
from PIL import Image

from canvas import Canvas
from palette import CLOTH, GOLD, INK, LEAF, LINEN, ROAD, ROCK, WATER, WOOD


def balloon() -> Canvas:
    c = Canvas(44, 62)
    dx = c.across(22)
    dome = np.sqrt(np.maximum(20.5 ** 2 - (c.y - 20.5) ** 2, .01))
    half = np.where(c.y < 33, dome, 16.5 - (c.y - 33) * .9)
    skin = (np.abs(dx) < half) & (c.y > 0) & (c.y < 46)
    gore = np.floor(np.arcsin(np.clip(dx / np.maximum(half, .1), -1, 1)) * 2.2 + .5) % 2
    light = 4 - c.radius(15, 13, 12, 13)
    c.shade(skin, CLOTH, light - .4)
    c.shade(skin & (gore == 1), LINEN, light + .5)
    c.shade(skin & (c.y > 42), WOOD, 1.5 - dx * .15)
    c.shade(c.box(17, 53, 10, 7), WOOD, 2.2 - dx * .15 + (c.y == 53) - (c.x + c.y) % 2 * .6)
    c.outline()
    c.fill(c.box(17, 47, 1, 5) | c.box(26, 47, 1, 5), WOOD[0])
    c.shade(c.box(21, 47, 2, 3), GOLD, c.y - 46)
    return c


def kart() -> Canvas:
    """From behind."""
    c = Canvas(40, 34)
    dx = np.abs(c.across(20))
    c.shade((dx > 9) & (dx < 14) & (c.y > 14) & (c.y < 23), ROCK, 1.4 - (c.y - 15) * .3)
    c.ball(20, 23, 12, 7, CLOTH, 2)
    c.ball(20, 16, 8, 5, LINEN, 2.6)
    c.ball(20, 8, 6.5, 6.5, CLOTH, 2.5)
    c.shade((dx < 1.5) & (c.y > 1) & (c.y < 13), LINEN, 4.4 - c.y * .17)
    c.shade((dx < 6) & (c.y > 21) & (c.y < 30), ROAD, 2 - c.y % 2 * 2)
    tyres = (np.abs(dx - 14.5) ** 4 / 300 + np.abs(c.y - 26) ** 4 / 1500) < 1
    c.shade(tyres, ROCK, 1.9 - np.abs(c.y - 23) * .33 - (c.x % 3 == 0) * .6)
    c.shade((dx < 13) & (c.y > 17) & (c.y < 21), CLOTH, 4 - (c.y - 18) * 1.4)
    for x in 14, 26:
        c.fill(c.radius(x, 28, 2.4) < 1, LINEN[2])
        c.fill(c.radius(x, 28, 1.2) < 1, INK)
        c.fill(c.box(x - 2 + (x - 20) // 4, 22, 4, 2), GOLD[2])
    return c.outline()


def tree() -> Canvas:
    c = Canvas(64, 72)
    c.fill(c.radius(33, 68, 18, 3.5) < 1, LEAF[1])
    c.tree(32, 69, 25)
    return c


def duck() -> Canvas:
    c = Canvas(20, 20)
    c.fill(c.box(6, 16, 3, 2) | c.box(10, 16, 3, 2), GOLD[0])
    c.fill(c.polygon((1, 8), (7, 11), (4, 14)), LINEN[3])
    c.ball(9, 12.5, 6.5, 4, LINEN, 3.4)
    c.ball(12.5, 6, 3.6, 4, LINEN, 3.8)
    c.fill(c.box(15, 6, 4, 2), GOLD[1])
    c.fill(c.box(13, 4, 1, 2), INK)
    c.fill(c.box(6, 13, 4, 1) | c.box(5, 12, 1, 1), LINEN[1])
    return c.outline()


def mill() -> Canvas:
    c = Canvas(52, 84)
    dx, half = c.across(26), 11 + (c.y - 20) * .17
    bricks = (c.y % 6 == 0) | ((c.x + c.y // 6 * 5) % 10 == 0)
    c.shade((np.abs(dx) < half) & (c.y > 20) & (c.y < 83), LINEN,
            2.6 - dx / half * 1.4 - bricks * .6 - (c.y < 26))
    c.shade((c.radius(26, 23, 15, 20) < 1) & (c.y < 23), CLOTH, 2 - dx * .11 - (c.y % 4 == 2) * .7)
    c.shade((c.radius(26, 82, 6, 16) < 1) & (c.y < 83), WOOD, 1 + (c.x % 3 > 0))
    c.fill(c.box(23, 44, 6, 8), WOOD[0])
    c.fill(c.box(24, 45, 4, 6), WATER[4])
    return c.outline()


def sails() -> Canvas:
    c = Canvas(104, 104)
    for _ in range(4):
        c.shade(c.box(54, 3, 13, 37), LINEN, 4 - (c.x - 54) * .1)
        c.fill(c.box(54, 3, 13, 37) & ((c.y % 6 == 3) | (c.x == 66)), WOOD[2])
        c.shade(c.box(50, 1, 4, 52), WOOD, 3 - (c.x - 50) * .7)
        c.pixels = np.rot90(c.pixels)
    c.ball(52, 52, 5, 5, GOLD, 1.5)
    return c.outline()


def flag() -> Canvas:
    c = Canvas(150, 80)
    edge = np.minimum(np.minimum(c.y, 79 - c.y), (120 + np.abs(c.y - 39.5) * .75 - c.x) * .8)
    c.shade(edge > 0, CLOTH, 2 - ((c.x + c.y) // 10 + (c.x - c.y) // 10) % 2 * .55, 1)
    c.shade((edge > 3) & (edge < 7), GOLD, 2.4 - (edge > 5.5))
    sun, angle = c.radius(58, 40, 1), np.arctan2(c.y - 39.5, c.across(58))
    rays = 29 - np.abs((angle * 6 / np.pi) % 1 - .5) * 22
    c.fill(sun < rays + 1.5, CLOTH[0])
    c.shade(sun < rays, GOLD, 1 + ((angle * 6 / np.pi) % 1 > .5))
    c.fill(sun < 16, GOLD[0])
    c.ball(58, 40, 14.5, 14.5, GOLD, 2.2)
    return c.outline()


def write_true_colour(folder: Path) -> None:
    c = Canvas(128, 128)
    alpha = np.ceil(np.clip((1 - c.radius(64, 64, 64)) * 2.2, 0, 1) * 6) / 6 * 255
    Image.fromarray(np.dstack([alpha * 0 + 255] * 3 + [alpha]).astype(np.uint8)).save(
        folder / "spot.png", optimize=True)
    c = Canvas(64, 64)
    red, green = 128 + c.noise(3, 16) * 127, 128 + c.noise(5, 8) * 127
    Image.fromarray(np.dstack([red, green, red * 0]).astype(np.uint8)).save(
        folder / "haze.png", optimize=True)


def write(folder: Path) -> None:
    for draw in balloon, kart, tree, duck, mill, sails, flag:
        draw().save(folder / f"{draw.__name__}.png")
    write_true_colour(folder)
