"""A golden check against tmxrasterizer with ImageMagick, how it grows with the suite and with the
map, and the review of one changed map."""

import os
import random
import shutil
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from targets import at_least, at_most, report

ART = Path(__file__).resolve().parents[1] / "golden/suite/inputs/village.png"
# In cells of 16 pixels: from one screen of a retro game to a level of several.
SIZES = [(20, 12), (20, 15), (30, 17), (32, 32), (40, 23), (50, 30), (64, 64), (100, 20)]
FEW, MANY = 200, 2000
ROUNDS = 3
VAST_SIDE = 884  # In cells, for 200 megapixels.


class Cost(NamedTuple):
    seconds: float
    mib: float


def map_text(number: int, size: tuple[int, int] | None = None) -> str:
    dice = random.Random(number)
    width, height = size or SIZES[number % len(SIZES)]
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


def cost_of(folder: Path, *command: str | Path, status: int = 0) -> Cost:
    peak = folder.with_suffix(".peak")
    start = time.perf_counter()
    ended = subprocess.run(["/usr/bin/time", "-q", "-f", "%M", "-o", peak, *command],
                           check=False, capture_output=True)
    if ended.returncode != status:
        raise RuntimeError(f"{command} gave {ended.returncode}: {ended.stderr!r}")
    return Cost(time.perf_counter() - start, int(peak.read_text()) / 1024)


def check_with_rastile(rastile: Path, folder: Path) -> Cost:
    return cost_of(folder, rastile, "golden", "check", folder)


def commit(folder: Path) -> None:
    (folder / ".gitignore").write_text("golden-report/\n")
    for words in ("init", "add .", "commit -m Maps"):
        subprocess.run(["git", "-C", folder, "-c", "user.name=bench", "-c", "user.email=",
                        *words.split()], check=True, capture_output=True)


def change_one_cell(file: Path) -> None:
    file.write_text(file.read_text().replace("0,0,0,0,", "0,0,6,0,", 1))


def review_one_map(rastile: Path, folder: Path) -> Cost:
    commit(folder)
    change_one_cell(folder / "map0007.tmx")
    return min(cost_of(folder, rastile, "diff", "--against", "HEAD", folder, "--out",
                       folder / "golden-report", status=1) for _ in range(ROUNDS))


def check_vast_map(rastile: Path, folder: Path, store: str) -> dict[str, Cost]:
    """Records a map, checks it, and then fails on a cell and a sheet that changes all over it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copyfile(ART, folder / ART.name)
    (folder / "vast.tmx").write_text(map_text(0, (VAST_SIDE, VAST_SIDE)))
    cost_of(folder, rastile, "golden", "init", folder, "--store", store)
    costs = {"update": cost_of(folder, rastile, "golden", "update", folder),
             "check": check_with_rastile(rastile, folder)}
    commit(folder)
    change_one_cell(folder / "vast.tmx")
    sheet = Image.open(ART).convert("RGBA")
    sheet.putpixel((0, 0), (255, 255, 255, 255))
    sheet.save(folder / ART.name)
    costs["failed check"] = cost_of(folder, rastile, "golden", "check", folder, "--against", "HEAD",
                                    status=1)
    costs["accept"] = cost_of(folder, rastile, "golden", "accept", folder)
    return {f"{store}: {step}": cost for step, cost in costs.items()}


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
    review = review_one_map(rastile, folders[MANY])
    vast = {step: cost for store in ("png", "hashes")
            for step, cost in check_vast_map(rastile, work / "golden-vast", store).items()}

    print(f"{'checked by':26} {'maps':>5} {'seconds':>8} {'MiB':>6}")
    print(f"{'tmxrasterizer and compare':26} {FEW:5} {peers:8.2f}")
    for count, cost in (FEW, few), (MANY, many):
        print(f"{'rastile golden check':26} {count:5} {cost.seconds:8.2f} {cost.mib:6.1f}")
    print(f"{'rastile diff, of one map':26} {MANY:5} {review.seconds:8.2f} {review.mib:6.1f}")
    print("one map of 200 megapixels")
    for step, cost in vast.items():
        print(f"{step:26} {1:5} {cost.seconds:8.2f} {cost.mib:6.1f}")
    speed_up, growth, memory = peers / few.seconds, many.seconds / few.seconds, many.mib / few.mib
    return report(at_least(20, "times as fast as the two tools", speed_up),
                  at_most(11, "times as long for 10 times the maps", growth),
                  at_most(1.25, "times the memory for 10 times the maps", memory),
                  at_most(0.2, "of a full check to review one map", review.seconds / many.seconds),
                  at_most(256, "MiB for 200 megapixels", max(cost.mib for cost in vast.values())))
