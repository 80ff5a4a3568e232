"""A project of 1,200 maps beside a tenth of it; a pyramid and a thumbnail beside a plain render."""

import random
import resource
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from targets import at_most, report
from workloads import scenes_beside

MAPS = 1200
TILESETS = 50
TILESETS_USED = 4
TILE = 16
SHEET_SIDE = 512
MAP_SIDE = 24
MOST_GROWTH = 12
MOST_MEBIBYTES = 256


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str | Path], out: Path, repeats: int) -> Cost:
    """The best run, in processor time over all threads. Each starts with no output folder."""
    costs = []
    for _ in range(repeats):
        shutil.rmtree(out, ignore_errors=True)
        start = processor_seconds()
        done = subprocess.run(["/usr/bin/time", "--format=%M", *command], check=True, text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        costs.append(Cost(processor_seconds() - start, int(done.stderr.split()[-1]) / 1024))
    return min(costs)


def write_sheets(work: Path) -> None:
    for number in range(TILESETS):
        side = SHEET_SIDE // 4
        shades = bytes(value & 0xE0 for value in random.Random(number).randbytes(side * side * 3))
        sheet = Image.frombytes("RGB", (side, side), shades).convert("RGBA")
        sheet.resize((SHEET_SIDE, SHEET_SIDE), 0).save(work / f"sheet{number}.png")


def write_maps(folder: Path, count: int) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    tiles = (SHEET_SIDE // TILE) ** 2
    tilesets = "".join(
        f'<tileset firstgid="{1 + n * tiles}" name="sheet{n}" tilewidth="{TILE}" '
        f'tileheight="{TILE}"><image source="../sheet{n}.png" width="{SHEET_SIDE}" '
        f'height="{SHEET_SIDE}"/></tileset>\n' for n in range(TILESETS))
    size = f'width="{MAP_SIDE}" height="{MAP_SIDE}"'
    for number in range(count):
        chance = random.Random(number)
        gids = [1 + n * tiles + chance.randrange(tiles)
                for n in chance.sample(range(TILESETS), TILESETS_USED) for _ in range(8)]
        cells = ",".join(map(str, chance.choices(gids, k=MAP_SIDE ** 2)))
        (folder / f"map{number}.tmx").write_text(
            f'<map orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}">\n'
            f'{tilesets}<layer name="ground" {size}><data encoding="csv">{cells}</data></layer>'
            "</map>")


def write_islands(file: Path, distance: int) -> Path:
    """512 tiles in two chunks."""
    cells = ",".join("1" * 256)
    chunks = "".join(f'<chunk x="{at}" y="{at}" width="16" height="16">{cells}</chunk>'
                     for at in (0, distance))
    file.write_text(
        f'<map orientation="orthogonal" infinite="1" tilewidth="{TILE}" tileheight="{TILE}">'
        f'<tileset firstgid="1" tilewidth="{TILE}" tileheight="{TILE}"><image source="sheet0.png"/>'
        f'</tileset><layer><data encoding="csv">{chunks}</data></layer></map>')
    return file


def run(programs: Path, work: Path) -> bool:
    rastile, out = programs / "rastile", work / "out"
    write_sheets(work)
    write_maps(work / "tenth", MAPS // 10)
    write_maps(work / "whole", MAPS)
    checks = []
    commands: list[list[str | Path]] = [["validate", "--format=json"], ["info", "--format=json"],
                                        ["render", "--out-dir", out]]
    for command in commands:
        tenth = measure([rastile, *command, work / "tenth"], out, 3)
        whole = measure([rastile, *command, work / "whole"], out, 1)
        print(f"{command[0]}: {tenth.seconds:.2f} s for a tenth, {whole.seconds:.2f} s for all")
        checks += [at_most(MOST_GROWTH, f"{command[0]}: times the time of a tenth",
                           whole.seconds / tenth.seconds),
                   at_most(MOST_MEBIBYTES, f"{command[0]}: MiB", whole.mebibytes)]

    def render(file: Path, *flags: str | Path) -> float:
        return measure([rastile, "render", file, *flags], out, 3).seconds

    large = scenes_beside(work) / "export.tmx"
    near, far = (render(write_islands(work / "islands.tmx", distance), "--size", "256", "-o",
                        out / "small.png") for distance in (64, 4000))
    return report(*checks,
                  at_most(2, "a pyramid, in plain renders",
                          render(large, "--pyramid", out) / render(large, "-o", out / "plain.png")),
                  at_most(2, "a thumbnail of distant chunks, in that of near ones", far / near))
