"""The installed package, moved elsewhere, builds the tutorial and what `rastile new` writes."""
import re
import resource
import shutil
import signal
import unittest

from harness import PROGRAMS, SOURCE, Case

BUILD = PROGRAMS.parent


class Package(Case):
    def configure(self, folder, *options, status=0):
        cache = (BUILD / "CMakeCache.txt").read_text()
        same = re.findall(r"^CMAKE_CXX_(?:COMPILER|FLAGS):.*", cache, re.M)
        return self.run_program("cmake", "-S", folder, "-B", f"{folder}/build", "-G", "Ninja",
                                f"-DCMAKE_PREFIX_PATH={self.folder / 'moved here'}",
                                *(f"-D{setting}" for setting in same), *options, status=status)

    def test_games_build_against_the_package(self):
        self.run_program("cmake", "--install", BUILD, "--prefix", "installed")
        (self.folder / "installed").rename(self.folder / "moved here")
        self.check_the_starter()
        self.check_the_tutorial()
        self.check_that_only_a_window_needs_sdl()

    def check_the_starter(self):
        # CMake keeps the name "test" for itself.
        self.run_program("moved here/bin/rastile", "new", "a folder/test")
        self.configure("a folder/test")
        self.run_program("cmake", "--build", "a folder/test/build")
        tests = self.run_program("ctest", "--test-dir", "a folder/test/build", "-V")
        self.assertIn("0 tests failed out of 4", tests.stdout)

        shutil.copy(self.folder / "a folder/test/assets/tiles.png",
                    self.folder / "a folder/test/assets/hero.png")
        tests = self.run_program("ctest", "--test-dir", "a folder/test/build", "-V", status=8)
        self.assertIn("frame 0 is the first that differs", tests.stdout)
        self.assertIn("2 tests failed out of 4", tests.stdout)
        self.assertIn("win@0", self.path("a folder/test/tests/golden-report/junit.xml").read_text())

    def check_the_tutorial(self):
        page = (SOURCE / "docs/tutorial.md").read_text()
        for language, file in (("cmake", "CMakeLists.txt"), ("cpp", "main.cpp")):
            self.write(f"hero/{file}", re.search(f"```{language}\n(.*?)```", page, re.S)[1])
        shutil.copytree(SOURCE / "examples/hero/assets", self.folder / "hero/assets")
        shutil.copy(SOURCE / "examples/hero/playthrough.replay", self.folder / "hero/walk.replay")
        self.configure("hero")
        self.run_program("cmake", "--build", "hero/build")
        self.run_program("ctest", "--test-dir", "hero/build", "--no-tests=error")

    def check_that_only_a_window_needs_sdl(self):
        self.write("tool/main.cpp", """
            #include <rastile/tilemap/map.hpp>
            int main(int, char** argv) { return rastile::load_map(argv[1]).size.width; }""")
        self.write("tool/CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.21)
            project(tool LANGUAGES CXX)
            find_package(rastile REQUIRED ${wanted})
            add_executable(tool main.cpp)
            target_link_libraries(tool rastile::raster rastile::tilemap rastile::runtime
                                  rastile::golden)""")
        self.configure("tool", "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON")
        self.run_program("cmake", "--build", "tool/build")
        self.run_program("tool/build/tool", SOURCE / "examples/hero/assets/meadow.tmx", status=30)
        self.assertIn("SDL2_mixer", self.configure("tool", "-Dwanted=window", status=1).stderr)
        self.assertNotIn("SDL", self.run_program("ldd", "moved here/bin/rastile").stdout)

    def test_new_refuses_what_is_not_empty(self):
        self.write("taken/.hidden", "mine")
        for place in ("taken", "taken/.hidden"):
            self.assertIn("folder-not-empty", self.rastile("new", place, status=2).stderr)
        self.assertEqual(self.files_in("."), ["taken/.hidden"])

    def test_new_takes_an_empty_folder_and_its_name(self):
        self.path("My Game!/file")
        self.rastile("new", "My Game!/.")
        self.assertIn('"My_Game_"', self.path("My Game!/src/main.cpp").read_text())
        self.assertIn(".github/workflows/test.yml", self.files_in("My Game!"))

    def test_new_leaves_nothing_when_the_disk_fills(self):
        def allow_small_files_only():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        self.rastile("new", "game", status=2, preexec_fn=allow_small_files_only)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
