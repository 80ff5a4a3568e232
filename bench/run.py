"""Runs the benchmarks, or those named: run.py PROGRAMS WORK [NAME...]. `./dev bench` calls it."""

import importlib
import sys
from pathlib import Path

NAMES = ["frames", "everyday", "changes", "threads", "kernels", "effects", "export", "loading",
         "projects", "golden", "collision", "paths", "games", "window", "web"]


def main(programs: str, work: str, *names: str) -> int:
    unknown = [name for name in names if name not in NAMES]
    if unknown:
        print(f"there is no benchmark {unknown[0]}; choose from {', '.join(NAMES)}",
              file=sys.stderr)
        return 2
    short = []
    for name in names or NAMES:
        print(f"\n== {name}", flush=True)
        folder = Path(work).resolve() / name
        folder.mkdir(parents=True, exist_ok=True)
        if not importlib.import_module(name).run(Path(programs).resolve(), folder):
            short.append(name)
    print(f"\nshort of a target: {', '.join(short)}" if short else "\nevery target holds")
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
