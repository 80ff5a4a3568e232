"""Shows that the pixels are the same with each compiler, optimisation, system and SIMD level.

Every row draws the golden suite and plays the examples' replays, and must match what is recorded
in them: each baseline pixel for pixel, and the hash of each frame. A build's shipped_BUILD.py then
tries what was shipped, as a player would.
"""
import argparse
import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from builds import BUILDS, CORES, GAMES, SOURCE, Build, Failure, output_of

LEVELS = ["scalar", "sse2", "avx2", "avx512", "neon", "wasm"]


def levels_of(build: Build) -> list[str]:
    info = output_of(*build.command("bin/rastile"), "info", "--format", "json")
    levels: list[str] = json.loads(info)["simd"]
    if build.levels and tuple(levels) != build.levels:
        raise Failure(f"{build.name} offers {levels}, and should offer {list(build.levels)}")
    return levels


def check_suite(rastile: list[str], level: str, suite: Path) -> str:
    with tempfile.TemporaryDirectory() as report:
        output_of(*rastile, "golden", "check", suite, "--simd", level, "--out", report)
        return f"{json.loads(Path(report, 'report.json').read_text())['passed']} pictures"


def check_replay(game: list[str], level: str, replay: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        stats = Path(folder, "stats.json")
        output_of(*game, "--headless", "--replay", replay, "--simd", level, "--stats", stats,
                  "--assets", SOURCE / "examples" / replay.parent.name / "assets")
        played = len(json.loads(stats.read_text())["frames"])
    if played != json.loads(replay.read_text())["frames"]:
        raise Failure(f"{replay} ended after {played} frames")
    return f"{played} frames"


class Table:
    """Prints each row when it is known, and keeps the failures for the end."""

    def __init__(self) -> None:
        self.failures: list[str] = []
        self.rows = -1
        self.print("build", "level", "golden suite", *GAMES)

    def print(self, *cells: str) -> None:
        self.rows += 1
        print("".join(f"{cell:<15}" for cell in cells).rstrip(), flush=True)

    def add(self, build: Build, level: str, source: Path = SOURCE) -> None:
        with ThreadPoolExecutor(CORES) as pool:
            checks = [pool.submit(check_suite, build.command("bin/rastile"), level,
                                  source / "golden/suite")]
            checks += [pool.submit(check_replay, build.command(f"bin/{game}"), level,
                                   source / "examples" / game / "playthrough.replay")
                       for game in GAMES]
        self.failures += [str(check.exception()) for check in checks if check.exception()]
        self.print(build.name, level,
                   *("FAILED" if check.exception() else check.result() for check in checks))

    def add_check(self, build: Build, name: str, *command: object) -> None:
        """Shows the last line that a command prints."""
        try:
            self.print(build.name, name, output_of(*command).strip().splitlines()[-1])
        except Failure as failure:
            self.failures.append(str(failure))
            self.print(build.name, name, "FAILED")

    def add_build(self, build: Build, wanted_levels: list[str]) -> list[str]:
        """Gives the levels that were tried."""
        try:
            build.make()
            offered = levels_of(build) if build.draws else []
        except Failure as failure:
            self.failures.append(str(failure))
            self.print(build.name, "FAILED")
            return []
        if not build.draws:
            self.print(build.name, "built")
        levels = [level for level in offered if level in wanted_levels]
        for level in levels:
            self.add(build, level)
        for program, *arguments in build.unit_tests:
            self.add_check(build, program, *build.command(f"tests/{program}"), *arguments)
        if (shipped := Path(__file__).with_name(f"shipped_{build.name}.py")).exists():
            self.add_check(build, "as shipped", sys.executable, "-B", shipped)
        return levels


def main() -> int:
    names = [build.name for build in BUILDS]
    parser = argparse.ArgumentParser(prog="./dev matrix", description=__doc__)
    parser.add_argument("builds", nargs="*", metavar="BUILD",
                        help=f"only these, of {', '.join(names)}")
    parser.add_argument("--simd", action="append", choices=LEVELS, help="only this level")
    arguments = parser.parse_args()
    wanted, levels = arguments.builds or names, arguments.simd or LEVELS
    for name in set(wanted) - set(names):
        parser.error(f"there is no build {name}; choose from {', '.join(names)}")

    table = Table()
    tried: set[str] = set()
    left_out = []
    for build in BUILDS:
        if reason := build.obstacle() if build.name in wanted else "it was not asked for":
            left_out.append(f"{build.name}, as {reason}")
        else:
            tried.update(table.add_build(build, levels))
    left_out += [f"{level}, as no CPU above has it" for level in levels if level not in tried]

    for failure in table.failures:
        print(f"\nFAILED: {failure}")
    print("".join(f"\nNot run: {words}." for words in left_out))
    if table.failures or not table.rows:
        return 1
    print("Every row above matches the recorded pictures and hashes.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
