"""The build refuses an #include that goes against the arrows between the rooms of runtime/."""
import shutil
import unittest

from harness import SOURCE, Case


class Rooms(Case):
    def test_only_the_arrows_of_the_architecture_page_are_allowed(self):
        shutil.copytree(SOURCE / "runtime", self.folder / "runtime")
        for room, header, status in (("game", '"render/views.hpp"', 0),
                                     ("sdl", "<rastile/runtime/scene.hpp>", 0),
                                     ("scene", '"render/views.hpp"', 1),
                                     ("collision", "<rastile/runtime/renderer.hpp>", 1),
                                     ("collision", '"raster/canvas.hpp"', 1),
                                     ("render", '"../collision/state.hpp"', 1),
                                     ("window", "<SDL.h>", 1),
                                     ("attic", "<vector>", 1)):
            with self.subTest(room=room, header=header):
                file = self.write(f"runtime/src/{room}/new.cpp", f"#include {header}\n")
                run = self.run_program("cmake", "-P", "runtime/rooms.cmake", status=status)
                self.assertEqual(file in run.stderr, status != 0)
                self.path(file).unlink()


if __name__ == "__main__":
    unittest.main()
