"""A golden check against tmxrasterizer with ImageMagick, and how it grows with the suite."""

import os
import random
import shutil
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from targets import at_least, at_most, report

ART = Path(__file__).resolve().parents[1] / "golden/suite/inputs/village.png"
# In cells of 16 pixels: from one screen of a retro game to a level of several.
SIZES = [(20, 12), (20, 15), (30, 17), (32, 32), (40, 23), (50, 30), (64, 64), (100, 20)]
FEW, MANY = 200, 2000
ROUNDS = 3


class Cost(NamedTuple):
    seconds: float
    mib: float


def map_text(number: int) -> str:
    dice = random.Random(number)
    width, height = SIZES[number % len(SIZES)]
    layers = ""
    for name, gids in [("ground", [1, 1, 1, 2, 3, 4]), ("walls", [0] * 20 + [6, 7, 8, 9]),
                       ("props", [0] * 20 + [10, 11])]:
        cells = ",".join(map(str, dice.choices(gids, k=width * height)))
        layers += (f'<layer name="{name}" width="{width}" height="{height}">'
                   f'<data encoding="csv">{cells}</data></layer>\n')
    return (f'<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" '
            'tilewidth="16" tileheight="16">\n<tileset firstgid="1" name="village" tilewidth="16" '
            f'tileheight="16"><image source="village.png"/></tileset>\n{layers}</map>\n')


def record_suite(rastile: Path, folder: Path, count: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copy(ART, folder)
    for number in range(count):
        (folder / f"map{number:04}.tmx").write_text(map_text(number))
    for command in ("init", "update"):
        subprocess.run([rastile, "golden", command, folder], check=True, capture_output=True)


def check_with_rastile(rastile: Path, folder: Path) -> Cost:
    peak = folder.with_suffix(".peak")
    start = time.perf_counter()
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak, rastile, "golden", "check", folder],
                   check=True, capture_output=True)
    return Cost(time.perf_counter() - start, int(peak.read_text()) / 1024)


def check_with_peers(folder: Path) -> float:
    """The usual script: one map after another. Each must match rastile's baseline."""
    drawn = folder.with_suffix(".png")
    start = time.perf_counter()
    for source in sorted(folder.glob("*.tmx")):
        subprocess.run(["tmxrasterizer", "--no-smoothing", source, drawn], check=True,
                       capture_output=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        # The two round translucent pixels differently, by a step or so in 255.
        subprocess.run(["compare", "-metric", "AE", "-fuzz", "1%", drawn,
                        folder / "expected" / f"{source.stem}.png", "null:"],
                       check=True, capture_output=True)
    return time.perf_counter() - start


def run(programs: Path, work: Path) -> bool:
    rastile = programs / "rastile"
    folders = {count: work / f"golden-{count}" for count in (FEW, MANY)}
    for count, folder in folders.items():
        record_suite(rastile, folder, count)
    rounds = [[check_with_rastile(rastile, folder) for folder in folders.values()]
              for _ in range(ROUNDS)]
    few, many = (min(costs) for costs in zip(*rounds))
    peers = check_with_peers(folders[FEW])

    print(f"{'checked by':26} {'maps':>5} {'seconds':>8} {'MiB':>6}")
    print(f"{'tmxrasterizer and compare':26} {FEW:5} {peers:8.2f}")
    for count, cost in (FEW, few), (MANY, many):
        print(f"{'rastile golden check':26} {count:5} {cost.seconds:8.2f} {cost.mib:6.1f}")
    speed_up, growth, memory = peers / few.seconds, many.seconds / few.seconds, many.mib / few.mib
    return report(at_least(20, "times as fast as the two tools", speed_up),
                  at_most(11, "times as long for 10 times the maps", growth),
                  at_most(1.25, "times the memory for 10 times the maps", memory))
