"""Frames beside the faster of SDL2 and pixman, with pixman's pixels as the reference."""

import json
import statistics
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import real_scenes
from make_scenes import FRAMES, OTHER_TILES
from speed_chart import write_chart
from targets import verdict
from workloads import ROUNDS, bench, output, scenes_beside

# How many times as fast as the faster peer, on one thread and on two.
TARGETS = {
    "scroll-retro": (3, 3),
    "scroll-hd": (3, 5),
    "parallax-hd": (3, 5),
    "jump-hd": (3, 5),
    "sprites-hd": (4, 7),
    "still-hd": (60, 60),
    **{f"tiles-{tile}-{size[1]}p": (2, 3) for tile, size in OTHER_TILES},
}
REAL_TARGETS = {
    "outside-hd": (8, 8),
    "outside-retro": (4.5, 4.5),
    "desert-hd": (5, 5),
    "sewers-hd": (6, 6),
    "walls-hd": (4.5, 4.5),
    "isometric-hd": (15, 15),
    "hexagonal-hd": (12, 12),
    "horde-hd": (2.5, 4),
    "outside-jump": (3.5, 5),
    "isometric-jump": (4, 6),
}
AVX2_SCENES, AVX2_TARGET = ("scroll-hd", "parallax-hd", "jump-hd"), 2.2
MAP_SIZE_TARGET = 1.15


class Figures(NamedTuple):
    """Each ratio is taken within one round."""

    sdl_us: float
    pixman_us: float
    one_us: float
    two_us: float
    one_ratio: float
    two_ratio: float
    of_memcpy: float
    of_memset: float


def same_pixels(programs: Path, scene: Path, work: Path) -> bool:
    output(programs / "peers", scene, "--png", FRAMES - 1, work / "peer.png")
    output(programs / "rastile", "render", scene, "--frame", FRAMES - 1, "-o", work / "ours.png")
    peer, ours = (Image.open(work / name).convert("RGBA") for name in ("peer.png", "ours.png"))
    return bool(peer.size == ours.size and peer.tobytes() == ours.tobytes())


def measure(programs: Path, scene: Path, simd: str = "auto") -> Figures:
    rounds = []
    for _ in range(ROUNDS):
        peers = {name: times["mean_us"]
                 for name, times in json.loads(output(programs / "peers", scene)).items()}
        one, two = (bench(programs, scene, threads, simd)["mean_us"] for threads in (1, 2))
        best = min(peers["sdl"], peers["pixman"])
        rounds.append((peers["sdl"], peers["pixman"], one, two, best / one, best / two,
                       one / peers["memcpy"], one / peers["memset"]))
    return Figures._make(statistics.median(column) for column in zip(*rounds))


def run(programs: Path, work: Path) -> bool:
    scenes = scenes_beside(work)
    targets: dict[str, tuple[float, float]] = {**TARGETS}
    if real_scenes.EXAMPLES.is_dir():
        real_scenes.main(scenes)
        targets = {**REAL_TARGETS, **targets}
    else:
        print("SKIPPED: real art. Set TILED_EXAMPLES to the folder of Tiled's example maps.")
    checks, bars = [], []
    print(f"{'scene':15} {'SDL2':>6} {'pixman':>6} {'1 thread':>22} {'2 threads':>22} "
          f"{'memcpy':>7} {'memset':>7}   (microseconds, then times as fast, and the target)")
    for name, (one, two) in targets.items():
        scene = scenes / f"{name}.scene.json"
        got, exact = measure(programs, scene), same_pixels(programs, scene, work)
        checks.append(exact and got.one_ratio >= one and got.two_ratio >= two)
        bars.append((name, got.one_ratio, got.two_ratio))
        print(f"{name:15} {got.sdl_us:6.0f} {got.pixman_us:6.0f} "
              f"{got.one_us:9.0f} {got.one_ratio:6.1f}x ({one:3}) "
              f"{got.two_us:9.0f} {got.two_ratio:6.1f}x ({two:3}) "
              f"{got.of_memcpy:6.2f}x {got.of_memset:6.2f}x   "
              f"{verdict(checks[-1]) if exact else 'PIXELS DIFFER'}", flush=True)
    write_chart(work / "speed.svg", [bar for bar in bars if bar[0] in REAL_TARGETS] or bars)

    if "avx2" in json.loads(output(programs / "rastile", "info", "--format", "json"))["simd"]:
        for name in AVX2_SCENES:
            ratio = measure(programs, scenes / f"{name}.scene.json", "avx2").one_ratio
            checks.append(ratio >= AVX2_TARGET)
            print(f"{name} with AVX2: {ratio:.1f}x (target {AVX2_TARGET}) {verdict(checks[-1])}")

    small, large = (scenes / f"side-{side}.scene.json" for side in (64, 2048))
    ratio = statistics.median(bench(programs, large)["mean_us"] / bench(programs, small)["mean_us"]
                              for _ in range(3 * ROUNDS))
    checks.append(ratio <= MAP_SIZE_TARGET)
    print(f"a scrolling frame of a 2048 x 2048 map costs {ratio:.2f} times one of a 64 x 64 map "
          f"(at most {MAP_SIZE_TARGET}) {verdict(checks[-1])}")
    return all(checks)
