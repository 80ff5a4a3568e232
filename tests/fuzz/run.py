"""Builds the fuzzer, and runs its targets under AddressSanitizer and UndefinedBehaviorSanitizer."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import binary_seeds

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/fuzz"

# For each target: its seeds, and the sources whose string literals make its dictionary.
TARGETS = {
    "tiled": ("*.t[ms][xj] *.t[xj] *.world *.tiled-project", "tilemap/src/tiled/*"),
    "ldtk": ("*.ldtk", "tilemap/src/ldtk/*"),
    "scene": ("*.scene.json", "runtime/src/film/*"),
    "rules": ("*.rules.json", "tilemap/src/validate/*"),
    "font": ("*.fnt", "raster/src/text/bmfont*"),
    "bmp": ("*.bmp", ""),
    "png": ("*.rows", ""),
    "baseline": ("*.rows *.png *.hash", "golden/src/pictures/*"),
    "gif": ("*.gif", ""),
    "tga": ("*.tga", ""),
    "webp": ("*.webp", ""),
    "aseprite": ("*.aseprite", ""),
    "palette": ("*.gpl *.pal *.hex", "raster/src/codecs/palette_file*"),
    "json": ("*.json", "raster/src/sheets/*"),
}
JSON_VALUES = ["null", "true", "[]", "{}"]


def write_dictionary(sources: str, file: Path) -> None:
    words = set(JSON_VALUES)
    for source in ROOT.glob(sources) if sources else []:
        words.update(re.findall(r'"([\w-]{2,32})"', source.read_text()))
    file.write_text("".join(f'"{word}"\n' for word in sorted(words)))


def prepare(name: str) -> list[str]:
    """Fills the target's folder, and gives its arguments. An earlier run's corpus is kept."""
    folder = BUILD / "targets" / name
    patterns, sources = TARGETS[name]
    shutil.rmtree(folder / "files", ignore_errors=True)
    shutil.copytree(ROOT / "tests/fuzz/seeds", folder / "files")
    for file, content in binary_seeds.make().items():
        (folder / "files" / file).write_bytes(content)
    (folder / "corpus").mkdir(exist_ok=True)
    for pattern in patterns.split():
        for seed in (folder / "files").glob(pattern):
            shutil.copy(seed, folder / "corpus")
    write_dictionary(sources, folder / "dictionary")
    return [f"-dict={folder}/dictionary", f"-artifact_prefix={folder}/"]


def start(name: str, arguments: list[str], log=None) -> subprocess.Popen:
    return subprocess.Popen(
        [BUILD / "bin/rastile_fuzzer", *prepare(name), "-timeout=30", "-malloc_limit_mb=1024",
         "-print_funcs=0", *arguments],
        cwd=BUILD / "targets" / name / "files", stderr=log,
        env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ, "RASTILE_FUZZ_TARGET": name})


def fuzz(name: str, seconds: int) -> bool:
    log = BUILD / f"{name}.log"
    began = time.monotonic()
    with log.open("w") as stream:
        process = start(name, [f"-max_total_time={seconds}", "-print_final_stats=1",
                               "-max_len=12000", "-len_control=100", "../corpus"], stream)
        _, status, usage = os.wait4(process.pid, 0)
    text = log.read_text(errors="replace")
    runs = re.findall(r"number_of_executed_units: (\d+)", text) or ["0"]
    edges = re.findall(r" cov: (\d+)", text) or ["0"]
    print(f"{name:9} {time.monotonic() - began:5.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of "
          f"CPU) {int(runs[-1]):10,} runs {int(edges[-1]):7,} edges  "
          + ("no finding" if status == 0 else f"FAILED: see {log}"), flush=True)
    for finding in re.findall(r"Test unit written to (\S+)", text)[-1:] if status != 0 else []:
        print(f"  repeat it with: ./dev fuzz {name} --replay {finding}", flush=True)
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--seconds", type=int, default=600, help="for each target (default: 600)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at a time")
    parser.add_argument("--replay", type=Path, help="run one target on this one input")
    parser.add_argument("--no-build", action="store_true", help="use the fuzzer as it was built")
    flags = parser.parse_args()
    if unknown := set(flags.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    if flags.replay and len(flags.targets) != 1:
        parser.error("--replay needs one target")

    if not flags.no_build:
        for step in (["--preset", "fuzz", "--log-level=WARNING"],
                     ["--build", "--preset", "fuzz", "--parallel", str(flags.jobs)]):
            if subprocess.run(["cmake", *step], cwd=ROOT).returncode != 0:
                return 2
    if flags.replay:
        return int(start(flags.targets[0], [str(flags.replay.resolve())]).wait() != 0)
    with ThreadPoolExecutor(flags.jobs) as pool:
        passed = list(pool.map(lambda name: fuzz(name, flags.seconds), flags.targets or TARGETS))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
