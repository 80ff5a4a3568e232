"""What stands in the rooms, and fire."""

import itertools
import math

from model import Model, ball, box, drum, rod, without
from palette import (BONE, FIRE, GOLD, INK, IRON, MOSS, RED, TEAL, WALL, WOOD, Picture, Ramp, blank,
                     shade, typed)

SIZE = 48, 72
PIVOT = 24, 56  # The middle of the cell.
STONE = WALL[2:]
FRAMES = 6


def flame(radius: float, height: int, frame: int) -> Picture:
    picture = blank(int(radius * 2) + 6, height)
    phase = frame * math.tau / FRAMES
    for y, x in itertools.product(range(height), range(picture.width)):
        up = 1 - (y + .5) / height
        across = (x + .5 - picture.width / 2) / radius + .45 * up * math.sin(up * 7 - phase)
        lick = .16 * up * math.sin(across * 6 + phase * 2) + .1 * up * math.sin(up * 12 - phase * 2)
        from_core = (up - .22) * (1.3 if up > .22 else 3.6)
        heat = 1 - math.hypot(across * (1 + up * .9), from_core) + lick
        if heat > 0:
            picture.putpixel((x, y), shade(FIRE, .6 + heat * 5.6))
    return picture


def burning(picture: Picture, x: int, y: int, radius: float, height: int) -> list[Picture]:
    """The frames of a picture with a flame whose foot is at (x, y) from the pivot."""
    frames = [picture.copy() for _ in range(FRAMES)]
    for index, frame in enumerate(frames):
        fire = flame(radius, height, index)
        frame.alpha_composite(fire, (PIVOT[0] + x - fire.width // 2, PIVOT[1] + y - height))
    return frames


def torch(wall: Picture, x: int) -> list[Picture]:
    sconce = typed("kgGGgk kkggkk .kwWk. .kwWk. ..kk.. ..kk..",
                   {"k": INK, "g": GOLD[1], "G": GOLD[3], "w": WOOD[1], "W": WOOD[3]})
    picture = wall.copy()
    picture.alpha_composite(sconce, (PIVOT[0] + x - 3, PIVOT[1] - 12))
    return burning(picture, x, -11, 3.5, 12)


def pillar(height: float, whole: bool) -> Model:
    model = Model()
    model.add(STONE, box((0, 0, 2), 8.5, 8.5, 2), drum((0, 0, 4), 2.5, 7.6, 6.6))
    shaft = drum((0, 0, 4), height, 5.6)
    model.add(STONE, shaft if whole else without(shaft, ball((5, 2, height + 6), 8)))
    model.add(WALL[1:], *(drum((0, 0, z), 1, 5.7) for z in range(14, int(height) - 3, 9)))
    if whole:
        model.add(GOLD, drum((0, 0, height - 1), 1.6, 6.1))
        model.add(STONE, drum((0, 0, height + 1), 3, 5.8, 7.6),
                  box((0, 0, height + 5.5), 7.5, 7.5, 1.5))
    else:
        model.add(MOSS, ball((-4, 5, 5), 4, 4, 2.4), ball((-2, 3.5, 10), 3, 3, 4))
    return model


def statue() -> Model:
    model = Model()
    model.add(STONE, box((0, 0, 1.5), 9, 9, 1.5), box((0, 0, 6), 7, 7, 4), box((0, 0, 10), 8, 8, 1))
    model.add(BONE[:4], drum((0, 0, 11), 19, 6.4, 3.8), ball((0, 0, 29), 6.4, 4.2, 3.4),
              without(ball((0, .4, 35.5), 4.4, 4.4, 5), ball((0, 4.4, 35), 2.8)),
              *(rod((x, 1, 28), (0, 6, 24), 1.9) for x in (-5.5, 5.5)))
    model.add([INK], ball((0, 1, 35), 2.6))
    model.add(GOLD, rod((0, 7, 25), (0, 7, 12), 1.1, .7), rod((-3, 7, 21.5), (3, 7, 21.5), .9))
    return model


def tomb() -> Model:
    model = Model()
    model.add(STONE, box((0, 0, 1), 8, 11, 1), box((0, 0, 5), 6, 9.5, 4),
              box((0, 0, 10), 7.2, 10.6, 1.2))
    model.add(GOLD, box((0, 0, 11.2), 1, 7, .6), box((0, -3, 11.2), 4.2, 1, .6))
    return model


def barrels() -> Model:
    model = Model()
    for x, y, height in (-4.5, -3, 15), (5, 2, 11):
        model.add(WOOD, without(drum((x, y, 0), height, 5.2), drum((x, y, height - 1), 3, 4)))
        model.add(IRON[1:], *(drum((x, y, z), 1.2, 5.5) for z in (2, height - 4)))
    model.add(RED, ball((-4, 6, 3.4), 3.8), drum((-4, 6, 6), 2.5, 1.5, 2.3))
    return model


def crystals() -> Model:
    model = Model()
    model.add(WALL[1:], ball((0, 0, 0), 9, 9, 4))
    model.add(TEAL[1:] + [BONE[4]], rod((0, 0, 2), (-1, 1, 21), 4, .6),
              rod((2, -3, 2), (5, -7, 14), 3, .5), rod((-2, 3, 2), (-5, 8, 11), 2.7, .5),
              rod((4, 4, 2), (6, 6, 8), 2.2, .5))
    return model


def brazier(coals: Ramp) -> Picture:
    model = Model()
    model.add(STONE, drum((0, 0, 0), 2.5, 10.5), drum((0, 0, 2), 7, 5, 3.4))
    model.add(GOLD, without(drum((0, 0, 8), 6, 4.5, 9.4), drum((0, 0, 12.5), 3, 7.4)))
    model.add(coals, *(ball((x, y, 13), 2.8)
                       for x, y in ((0, 0), (4, 1), (-3, 3), (0, -4), (-4, -2), (2, 4))))
    return model.draw(SIZE, PIVOT, shadow=13)


def lit_brazier() -> list[Picture]:
    return burning(brazier(FIRE), 0, -9, 8, 27)


def standing() -> list[tuple[str, Picture]]:
    """Each with its class."""
    models = (("pillar", pillar(40, True)), ("ruin", pillar(22, False)), ("statue", statue()),
              ("tomb", tomb()), ("barrels", barrels()), ("crystals", crystals()))
    return [(kind, model.draw(SIZE, PIVOT, shadow=14)) for kind, model in models] + [
        ("brazier", brazier(IRON))]
