"""Seeded random maps in each orientation, drawn by rastile and by Tiled's tmxrasterizer.

Only what Tiled 1.8 knows is used. SEEDS=200 in the environment makes a longer search.
"""
import os
import random
import shutil
import unittest

import numpy as np

from harness import (D, H, R, V, Case, animation, chunked_layer, layer, objects, premultiplied,
                     tag, tileset, tmx)

SEEDS = range(int(os.environ.get("SEEDS", 8)))
ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright"


class RandomMap:
    def __init__(self, case, seed, orientation):
        self.case = case
        self.random = random.Random(f"{orientation} {seed}")
        self.noise = np.random.RandomState(seed)
        self.orientation = orientation
        # Tiled has since changed how it frames one staggered row, and how it rounds odd hexagons.
        # Its rounding of odd isometric cells depends on where drawing starts.
        self.size = (self.random.randint(2, 9), self.random.randint(2, 9))
        step = 1 if orientation in ("orthogonal", "staggered") else 2
        self.cell = (self.random.randrange(6, 19, step), self.random.randrange(6, 19, step))
        self.infinite = seed % 4 == 3
        # Tiled 1.8 frames an infinite isometric map rightly only if it is one chunk at the origin.
        self.anchored = self.infinite and orientation == "isometric"
        if self.anchored:
            self.size = (16, 16)
        self.translucent = seed % 2 == 0
        self.tile_sizes = []

    def tileset(self, number):
        pick = self.random.randint
        tile = self.cell if number == 0 else (2 * pick(2, 14), 2 * pick(2, 14))
        margin, spacing = pick(0, 2), pick(0, 2)
        width, height = (margin + 2 * side + spacing for side in tile)
        pixels = self.noise.randint(0, 256, (height, width, 4))
        alphas = [0, 90, 200, 255] if self.translucent else [0, 255, 255]
        pixels[..., 3] = self.noise.choice(alphas, (height, width))
        self.tile_sizes += [tile] * 4
        return tileset(self.case.write_png(f"tiles{number}.png", pixels), tile,
                       tag("tileoffset", x=pick(-3, 3), y=pick(-3, 3)),
                       animation(3, (0, 40), (3, 70), (1, 30)), name=f"tiles{number}",
                       firstgid=1 + 4 * number, margin=margin, spacing=spacing,
                       objectalignment=self.random.choice(ALIGNMENTS.split()))

    def cells(self, width, height):
        # Turns of 60 degrees sample between pixels, where the two programs may differ.
        turns = [0, D | R] if self.orientation == "hexagonal" else [0, D]
        choose = self.random.choice
        return [[choose([0, self.random.randint(1, 8) | choose([0, H, V, H | V]) | choose(turns)])
                 for _ in range(width)] for _ in range(height)]

    def look(self):
        look = {"offsetx": self.random.randint(-5, 5), "offsety": self.random.randint(-5, 5),
                "visible": int(self.random.random() < 0.9)}
        if self.translucent:
            look["opacity"] = self.random.choice([1, 0.5, 0.8])
        return look

    def tile_layer(self, look):
        if not self.infinite:
            return layer(self.cells(*self.size), **look)
        corner = (16 * self.random.randint(-1, 0), 16 * self.random.randint(-1, 0))
        return chunked_layer({(0, 0) if self.anchored else corner: self.cells(16, 16)}, **look)

    def tile_object(self, number):
        # Those of the second tileset have even sides, so their centres are on whole pixels.
        gid = self.random.randint(5, 8)
        width, height = self.tile_sizes[gid - 1]
        # On an isometric map, only whole cells are sure to project onto whole pixels.
        step = self.cell[1] if self.orientation == "isometric" else 1
        x, y = (step * self.random.randint(0, 80 // step) for _ in "xy")
        return tag("object", id=number, gid=gid | self.random.choice([0, H, V, H | V]), x=x, y=y,
                   width=width, height=height, rotation=self.random.choice([0, 0, 90, 180, -90]))

    def text(self):
        choose = self.random.choice
        tilesets = [self.tileset(number) for number in range(2)]
        # Tiled 1.8 widens the picture by any layer's offset, and later ones by a tile layer's only.
        shared = self.look()
        things = objects(*map(self.tile_object, range(1, 5)), **shared,
                         draworder=choose(["topdown", "index"]))
        return tmx(self.size, self.cell, *tilesets, self.tile_layer(self.look()),
                   tag("group", self.tile_layer(shared), things, **self.look()),
                   orientation=self.orientation, infinite=int(self.infinite),
                   renderorder=choose(["right-down", "right-up", "left-down", "left-up"]),
                   staggeraxis=choose("xy"), staggerindex=choose(["odd", "even"]),
                   hexsidelength=choose([0, 2, 4]) if self.orientation == "hexagonal" else 0)


@unittest.skipUnless(shutil.which("tmxrasterizer"), "needs Tiled's tmxrasterizer")
class AgainstTmxrasterizer(Case):
    def assert_same(self, tolerance, *flags):
        arguments = ["--no-smoothing", *flags, "map.tmx"]
        self.run_program("tmxrasterizer", *arguments, "theirs.png",
                         env={"QT_QPA_PLATFORM": "offscreen"})
        self.rastile("render", *arguments, "ours.png")
        self.assert_close(premultiplied(self.read_png("ours.png")),
                          premultiplied(self.read_png("theirs.png")), tolerance)

    def compare_random_maps(self, orientation):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                made = RandomMap(self, seed, orientation)
                self.write("map.tmx", made.text())
                self.assert_same(4 if made.translucent else 0, "--advance-animations", seed * 23)

    def test_orthogonal(self):
        self.compare_random_maps("orthogonal")

    def test_isometric(self):
        self.compare_random_maps("isometric")

    def test_staggered(self):
        self.compare_random_maps("staggered")

    def test_hexagonal(self):
        self.compare_random_maps("hexagonal")

    def test_flags_have_the_same_meaning(self):
        pixels = np.random.RandomState(1).randint(0, 256, (8, 32, 4))
        pixels[..., 3] = 255
        self.write("map.tmx", tmx((4, 2), (8, 8), tileset(self.write_png("t.png", pixels), (8, 8)),
                                  layer([[1, 2, 3, 4], [4, 3, 2, 1]], name="Ground"),
                                  layer([[0, 1, 0, 1], [0, 0, 0, 0]], name="Roof"),
                                  layer([[0, 0, 0, 0], [2, 2, 0, 0]], name="Notes", visible=0)))
        for flags in ["--scale 3", "-s 0.5", "--tilesize 16 --scale 5", "--size 16 -t 3",
                      "--size 500", "--ignore-visibility", "--hide-layer roof",
                      "--show-layer Roof --show-layer Notes",
                      "--show-layer notes --ignore-visibility"]:
            with self.subTest(flags=flags):
                self.assert_same(0, *flags.split())


if __name__ == "__main__":
    unittest.main()
