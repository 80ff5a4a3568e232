"""Shows that the pixels are the same with each compiler, optimisation, processor and SIMD level.

Every row draws the golden suite and plays the examples' replays, and must match what is recorded
in them: each baseline pixel for pixel, and the hash of each frame.
"""
import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
GAMES = ["platformer", "adventure", "effects"]
LEVELS = ["scalar", "sse2", "avx2", "avx512", "neon"]
CORES = os.cpu_count() or 1


@dataclass(frozen=True)
class Build:
    name: str
    preset: str
    compiler: str
    emulator: tuple[str, ...] = ()
    # What an emulated CPU must offer: without this, a level that was left out would go unnoticed.
    levels: tuple[str, ...] = ()
    tests_kernels: bool = False

    @property
    def folder(self) -> Path:
        return SOURCE / "build" / self.preset

    def command(self, program: str) -> list[str]:
        return [*self.emulator, str(self.folder / program)]


BUILDS = [
    Build("gcc-release", "release", "g++"),
    Build("gcc-debug", "gcc-debug", "g++"),
    Build("clang-release", "clang-release", "clang++"),
    Build("clang-debug", "clang-debug", "clang++"),
    Build("arm64", "arm64", "aarch64-linux-gnu-g++",
          ("qemu-aarch64", "-L", str(SOURCE / "build/arm64-sysroot")), ("scalar", "neon"),
          tests_kernels=True),
    Build("x86-no-avx", "release", "g++", ("qemu-x86_64", "-cpu", "qemu64"), ("scalar", "sse2")),
]


class Failure(Exception):
    pass


def output_of(*command: object) -> str:
    words = list(map(str, command))
    run = subprocess.run(words, cwd=SOURCE, text=True, capture_output=True, check=False)
    if run.returncode != 0:
        raise Failure(f"{' '.join(words)}\n{run.stdout}{run.stderr}exit status {run.returncode}")
    return run.stdout


def obstacle(build: Build) -> str:
    """Why this machine cannot try the build; empty if it can."""
    if build.emulator and platform.machine() != "x86_64":
        return "it is made on x86-64"
    tools = [build.compiler, *build.emulator[:1], *(["apt-get"] if build.preset == "arm64" else [])]
    return next((f"there is no {tool}" for tool in tools if not shutil.which(tool)), "")


def make(build: Build) -> None:
    if build.preset == "arm64":
        output_of("cmake/toolchains/arm64-sysroot")
    output_of("cmake", "--preset", build.preset)
    output_of("cmake", "--build", build.folder, "--parallel", CORES, "--target", "rastile_cli",
              *GAMES, *(["raster_tests"] if build.tests_kernels else []))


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
        output_of(*game, "--headless", "--replay", replay, "--simd", level, "--stats", stats)
        played = len(json.loads(stats.read_text())["frames"])
    if played != json.loads(replay.read_text())["frames"]:
        raise Failure(f"{replay} ended after {played} frames")
    return f"{played} frames"


class Table:
    """Prints each row when it is known, and keeps the failures for the end."""

    def __init__(self) -> None:
        self.failures: list[str] = []
        self.print("build", "level", "golden suite", *GAMES)

    def print(self, *cells: str) -> None:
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

    def add_build(self, build: Build) -> list[str]:
        """Gives the levels that were tried."""
        try:
            make(build)
            levels = levels_of(build)
            for level in levels:
                self.add(build, level)
            if build.tests_kernels:
                summary = output_of(*build.command("tests/raster_tests"), "--warn", "NoTests",
                                    "--filenames-as-tags", "[#kernels_test]")
                self.print(build.name, "kernel tests", summary.strip().splitlines()[-1])
            return levels
        except Failure as failure:
            self.failures.append(str(failure))
            self.print(build.name, "FAILED")
            return []


def main() -> int:
    names = [build.name for build in BUILDS]
    parser = argparse.ArgumentParser(prog="./dev matrix", description=__doc__)
    parser.add_argument("builds", nargs="*", metavar="BUILD",
                        help=f"only these, of {', '.join(names)}")
    wanted = parser.parse_args().builds or names
    for name in set(wanted) - set(names):
        parser.error(f"there is no build {name}; choose from {', '.join(names)}")

    table = Table()
    tried: set[str] = set()
    left_out = []
    for build in BUILDS:
        if reason := obstacle(build) if build.name in wanted else "it was not asked for":
            left_out.append(f"{build.name}, as {reason}")
        else:
            tried.update(table.add_build(build))
    left_out += [f"{level}, as no CPU above has it" for level in LEVELS if level not in tried]

    for failure in table.failures:
        print(f"\nFAILED: {failure}")
    print("".join(f"\nNot run: {words}." for words in left_out))
    if table.failures or not tried:
        return 1
    print("Every row above matches the recorded pictures and hashes.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
