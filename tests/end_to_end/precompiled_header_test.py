"""`rastile_add_game` precompiles rastile's header. The projects here are configured, not built."""
import unittest

from harness import SOURCE, Case

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
add_library(rastile::rastile INTERFACE IMPORTED)
include("{source}/cmake/games.cmake")
rastile_add_game(plain main.cpp)
rastile_add_game(particular main.cpp)
target_precompile_headers(particular PRIVATE <vector>)
"""


class PrecompiledHeader(Case):
    def test_a_game_gets_it_unless_it_has_its_own(self):
        self.write("main.cpp", "int main() {}\n")
        self.write("CMakeLists.txt", PROJECT.format(source=SOURCE.as_posix()))
        self.run_program("cmake", "-B", "build")
        plain, particular = (self.path(f"build/CMakeFiles/{game}.dir/cmake_pch.hxx").read_text()
                             for game in ("plain", "particular"))
        self.assertIn("#include <rastile/rastile.hpp>\n", plain)
        self.assertNotIn("rastile.hpp", particular)


if __name__ == "__main__":
    unittest.main()
