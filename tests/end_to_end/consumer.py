"""A project outside rastile, which renders a map with it."""
from harness import Case, layer, text_of, tileset, tmx
from pages import blocks

PROGRAM = """
#include <rastile/runtime/map_picture.hpp>
int main(int, char** argv) { rastile::save_png(argv[2], rastile::MapPicture(argv[1]).image()); }
"""
WITHOUT_EXTRAS = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("SDL2", "CLI11", "Catch2")]
FINDING, FETCHING = (block for _, _, block in blocks("cmake", page="docs/install.md"))


class ConsumerCase(Case):
    def write_consumer(self, getting_rastile, more=""):
        self.write("tool/main.cpp", PROGRAM)
        self.write("tool/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.21)
            project(tool LANGUAGES CXX)
            {FINDING.replace("find_package(rastile REQUIRED)", getting_rastile)}
            {more}""")

    def assert_consumer_renders(self):
        self.write_png("tiles.png", "abcd/efgh")
        self.write("map.tmx", tmx((2, 1), (2, 2), tileset("tiles.png", (2, 2)), layer([[2, 1]])))
        self.path("drawn.png").unlink(missing_ok=True)
        self.run_program("tool/build/tool", "map.tmx", "drawn.png")
        self.assertEqual(text_of(self.read_png("drawn.png")), "cdab/ghef")
