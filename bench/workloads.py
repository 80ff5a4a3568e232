"""What the benchmarks of frames share: their scenes, and a way to time one."""

import json
import subprocess
from pathlib import Path
from typing import Any

import make_scenes

ROUNDS = 3


def scenes_beside(work: Path) -> Path:
    """The folder of workloads, written unless it is up to date."""
    folder = work.parent / "scenes"
    stamp = folder / "side-2048.scene.json"
    if not stamp.exists() or stamp.stat().st_mtime < Path(make_scenes.__file__).stat().st_mtime:
        make_scenes.main(folder)
    return folder


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def bench(programs: Path, scene: Path, threads: int = 1, simd: str = "auto") -> Any:
    return json.loads(output(programs / "rastile", "bench", scene, "--format", "json",
                             "--threads", threads, "--simd", simd))
