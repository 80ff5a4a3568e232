"""The WebAssembly kernels under node, beside this machine's SSE2, which is as wide."""

import json
import statistics
from pathlib import Path

from targets import at_most, report
from workloads import bench, output, scenes_beside

COMMAND = Path(__file__).resolve().parents[1] / "build/kit-web/bin/rastile.js"
ROUNDS = 9


def run(programs: Path, work: Path) -> bool:
    if not COMMAND.exists():
        print("not measured: `./dev matrix web` builds the command for node")
        return True
    scene = scenes_beside(work) / "scroll-retro.scene.json"
    rounds = []
    for _ in range(ROUNDS):
        native = bench(programs, scene, simd="sse2")["mean_us"]
        web = json.loads(output("node", COMMAND, "bench", scene, "--format", "json",
                                "--threads", 1, "--simd", "wasm"))["mean_us"]
        rounds.append((native, web, web / native))
    native, web, ratio = (float(statistics.median(column)) for column in zip(*rounds))
    print(f"scroll-retro: {native:.0f} µs a frame with SSE2, {web:.0f} µs under node")
    return report(at_most(2, "times the native time: scroll-retro under node", ratio))
