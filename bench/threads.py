"""The default, a thread for each core, beside one thread, on an idle machine and a busy one."""

import contextlib
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from targets import at_most, report
from workloads import bench, scenes_beside

SCENES = ["scroll-retro", "still-hd", "scroll-hd"]
CORES = len(os.sched_getaffinity(0))
ROUNDS = 15
# Two runs of one command differ by this much.
NOISE = 1.1


@contextlib.contextmanager
def other_work(processes: int) -> Iterator[None]:
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"])
                for _ in range(processes)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def cost_of_default(programs: Path, scene: Path) -> float:
    return float(statistics.median(
        bench(programs, scene, CORES)["mean_us"] / bench(programs, scene, 1)["mean_us"]
        for _ in range(ROUNDS)))


def run(programs: Path, work: Path) -> bool:
    scenes = scenes_beside(work)
    checks = []
    for machine, processes in ("idle", 0), ("busy", CORES):
        with other_work(processes):
            checks += [at_most(NOISE, f"times one thread's time: {name}, {machine}",
                               cost_of_default(programs, scenes / f"{name}.scene.json"))
                       for name in SCENES]
    return report(*checks)
