"""The views from above: the race track and the garden."""

from pathlib import Path
from typing import Any

import numpy as np

from canvas import Canvas, Field
from palette import CLOTH, GOLD, INK, LEAF, LINEN, RIPPLE, ROAD, ROCK, SAND, WATER, WOOD
from tiled import save_map

BENDS = [150 + 440j, 150 + 300j, 150 + 170j, 250 + 110j, 350 + 190j, 440 + 270j, 520 + 160j,
         630 + 150j, 665 + 290j, 600 + 410j, 640 + 540j, 560 + 650j, 430 + 610j, 350 + 520j,
         270 + 630j, 165 + 590j]
HALF_WIDTH = 30


def centre_line() -> Field:
    """Complex points round the track, two pixels apart."""
    points = np.array(BENDS)
    for _ in range(5):  # Chaikin's corner cutting.
        following = np.roll(points, -1)
        step = (following - points) / 4
        points = np.stack([points + step, following - step], 1).ravel()
    points = np.append(points, points[0])
    along = np.append(0, np.abs(np.diff(points)).cumsum())
    return np.interp(np.linspace(0, along[-1], int(along[-1]) // 32 * 16, False), along, points)


def tiled_noise(c: Canvas, bumps: int) -> Field:
    """It repeats with the tiles, so that most of them are alike."""
    return np.tile(Canvas(16, 16).noise(bumps, bumps), (c.height // 16, c.width // 16))


def write_track(path: Path) -> None:
    c, line = Canvas(768, 768), centre_line()
    away, along = np.full((768, 768), 999.), np.zeros((768, 768), int)
    for number, point in enumerate(line):
        x, y = int(point.real), int(point.imag)
        near = np.s_[max(y - 104, 0):y + 104, max(x - 104, 0):x + 104]
        distance = np.hypot(c.x[near] - point.real, c.y[near] - point.imag)
        along[near][distance < away[near]] = number
        away[near] = np.minimum(away[near], distance)
    grain, shore = tiled_noise(c, 8), away + c.noise(14, 14) * 9
    c.fill(True, RIPPLE.start + ((c.y / 2 + tiled_noise(c, 2) * 3) % 8).astype(int))
    c.fill(tiled_noise(c, 4) < .1, WATER[2])
    c.shade(shore < 94, WATER, 3 + (shore < 89) + (shore < 86))
    c.fill(shore < 84, LINEN[4])
    c.shade(shore < 82, SAND, 4.4 + (shore < 78) * .4 + grain * .3)
    c.shade(shore < 68, LEAF, 3 + (c.x // 16 + c.y // 16) % 2 + (grain > .75) - (shore > 66), 0)
    c.fill(away < HALF_WIDTH + 5, np.where(along // 4 % 2, CLOTH[2], LINEN[4]))
    c.shade(away < HALF_WIDTH, ROAD, 1 + grain * .8)
    c.fill((away < 1.3) & (along % 16 < 7), GOLD[2])
    c.fill((away < HALF_WIDTH) & c.box(100, 340, 100, 12),
           np.where((c.x // 4 + c.y // 4) % 2, INK, LINEN[4]))

    things: list[dict[str, Any]] = [{"name": "line", "x": 0, "y": 0, "polygon": [
        {"x": round(point.real), "y": round(point.imag)} for point in line[::8]]}]
    for number in range(0, len(line) - 1, 17):
        side = 1j if number % 2 else -1j
        spot = line[number] + (line[number + 1] - line[number]) / 2 * side * c.dice.uniform(46, 58)
        x, y = round(spot.real), round(spot.imag)
        if away[y, x] > 44:
            things.append({"type": "tree", "x": x, "y": y, "point": True})
    save_map(path, 16, {"track": c}, objects=things)


def write_garden(path: Path) -> None:
    ground, plants = Canvas(320, 192), Canvas(320, 192)
    c, grain = ground, tiled_noise(ground, 8)
    c.shade(True, LEAF, 3.3 + c.noise(9, 6) * .45 + (grain > .7) * .8)
    ring = c.radius(160, 88, 1)
    path_edge = np.minimum(np.abs(c.y - 87.5) - 10, ring - 46)
    c.fill(path_edge < 1.5, LEAF[2])
    joint = (c.y % 8 == 0) | ((c.x + c.y // 8 * 4) % 8 == 0)
    c.shade(path_edge < 0, SAND, 4.6 - joint * 1.2 + grain * .3)
    c.shade(ring < 26, ROCK, 4.3 - (ring > 24.5) * 2 - (ring < 22) * 2 + grain * .5)
    c.fill(ring < 21, RIPPLE.start + (ring * .7).astype(int) % 8)
    c.ball(160, 88, 5, 5, ROCK, 4)
    for number in range(150):
        x, y = c.dice.randrange(320), c.dice.randrange(192)
        if path_edge[y, x] > 5 and (path_edge[y, x] < 13 or number % 3 == 0):
            c.fill(c.radius(x + 1, y + 2, 1.6) < 1, LEAF[2])
            c.fill(c.radius(x + .5, y + .5, 1.3) < 1, (LINEN[4], CLOTH[2], GOLD[2])[x % 3])
            c.fill(c.box(x, y, 1, 1), GOLD[3])

    c = plants
    for x, y, size in ((22, 18, 20), (72, 26, 15), (296, 20, 21), (244, 24, 14), (26, 156, 22),
                       (84, 150, 13), (290, 158, 20), (232, 152, 16), (150, 4, 14), (168, 172, 15)):
        ground.fill(ground.radius(x + 4, y + 6, size * 1.2, size * .9) < 1, LEAF[1])
        c.bush(x, y, size)
    pergolas = c.box(40, 68, 48, 40) | c.box(232, 68, 48, 40)
    rails = pergolas & ((np.abs(c.y - 73) < 2) | (np.abs(c.y - 102) < 2))
    rafters = pergolas & (c.x % 12 > 4) & (c.x % 12 < 8)
    ground.fill(np.roll(rails | rafters, (3, 2), (0, 1)) & (path_edge < 0), SAND[2])
    c.shade(rails, WOOD, 1 + (c.y % 29 == 14))
    c.shade(rafters, WOOD, 8 - c.x % 12)
    for x, y in (44, 73), (60, 103), (80, 72), (240, 102), (256, 73), (274, 101):
        c.bush(x, y, 6, 3.4)
        c.fill(c.box(x - 2, y - 2, 2, 2) | c.box(x + 2, y + 1, 2, 2), CLOTH[3])
    save_map(path, 16, {"ground": ground, "plants": plants}, in_front=pergolas)


def write_island(path: Path) -> None:
    """Small, and with a road and a river at its edges, to show what lies beyond them."""
    c = Canvas(64, 64)
    c.shade(True, LEAF, 3.4 + c.noise(16, 16) * .6)
    river = np.abs(c.y - 46 - np.sin(c.x * np.pi / 32) * 4)
    c.fill(river < 7, SAND[4])
    c.shade(river < 5.5, WATER, 2 + river * .3 + c.noise(8, 32) * .5)
    c.shade(c.box(10, 0, 8, 64), SAND, 4.6 + c.noise(32, 32) * .5)
    c.shade(c.box(9, 40, 10, 18), WOOD, 3 - c.y % 3 * .7)
    c.fill(c.box(29, 12, 20, 18), LEAF[1])
    c.shade(c.box(26, 9, 20, 18), CLOTH, 3 - (c.y > 17) - (c.y % 3 == 2), 0)
    c.shade(c.box(40, 11, 3, 4), ROCK, 15 - c.y)
    c.bush(55, 27, 6)
    c.bush(55, 8, 5)
    save_map(path, 16, {"island": c})


def write(folder: Path) -> None:
    write_track(folder / "track.tmj")
    write_garden(folder / "garden.tmj")
    write_island(folder / "island.tmj")
