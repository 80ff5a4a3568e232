"""What a project gets when it adds rastile's source. Nothing is compiled here."""
import json
import re
import unittest

from consumer import WITHOUT_EXTRAS, ConsumerCase
from harness import SOURCE

ADD = f'add_subdirectory("{SOURCE}" rastile)'


class Subproject(ConsumerCase):
    def configure(self, *options, source="tool", generator="Ninja", status=0):
        return self.run_program("cmake", "-S", source, "-B", "build", "-G", generator,
                                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options, status=status)

    def commands_for(self, file):
        entries = json.loads(self.path("build/compile_commands.json").read_text())
        return [entry["command"].split() for entry in entries if entry["file"].endswith(file)]

    def planned(self, target, file="build.ninja"):
        return self.run_program("ninja", "-C", "build", "-f", file, "-t", "commands",
                                target).stdout

    def test_it_gets_the_libraries_that_it_links_and_nothing_else(self):
        self.write_consumer("enable_testing()\n" + ADD)
        self.configure("-DBUILD_SHARED_LIBS=ON")
        self.assertEqual(set(re.findall(r"librastile_\w+\.\w+", self.planned("all"))),
                         {f"librastile_{name}.a" for name in ("core", "raster", "tilemap",
                                                              "runtime")})
        self.assertNotIn("SDL", self.planned("all"))
        for folder in ("cli", "tests", "examples"):
            self.assertFalse((self.folder / "build/rastile" / folder).exists())
        self.assertIn("Total Tests: 0", self.run_program("ctest", "--test-dir", "build",
                                                         "-N").stdout)
        self.run_program("cmake", "--install", "build", "--prefix", "installed")
        self.assertEqual(self.files_in("installed"), [])

        [own] = self.commands_for("tool/main.cpp")
        self.assertEqual([word for word in own if word.startswith(("-W", "-w", "-O", "-I"))], [])
        # The project has no build type.
        [ours] = self.commands_for("core/src/geometry.cpp")
        self.assertIn("-O2", ours)

        self.configure("-DRASTILE_BUILD_CLI=ON", "-DCMAKE_CXX_FLAGS=-O1 -ffast-math")
        self.assertIn("-o rastile/cli/rastile ", self.planned("all"))
        [ours] = self.commands_for("core/src/geometry.cpp")
        self.assertNotIn("-O2", ours)
        self.assertGreater(ours.index("-fno-fast-math"), ours.index("-ffast-math"))

    def test_it_keeps_its_own_fmt_and_its_configurations(self):
        self.write_consumer("""
            add_library(own_fmt INTERFACE)
            target_compile_definitions(own_fmt INTERFACE OWN_FMT)
            add_library(fmt::fmt ALIAS own_fmt)
            """ + ADD)
        self.configure(*WITHOUT_EXTRAS, generator="Ninja Multi-Config")
        debug = self.planned("rastile_core", "build-Debug.ninja")
        self.assertIn("-DOWN_FMT", debug)
        self.assertNotIn(" -O", debug)
        self.assertNotIn("libfmt", self.planned("tool", "build-Release.ninja"))

    def test_a_game_says_what_it_lacks(self):
        self.write_consumer(ADD, "rastile_add_game(game main.cpp)")
        self.assertIn("libsdl2-mixer-dev", self.configure(*WITHOUT_EXTRAS, status=1).stderr)

    def test_rastile_alone_leaves_out_what_it_cannot_build_unless_asked(self):
        said = self.configure(*WITHOUT_EXTRAS, source=SOURCE).stdout
        for part in ("WINDOW", "CLI", "TESTS"):
            self.assertIn(f"RASTILE_BUILD_{part} is off", said)
        self.assertIn("-O3", self.commands_for("core/src/geometry.cpp")[0])
        refusal = self.configure("-DRASTILE_BUILD_CLI=ON", source=SOURCE, status=1).stderr
        self.assertIn("libcli11-dev", refusal)


if __name__ == "__main__":
    unittest.main()
