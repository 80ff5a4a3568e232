"""Collision against Box2D, and how a step's cost follows the map, bodies and platforms."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from targets import Check, at_least, at_most, report


class Case(NamedTuple):
    engine: str
    bodies: int
    arena_cells: int
    map_cells: int
    steps: int
    platforms: int = 0


class Result(NamedTuple):
    step_us: float
    wall_contacts: float
    pair_contacts: float


BASE = Case("rastile", 10_000, 512, 512, 300)
BOX2D = Case("box2d", 10_000, 512, 512, 30)
HUGE_MAP = Case("rastile", 10_000, 512, 4096, 300)
CROWD = Case("rastile", 100_000, 1619, 1619, 60)
ONE_PLATFORM = BASE._replace(platforms=1)
PLATFORMS = BASE._replace(platforms=100)
BOX2D_PLATFORMS = BOX2D._replace(platforms=100)
ROUNDS = 3


def measure(programs: Path, case: Case) -> Result:
    printed = subprocess.run([programs / "collision_steps", *map(str, case)], check=True,
                             capture_output=True, text=True).stdout
    return Result(*map(float, printed.split()))


def run(programs: Path, work: Path) -> bool:
    cases = [BOX2D, BASE, HUGE_MAP, CROWD, ONE_PLATFORM, PLATFORMS, BOX2D_PLATFORMS]
    rounds = [{case: measure(programs, case) for case in cases} for _ in range(ROUNDS)]
    best = {case: min(results[case] for results in rounds) for case in cases}

    print(f"{'engine':8} {'bodies':>7} {'platforms':>9} {'map':>5} {'us a step':>10} "
          f"{'new walls':>10} {'new pairs':>10}")
    for case, result in best.items():
        print(f"{case.engine:8} {case.bodies:7} {case.platforms:9} {case.map_cells:5} "
              f"{result.step_us:10.0f} {result.wall_contacts:10.0f} {result.pair_contacts:10.0f}")

    speed_up, map_cost, crowd_cost, one_platform_cost, platforms_cost = (
        best[case].step_us / best[BASE].step_us
        for case in (BOX2D, HUGE_MAP, CROWD, ONE_PLATFORM, PLATFORMS))
    platform_speed_up = best[BOX2D_PLATFORMS].step_us / best[PLATFORMS].step_us
    work_done = sum(best[BASE][1:]) / sum(best[BOX2D][1:])
    return report(
        at_least(40, "times as fast as Box2D", speed_up),
        Check("times Box2D's contacts", work_done, "0.9 to 1.1", 0.9 <= work_done <= 1.1),
        at_most(1.2, "times the cost on 64 times the map", map_cost),
        at_most(12, "times the cost for 10 times the bodies", crowd_cost),
        at_most(1.25, "times the cost with one moving platform", one_platform_cost),
        at_most(2, "times the cost with 100 moving platforms", platforms_cost),
        at_least(25, "times as fast as Box2D, with 100 moving platforms", platform_speed_up))
