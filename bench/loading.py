"""Loading maps: time and memory in step with the cells, and beside tmxrasterizer."""

import base64
import json
import os
import random
import resource
import struct
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

WIDTH = 1024
SMALL_HEIGHT = 128
TILE = 4
MOST_GROWTH = 12
REPEATS = 5
FORMS = ["csv", "zlib", "elements", "chunks", "json", "objects"]


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str | Path]) -> Cost:
    """The best of a few runs of the whole process, in processor time over all its threads."""
    costs = []
    for _ in range(REPEATS):
        start = processor_seconds()
        done = subprocess.run(["/usr/bin/time", "--format=%M", *command], check=True, text=True,
                              capture_output=True,
                              env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        costs.append(Cost(processor_seconds() - start, int(done.stderr.split()[-1]) / 1024))
    return min(costs, key=lambda cost: cost.seconds)


def as_csv(gids: list[int]) -> str:
    return ",".join(map(str, gids))


def xml_layer(form: str, gids: list[int], height: int) -> str:
    if form == "objects":
        # One for every 16 cells.
        return "<objectgroup>" + "".join(
            f'<object id="{at + 1}" gid="{gids[at]}" x="{at % WIDTH * TILE}" '
            f'y="{(at // WIDTH + 1) * TILE}"><properties><property name="n" type="int" '
            f'value="{at}"/></properties></object>\n' for at in range(0, len(gids), 16)
        ) + "</objectgroup>"
    if form == "elements":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>\n' for gid in gids)
    elif form == "zlib":
        packed = zlib.compress(struct.pack(f"<{len(gids)}I", *gids))
        data = '<data encoding="base64" compression="zlib">' + base64.b64encode(packed).decode()
    elif form == "chunks":
        data = '<data encoding="csv">' + "".join(
            f'<chunk x="{at // 16 % WIDTH}" y="{at // 16 // WIDTH * 16}" width="16" height="16">'
            f"{as_csv(gids[at:at + 256])}</chunk>\n" for at in range(0, len(gids), 256))
    else:
        data = '<data encoding="csv">' + as_csv(gids)
    return f'<layer width="{WIDTH}" height="{height}">{data}</data></layer>'


def write_map(work: Path, form: str, height: int) -> Path:
    gids = random.Random(1).choices(range(1, 257), k=WIDTH * height)
    header = {"orientation": "orthogonal", "width": WIDTH, "height": height, "tilewidth": TILE,
              "tileheight": TILE, "infinite": int(form == "chunks")}
    if form == "json":
        layer = {"type": "tilelayer", "width": WIDTH, "height": height, "opacity": 1, "data": gids}
        text = json.dumps({**header, "type": "map", "layers": [layer],
                           "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}]})
    else:
        attributes = " ".join(f'{key}="{value}"' for key, value in header.items())
        text = (f'<map {attributes}><tileset firstgid="1" source="tiles.tsx"/>'
                f"{xml_layer(form, gids, height)}</map>")
    file = work / f"{form}-{height}.{'json' if form == 'json' else 'tmx'}"
    file.write_text(text)
    return file


def write_tileset(work: Path) -> None:
    side = 16 * TILE
    noise = random.Random(2).randbytes(side * side * 3)
    Image.frombytes("RGB", (side, side), noise).save(work / "tiles.png")
    (work / "tiles.tsx").write_text(f'<tileset name="tiles" tilewidth="{TILE}" tileheight="{TILE}">'
                                    '<image source="tiles.png"/></tileset>')


def peer_seconds(file: Path, work: Path) -> float:
    """With no layer shown and a tiny picture, tmxrasterizer only loads."""
    return measure(["tmxrasterizer", "--show-layer", "no such layer", "--size", "64", file,
                    work / "peer.png"]).seconds


def run(programs: Path, work: Path) -> bool:
    work.mkdir(parents=True, exist_ok=True)
    write_tileset(work)
    rastile = programs / "rastile"
    peer_start = peer_seconds(write_map(work, "csv", 16), work)
    print(f"Maps of {WIDTH} x {SMALL_HEIGHT} cells and ten times that. Growth must be at most "
          f"{MOST_GROWTH}x, and all of\n`validate` no slower than tmxrasterizer's loading, less "
          f"the {peer_start * 1000:.0f} ms that it takes to start.")
    print(f"{'form':9}{'validate ms':>12}{'growth':>8}{'memory':>8}{'render ms':>11}{'growth':>8}"
          f"{'memory':>8}{'tmxrasterizer ms':>18}{'we are':>8}")
    holds = True
    for form in FORMS:
        files = [write_map(work, form, SMALL_HEIGHT * factor) for factor in (1, 10)]
        checks = [measure([rastile, "validate", file]) for file in files]
        renders = [measure([rastile, "render", file, "-o", work / "out.png"]) for file in files]
        peer = peer_seconds(files[1], work) - peer_start
        row = f"{form:9}"
        met = checks[1].seconds <= peer
        for (small, large), width in ((checks, 12), (renders, 11)):
            growth = (large.seconds / small.seconds, large.mebibytes / small.mebibytes)
            row += f"{large.seconds * 1000:{width}.0f}{growth[0]:7.1f}x{growth[1]:7.1f}x"
            met = met and max(growth) <= MOST_GROWTH
        row += f"{peer * 1000:18.0f}{peer / checks[1].seconds:7.1f}x"
        print(row if met else row + "  MISSED")
        holds = holds and met
    return holds
