"""Exporting a 4096 x 4096 map, whole process, beside tmxrasterizer; and ten times the rows."""

import base64
import os
import re
import subprocess
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from PIL import Image


from workloads import scenes_beside

LEAST_SPEED_UP = 18
MOST_MEBIBYTES = 32
TALLER = 10


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def measure(command: list[str | Path]) -> Cost:
    """The quickest of three runs, by the clock, since threads are part of the result."""
    def once() -> Cost:
        start = time.perf_counter()
        report = subprocess.check_output(["/usr/bin/time", "-f", "%M", *command],
                                         stderr=subprocess.STDOUT,
                                         env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
        return Cost(time.perf_counter() - start, int(report.split()[-1]) / 1024)

    return min(once() for _ in range(3))


def write_tall_map(source: Path, tall: Path) -> None:
    """The same cells, again and again downward."""
    def repeated(match: re.Match[str]) -> str:
        cells = zlib.decompress(base64.b64decode(match[0]))
        return base64.b64encode(zlib.compress(cells * TALLER)).decode()

    text = re.sub(r'(?<=compression="zlib">)[^<]+', repeated, source.read_text())
    tall.write_text(text.replace(' height="256"', f' height="{256 * TALLER}"'))


def pixels_of(file: Path) -> bytes:
    return bytes(Image.open(file).convert("RGBA").tobytes())


def run(programs: Path, work: Path) -> bool:
    source = scenes_beside(work) / "export.tmx"
    tall, peer_png, png = source.with_name("tall.tmx"), work / "peer.png", work / "ours.png"
    write_tall_map(source, tall)
    peer = measure(["tmxrasterizer", "--no-smoothing", source, peer_png])
    expected, peer_bytes = pixels_of(peer_png), peer_png.stat().st_size
    print(f"{'':28} {'ms':>6} {'MiB':>5} {'MB':>6}")
    print(f"{'tmxrasterizer':28} {peer.seconds * 1000:6.0f} {peer.mebibytes:5.0f} "
          f"{peer_bytes / 1e6:6.2f}")

    costs, sizes, exact = {}, {}, True
    cases: dict[str, list[str | Path]] = {
        "rastile": [source], "--threads 1": [source, "--threads", "1"],
        "--compression small": [source, "--compression", "small"], "ten times the rows": [tall]}
    for name, arguments in cases.items():
        cost = costs[name] = measure([programs / "rastile", "render", *arguments, "-o", png])
        sizes[name] = png.stat().st_size
        exact = exact and (tall in arguments or pixels_of(png) == expected)
        print(f"{name:28} {cost.seconds * 1000:6.0f} {cost.mebibytes:5.0f} "
              f"{sizes[name] / 1e6:6.2f}")

    ours, taller = costs["rastile"], costs["ten times the rows"]
    speed_up, growth = peer.seconds / ours.seconds, taller.seconds / ours.seconds
    checks = {
        f"{speed_up:.1f} times as fast (at least {LEAST_SPEED_UP})": speed_up >= LEAST_SPEED_UP,
        f"{ours.mebibytes:.0f} MiB (at most {MOST_MEBIBYTES})": ours.mebibytes <= MOST_MEBIBYTES,
        "a file no larger than tmxrasterizer's": sizes["rastile"] <= peer_bytes,
        "the same pixels": exact,
        f"ten times the rows take {growth:.1f} times as long (at most {TALLER})": growth <= TALLER,
        f"and {taller.mebibytes:.0f} MiB (at most {MOST_MEBIBYTES})":
            taller.mebibytes <= MOST_MEBIBYTES,
    }
    for claim, holds in checks.items():
        print(f"{'holds' if holds else 'SHORT'}: {claim}")
    return all(checks.values())
