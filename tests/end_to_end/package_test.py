"""The installed package, moved elsewhere, builds the tutorial and what `rastile new` writes."""
import os
import re
import resource
import shutil
import signal
import unittest

from consumer import WITHOUT_EXTRAS, ConsumerCase
from harness import PROGRAMS, SOURCE

BUILD = PROGRAMS.parent


class Package(ConsumerCase):
    def configure(self, folder, *options, status=0):
        cache = (BUILD / "CMakeCache.txt").read_text()
        same = re.findall(r"^CMAKE_CXX_(?:COMPILER|FLAGS):.*", cache, re.M)
        return self.run_program("cmake", "-S", folder, "-B", f"{folder}/build", "-G", "Ninja",
                                f"-DCMAKE_PREFIX_PATH={self.folder / 'moved here'}",
                                *(f"-D{setting}" for setting in same), *options, status=status)

    def test_games_build_against_the_package(self):
        self.run_program("cmake", "--install", BUILD, "--prefix", "installed")
        (self.folder / "installed").rename(self.folder / "moved here")
        self.assertLessEqual({"man/man1/rastile.1", "bash-completion/completions/rastile",
                              "zsh/site-functions/_rastile", "doc/rastile/docs/install.md",
                              "fish/vendor_completions.d/rastile.fish"},
                             set(self.files_in("moved here/share")))
        self.check_the_manuals_links()
        self.check_the_starter()
        self.check_the_tutorial()
        self.check_that_only_a_window_needs_sdl()

    def check_the_manuals_links(self):
        manual = self.folder / "moved here/share/doc/rastile"
        links = [page.parent / link for page in [*manual.glob("*.md"), *manual.glob("docs/*.md")]
                 for link in re.findall(r"\]\(([^:#) ]+)[#)]", page.read_text())]
        self.assertGreater(len(links), 100)
        self.assertEqual([link for link in links if not link.exists()], [])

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
        self.write_consumer("find_package(rastile REQUIRED ${wanted})", """
            target_link_libraries(tool PRIVATE rastile::raster rastile::tilemap rastile::golden)
            file(WRITE ${PROJECT_BINARY_DIR}/all.cpp "#include <rastile/rastile.hpp>")
            target_sources(tool PRIVATE ${PROJECT_BINARY_DIR}/all.cpp)""")
        self.configure("tool", *WITHOUT_EXTRAS)
        self.assertNotIn(" -W", self.run_program("cmake", "--build", "tool/build", "-v").stdout)
        self.assert_consumer_renders()
        for option, named in (("-Dwanted=window", "libsdl2-dev"), ("-Dwanted=sound", '"sound"'),
                              ("-DCMAKE_DISABLE_FIND_PACKAGE_GIF=ON", "libgif-dev")):
            self.assertIn(named, self.configure("tool", option, status=1).stderr)
        self.assertNotIn("SDL", self.run_program("ldd", "moved here/bin/rastile").stdout)

    @unittest.skipUnless(os.path.exists("/etc/debian_version"), "this is not Debian")
    def test_each_deb_has_its_files_and_what_they_need(self):
        self.run_program("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", ".",
                         "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none")
        needs, files = {}, {}
        for deb in self.folder.glob("*.deb"):
            name = deb.name.partition("_")[0]
            stated = self.run_program("dpkg-deb", "--field", deb, "Depends").stdout
            needs[name] = {one.split()[0] for one in stated.split(",")}
            files[name] = self.run_program("dpkg-deb", "--contents", deb).stdout.split()
        self.assertEqual(set(needs), {"rastile", "rastile-window", "librastile-dev"})
        self.assertIn("./usr/share/zsh/vendor-completions/_rastile", files["rastile"])
        self.assertIn("./usr/bin/rastile-run", files["rastile-window"])
        self.assertIn("./usr/include/rastile/rastile.hpp", files["librastile-dev"])
        self.assertIn("liblodepng0", needs["rastile"])
        self.assertLessEqual({"rastile", "libsdl2-mixer-2.0-0"}, needs["rastile-window"])
        self.assertLessEqual({"rastile", "liblodepng-dev", "libfmt-dev"}, needs["librastile-dev"])
        self.assertNotIn("sdl", str(needs["rastile"] | needs["librastile-dev"]))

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
