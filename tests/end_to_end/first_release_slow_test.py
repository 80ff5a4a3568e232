"""The first release's example games, unchanged, build against today's install and play."""
import subprocess
import unittest

from harness import PROGRAMS, SOURCE, Case

FIRST_RELEASE = "abfaef4"
GAMES = ("hero", "platformer", "adventure", "effects")
PROJECT = f"""
cmake_minimum_required(VERSION 3.21)
project(first_release LANGUAGES CXX)
find_package(rastile 0.1 REQUIRED)
foreach(game {" ".join(GAMES)})
    file(GLOB sources ${{game}}/*.cpp ${{game}}/src/*.cpp)
    rastile_add_game(${{game}} ${{sources}} ASSETS ${{game}}/assets)
    target_include_directories(${{game}} PRIVATE ${{game}}/src)
    set_target_properties(${{game}} PROPERTIES UNITY_BUILD ON RUNTIME_OUTPUT_DIRECTORY bin)
endforeach()
"""
HAS_HISTORY = subprocess.run(["git", "-C", SOURCE, "cat-file", "-e", FIRST_RELEASE],
                             capture_output=True, check=False).returncode == 0


@unittest.skipUnless(HAS_HISTORY, "this checkout lacks the first release's commit")
class FirstRelease(Case):
    def test_its_games_play_their_replays(self):
        self.run_program("git", "-C", SOURCE, "archive", "-o", self.path("old.tar"), FIRST_RELEASE,
                         "examples")
        self.run_program("tar", "-xf", "old.tar")
        self.write("examples/CMakeLists.txt", PROJECT)
        self.run_program("cmake", "--install", PROGRAMS.parent, "--prefix", "installed")
        self.run_program("cmake", "-S", "examples", "-B", "build", "-G", "Ninja",
                         f"-DCMAKE_PREFIX_PATH={self.folder / 'installed'}")
        for game in GAMES:
            with self.subTest(game):
                self.run_program("cmake", "--build", "build", "--target", game)
                replay = f"examples/{game}/playthrough.replay"
                self.run_program(f"build/bin/{game}", "--headless", "--replay", replay,
                                 "--stats", "stats.json")
                self.assertEqual(len(self.read_json("stats.json")["frames"]),
                                 self.read_json(replay)["frames"])


if __name__ == "__main__":
    unittest.main()
