"""A shipped Linux game needs nothing but glibc 2.28."""
import re
import shutil
import unittest

from builds import CACHE
from shipped import REPLAY, DesktopCase, main

GLIBC = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1",
         "ld-linux-x86-64.so.2"}


class Linux(DesktopCase):
    target = "linux"

    def test_the_folder(self):
        self.check_the_folder()

    def test_tracker_music(self):
        self.check_tracker_music()

    def test_play_in_a_window(self):
        self.check_play_in_a_window(self.folder / "data", XDG_DATA_HOME=self.folder / "data")

    def test_programs_link_only_an_old_glibc(self):
        for program in (*self.game, *self.command, self.shipped / "rastile-run"):
            facts = self.run_program("readelf", "--dynamic", "--version-info", program).stdout
            self.assertLessEqual(set(re.findall(r"Shared library: \[(.*)\]", facts)), GLIBC)
            self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", facts))), 28)

    def test_the_screen_and_sound_are_looked_for_at_run_time(self):
        program = self.game[0].read_bytes()
        for name in (b"libX11.so.6", b"libwayland-client.so.0", b"libasound.so.2", b"libpulse",
                     b"libpipewire-0.3.so.0"):
            self.assertTrue(name in program, name)

    @unittest.skipUnless(shutil.which("micromamba"), "glibc 2.28 comes through micromamba")
    def test_a_root_with_only_glibc_2_28_plays_the_replay(self):
        old = CACHE / "toolchains/glibc-2.28"
        if not old.exists():
            self.run_program("micromamba", "create", "--yes", "--quiet", "--prefix", old,
                             "--override-channels", "-c", "conda-forge", "sysroot_linux-64=2.28")
        for name in GLIBC:
            shutil.copy(old / "x86_64-conda-linux-gnu/sysroot/lib64" / name,
                        self.path(f"root/lib64/{name}"))
        shutil.copytree(self.home, self.folder / "root/game")
        shutil.copy(REPLAY, self.folder / "root")
        shutil.copy(self.shipped / "rastile", self.folder / "root")
        inside = ["unshare", "--map-root-user", "--root=root"]
        self.assertIn("version 2.28", self.run_program(*inside, "/lib64/libc.so.6").stdout)
        self.assertIn("The light is lit!", self.run_program(
            *inside, "/game/platformer", "--headless", "--replay", REPLAY.name).stdout)
        self.run_program(*inside, "/rastile", "validate", "/game/platformer.assets")


if __name__ == "__main__":
    main()
