"use strict";

/**
 * Mirrors a game's saves, which are files in Emscripten's memory, in the browser's localStorage.
 * A game writes a save by renaming a finished file into place. If the browser refuses to store it,
 * that rename fails as on a full disk, and `onRefused` gets a sentence for the player.
 */
function keepSavesInBrowser(FS, onRefused) {
  const prefix = "rastile:";
  const isSave = (path) => /\.save(\.kept-\d+)?$/.test(path);
  const [noAccess, noSpace] = [2, 51]; // Emscripten's errno values.

  try {
    for (const [key, text] of Object.entries(localStorage)) {
      if (!key.startsWith(prefix)) continue;
      const path = key.slice(prefix.length);
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, text);
    }
  } catch {
    // Storage is forbidden. The player hears of it when the game first saves.
  }

  const store = (change) => {
    try {
      change();
    } catch (error) {
      const isFull = error.name === "QuotaExceededError";
      onRefused(`The game could not be saved: this browser's storage is ${isFull ? "full" : "turned off"}.`);
      throw new FS.ErrnoError(isFull ? noSpace : noAccess);
    }
  };
  const forget = (path) => isSave(path) && store(() => localStorage.removeItem(prefix + path));
  const { rename, unlink } = FS;
  FS.rename = (from, to) => {
    if (isSave(to)) {
      const text = FS.readFile(from, { encoding: "utf8" });
      store(() => localStorage.setItem(prefix + to, text));
    }
    forget(from);
    rename(from, to);
  };
  FS.unlink = (path) => {
    forget(path);
    unlink(path);
  };
}
