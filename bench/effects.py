"""Effects at 1920 x 1080 on one thread: beside their peers, and beside the plain scene."""

import json
import statistics
from pathlib import Path

from PIL import Image

from targets import verdict
from workloads import ROUNDS, bench, output, scenes_beside

PEER_TARGETS = {"rotated-layer": 3.5, "perspective-floor": 4, "rotated-actors": 5}
# The two round a transform to fixed point at different steps, which moves a few texel edges.
MOST_DIFFERING = 0.005
WAVE_TARGET = 1.5
# A shared host can slow one process by half, which is all the room that the target has.
WAVE_ROUNDS = 15

Effects = dict[str, object]
GREYS = [f"#{level * 0x111111:06x}" for level in range(16)]
WAVE = {"amplitude": 8, "period": 64, "speed": 1}
ON_LAYERS: dict[str, Effects] = {
    "wave of line scroll": {"line_scroll": {"wave": WAVE}},
    "vertical wave": {"line_scroll": {"vertical_wave": WAVE}},
    "column scroll": {"column_scroll": {"wave": WAVE}},
    "line opacity": {"line_opacity": {"gradient": [[0, 0.2], [1079, 1]]}},
    "palette cycle": {"cycles": [{"first": 1, "count": 8, "step_ms": 100}]},
    "line palette": {"other_palettes": [GREYS * 16], "line_palette": {"strips": [[500, 1]]}},
}
ON_CAMERA: dict[str, Effects] = {
    "displacement": {"displacement": {"image": "tiles.png", "velocity": [1, 0]}},
    "mosaic": {"mosaic": 8},
    "wash": {"wash": "#80ff8000"},
    "dither": {"dither": {"palette": GREYS}},
    "mask": {"mask": {"image": "sprites.png", "inverted": True}},
    "round window": {"window": {"box": [420, 0, 1080, 1080], "round": True}},
}


def against_peers(programs: Path, scenes: Path) -> bool:
    rounds = [[line.split() for line in output(programs / "effect_peers", scenes).splitlines()]
              for _ in range(ROUNDS)]
    holds = True
    for lines in zip(*rounds):
        name = lines[0][0]
        ours, peer, differing = (statistics.median(float(line[column]) for line in lines)
                                 for column in (1, 2, 3))
        ratio = statistics.median(float(line[2]) / float(line[1]) for line in lines)
        good = ratio >= PEER_TARGETS[name] and differing <= MOST_DIFFERING
        holds &= good
        print(f"{name:22} {ours:6.0f} us, peer {peer:6.0f} us: {ratio:4.1f} times as fast (target "
              f"{PEER_TARGETS[name]}); {differing:.3%} of pixels differ  {verdict(good)}")
    return holds


def write_scene(scenes: Path, name: str, on_layers: Effects, on_camera: Effects) -> Path:
    """scroll-hd without its actors, on indexed tiles."""
    scene = json.loads((scenes / "scroll-hd.scene.json").read_text())
    scene["maps"], scene["actors"] = [{"file": "indexed.tmx"}], []
    if on_camera:
        scene["cameras"][0]["effects"] = on_camera
    scene["events"] = [{"frame": 0, "layer": layer, "effects": on_layers}
                       for layer in ("ground", "decor", "canopy") if on_layers]
    path = scenes / f"effect-{name.replace(' ', '-')}.scene.json"
    path.write_text(json.dumps(scene))
    return path


def write_indexed_map(scenes: Path) -> None:
    tiles = Image.open(scenes / "tiles.png")
    colors = sorted(set(tiles.getdata()))
    indexed = Image.new("P", tiles.size)
    indexed.putpalette([channel for color in colors for channel in color], "RGBA")
    indexed.putdata([colors.index(color) for color in tiles.getdata()])
    indexed.save(scenes / "indexed.png")
    text = (scenes / "world.tmx").read_text()
    (scenes / "indexed.tmx").write_text(text.replace("tiles.png", "indexed.png"))


def run(programs: Path, work: Path) -> bool:
    scenes = scenes_beside(work)
    holds = against_peers(programs, scenes)
    write_indexed_map(scenes)
    plain = write_scene(scenes, "none", {}, {})
    cases = {name: write_scene(scenes, name, effects, {}) for name, effects in ON_LAYERS.items()}
    cases |= {name: write_scene(scenes, name, {}, effects) for name, effects in ON_CAMERA.items()}
    for name, scene in cases.items():
        has_target = name == "wave of line scroll"
        times = [(bench(programs, scene)["mean_us"], bench(programs, plain)["mean_us"])
                 for _ in range(WAVE_ROUNDS if has_target else ROUNDS)]
        cost = statistics.median(treated / untreated for treated, untreated in times)
        line = f"{name:22} {statistics.median(pair[0] for pair in times):6.0f} us: " \
               f"{cost:4.2f} times the plain scene"
        if has_target:
            holds &= cost <= WAVE_TARGET
            line += f" (at most {WAVE_TARGET})  {verdict(cost <= WAVE_TARGET)}"
        print(line, flush=True)
    return holds
