"""Shortest paths on 512 x 512 maps, against Boost.Graph's A*."""

import subprocess
from pathlib import Path

from targets import Check, at_least, at_most, report

MAPS = ["open", "scattered", "rooms", "swamp"]
SIDE = 512
SEARCHES = 100


def run(programs: Path, work: Path) -> bool:
    checks: list[Check] = []
    print(f"{'us a search':12} {'rastile':>8} {'first pass':>11} {'Boost':>8}")
    for name in MAPS:
        printed = subprocess.run([programs / "path_searches", name, str(SIDE), str(SEARCHES)],
                                 check=True, capture_output=True, text=True).stdout
        ours, theirs, different, first = map(float, printed.split())
        print(f"{name:12} {ours:8.0f} {first:11.0f} {theirs:8.0f}")
        checks += [at_least(3, f"times as fast as Boost.Graph: {name}", theirs / ours),
                   at_most(0, f"paths whose costs differ: {name}", different)]
    return report(*checks)
