"""Effects at 1920 x 1080 on one thread: beside their peers, and beside a plain repaint."""

import json
import statistics
from pathlib import Path

from PIL import Image

from targets import verdict
from workloads import ROUNDS, bench, output, scenes_beside

PEER_TARGETS = {"rotated-layer": 3.5, "perspective-floor": 4, "rotated-actors": 5}
# The two round a transform to fixed point at different steps, which moves a few texel edges.
MOST_DIFFERING = 0.005
# In plain repaints: any effect on one layer or on the camera, and a wave on all three layers.
EFFECT_LIMIT = 5
WAVE_LIMIT = 1.5
# A shared host can slow one process by half, which is all the room that the wave's limit leaves.
WAVE_ROUNDS = 15

Effects = dict[str, object]
GREYS = [f"#{level * 0x111111:06x}" for level in range(16)]
WAVE = {"amplitude": 8, "period": 64, "speed": 1}
LAYERS = ("ground", "decor", "canopy")
LAYER_EFFECTS: dict[str, Effects] = {
    "wave of line scroll": {"line_scroll": {"wave": WAVE}},
    "vertical wave": {"line_scroll": {"vertical_wave": WAVE}},
    "column scroll": {"column_scroll": {"wave": WAVE}},
    "line opacity": {"line_opacity": {"gradient": [[0, 0.2], [1079, 1]]}},
    "palette cycle": {"cycles": [{"first": 1, "count": 8, "step_ms": 100}]},
    "line palette": {"other_palettes": [GREYS * 16], "line_palette": {"strips": [[500, 1]]}},
}
FILTERS: dict[str, Effects] = {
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


def write_scene(scenes: Path, name: str, effects: Effects, layers: tuple[str, ...]) -> Path:
    """scroll-hd with indexed tiles and no actors. With no layers, the camera has the effects."""
    scene = json.loads((scenes / "scroll-hd.scene.json").read_text())
    scene["maps"], scene["actors"] = [{"file": "indexed.tmx"}], []
    if effects and not layers:
        scene["cameras"][0]["effects"] = effects
    scene["events"] = [{"frame": 0, "layer": layer, "effects": effects} for layer in layers]
    path = scenes / f"effect-{name.replace(' ', '-')}-{len(layers)}.scene.json"
    path.write_text(json.dumps(scene))
    return path


def write_indexed_map(scenes: Path) -> None:
    tiles = Image.open(scenes / "tiles.png")
    colors = sorted(set(tiles.getdata()))
    indexed = Image.new("P", tiles.size)
    indexed.putpalette([channel for color in colors for channel in color], "RGBA")
    indexed.putdata([colors.index(color) for color in tiles.getdata()])
    indexed.save(scenes / "indexed.png")
    # With parallax the frame cannot slide, so every frame of the plain scene is a repaint.
    text = (scenes / "world.tmx").read_text().replace('parallaxx="1"', 'parallaxx="0.5"', 1)
    (scenes / "indexed.tmx").write_text(text.replace("tiles.png", "indexed.png"))


def run(programs: Path, work: Path) -> bool:
    scenes = scenes_beside(work)
    holds = against_peers(programs, scenes)
    write_indexed_map(scenes)
    plain = write_scene(scenes, "none", {}, ())

    def check(name: str, effects: Effects, layers: tuple[str, ...], limit: float | None) -> bool:
        scene = write_scene(scenes, name, effects, layers)
        times = [(bench(programs, scene)["mean_us"], bench(programs, plain)["mean_us"])
                 for _ in range(WAVE_ROUNDS if limit == WAVE_LIMIT else ROUNDS)]
        cost = statistics.median(treated / untreated for treated, untreated in times)
        owner = "all layers" if layers == LAYERS else layers[0] if layers else "camera"
        print(f"{name:20} {owner:10} {statistics.median(pair[0] for pair in times):6.0f} us: "
              f"{cost:4.2f} plain repaints"
              + (f" (at most {limit})  {verdict(cost <= limit)}" if limit else ""), flush=True)
        return limit is None or cost <= limit

    # The ground fills the screen, so it is the dearest layer to give an effect.
    for name, effects in (LAYER_EFFECTS | FILTERS).items():
        holds &= check(name, effects, LAYERS[:1], EFFECT_LIMIT)
    for name, effects in FILTERS.items():
        holds &= check(name, effects, (), EFFECT_LIMIT)
    for name, effects in LAYER_EFFECTS.items():
        holds &= check(name, effects, LAYERS, WAVE_LIMIT if name == "wave of line scroll" else None)
    return holds
