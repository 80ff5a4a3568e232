"use strict";

/** Queues the keyboard, the pointer and the on-screen controls until the game asks for them. */
class GameInput {
  /** As `PageEvent` in web_platform.cpp. */
  static Kind = {
    key: 0, mouseButton: 1, mouseMove: 2, mouseLeave: 3, action: 4, wheel: 5, touch: 6, typedKey: 7,
    typedCharacter: 8, composition: 9, layout: 10, focus: 11, close: 12,
  };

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
    this.keyNames = new Map();
    this.typing = new GameTyping(this.events);
    this.listenToKeys();
    this.listenToTouches(screen);
    this.listenToPointer(screen);
    // The release of a key goes to whatever has the focus by then.
    addEventListener("blur", () => this.loseFocus());
    addEventListener("focus", () => this.gainFocus());
    this.readLayout();
  }

  /** Writes the next event to `heap[at]` and up to three after it. Returns false if there is none. */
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

  loseFocus() {
    this.releaseAll();
    this.events.push([GameInput.Kind.focus, 0]);
  }

  gainFocus() {
    this.events.push([GameInput.Kind.focus, 1]);
    this.readLayout();
  }

  /** Only some browsers tell the layout. In the others, a key is named once it has been pressed. */
  readLayout() {
    navigator.keyboard?.getLayoutMap().then((map) => map.forEach((key, code) => this.nameKey(code, key)), () => {});
  }

  nameKey(code, key) {
    const name = [key.toUpperCase(), key].find((one) => [...one].length === 1);
    if ([...key].length !== 1 || this.keyNames.get(code) === name) return;
    this.keyNames.set(code, name);
    this.events.push([GameInput.Kind.layout]);
  }

  /** A code point, or 0. */
  keyName(number) {
    return this.keyNames.get(GameInput.keys[number])?.codePointAt(0) ?? 0;
  }

  rumble(name, twin, strength, duration) {
    const pad = [...navigator.getGamepads()].filter((one) => one?.id.startsWith(name))[twin];
    pad?.vibrationActuator?.playEffect("dual-rumble", { duration, strongMagnitude: strength, weakMagnitude: strength })
      .catch(console.warn);
  }

  listenToKeys() {
    const handle = (event) => {
      const down = event.type === "keydown";
      // A keyboard on the screen gives no `code`.
      const number = GameInput.keys.indexOf(event.code || event.key);
      if (down && (event.isComposing || event.key === "Process")) return;
      if (!this.listening || number < 0) return;
      // macOS reports no release of a key that was pressed with Command.
      if (down && event.metaKey) return;
      const isShortcut = /^F(5|12)$/.test(event.code) || (event.ctrlKey && /^[rl+=0-]$/i.test(event.key));
      // Or arrows and Space would scroll the page around the game.
      const makesText = [...event.key].length === 1 || event.key === "Dead";
      if (!isShortcut && !(this.typing.isOn && makesText)) event.preventDefault();
      const isPlain = !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph");
      if (down && isPlain && !this.typing.isOn) this.nameKey(event.code, event.key);
      this.set(GameInput.Kind.key, number, down);
      if (down && this.typing.isOn && !makesText) this.events.push([GameInput.Kind.typedKey, number]);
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
      this.events.push([GameInput.Kind.wheel, Math.sign(event.deltaX), -Math.sign(event.deltaY)]);
    }, { passive: false });
    addEventListener("contextmenu", (event) => this.listening && event.preventDefault());
  }

  listenToTouches(screen) {
    const handle = (event) => {
      if (event.pointerType !== "touch") return;
      const place = event.buttons ? screen.toFrame(event) : null;
      this.events.push([GameInput.Kind.touch, event.pointerId, ...(place ?? [-1, -1])]);
    };
    for (const type of ["down", "move", "up", "cancel"]) {
      screen.canvas.parentElement.addEventListener(`pointer${type}`, handle);
    }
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
    addEventListener("keydown", () => { all.hidden ||= !this.typing.isOn; });
  }
}
