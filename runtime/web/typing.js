"use strict";

/** Typed text. Only a text field gets dead keys, input methods and a phone's keyboard. */
class GameTyping {
  constructor(events) {
    this.events = events;
    this.isOn = false;
    this.field = document.getElementById("typing");
    this.field.addEventListener("input", (event) => event.isComposing || this.takeText());
    this.field.addEventListener("compositionupdate", ({ data }) => this.compose(data));
    this.field.addEventListener("compositionend", () => {
      this.compose("");
      this.takeText();
    });
    // A click takes the focus away, and a phone may show its keyboard only after one.
    addEventListener("click", () => this.isOn && this.field.focus());
  }

  set(isOn) {
    this.isOn = isOn;
    this.field.hidden = !isOn;
    this.field.value = " ";
    if (isOn) this.field.focus();
    else this.field.blur();
  }

  compose(text) {
    for (const character of `${text}\0`) this.events.push([GameInput.Kind.composition, character.codePointAt(0)]);
  }

  /** The field holds a space, since all that shows of a phone's Backspace is that it goes. */
  takeText() {
    const { typedKey, typedCharacter } = GameInput.Kind;
    const { value } = this.field;
    this.field.value = " ";
    if (!this.isOn) return;
    if (value === "") this.events.push([typedKey, GameInput.keys.indexOf("Backspace")]);
    for (const character of value.replace(/^ /, "")) this.events.push([typedCharacter, character.codePointAt(0)]);
  }
}
