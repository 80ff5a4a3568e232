"use strict";

/** Loads the game, drives its loop, and is what web_platform.cpp calls as `Module.page`. */
class GamePage {
  constructor() {
    const find = (id) => document.getElementById(id);
    for (const id of ["cover", "heading", "progress", "details", "restart", "notice", "fullscreen"]) {
      this[id] = find(id);
    }
    this.screen = new GameScreen(find("canvas"));
    this.input = new GameInput(this.screen);
    this.state = "loading";
    this.elapsedMs = 0;

    this.restart.onclick = () => location.reload();
    this.fullscreen.hidden = !document.fullscreenEnabled;
    this.fullscreen.onclick = () => {
      this.setFullscreen(!this.isFullscreen());
      this.fullscreen.blur();
    };
    // In a frame, as on itch.io, keys reach the game only while it has the focus.
    addEventListener("pointerdown", () => focus());
    // Browsers start sound only during one of these.
    for (const type of ["keydown", "pointerup", "touchend"]) addEventListener(type, () => this.updateSound());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.input.loseFocus();
      else this.input.gainFocus();
      this.updateSound();
    });
  }

  async start() {
    try {
      const [wasmBinary, assets] = await this.download(["game.wasm", "game.data"]);
      this.game = await createGame({
        page: this,
        wasmBinary,
        getPreloadedPackage: () => assets,
        noInitialRun: true,
      });
      const { FS } = this.game;
      FS.mkdirTree("/assets");
      FS.chdir("/assets");
      keepSavesInBrowser(FS, (sentence) => this.tell(sentence));
      this.game.callMain([]);
      this.stop("The game has ended.");
    } catch (error) {
      // `main` is left by a trap once the loop has begun.
      if (this.state !== "running") this.fail(error.message ?? String(error));
    }
  }

  /** Fetches files, and moves the loading bar. */
  async download(names) {
    if (location.protocol === "file:") {
      throw new Error("Browsers run this game only from a web server. Upload its folder, or run\n" +
                      "python3 -m http.server\nin it and open http://localhost:8000.");
    }
    const responses = await Promise.all(names.map((name) => fetch(name)));
    const total = responses.reduce((sum, { headers }) => sum + Number(headers.get("Content-Length")), 0);
    let received = 0;
    return Promise.all(responses.map(async (response, index) => {
      if (!response.ok) throw new Error(`The server did not send ${names[index]} (status ${response.status}).`);
      const chunks = [];
      for (const reader = response.body.getReader(); ;) {
        const { done, value } = await reader.read();
        if (done) return new Blob(chunks).arrayBuffer();
        chunks.push(value);
        received += value.length;
        // A server that compresses states fewer bytes than arrive, or none.
        if (received <= total) this.progress.value = received / total;
        else this.progress.removeAttribute("value");
      }
    }));
  }

  updateSound() {
    const context = this.game?.SDL2?.audioContext;
    if (this.state === "running" && !document.hidden) context?.resume();
    else context?.suspend();
  }

  tell(sentence) {
    Object.assign(this.notice, { textContent: sentence, hidden: false });
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => { this.notice.hidden = true; }, 8000);
  }

  stop(heading, details = "") {
    if (this.state === "stopped") return;
    this.state = "stopped";
    this.input.listening = false;
    this.updateSound();
    this.heading.textContent = heading;
    Object.assign(this.details, { textContent: details, hidden: !details });
    this.progress.hidden = true;
    this.cover.hidden = this.restart.hidden = false;
  }

  /** Moves the game's clock on. It stands still while the page is hidden. */
  advanceClock(sinceLastFrameMs) {
    const tickMs = 1000 / 60;
    if (sinceLastFrameMs > 6 * tickMs) sinceLastFrameMs = tickMs;
    // Timestamps jitter. Taken as they are, a 60 Hz display would get no tick, then two.
    this.elapsedMs += Math.abs(sinceLastFrameMs - tickMs) < 1 ? tickMs : sinceLastFrameMs;
  }

  // The game calls the rest.

  open(title, actions) {
    document.title = title;
    this.input.addTouchControls(actions ? actions.split("\n") : []);
  }

  runLoop(loop) {
    this.state = "running";
    this.cover.hidden = true;
    focus();
    // Half a tick in, frames fall between the moments at which ticks come due.
    this.elapsedMs += 8;
    let last;
    const frame = (now) => {
      try {
        if (!document.hidden) {
          this.advanceClock(now - (last ?? now));
          if (!this.game._rastile_iterate(loop)) return this.stop("The game has ended.");
        }
        last = now;
        requestAnimationFrame(frame);
      } catch (error) {
        console.error(error);
        this.fail(error.message ?? "It threw something that is not a std::exception.");
      }
    };
    requestAnimationFrame(frame);
    // A page cannot refuse to close. The game gets one last tick, in which it can save.
    addEventListener("pagehide", ({ persisted }) => {
      if (persisted || this.state !== "running") return;
      this.input.events.push([GameInput.Kind.close]);
      this.advanceClock(1000 / 60);
      if (!this.game._rastile_iterate(loop)) this.stop("The game has ended.");
    });
  }

  fail(message) { this.stop("The game stopped with an error.", message); }
  timeMs() { return this.elapsedMs; }

  setIcon(url) { document.querySelector("link[rel=icon]").href = url ?? "data:,"; }

  /** What was asked for, while the browser has not answered. */
  isFullscreen() { return this.askedFullscreen ?? Boolean(document.fullscreenElement); }

  /** Browsers allow it only soon after a key press or a click. */
  setFullscreen(wanted) {
    if (!document.fullscreenEnabled || wanted === this.isFullscreen()) return;
    this.askedFullscreen = wanted;
    (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen())
      .catch(console.warn).finally(() => { this.askedFullscreen = undefined; });
  }
}

new GamePage().start();
