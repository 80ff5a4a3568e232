"use strict";

/** Queues the keyboard, the pointer and the on-screen controls until the game asks for them. */
class GameInput {
  /** As `PageEvent` in web_platform.cpp. */
  static Kind = { key: 0, mouseButton: 1, mouseMove: 2, mouseLeave: 3, action: 4 };

  /** Keys by place, in the order of `rastile::Control`. */
  static keys = [
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
    ...[..."1234567890"].map((digit) => `Digit${digit}`),
    ...`Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash
        Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft
        ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd
        NumpadEnter`.split(/\s+/),
    ...[..."1234567890"].map((digit) => `Numpad${digit}`),
    ...`NumpadDecimal ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight
        MetaRight`.split(/\s+/),
  ];

  constructor(screen) {
    this.events = [];
    this.held = new Map();
    this.listening = true;
    this.listenToKeys();
    this.listenToPointer(screen);
    // The release of a key goes to whatever has the focus by then.
    addEventListener("blur", () => this.releaseAll());
  }

  /** Writes the next event to `heap[at]` and the two after it. Returns false if there is none. */
  nextEvent(heap, at) {
    const event = this.events.shift();
    if (event) heap.set(event, at);
    return Boolean(event);
  }

  set(kind, number, down) {
    const name = `${kind} ${number}`;
    if (this.held.has(name) === down) return;
    if (down) this.held.set(name, [kind, number]);
    else this.held.delete(name);
    this.events.push([kind, number, down ? 1 : 0]);
  }

  releaseAll() {
    for (const [kind, number] of this.held.values()) this.set(kind, number, false);
  }

  listenToKeys() {
    const handle = (event) => {
      const down = event.type === "keydown";
      const number = GameInput.keys.indexOf(event.code);
      if (!this.listening || number < 0) return;
      // macOS reports no release of a key that was pressed with Command.
      if (down && event.metaKey) return;
      const isShortcut = /^F(5|12)$/.test(event.code) || (event.ctrlKey && /^[rl+=0-]$/i.test(event.key));
      // Or arrows and Space would scroll the page around the game.
      if (!isShortcut) event.preventDefault();
      this.set(GameInput.Kind.key, number, down);
    };
    addEventListener("keydown", handle);
    addEventListener("keyup", handle);
  }

  listenToPointer(screen) {
    const { mouseButton, mouseMove, mouseLeave } = GameInput.Kind;
    const stage = screen.canvas.parentElement;
    const handle = (event) => {
      if (!event.isPrimary) return;
      if (event.type === "pointerdown") stage.setPointerCapture(event.pointerId);
      const place = screen.toFrame(event);
      this.events.push(place ? [mouseMove, ...place] : [mouseLeave, 0, 0]);
      // Left, middle and right. A press in the bars is outside the game.
      [1, 4, 2].forEach((bit, button) => {
        const down = (event.buttons & bit) !== 0;
        if (place || !down) this.set(mouseButton, button, down);
      });
    };
    for (const type of ["down", "move", "up", "cancel"]) stage.addEventListener(`pointer${type}`, handle);
    stage.addEventListener("mouseleave", () => this.events.push([mouseLeave, 0, 0]));
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (event.deltaY === 0) return;
      for (const down of [true, false]) this.set(mouseButton, event.deltaY < 0 ? 3 : 4, down);
    }, { passive: false });
    addEventListener("contextmenu", (event) => this.listening && event.preventDefault());
  }

  /** Makes a direction pad, and a button for each other action. They show on a touch screen. */
  addTouchControls(actions) {
    const [all, pad, buttons] = ["touch", "pad", "buttons"].map((id) => document.getElementById(id));
    const controls = actions.map((action) => {
      const control = document.createElement("div");
      const isDirection = ["left", "right", "up", "down"].includes(action);
      control.dataset.action = action;
      if (!isDirection) control.textContent = action;
      return (isDirection ? pad : buttons).appendChild(control);
    });
    pad.hidden = !pad.hasChildNodes();

    // A thumb that began on the pad steers wherever it goes, diagonally too.
    const actionsUnder = ({ clientX, clientY, target }) => {
      if (!pad.contains(target)) return [document.elementFromPoint(clientX, clientY)?.dataset.action];
      const box = pad.getBoundingClientRect();
      const x = clientX - box.left - box.width / 2;
      const y = clientY - box.top - box.height / 2;
      const least = Math.max(box.width / 10, Math.abs(x) / 2, Math.abs(y) / 2);
      return [x < -least && "left", x > least && "right", y < -least && "up", y > least && "down"];
    };
    const fingers = new Map();
    const handle = (event) => {
      if (event.buttons) fingers.set(event.pointerId, actionsUnder(event));
      else fingers.delete(event.pointerId);
      const held = [...fingers.values()].flat();
      actions.forEach((action, number) => {
        controls[number].classList.toggle("held", held.includes(action));
        this.set(GameInput.Kind.action, number, held.includes(action));
      });
    };
    for (const type of ["down", "move", "up", "cancel"]) all.addEventListener(`pointer${type}`, handle);

    all.hidden = !matchMedia("(pointer: coarse)").matches;
    addEventListener("touchstart", () => { all.hidden = false; });
    addEventListener("keydown", () => { all.hidden = true; });
  }
}
