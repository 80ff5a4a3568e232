"""From the packages alone, a new game ships to each target with no edit, and plays its replay."""
import zipfile

from builds import SOURCE, WINE
from shipped import main

from harness import Case

# Plays a web game under node, through the files that a browser would fetch.
PLAY = """
const fs = require("fs"), [folder, replay] = process.argv.slice(2);
const bytes = (name) => new Uint8Array(fs.readFileSync(`${folder}/${name}`)).buffer;
globalThis.window = globalThis;
globalThis.document = {};
globalThis.location = { pathname: "/" };
const createGame = new Function(`${fs.readFileSync(`${folder}/game.js`)}; return createGame`)();
createGame({ wasmBinary: bytes("game.wasm"), getPreloadedPackage: () => bytes("game.data"),
             noInitialRun: true }).then((game) => {
  game.FS.writeFile("/win.replay", fs.readFileSync(replay));
  game.FS.chdir("/assets");
  process.exit(game.callMain(["--headless", "--replay", "/win.replay"]));
});
"""


class Packages(Case):
    def test_a_new_game_ships_everywhere(self):
        debs = list(SOURCE.glob("build/dist/*.deb"))
        self.assertIn("rastile-kits", [deb.name.partition("_")[0] for deb in debs])
        for deb in debs:
            self.run_program("dpkg-deb", "--extract", deb, "root")
        rastile = self.folder / "root/usr/bin/rastile"
        self.run_program(rastile, "new", "my games é/gems")
        for target in ("linux", "windows", "web"):
            self.run_program(rastile, "ship", target, "my games é/gems")
            with zipfile.ZipFile(self.path(f"my games é/gems/dist/{target}/gems.zip")) as files:
                files.extractall(self.folder / target)

        (self.folder / "my games é/gems/tests/win.replay").rename(self.folder / "win.replay")
        (self.folder / "my games é").rename(self.folder / "gone")
        self.path("linux/gems/gems").chmod(0o755)
        self.run_program("linux/gems/gems", "--headless", "--replay", "win.replay")
        self.run_program("wine", "windows/gems/gems.exe", "--headless", "--replay", "win.replay",
                         env=WINE)
        self.assertIn("<title>gems</title>", self.path("web/index.html").read_text())
        self.run_program("node", self.write("play.js", PLAY), "web", "win.replay")


if __name__ == "__main__":
    main()
