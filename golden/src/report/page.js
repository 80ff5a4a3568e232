"use strict";
// Text from users' files reaches the page through textContent alone, so it can never be markup.
const $ = (id) => document.getElementById(id);
const results = JSON.parse($("report").textContent).results;
const canvas = $("view");
const context = canvas.getContext("2d");
const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const GUTTER = 8;
const state = {
  index: -1, images: {}, mode: "side", blink: false, outlines: true, region: -1,
  zoom: 1, x: 0, y: 0,  // (x, y) is the picture's point at the middle of each pane.
};

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const current = () => results[state.index];
const paneCount = () => (state.mode === "side" ? 2 : 1);
const paneWidth = () => Math.floor((canvas.width - GUTTER * (paneCount() - 1)) / paneCount());

// ---- The list of cases

const rows = results.map((result, index) => {
  const row = element("li", "");
  row.title = result.name;
  row.append(element("span", result.name, "name"),
             element("span", result.status, `status ${result.status}`));
  row.onclick = () => select(index);
  return row;
});

function applyFilter() {
  const words = $("filter").value.toLowerCase().split(/\s+/);
  results.forEach((result, index) => {
    const text = `${result.name} ${result.status}`.toLowerCase();
    rows[index].hidden = !words.every((word) => text.includes(word));
  });
  const first = rows.findIndex((row) => !row.hidden);
  if (first >= 0 && rows[state.index].hidden) select(first);
}

function step(direction) {
  let index = state.index + direction;
  while (rows[index]?.hidden) index += direction;
  if (rows[index]) select(index);
}

// Pictures lie in the page as text, and are decoded only when their case is shown.
function loadImage(index, role) {
  const source = $(`${role}-${index}`);
  if (!source) return null;
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = `data:image/png;base64,${source.textContent}`;
  });
}

function regionRow(region, index) {
  const [x, y, width, height] = region.bounds;
  const row = element("li", `${width} × ${height} at (${x}, ${y}), ${region.pixels} px`);
  row.append(...region.blame.map((culprit) => element("div", culprit.text)));
  if (current().blamed && !region.blame.length) row.append(element("div", "nothing draws there now"));
  if (region.more_blame) row.append(element("div", `and ${region.more_blame} more`));
  row.onclick = () => showRegion(index);
  return row;
}

async function select(index) {
  rows[state.index]?.removeAttribute("aria-current");
  rows[index].setAttribute("aria-current", "true");
  rows[index].scrollIntoView({ block: "nearest" });
  Object.assign(state, { index, images: {}, region: -1 });
  const result = current();
  $("name").textContent = result.name;
  $("summary").textContent = result.summary;
  $("command").textContent = result.accept ?? "";
  $("accept").hidden = !result.accept;
  $("regions").replaceChildren(...(result.regions ?? []).map(regionRow));
  if (result.more_regions) $("regions").append(element("li", `and ${result.more_regions} more`));
  $("pixel").replaceChildren();

  const [expected, actual, diff] =
    await Promise.all(["expected", "actual", "diff"].map((role) => loadImage(index, role)));
  if (state.index !== index) return;
  state.images = { expected, actual, diff };
  for (const id of ["tools", "view", "details"]) $(id).hidden = !expected && !actual;
  resize();
  fit();
}

// ---- The view

function frame([x, y, width, height], largest) {
  const room = Math.min(paneWidth() / width, canvas.height / height);
  Object.assign(state, { x: x + width / 2, y: y + height / 2 });
  state.zoom = Math.min(largest, room >= 1 ? Math.floor(room) : room);
  draw();
}

function fit() {
  const images = Object.values(state.images).filter(Boolean);
  const longest = (side) => Math.max(1, ...images.map((image) => image[side]));
  frame([0, 0, longest("width"), longest("height")], 64);
}

function showRegion(index) {
  const regions = current().regions ?? [];
  if (!regions.length) return;
  state.region = index % regions.length;
  const [x, y, width, height] = regions[state.region].bounds;
  frame([x - 16, y - 16, width + 32, height + 32], 16);
}

// Where the picture's top-left lies in a pane, on a whole pixel of the screen.
function origin() {
  return [Math.round(paneWidth() / 2 - state.x * state.zoom),
          Math.round(canvas.height / 2 - state.y * state.zoom)];
}

function outline([x, y, width, height], color) {
  const { zoom } = state;
  const box = [x * zoom - 2, y * zoom - 2, width * zoom + 4, height * zoom + 4];
  for (const [strokeStyle, lineWidth] of [["#000", 4], [color, 2]]) {
    Object.assign(context, { strokeStyle, lineWidth }).strokeRect(...box);
  }
}

// Draws one picture in the pane that starts at `left`, showing only the columns `from` to `to`.
function drawPane(role, left, from, to) {
  const image = state.images[role];
  const [x, y] = origin();
  context.save();
  context.beginPath();
  context.rect(from, 0, to - from, canvas.height);
  context.clip();
  context.save();
  context.translate(left + x, y);
  context.imageSmoothingEnabled = state.zoom < 1;
  if (image) context.drawImage(image, 0, 0, image.width * state.zoom, image.height * state.zoom);
  if (state.outlines) {
    for (const mask of current().masks ?? []) outline(mask, "#4cc2ff");
    for (const region of current().regions ?? []) outline(region.bounds, "#ffd400");
  }
  context.restore();
  const label = image ? role : `no ${role} picture`;
  const unit = devicePixelRatio;
  context.font = `${13 * unit}px system-ui, sans-serif`;
  context.fillStyle = "#000c";
  context.fillRect(from, 0, context.measureText(label).width + 16 * unit, 24 * unit);
  context.fillStyle = "#fff";
  context.fillText(label, from + 8 * unit, 17 * unit);
  context.restore();
}

function draw() {
  const width = paneWidth();
  const colors = getComputedStyle(document.documentElement);
  context.clearRect(0, 0, canvas.width, canvas.height);
  if (state.mode === "side") {
    drawPane("expected", 0, 0, width);
    drawPane("actual", width + GUTTER, width + GUTTER, canvas.width);
    context.fillStyle = colors.getPropertyValue("--page");
    context.fillRect(width, 0, GUTTER, canvas.height);
  } else if (state.mode === "slider") {
    const split = Math.round((width * $("split").value) / 100);
    drawPane("expected", 0, 0, split);
    drawPane("actual", 0, split, width);
    context.fillStyle = colors.getPropertyValue("--accent");
    context.fillRect(split - 1, 0, 2, canvas.height);
  } else {
    const blinking = state.blink ? "actual" : "expected";
    drawPane(state.mode === "blink" ? blinking : "diff", 0, 0, width);
  }
  $("zoom").textContent = `${Math.round(state.zoom * 100)}%`;
}

function resize() {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  draw();
}

function setMode(mode) {
  state.mode = mode;
  for (const button of $("modes").children) button.ariaPressed = button.dataset.mode === mode;
  $("split").hidden = mode !== "slider";
  draw();
}

// Zooms by powers of two, so that every pixel has the same size. `fixed` stays where it is.
function zoomBy(steps, fixed = state) {
  const round = steps > 0 ? Math.floor : Math.ceil;
  const zoom = 2 ** Math.max(-7, Math.min(7, round(Math.log2(state.zoom)) + steps));
  state.x = fixed.x + ((state.x - fixed.x) * state.zoom) / zoom;
  state.y = fixed.y + ((state.y - fixed.y) * state.zoom) / zoom;
  state.zoom = zoom;
  draw();
}

function pan(right, down) {
  state.x += (right * devicePixelRatio) / state.zoom;
  state.y += (down * devicePixelRatio) / state.zoom;
  draw();
}

function moveSplit(percent) {
  $("split").value = percent;
  draw();
}

// ---- The pixel under the pointer

function pictureAt(event) {
  const box = canvas.getBoundingClientRect();
  const inPane = ((event.clientX - box.left) * devicePixelRatio) % (paneWidth() + GUTTER);
  const [x, y] = origin();
  return { x: (inPane - x) / state.zoom,
           y: ((event.clientY - box.top) * devicePixelRatio - y) / state.zoom };
}

function colorRow(role, x, y) {
  const image = state.images[role];
  const label = role.padEnd(9);
  if (!image || !holds([0, 0, image.width, image.height], x, y)) {
    return element("div", `${label}none`);
  }
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  const [r, g, b, a] = probe.getImageData(0, 0, 1, 1).data;
  const swatch = element("span", "", "swatch");
  swatch.style.background = `rgb(${r} ${g} ${b} / ${a / 255})`;
  const row = element("div", label);
  row.append(swatch, `rgba(${r}, ${g}, ${b}, ${a})`);
  return row;
}

function holds([left, top, width, height], x, y) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

function inspect(event) {
  const at = pictureAt(event);
  const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
  const blame = (current().regions ?? [])
    .flatMap((region) => region.blame)
    .filter((culprit) => holds(culprit.bounds, x, y));
  $("pixel").replaceChildren(element("div", `(${x}, ${y})`), colorRow("expected", x, y),
                             colorRow("actual", x, y),
                             ...blame.map((culprit) => element("div", culprit.text)));
}

// ---- Controls

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  draw();
}

function toggleOutlines() {
  state.outlines = !state.outlines;
  $("outlines").ariaPressed = state.outlines;
  draw();
}

const keys = {
  j: () => step(1), k: () => step(-1),
  1: () => setMode("side"), 2: () => setMode("slider"),
  3: () => setMode("blink"), 4: () => setMode("difference"),
  "+": () => zoomBy(1), "=": () => zoomBy(1), "-": () => zoomBy(-1), 0: fit,
  ArrowLeft: () => pan(-48, 0), ArrowRight: () => pan(48, 0),
  ArrowUp: () => pan(0, -48), ArrowDown: () => pan(0, 48),
  "[": () => moveSplit(+$("split").value - 5), "]": () => moveSplit(+$("split").value + 5),
  n: () => showRegion(state.region + 1), o: toggleOutlines,
  t: () => setTheme(document.documentElement.dataset.theme !== "dark"),
  "/": () => $("filter").focus(),
};

document.onkeydown = (event) => {
  if (event.target === $("filter")) {
    if (event.key === "Escape") {
      $("filter").value = "";
      applyFilter();
    }
    if (event.key === "Escape" || event.key === "Enter") $("filter").blur();
  } else if (event.target === $("split") && event.key.startsWith("Arrow")) {
    return;
  } else if (Object.hasOwn(keys, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    keys[event.key]();
  }
};

const buttons = { "zoom-in": "+", "zoom-out": "-", fit: 0, "next-region": "n", outlines: "o",
                  theme: "t" };
for (const [id, key] of Object.entries(buttons)) $(id).onclick = () => keys[key]();
for (const button of $("modes").children) button.onclick = () => setMode(button.dataset.mode);
$("filter").oninput = applyFilter;
$("split").oninput = draw;
$("copy").onclick = () => {
  getSelection().selectAllChildren($("command"));
  navigator.clipboard?.writeText($("command").textContent).catch(() => {});
};

let drag = null;
canvas.onpointerdown = (event) => {
  const across = (100 * event.offsetX) / canvas.clientWidth;
  const onSplit = state.mode === "slider" && Math.abs(across - $("split").value) < 2;
  drag = { x: event.clientX, y: event.clientY, onSplit };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointerup = canvas.onpointercancel = () => { drag = null; };
canvas.onpointermove = (event) => {
  if (drag?.onSplit) moveSplit((100 * event.offsetX) / canvas.clientWidth);
  else if (drag) pan(drag.x - event.clientX, drag.y - event.clientY);
  if (drag) Object.assign(drag, { x: event.clientX, y: event.clientY });
  inspect(event);
};

let wheeled = 0;  // A touchpad sends many small steps.
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  wheeled += event.deltaMode === 0 ? event.deltaY : event.deltaY * 50;
  if (Math.abs(wheeled) < 50) return;
  zoomBy(-Math.sign(wheeled), pictureAt(event));
  wheeled = 0;
}, { passive: false });

const failures = results.filter((result) => result.status !== "passed").length;
$("totals").textContent = `${failures} failed, ${results.length - failures} passed`;
$("list").append(...rows);
if (results.length) {
  select(0);
  setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
  setMode("side");
  new ResizeObserver(resize).observe(canvas);
  setInterval(() => {
    state.blink = !state.blink;
    if (state.mode === "blink") draw();
  }, 450);
}
