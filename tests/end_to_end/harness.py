"""Runs the built `rastile` in a scratch folder, and makes small maps for it.

Pictures are written as text: rows apart by `/`, one character a pixel, and `.` for a clear one.
"""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("RASTILE_PROGRAMS", SOURCE / "build/release/bin")).resolve()
H, V, D, R = 0x80000000, 0x40000000, 0x20000000, 0x10000000

COLORS = {chr(code): (code * 2, code * 37 % 256, code * 91 % 256, 255) for code in range(48, 123)}
COLORS["."] = (0, 0, 0, 0)
LETTERS = {color: letter for letter, color in COLORS.items()}


def pixels_of(text):
    return np.array([[COLORS[letter] for letter in row] for row in text.split("/")], np.uint8)


def text_of(pixels):
    return "/".join("".join(LETTERS.get(tuple(pixel), "?") for pixel in row) for row in pixels)


def premultiplied(pixels):
    result = pixels.astype(int)
    result[..., :3] = (result[..., :3] * result[..., 3:] + 127) // 255
    return result


def tag(element, /, *children, **attributes):
    stated = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{element}{stated}>{''.join(children)}</{element}>\n"


def csv(rows):
    return ",\n".join(",".join(map(str, row)) for row in rows)


def layer(rows, *children, name="ground", **attributes):
    return tag("layer", *children, tag("data", csv(rows), encoding="csv"), name=name,
               width=len(rows[0]), height=len(rows), **attributes)


def chunked_layer(chunks, name="ground", **attributes):
    """`chunks` has each chunk's rows, by its position."""
    parts = [tag("chunk", csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows))
             for (x, y), rows in chunks.items()]
    return tag("layer", tag("data", *parts, encoding="csv"), name=name, width=1, height=1,
               **attributes)


def objects(*children, name="things", **attributes):
    return tag("objectgroup", *children, name=name, **attributes)


def tileset(image, tile, *children, name="tiles", firstgid=1, **attributes):
    return tag("tileset", tag("image", source=image), *children, firstgid=firstgid, name=name,
               tilewidth=tile[0], tileheight=tile[1], **attributes)


def animation(tile, *frames):
    return tag("tile", tag("animation", *(tag("frame", tileid=shown, duration=duration)
                                          for shown, duration in frames)), id=tile)


def tmx(size, cell, *children, orientation="orthogonal", **attributes):
    return tag("map", *children, version="1.10", orientation=orientation, width=size[0],
               height=size[1], tilewidth=cell[0], tileheight=cell[1], **attributes)


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def path(self, name):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def write(self, name, content):
        self.path(name).write_text(content if isinstance(content, str) else json.dumps(content))
        return name

    def write_png(self, name, picture):
        pixels = pixels_of(picture) if isinstance(picture, str) else np.array(picture, np.uint8)
        Image.fromarray(pixels).save(self.path(name))
        return name

    def read_png(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGBA"))

    def read_json(self, name):
        return json.loads((self.folder / name).read_text())

    def files_in(self, name):
        root = self.folder / name
        return sorted(str(file.relative_to(root)) for file in root.rglob("*") if file.is_file())

    def run_program(self, *command, status=0, env=(), text=True, **options):
        """Asserts the exit status. `rastile` on the path is the one under test."""
        variables = {key: value for key, value in os.environ.items()
                     if not key.startswith(("GITHUB_", "GIT_"))}
        variables.update(env, PATH=f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}")
        run = subprocess.run(list(map(str, command)), cwd=self.folder, env=variables, text=text,
                             capture_output=True, timeout=300, check=False, **options)
        self.assertEqual(run.returncode, status, f"{command}\n{run.stdout}\n{run.stderr}")
        return run

    def rastile(self, *arguments, **options):
        return self.run_program(PROGRAMS / "rastile", *arguments, **options)

    def simd_levels(self):
        return json.loads(self.rastile("info", "--format", "json").stdout)["simd"]

    def render(self, name, *flags):
        self.rastile("render", name, "-o", "out.png", *flags)
        return self.read_png("out.png")

    def draw(self, map_text, *flags):
        return self.render(self.write("map.tmx", map_text), *flags)

    def assert_draws(self, map_text, expected, *flags):
        self.assertEqual(text_of(self.draw(map_text, *flags)), expected)

    def assert_close(self, actual, expected, tolerance=0):
        actual, expected = np.array(actual, int), np.array(expected, int)
        self.assertEqual(actual.shape, expected.shape)
        wrong = np.argwhere(np.abs(actual - expected) > tolerance)
        if len(wrong):
            first = tuple(wrong[0][:-1])
            self.fail(f"{len(wrong)} values differ; at {first}: {actual[first]}, "
                      f"not {expected[first]}")
