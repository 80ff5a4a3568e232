"""Runs the manual's commands as they are typed, and loads its JSON.

Each page gets a folder with the files that the manual speaks of, and a stand-in for the checkout.
A window opens on a private display, and is closed with Escape.
"""
import json
import re
import shutil
import subprocess
import time
import unittest

import numpy as np

from display import Display
from harness import PROGRAMS, SOURCE, Case, layer, objects, tag, tileset, tmx
from pages import PAGES, blocks
from schema import Schema

BUILD = PROGRAMS.parent
IN_CHECKOUT = re.compile(r"\./dev|build/release")
# These take minutes or change the machine, so they are only held to the files that define them.
NOT_RUN = re.compile(r"sudo |.*/usr/bin/python3 |.*--preset |\.ci/run|"
                     r"micromamba |rastile ship |cmake .*build/web ")
# `./dev` would build everything again. This knows its commands, and does nothing.
DEV = '#!/bin/sh\n"{}" --help | grep -q "^  $1 "\n'
# package_test.py builds and tests what `rastile new` writes.
BUILT_ELSEWHERE = {"cli/starter/README.md"}


def commands_in(block):
    return [line for line in block.replace("\\\n", "").splitlines() if line.strip()]


class Manual(Case):
    def write_town(self, name, wall=2, elm_x=112):
        walls = [[0] * 40 for _ in range(24)]
        walls[4][4] = wall
        up = "../" * name.count("/")
        self.write(f"project/{name}", tmx(
            (40, 24), (16, 16), tileset(f"{up}tiles.png", (16, 16), name="village"),
            layer([[1] * 40] * 24), layer(walls, name="walls"), layer([[3] * 40], name="water"),
            layer([[4] * 40], name="roofs"),
            objects(tag("object", id=2, name="elm", gid=5, x=elm_x, y=176, width=16, height=16))))

    def write_project(self):
        shutil.rmtree(self.folder / "project", ignore_errors=True)
        y, x = np.mgrid[:64, :128]
        for name in ("tiles.png", "hero.png"):
            self.write_png(f"project/{name}", np.dstack([x * 2, y * 4, x * 0, x * 0 + 255]))
        for name in ("town.tmx", "level.tmx", "maps/town.tmx", "maps/caves/deep.tmx"):
            self.write_town(name)
        self.write("project/game.ldtk",
                   (SOURCE / "tests/formats/v1/caves.ldtk").read_text().replace("Upper", "Caves"))
        self.write("project/walk.scene.json", blocks("json", page="docs/scene-files.md")[0][2])


class Commands(Manual):
    @classmethod
    def setUpClass(cls):
        cls.display = Display(1000, 600)
        cls.addClassCleanup(cls.display.close)

    def setUp(self):
        super().setUp()
        self.path("checkout/build/release").symlink_to(BUILD)
        self.path(self.write("checkout/dev", DEV.format(SOURCE / "dev"))).chmod(0o755)
        for part in ("examples", "golden/suite"):
            shutil.copytree(SOURCE / part, self.folder / "checkout" / part)
        self.write(".gitconfig", "[user]\nname = test\nemail = test\n")
        cache = dict(re.findall(r"^CMAKE_CXX_(COMPILER|FLAGS):\w+=(.*)",
                                (BUILD / "CMakeCache.txt").read_text(), re.M))
        self.env = {key: value for key, value in self.display.env.items()
                    if not key.startswith(("GITHUB_", "GIT_", "XDG_"))}
        self.env.update(HOME=str(self.folder), CXX=cache["COMPILER"], CXXFLAGS=cache["FLAGS"],
                        PATH=f"{self.folder}/.local/bin:{PROGRAMS}:{self.env['PATH']}")

    def shell(self, command):
        """Gives the exit status, and all that was printed."""
        place = self.folder / ("checkout" if IN_CHECKOUT.search(command) else "project")
        deadline = time.monotonic() + 600
        with subprocess.Popen(["bash", "-eo", "pipefail", "-c", command], cwd=place, env=self.env,
                              text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as process:
            while time.monotonic() < deadline:
                try:
                    output, _ = process.communicate(timeout=0.2)
                    return process.returncode, output
                except subprocess.TimeoutExpired:
                    if self.display.screen().any():
                        self.display.xdotool("key", "Escape")
            process.kill()
        raise AssertionError(f"this never ended: {command}")

    def check_without_running(self, command):
        self.run_program("bash", "-n", "-c", command)
        presets = json.loads((SOURCE / "CMakePresets.json").read_text())["configurePresets"]
        for name in re.findall(r"--preset (\S+)", command):
            self.assertIn(name, [preset["name"] for preset in presets])
        for name in re.findall(r"(?<!\S)(?:tests|\.ci)/\S+\.py|\.ci/run", command):
            self.assertTrue((SOURCE / name).exists(), name)

    def run_script(self, page, block):
        for command in commands_in(block):
            if page in BUILT_ELSEWHERE or NOT_RUN.match(command):
                self.check_without_running(command)
                continue
            status, output = self.shell(command)
            found_changes = command.startswith("rastile diff") and "error" not in output
            self.assertIn(status, (0, 1) if found_changes else (0,), f"{command}\n{output}")

    def run_transcript(self, block):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            self.assertEqual(self.shell(command)[1], shown, command)

    def before_transcript(self, page, block):
        """Makes the change that a page goes on to show."""
        if page == "docs/golden.md" and "--against" in block:
            sheet = self.read_png("project/tiles.png").copy()
            sheet[0, 0, 2] = 255
            self.write_png("project/tiles.png", sheet)
        elif page == "docs/golden.md":
            self.assertEqual(self.shell("git init -q; git add .; git commit -qm one")[0], 0)
            self.write_town("maps/town.tmx", wall=6)
        elif page == "docs/validate.md":
            self.write("project/maps/town.tmx", tmx(
                (4, 3), (16, 16), tileset("../tiles.png", (16, 16)),
                layer([[1, 2, 3, 4], [1, 2, 99, 4], [1, 2, 3, 4]])))
        elif page == "docs/diff.md" and "--against" not in block:
            self.write_town("old/town.tmx", wall=7, elm_x=96)
            self.assertEqual(self.shell("git init -q; git add .; git commit -qm one")[0], 0)
            self.write_town("maps/town.tmx", wall=6)
            self.assertEqual(self.shell("git commit -qam two")[0], 0)

    def test_the_pages(self):
        for page in PAGES:
            if page == "docs/tutorial.md" or not blocks("sh", "console", page=page):
                continue
            with self.subTest(page):
                self.write_project()
                for _, language, block in blocks("sh", "console", page=page):
                    if language == "sh":
                        self.run_script(page, block)
                    else:
                        self.before_transcript(page, block)
                        self.run_transcript(block)

    def test_the_tutorial(self):
        page = "docs/tutorial.md"
        self.write("project/main.cpp", blocks("cpp", page=page)[0][2])
        self.write("project/CMakeLists.txt", blocks("cmake", page=page)[0][2])
        for _, _, block in blocks("sh", page=page):
            self.run_script(page, block)
        self.assertEqual(self.read_json("project/walk.replay")["game"], "hero")


class Json(Manual):
    def test_each_block_fits_its_schema_and_loads(self):
        self.write_project()
        self.path("build/my-game").symlink_to(PROGRAMS / "hero")
        self.write("project/run.replay", {"format": "rastile-replay", "version": 1, "game": "hero",
                                          "seed": 0, "frames": 601, "input": {}})
        loaders = {
            "suite": ["rastile", "golden", "update", "project/block.json"],
            "replay": ["hero", "--headless", "--replay", "project/block.json"],
            "scene": ["rastile", "stats", "project/block.json"],
            "baseline": ["rastile", "validate", "project/town.tmx", "--baseline",
                         "project/block.json"],
            "rules": ["rastile", "validate", "project/town.tmx", "--rules", "project/block.json"]}
        met = set()
        # The blocks about effects are parts of golden scenes, as docs_test.py shows.
        for page, _, block in (one for one in blocks("json") if one[0] != "docs/effects.md"):
            document = json.loads(block)
            kind = ("suite" if "cases" in document else "replay" if "format" in document else
                    "scene" if "size" in document else
                    "baseline" if "files" in document else "rules")
            met.add(kind)
            with self.subTest(page=page, kind=kind):
                self.assertEqual(Schema(kind).faults(document), [])
                self.write("project/block.json", block)
                self.run_program(*loaders[kind])
        self.assertEqual(met, set(loaders))


if __name__ == "__main__":
    unittest.main()
