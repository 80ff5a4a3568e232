"""The builds that the matrix compares: how each is made, and how its programs are run."""
import os
import platform
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rastile"
GAMES = sorted(replay.parent.name for replay in SOURCE.glob("examples/*/playthrough.replay"))
CORES = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)
# wine gets a Windows of its own, and asks for none of the add-ons that it would download.
WINE = {"WINEPREFIX": str(CACHE / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}


class Failure(Exception):
    pass


def output_of(*command: object) -> str:
    words = list(map(str, command))
    run = subprocess.run(words, cwd=SOURCE, env={**os.environ, **WINE}, text=True, errors="replace",
                         stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if run.returncode != 0:
        raise Failure(f"{' '.join(words)}\n{run.stdout}{run.stderr}exit status {run.returncode}")
    return run.stdout


@dataclass(frozen=True)
class Build:
    name: str
    preset: str
    compiler: str
    emulator: tuple[str, ...] = ()
    # What an emulated CPU must offer: without this, a level that was left out would go unnoticed.
    levels: tuple[str, ...] = ()
    # The unit tests to run: a program's name, then its arguments.
    unit_tests: tuple[tuple[str, ...], ...] = ()
    suffix: str = ""
    draws: bool = True  # If not, it is only made.

    @property
    def folder(self) -> Path:
        return SOURCE / "build" / self.preset

    def command(self, program: str) -> list[str]:
        return [*self.emulator, str(self.folder / program) + self.suffix]

    def obstacle(self) -> str:
        """Why this machine cannot try the build; empty if it can."""
        if self.emulator and platform.machine() != "x86_64":
            return "it is made on x86-64"
        tools = [self.compiler, *self.emulator[:1], *(["apt-get"] if self.name == "arm64" else [])]
        return next((f"there is no {tool}" for tool in tools if not shutil.which(tool)), "")

    def make(self) -> None:
        if self.name == "arm64":
            output_of("cmake/toolchains/arm64-sysroot")
        output_of("cmake", "--preset", self.preset)
        self.make_targets("rastile_cli", *GAMES)

    def make_targets(self, *targets: str) -> None:
        output_of("cmake", "--build", self.folder, "--parallel", CORES, "--target", *targets,
                  *(test[0] for test in self.unit_tests))


class KitBuild(Build):
    """The build that ./dev ship uses for a target, so that what is checked is what is shipped."""

    def obstacle(self) -> str:
        if platform.machine() != "x86_64" and self.name != "web":
            return "it is made on x86-64"
        return super().obstacle()

    def make(self) -> None:
        if self.name == "macos":
            output_of("cmake/kit/prepare", self.name)
            output_of("cmake", "--preset", self.preset)
        else:
            output_of("cmake/kit/ship-examples", self.name)
        self.make_targets("rastile_cli", *(f"{game}_node" for game in GAMES if self.name == "web"))
        if self.name == "windows":
            output_of("wine", "wineboot")


class Packages(KitBuild):
    def make(self) -> None:
        output_of("./dev", "package")


KERNEL_TESTS = ("raster_tests", "--warn", "NoTests", "--filenames-as-tags", "[#kernels_test]")
ALL_TESTS = tuple((f"{name}_tests",)
                  for name in ("core", "raster", "tilemap", "runtime", "golden", "sdl", "cli"))
BUILDS = [
    Build("gcc-release", "release", "g++"),
    Build("gcc-debug", "gcc-debug", "g++"),
    Build("clang-release", "clang-release", "clang++"),
    Build("clang-debug", "clang-debug", "clang++"),
    Build("arm64", "arm64", "aarch64-linux-gnu-g++",
          ("qemu-aarch64", "-L", str(SOURCE / "build/arm64-sysroot")), ("scalar", "neon"),
          unit_tests=(KERNEL_TESTS,)),
    Build("x86-no-avx", "release", "g++", ("qemu-x86_64", "-cpu", "qemu64"), ("scalar", "sse2")),
    KitBuild("linux", "kit-linux", "cmake"),
    KitBuild("windows", "kit-windows", "cmake", ("wine",), unit_tests=ALL_TESTS, suffix=".exe"),
    KitBuild("web", "kit-web", "cmake", ("node",), ("scalar", "wasm"), suffix=".js"),
    KitBuild("macos", "kit-macos", "cmake", draws=False),
    Packages("packages", "package", "cmake", ("wine",), draws=False),
]
