"""Turns simple solids into isometric pixel art, by ray marching their distance functions.

Units are pixels. A model's x is to its left, y is ahead of it, and z is up.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PIL import ImageDraw

from palette import INK, Picture, Ramp, Rgba, blank, outlined, shade

Array = NDArray[np.float64]
Xyz = Sequence[float]
Solid = Callable[[Array], Array]  # The distance from each of some points.

# The camera looks down at 30 degrees, which makes a square cell twice as wide as it is high.
RIGHT, DOWN, TO_EYE = np.array([[1, 0, 0], [0, .5, -.75 ** .5], [0, .75 ** .5, .5]])
TO_LIGHT = np.array([-.52, .4, .755])


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def ball(centre: Xyz, *radii: float) -> Solid:
    return lambda p: (length((p - centre) / radii) - 1) * min(radii)


def rod(start: Xyz, end: Xyz, radius: float, end_radius: float | None = None) -> Solid:
    axis = np.subtract(end, start)
    taper = 0 if end_radius is None else end_radius - radius

    def distance(p: Array) -> Array:
        along = np.clip((p - start) @ axis / (axis @ axis), 0, 1)
        return np.asarray(length(p - start - along[:, None] * axis) - radius - taper * along)
    return distance


def box(centre: Xyz, *half: float) -> Solid:
    return lambda p: np.asarray((np.abs(p - centre) - half).max(axis=-1))


def drum(foot: Xyz, height: float, radius: float, top_radius: float | None = None) -> Solid:
    """An upright cylinder or cone."""
    taper = 0 if top_radius is None else top_radius - radius

    def distance(p: Array) -> Array:
        q = p - foot
        side = length(q[:, :2]) - radius - taper * np.clip(q[:, 2] / height, 0, 1)
        return np.asarray(np.maximum(side * .8, np.abs(q[:, 2] - height / 2) - height / 2))
    return distance


def without(solid: Solid, hole: Solid) -> Solid:
    return lambda p: np.maximum(solid(p), -hole(p))


@dataclass
class Model:
    parts: list[tuple[Solid, Ramp]] = field(default_factory=list)
    dots: list[tuple[Xyz, Rgba]] = field(default_factory=list)  # Single pixels, such as eyes.

    def add(self, colours: Ramp, *solids: Solid) -> None:
        self.parts += [(solid, colours) for solid in solids]

    def draw(self, size: tuple[int, int], pivot: tuple[int, int], heading: float = 45,
             scale: float = 1, shadow: float = 0) -> Picture:
        """`heading` is in degrees clockwise from the screen's right."""
        sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
        turn = np.array([[sine, cosine, 0], [-cosine, sine, 0], [0, 0, 1]])
        right, down, to_eye, to_light = (axis @ turn for axis in (RIGHT, DOWN, TO_EYE, TO_LIGHT))
        rows, columns = np.indices(size[::-1]).reshape(2, -1, 1)
        plane = ((columns + .5 - pivot[0]) * right + (rows + .5 - pivot[1]) * down) / scale

        def distances(points: Array) -> Array:
            return np.array([solid(points) for solid, _ in self.parts])

        depth = np.full(len(plane), 50.0)
        marching = np.arange(len(plane))
        for _ in range(60):
            step = distances(plane[marching] + depth[marching, None] * to_eye).min(axis=0)
            depth[marching] -= step
            marching = marching[(step > .03) & (depth[marching] > -30)]
        depth[marching] = -99
        hits = np.flatnonzero(depth > -30)
        points = plane[hits] + depth[hits, None] * to_eye
        normals = np.stack([distances(points + nudge).min(axis=0)
                            - distances(points - nudge).min(axis=0) for nudge in np.eye(3) * .2], 1)
        lights = normals @ to_light / (length(normals) + 1e-9)

        picture = blank(*size)
        for hit, part, light in zip(hits, distances(points).argmin(axis=0), lights):
            # A darker line sets off whatever is in front.
            behind = max(depth[hit - 1], depth[hit + 1], depth[hit - size[0]]) > depth[hit] + 3.5
            level = 2.05 + 1.75 * light + (light > .95) * .5 - behind
            picture.putpixel((hit % size[0], hit // size[0]), shade(self.parts[part][1], level))
        for place, colour in self.dots:
            x, y = (math.floor(at + axis @ place * scale) for at, axis in zip(pivot, (right, down)))
            if -30 < depth[y * size[0] + x] < to_eye @ place + 1.2:
                picture.putpixel((x, y), colour)

        result = blank(*size)
        if shadow:
            x, y = pivot
            ImageDraw.Draw(result).ellipse(
                (x - shadow, y - shadow / 2, x + shadow - 1, y + shadow / 2), INK[:3] + (96,))
        result.alpha_composite(outlined(picture))
        return result
