"""`rastile ship` and `cmake --install` of a game, with no toolchain but this machine's own.

./dev matrix tries the real kits.
"""
import os
import shutil
import unittest
import zipfile

from harness import PROGRAMS, SOURCE, Case, layer, tag, tileset, tmx

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(gems LANGUAGES CXX)
find_package(rastile REQUIRED COMPONENTS window)
set(folder assets)
rastile_add_game(game main.cpp ASSETS {assets})
set_target_properties(game PROPERTIES OUTPUT_NAME gems)
"""


class Game(Case):
    def setUp(self):
        super().setUp()
        self.write("game/CMakeLists.txt", PROJECT.format(assets="assets"))
        self.write("game/main.cpp", "int main() {}")
        self.write_png("game/assets/art/tiles.png", "ab/cd")
        self.write_png("game/outside.png", "ab/cd")
        self.write_map("art/tiles.png")

    def write_map(self, image, *children, tile=1):
        self.write("game/assets/town.tmx",
                   tmx((1, 1), (2, 2), *children, tileset(image, (2, 2)), layer([[tile]])))

    def ship(self, *flags, target="linux", **options):
        return self.rastile("ship", target, "game", "--kit", "kit", *flags, **options)


class Refusals(Game):
    def refusal(self):
        said = self.ship(status=1).stderr
        self.assertFalse(self.path("game/dist").exists())
        return said

    def assert_assets_pass(self):
        self.assertIn("[missing-kit]", self.ship(status=2).stderr)

    def test_a_faulty_map(self):
        self.write_map("art/tiles.png", tile=9)
        self.assertIn("[unknown-tile]", self.refusal())

    def test_a_file_outside_the_assets(self):
        inside = self.folder / "game/assets/art/tiles.png"
        for image in ("../outside.png", "../assets/art/tiles.png", inside):
            with self.subTest(image):
                self.write_map(image)
                said = self.refusal()
                self.assertRegex(said, r"assets/town.tmx:1:\d+: error: the image .* is outside")
                self.assertIn("outside-assets", said)

    def test_a_file_that_a_property_names(self):
        for value, passes in (("../outside.png", False), ("never-made.png", True)):
            self.write_map("art/tiles.png", tag("properties", tag(
                "property", name="portrait", type="file", value=value)))
            if passes:
                self.assert_assets_pass()
            else:
                self.assertIn("[outside-assets]", self.refusal())

    def test_classes_outside_the_assets(self):
        self.write("game/assets/town.tmx", tmx((1, 1), (2, 2), layer([[0]]), **{"class": "Town"}))
        self.write("game/game.tiled-project", {"propertyTypes": []})
        self.assert_assets_pass()
        self.write("game/game.tiled-project", {"propertyTypes": [
            {"id": 1, "name": "Town", "type": "class", "useAs": ["map"],
             "members": [{"name": "safe", "type": "bool", "value": True}]}]})
        self.assertRegex(self.refusal(), r"game.tiled-project: error: .* \[outside-assets\]")
        self.path("game/game.tiled-project").rename(self.path("game/assets/game.tiled-project"))
        self.assert_assets_pass()

    def test_the_wrong_case_whatever_the_rules_say(self):
        for image in ("art/Tiles.png", "Art/tiles.png"):
            self.write_map(image)
            self.assertRegex(self.refusal(), r"error: .* \[path-case\]")
            self.write("game/rastile-rules.json", {"version": 1, "severity": {"path-case": "off"}})

    def test_ignored_maps_and_no_maps_pass(self):
        self.write_map("../outside.png")
        self.write("game/rastile-rules.json", {"version": 1, "ignore": ["assets/town.tmx"]})
        self.assert_assets_pass()
        self.path("game/assets/town.tmx").unlink()
        self.assert_assets_pass()

    def test_a_broken_link(self):
        self.path("game/assets/music.ogg").symlink_to("nowhere")
        self.assertIn("broken link", self.refusal())

    def test_a_folder_that_is_no_game(self):
        self.assertIn("not-a-game", self.rastile("ship", "web", status=2).stderr)
        self.assertIn("bad-flag", self.rastile("ship", "amiga", "game", status=2).stderr)

    def test_a_missing_kit(self):
        alone = shutil.copy(PROGRAMS / "rastile", self.path("prefix/bin/rastile"))
        said = self.run_program(alone, "ship", "web", "game", status=2).stderr
        self.assertIn("missing-kit", said)
        self.assertRegex(said, r"(?s)prefix/share/rastile/kits/web.*\./dev kit web")
        self.write("kit/toolchain.cmake", "set(RASTILE_TARGET windows)")
        self.assertIn("missing-kit", self.ship(status=2).stderr)

    def test_a_missing_toolchain_on_a_machine_with_no_micromamba(self):
        shutil.copytree(SOURCE / "cmake/toolchains", self.folder / "kit")
        self.path("tools/cmake").symlink_to(shutil.which("cmake"))
        bare = ["env", f"PATH={self.folder / 'tools'}", f"XDG_CACHE_HOME={self.folder}"]
        for target, maker in (("web", "emscripten.org"), ("windows", "ziglang.org")):
            shutil.copy(self.path(f"kit/{target}.cmake"), self.path("kit/toolchain.cmake"))
            command = [*bare, PROGRAMS / "rastile", "ship", target, "game", "--kit", "kit"]
            said = self.run_program(*command, status=2).stderr
            self.assertIn("missing-toolchain", said)
            self.assertRegex(said, f"there is none.*micromamba create .*{maker}")
            self.assertIn(maker, self.run_program(
                *bare, "cmake", f"-DRASTILE_TARGET={target}", "-DINSTALL=ON", "-P",
                "kit/compiler.cmake", status=1).stderr)
        self.path(self.write("tools/zig", "#!/bin/sh\necho 0.9.1")).chmod(0o755)
        self.assertIn("zig is another version", self.run_program(*command, status=2).stderr)
        self.path("tools/cmake").unlink()
        self.assertIn("no cmake", self.run_program(*command, status=2).stderr)


class Building(Game):
    def setUp(self):
        """The installed package stands in for a kit."""
        super().setUp()
        for component in ("development", "cli"):
            self.run_program("cmake", "--install", PROGRAMS.parent, "--prefix", "kit",
                             "--component", component)
        self.write("kit/compiler.cmake", "")
        self.write("kit/notices/game.txt", "the notices")
        self.write("kit/toolchain.cmake", """set(RASTILE_TARGET linux)
            set(RASTILE_LIBRARIES "${CMAKE_CURRENT_LIST_DIR}")
            set(CMAKE_PREFIX_PATH "${CMAKE_CURRENT_LIST_DIR}")""")
        self.write("elsewhere/é [1].txt", "words")
        self.path("game/assets/linked").symlink_to(self.folder / "elsewhere")
        self.assets = ["art/tiles.png", "linked/é [1].txt", "town.tmx"]

    def test_ship_makes_a_folder_and_a_zip(self):
        self.write("game/assets/old.txt", "")
        self.assertEqual(self.ship().stdout, "game/dist/linux/gems\ngame/dist/linux/gems.zip\n")
        self.path("game/assets/old.txt").unlink()
        self.assertEqual(self.ship("--quiet", env={"LC_ALL": "C"}).stderr, "")
        wanted = ["gems/NOTICES.txt", "gems/gems", *(f"gems/gems.assets/{a}" for a in self.assets)]
        self.assertEqual(self.files_in("game/dist/linux"), ["gems.zip", *wanted])
        self.assertFalse(any(file.is_symlink() for file in self.folder.glob("game/dist/**/*")))
        with zipfile.ZipFile(self.path("game/dist/linux/gems.zip")) as files:
            self.assertEqual(sorted(name for name in files.namelist() if name[-1] != "/"), wanted)
            self.assertTrue(files.getinfo("gems/gems").external_attr >> 16 & 0o100)

        self.write("mine/gems/diary.txt", "mine")
        self.assertIn("folder-not-empty", self.ship("--out", "mine", status=2).stderr)
        self.assertEqual(self.files_in("mine"), ["gems/diary.txt"])

        self.write("game/main.cpp", "int main() { slip }")
        said = self.ship(status=1).stderr
        self.assertIn("build-failed", said)
        self.assertIn("slip", said)
        self.assertEqual(self.files_in("game/dist/linux"), ["gems.zip", *wanted])

        self.write("game/CMakeLists.txt", PROJECT.format(assets="${folder}"))
        self.write_map("../outside.png")
        self.assertIn("[outside-assets]", self.ship(status=1).stderr)

    def test_a_build_points_to_the_assets_and_an_install_copies_them(self):
        # As the first release left it.
        self.path("build/gems.assets").symlink_to(self.folder / "game/assets")
        self.run_program("cmake", "-S", "game", "-B", "build", "-G", "Ninja",
                         f"-DCMAKE_PREFIX_PATH={self.folder / 'kit'}")
        self.run_program("cmake", "--build", "build")
        self.assertFalse(self.path("build/gems.assets").is_symlink())
        self.assertTrue(os.path.samefile(self.path("build/gems.assets").read_text(),
                                         self.folder / "game/assets"))
        self.assertEqual(sorted(os.listdir(self.folder / "game/assets")),
                         ["art", "linked", "town.tmx"])
        self.run_program("cmake", "--install", "build", "--prefix", "installed")
        self.assertEqual(self.files_in("installed/bin"),
                         ["gems", *(f"gems.assets/{name}" for name in self.assets)])


if __name__ == "__main__":
    unittest.main()
