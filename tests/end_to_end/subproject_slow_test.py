"""FetchContent and add_subdirectory each build a project that renders a map."""
import shutil
import unittest

from consumer import FETCHING, WITHOUT_EXTRAS, ConsumerCase
from harness import SOURCE

LIBRARY = ("cmake", "core", "raster", "tilemap", "runtime", "golden")


class SubprojectBuild(ConsumerCase):
    def make_repository(self):
        """Of the sources as they are now, committed or not."""
        for folder in LIBRARY:
            shutil.copytree(SOURCE / folder, self.folder / "origin" / folder)
        shutil.copy(SOURCE / "CMakeLists.txt", self.folder / "origin")
        git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=")
        self.run_program(*git, "init", "-b", "main")
        self.run_program(*git, "add", ".")
        self.run_program(*git, "commit", "-m", "All")
        return (self.folder / "origin").as_uri()

    def build(self):
        cache = ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] if shutil.which("ccache") else []
        self.run_program("cmake", "-S", "tool", "-B", "tool/build", "-G", "Ninja", *cache,
                         "-DCMAKE_CXX_FLAGS=-O0 -Wall -Wconversion -Werror", *WITHOUT_EXTRAS,
                         "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
                         "-DBUILD_SHARED_LIBS=ON")
        # A library at a time, so that a busy machine finishes each within the harness's patience.
        for target in ("rastile_raster", "rastile_tilemap", "rastile_runtime", "all"):
            self.run_program("cmake", "--build", "tool/build", "-j1", "--target", target,
                             env={"CCACHE_BASEDIR": str(self.folder)})

    def test_both_ways(self):
        self.write_consumer(f'set(RASTILE_URL "{self.make_repository()}")\n{FETCHING}')
        self.build()
        self.assert_consumer_renders()

        # The same folders, so that the library is compiled only once.
        self.path("tool/build/tool").unlink()
        self.write_consumer("add_subdirectory(build/_deps/rastile-src _deps/rastile-build)", """
            add_library(plugin main.cpp)
            target_link_libraries(plugin PRIVATE rastile::runtime)""")
        self.build()
        self.assert_consumer_renders()
        self.assertTrue(self.path("tool/build/libplugin.so").exists())


if __name__ == "__main__":
    unittest.main()
