"use strict";

/** The canvas. It holds the frame at its own size, and the browser enlarges it. */
class GameScreen {
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
    this.frame = { width: 1, height: 1 };
    this.chosenScale = 0;
    this.stage = canvas.parentElement.getBoundingClientRect();
    new ResizeObserver(() => {
      this.stage = canvas.parentElement.getBoundingClientRect();
    }).observe(canvas.parentElement);
  }

  /** Centres a frame at the largest whole number of device pixels a pixel, and returns that. */
  fit(width, height) {
    this.frame = { width, height };
    const room = [this.stage.width, this.stage.height].map((side) => Math.round(side * devicePixelRatio));
    const chosen = this.chosenScale > 0 && !document.fullscreenElement ? this.chosenScale : Infinity;
    const most = Math.min(room[0] / width, room[1] / height, chosen);
    const scale = most >= 1 ? Math.floor(most) : most;
    const css = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
    Object.assign(this.canvas.style, {
      // A browser may round `left` and `top` to other pixels than the device's.
      translate: `${css((room[0] - width * scale) / 2)} ${css((room[1] - height * scale) / 2)}`,
      width: css(width * scale),
      height: css(height * scale),
      // A frame that is shrunk, or that the CRT filter has enlarged, looks better smoothed.
      imageRendering: scale >= 1 && this.canvas.width === width ? "pixelated" : "auto",
    });
    return Math.floor(scale);
  }

  /** Returns true if the size is new, which empties the canvas. */
  setCanvas(width, height) {
    if (this.image?.width === width && this.image.height === height) return false;
    Object.assign(this.canvas, { width, height });
    this.image = new ImageData(width, height);
    this.words = new Uint32Array(this.image.data.buffer);
    this.fit(this.frame.width, this.frame.height);
    return true;
  }

  scroll(x, y) {
    this.context.drawImage(this.canvas, x, y);
  }

  /** Shows a rectangle of 0xAARRGGBB pixels, the first of which is `heap[first]`. */
  upload(heap, first, stride, x, y, width, height) {
    const { words } = this;
    for (let row = 0; row < height; ++row) {
      const from = first + row * stride;
      const to = (y + row) * this.image.width + x;
      for (let column = 0; column < width; ++column) {
        const pixel = heap[from + column];
        words[to + column] = 0xff000000 | (pixel & 0xff) << 16 | pixel & 0xff00 | pixel >> 16 & 0xff;
      }
    }
    this.context.putImageData(this.image, 0, 0, x, y, width, height);
  }

  /** A picture of R, G, B and A bytes, the first of which is `heap[first]`. Null if it is empty. */
  static toUrl(heap, first, width, height) {
    if (width === 0) return null;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const bytes = new Uint8ClampedArray(heap.subarray(first, first + 4 * width * height));
    canvas.getContext("2d").putImageData(new ImageData(bytes, width), 0, 0);
    return canvas.toDataURL();
  }

  setCursor(shown, url, x, y) {
    const { style } = this.canvas.parentElement;
    style.cursor = !shown ? "none" : url ? `url(${url}) ${x} ${y}, auto` : "";
    if (!shown || !url) return;
    // Where a browser knows this form, the picture is in the device's pixels, as the frame is.
    const ratio = devicePixelRatio;
    style.cursor = `image-set(url(${url}) ${ratio}x) ${x / ratio} ${y / ratio}, auto`;
  }

  /** The pixel of the frame under a pointer, or null. */
  toFrame({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const x = (clientX - box.left) / box.width;
    const y = (clientY - box.top) / box.height;
    if (!(x >= 0 && x < 1 && y >= 0 && y < 1)) return null;
    return [Math.floor(x * this.frame.width), Math.floor(y * this.frame.height)];
  }
}
