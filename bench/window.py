"""What a window uploads, and the CPU time that it takes, with much, little and nothing to show."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from targets import verdict

ASSETS = Path(__file__).resolve().parents[1] / "examples/hero/assets"
FRAME_PIXELS = 480 * 270
FRAMES = 480
SETTLING_SECONDS, MEASURED_SECONDS = 3, 4


class Result(NamedTuple):
    pixels_a_frame: float  # After the first, which is whole.
    presents: int
    share_of_a_core: float


def write_scene(file: Path, actor_speed: float, camera_speed: float) -> Path:
    picture = {"image": str(ASSETS / "hero.png"), "rect": [0, 0, 16, 16], "position": [0, 100]}
    trees = [{"image": str(ASSETS / "tree.png"), "position": [x, y]}
             for x in range(0, 1000, 40) for y in range(0, 270, 45)]
    file.write_text(json.dumps({
        "version": 1, "size": [480, 270], "frames": FRAMES, "background": "#6fb653",
        "cameras": [{"velocity": [camera_speed, 0]}],
        "actors": [*trees, {**picture, "velocity": [actor_speed, 0]}]}))
    return file


def cpu_seconds(process: int) -> float:
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure(programs: Path, display: str, scene: Path) -> Result:
    variables = {**os.environ, "DISPLAY": display, "LD_PRELOAD": str(programs / "upload_probe.so")}
    variables.pop("WAYLAND_DISPLAY", None)
    command = [str(programs / "rastile-run"), str(scene), "--frames", str(FRAMES)]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as window:
        time.sleep(SETTLING_SECONDS)
        before = cpu_seconds(window.pid)
        time.sleep(MEASURED_SECONDS)
        used = cpu_seconds(window.pid) - before
        pixels, presents = map(int, window.communicate()[0].split())
    return Result((pixels - FRAME_PIXELS) / (FRAMES - 1), presents, used / MEASURED_SECONDS)


def run(programs: Path, work: Path) -> bool:
    programs = programs.resolve()
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-nolisten", "tcp",
              "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            assert xvfb.stdout
            display = f":{xvfb.stdout.readline().strip()}"
            results = {name: measure(programs, display, write_scene(work / "window.json", *speeds))
                       for name, speeds in (("idle", (0, 0)), ("one actor moves", (0.95, 0)),
                                            ("scrolling", (0, 1)))}
        finally:
            xvfb.terminate()

    print(f"{'480 x 270, at 2x':18} {'pixels uploaded a frame':>24} {'presents':>9} {'CPU':>7}")
    for name, result in results.items():
        print(f"{name:18} {result.pixels_a_frame:24.0f} {result.presents:9} "
              f"{result.share_of_a_core:7.1%}")
    idle, walking = results["idle"], results["one actor moves"]
    checks = [
        ("an idle window uploads nothing", idle.pixels_a_frame == 0),
        ("an idle window takes under 1% of a core", idle.share_of_a_core < 0.01),
        ("one moving actor uploads under 2% of the frame",
         0 < walking.pixels_a_frame < 0.02 * FRAME_PIXELS),
        ("scrolling uploads under 2% of the frame",
         0 < results["scrolling"].pixels_a_frame < 0.02 * FRAME_PIXELS),
    ]
    for target, holds in checks:
        print(f"{target:50} {verdict(holds)}")
    return all(holds for _, holds in checks)
