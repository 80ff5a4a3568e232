"""What ordinary games put on a screen, timed in copies of the framebuffer.

Each scene is 1920 x 1080 on one thread. The ground has parallax, so a scroll changes every pixel.
The last scenes add things that are never in view, and are held to the same scene without them.
Speed targets are stated on these workloads: changing this file resets them.
"""

import base64
import json
import statistics
import timeit
import zlib
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from PIL import Image

from targets import at_most, report
from workloads import ROUNDS, bench

WIDTH, HEIGHT, FRAMES, SIDE = 1920, 1080, 40, 512
UNSEEN_LIMIT = 1.5
Json = dict[str, Any]


class Workloads:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.noise, self.rng = np.random.default_rng(1), Random(1)
        self.tiles = self.sheet("tiles", 16, 16, 16, 1)

    def save(self, name: str, document: Json) -> str:
        (self.folder / name).write_text(json.dumps(document))
        return name

    def sheet(self, name: str, width: int, height: int, across: int, first_gid: int) -> Json:
        """Tiles of 14 colours each. The upper half is opaque, and the lower is round."""
        x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
        tiles = np.stack([np.c_[self.noise.integers(0, 256, (14, 3)), [255] * 14]
                          [self.noise.integers(0, 14, x.shape)]
                          for _ in range(across * across)]).astype(np.uint8)
        tiles[len(tiles) // 2:, np.hypot(x, y) > 1] = 0
        rows = [np.hstack(list(row)) for row in np.split(tiles, across)]
        Image.fromarray(np.vstack(rows)).save(self.folder / f"{name}.png")
        return {"firstgid": first_gid, "name": name, "image": f"{name}.png", "tilewidth": width,
                "tileheight": height}

    def layer(self, share: float, gids: range, size: tuple[int, int] = (SIDE, SIDE), last: int = 0,
              **keys: Any) -> Json:
        cells = self.noise.integers(gids.start, gids.stop, size) * (self.noise.random(size) < share)
        cells[-1, -1] = last or cells[-1, -1]
        data = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes(), 1)).decode()
        return {"type": "tilelayer", "name": "layer", "width": size[0], "height": size[1],
                "encoding": "base64", "compression": "zlib", "data": data, **keys}

    def three(self, last: int = 0, **keys: Any) -> list[Json]:
        return [self.layer(1, range(1, 129), last=last, parallaxx=0.5, **keys),
                *(self.layer(share, range(129, 257), **keys) for share in (0.25, 0.08))]

    def map(self, name: str, layers: list[Json], *tilesets: Json) -> str:
        return self.save(f"{name}.tmj", {
            "type": "map", "orientation": "orthogonal", "width": layers[0]["width"],
            "height": layers[0]["height"], "tilewidth": 16, "tileheight": 16,
            "tilesets": tilesets or [self.tiles], "layers": layers})

    def somewhere(self) -> list[int]:
        return [1000 + self.rng.randrange(WIDTH), 1000 + self.rng.randrange(HEIGHT)]

    def actors(self, **keys: Any) -> list[Json]:
        return [{"image": "tiles.png", "rect": [index % 16 * 16, 240, 16, 16], "z": 1.5,
                 "position": self.somewhere(),
                 "velocity": [self.rng.uniform(-1, 1), self.rng.uniform(-1, 1)], **keys}
                for index in range(2000)]

    def rooms(self, across: int) -> Json:
        layers = [self.layer(share, range(1, 257), (20, 12)) for share in (1, 0.2, 0.1)]
        world = self.save(f"rooms{across}.world", {"type": "world", "maps": [
            {"fileName": self.map(f"room{index}", layers), "x": index % across * 320,
             "y": index // across * 192} for index in range(across * across)]})
        return scene(world, {"position": [0, 0]}, size=[480, 270])

    def torches(self, count: int) -> Json:
        frames = [{"tileid": 200 + frame, "duration": 50} for frame in range(4)]
        burning = {**self.tiles, "tiles": [{"id": 200, "animation": frames}]}
        objects = [{"id": index + 1, "gid": 201, "x": 3000 + index % 300 * 32,
                    "y": index // 300 * 32, "width": 16, "height": 16} for index in range(count)]
        layers = [*self.three(), {"type": "objectgroup", "name": "torches", "objects": objects}]
        return scene(self.map(f"torches{count}", layers, burning), size=[480, 270])

    def with_limits(self) -> dict[str, tuple[float, Json]]:
        plain = self.map("plain", self.three())
        stripes = np.array([[[0, 0, 0, 90]] * 2, [[0, 0, 0, 0]] * 2], np.uint8)
        Image.fromarray(stripes).save(self.folder / "lines.png")
        lines = {"type": "imagelayer", "name": "lines", "image": "lines.png", "repeatx": True,
                 "repeaty": True}
        minimap = {"viewport": [WIDTH - 256, 0, 256, 256], "zoom": 1 / 32, "velocity": [2, 1]}
        labels = [{"value": f"Goblin {index}", "position": self.somewhere(), "space": "world",
                   "z": 9, "size": 2, "shadow": {}, "color": "#ffcc00"} for index in range(500)]
        log = {"value": "The goblin hits you for 12 points.\n" * 2000, "position": [4, -10000],
               "velocity": [0, -1], "z": 9}
        flash = {"wash": {"from": "#ffffffff", "to": "#00ffffff", "frames": FRAMES}}
        tall = self.map("tall", self.three(last=260), self.tiles,
                        self.sheet("trees", 48, 64, 2, 257))
        tinted = self.map("tinted", self.three(tintcolor="#8090ff"))
        night = self.map("night", [*self.three(), self.layer(1, range(1, 129), mode="multiply")])
        return {
            "plain": (1.3, scene(plain)),
            "one-tall-tile": (1.4, scene(tall)),
            "tinted-layers": (1.4, scene(tinted)),
            "multiply-layer": (5, scene(night)),
            "tiny-repeat": (3.5, scene(self.map("lines", [*self.three(), lines]))),
            "zoom-2": (1.3, scene(plain, {"zoom": 2})),
            "zoom-1.5": (3, scene(plain, {"zoom": 1.5})),
            "zoom-0.5": (8, scene(plain, {"zoom": 0.5})),
            "minimap": (3, scene(plain, {}, minimap)),
            "labels": (5, scene(plain, texts=labels)),
            "long-text": (1.6, scene(plain, texts=[log])),
            "flashing-actors": (3.5, scene(plain, actors=self.actors(effects=flash))),
            "doubled-actors": (3.5, scene(plain, actors=self.actors(scale=2))),
            "busy-still-camera": (2, scene(plain, {"velocity": [0, 0]}, actors=self.actors())),
            "camera-wash": (2.8, scene(plain, {"effects": flash})),
        }


def scene(file: str, camera: Json | None = None, *more_cameras: Json, **keys: Any) -> Json:
    first = {"position": [1000, 1000], "velocity": [2, 1], **(camera or {})}
    return {"version": 1, "size": [WIDTH, HEIGHT], "frames": FRAMES, "maps": [{"file": file}],
            "cameras": [first, *more_cameras], **keys}


def copy_us() -> float:
    source, target = np.ones((HEIGHT, WIDTH), np.uint32), np.ones((HEIGHT, WIDTH), np.uint32)
    seconds = min(timeit.repeat(lambda: np.copyto(target, source), number=FRAMES, repeat=3))
    return seconds / FRAMES * 1e6


def run(programs: Path, work: Path) -> bool:
    made = Workloads(work)

    def frame_us(document: Json) -> float:
        return float(bench(programs, work / made.save("a.scene.json", document))["mean_us"])

    checks = [at_most(limit, f"times memcpy: {name}",
                      statistics.median(frame_us(document) / copy_us() for _ in range(ROUNDS)))
              for name, (limit, document) in made.with_limits().items()]
    for name, few, many in (("3,600 rooms, beside 25", made.rooms(5), made.rooms(60)),
                            ("100,000 torches, beside 100", made.torches(100),
                             made.torches(100000))):
        checks.append(at_most(UNSEEN_LIMIT, f"times the cost: {name}", statistics.median(
            frame_us(many) / frame_us(few) for _ in range(ROUNDS))))
    return report(*checks)
