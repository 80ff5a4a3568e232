"use strict";
// The canvas that shows one case: its pictures, zooming and panning, and what drew a pixel.
// Text from users' files reaches the page through textContent alone, so it can never be markup.
const $ = (id) => document.getElementById(id);
const canvas = $("view");
const context = canvas.getContext("2d");
const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const GUTTER = 8;
const viewer = {
  // A large picture is a coarse overview, and then patches at full size where it differs.
  patches: [], regions: [], masks: [], labels: {},
  mode: "side", blink: false, outlines: true,
  zoom: 1, x: 0, y: 0,  // (x, y) is the picture's point at the middle of each pane.
  fitted: true,  // Until it is moved, the picture follows the window's size.
  moved: () => {},
};

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function holds([left, top, width, height], x, y) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

const hasSide = (role) => viewer.patches.some((patch) => patch[role]);
const paneCount = () => (viewer.mode === "side" ? 2 : 1);
const paneWidth = () => Math.floor((canvas.width - GUTTER * (paneCount() - 1)) / paneCount());

// ---- Decoding

function decodeImage(base64) {
  return base64 && new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = `data:image/png;base64,${base64}`;
  });
}

async function decodeSide(side) {
  if (!side) return null;
  const [image, fronts] = await Promise.all([side.image, side.owners?.fronts].map(decodeImage));
  return image && { image, owners: fronts && { ...side.owners, fronts } };
}

async function decodePatch(patch) {
  const [expected, actual, mask] = await Promise.all(
    [decodeSide(patch.expected), decodeSide(patch.actual), decodeImage(patch.mask)]);
  return { ...patch, expected, actual, mask };
}

// ---- Drawing

// Where the picture's top-left lies in a pane, on a whole pixel of the screen.
function origin() {
  return [Math.round(paneWidth() / 2 - viewer.x * viewer.zoom),
          Math.round(canvas.height / 2 - viewer.y * viewer.zoom)];
}

function outline([x, y, width, height], color) {
  const { zoom } = viewer;
  const box = [x * zoom - 2, y * zoom - 2, width * zoom + 4, height * zoom + 4];
  for (const [strokeStyle, lineWidth] of [["#000", 4], [color, 2]]) {
    Object.assign(context, { strokeStyle, lineWidth }).strokeRect(...box);
  }
}

function drawPatch(patch, role) {
  const scale = viewer.zoom * patch.step;
  const [x, y, width, height] = patch.bounds.map((length) => length * viewer.zoom);
  const place = (image) => {
    if (image) context.drawImage(image, x, y, image.width * scale, image.height * scale);
  };
  context.imageSmoothingEnabled = scale < 1;
  context.clearRect(x, y, width, height);
  if (role !== "diff") return place(patch[role]?.image);
  // With only one side, all of that is the difference.
  if (!patch.mask) return place((patch.actual ?? patch.expected)?.image);
  const wash = (globalCompositeOperation, fillStyle) =>
    Object.assign(context, { globalCompositeOperation, fillStyle }).fillRect(x, y, width, height);
  wash("source-over", "#000");
  place(patch.actual?.image);
  wash("saturation", "#000");
  wash("source-over", "#262626a0");
  place(patch.mask);
}

function labelOf(role) {
  const { expected, actual } = viewer.labels;
  if (role !== "diff") return hasSide(role) ? viewer.labels[role] : `no ${viewer.labels[role]} picture`;
  if (hasSide("expected") && hasSide("actual")) return "difference";
  return `${hasSide("actual") ? actual : expected} only: nothing to compare with`;
}

// Draws one picture in the pane that starts at `left`, showing only the columns `from` to `to`.
function drawPane(role, left, from, to) {
  const [x, y] = origin();
  context.save();
  context.beginPath();
  context.rect(from, 0, to - from, canvas.height);
  context.clip();
  context.save();
  context.translate(left + x, y);
  for (const patch of viewer.patches) drawPatch(patch, role);
  if (viewer.outlines) {
    for (const mask of viewer.masks) outline(mask, "#4cc2ff");
    for (const region of viewer.regions) outline(region.bounds, "#ffd400");
  }
  context.restore();
  const label = viewer.patches.length ? labelOf(role) : "loading";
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
  if (viewer.mode === "side") {
    drawPane("expected", 0, 0, width);
    drawPane("actual", width + GUTTER, width + GUTTER, canvas.width);
    context.fillStyle = colors.getPropertyValue("--page");
    context.fillRect(width, 0, GUTTER, canvas.height);
  } else if (viewer.mode === "slider") {
    const split = Math.round((width * $("split").value) / 100);
    drawPane("expected", 0, 0, split);
    drawPane("actual", 0, split, width);
    context.fillStyle = colors.getPropertyValue("--accent");
    context.fillRect(split - 1, 0, 2, canvas.height);
  } else {
    const blinking = viewer.blink ? "actual" : "expected";
    drawPane(viewer.mode === "blink" ? blinking : "diff", 0, 0, width);
  }
  $("zoom").textContent = `${Math.round(viewer.zoom * 100)}%`;
}

// ---- Moving about

function moveTo(place) {
  Object.assign(viewer, { fitted: false }, place);
  draw();
  viewer.moved();
}

function frame([x, y, width, height], largest, fitted = false) {
  const room = Math.min(paneWidth() / width, canvas.height / height);
  if (!(room > 0)) return;
  const zoom = Math.min(largest, room >= 1 ? Math.floor(room) : room);
  moveTo({ x: x + width / 2, y: y + height / 2, zoom, fitted });
}

function fit() {
  frame(viewer.patches[0]?.bounds ?? [0, 0, 1, 1], 64, true);
}

function resize() {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (viewer.fitted && viewer.patches.length) fit();
  else draw();
}

function setMode(mode) {
  viewer.mode = mode;
  for (const button of $("modes").children) button.ariaPressed = button.dataset.mode === mode;
  $("split").hidden = mode !== "slider";
  draw();
  viewer.moved();
}

// The picture's point `fixed` stays where it is.
function zoomTo(wanted, fixed) {
  const zoom = Math.max(2 ** -10, Math.min(2 ** 7, wanted));
  moveTo({ x: fixed.x + ((viewer.x - fixed.x) * viewer.zoom) / zoom,
           y: fixed.y + ((viewer.y - fixed.y) * viewer.zoom) / zoom, zoom });
}

// By powers of two, so that every pixel has the same size.
function zoomBy(steps, fixed = viewer) {
  const round = steps > 0 ? Math.floor : Math.ceil;
  zoomTo(2 ** (round(Math.log2(viewer.zoom)) + steps), fixed);
}

function pan(right, down) {
  moveTo({ x: viewer.x + (right * devicePixelRatio) / viewer.zoom,
           y: viewer.y + (down * devicePixelRatio) / viewer.zoom });
}

function moveSplit(percent) {
  $("split").value = percent;
  draw();
}

// ---- The pixel under the pointer

// Side by side, `pane` says from which of the two a point is measured.
function paneAt({ clientX }) {
  const across = (clientX - canvas.getBoundingClientRect().left) * devicePixelRatio;
  return paneCount() > 1 && across > canvas.width / 2 ? 1 : 0;
}

function pictureAt(point, pane = paneAt(point)) {
  const box = canvas.getBoundingClientRect();
  const inPane = (point.clientX - box.left) * devicePixelRatio - pane * (paneWidth() + GUTTER);
  const [x, y] = origin();
  return { x: (inPane - x) / viewer.zoom,
           y: ((point.clientY - box.top) * devicePixelRatio - y) / viewer.zoom };
}

function colorIn(image, x, y) {
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return probe.getImageData(0, 0, 1, 1).data;
}

// Each pixel of `fronts` is the number of its front owner, which leads to what shows through it.
function ownersAt(map, x, y) {
  map.table ??= map.owners.split(" ");
  const [left, top] = [x, y].map(
    (at, axis) => Math.floor((at + 0.5) / map.scale[axis]) - map.area[axis]);
  const [r, g, b] = colorIn(map.fronts, left, top);
  const names = [];
  for (let number = (r << 16) | (g << 8) | b; number > 0;) {
    const [behind, text, column, row] = map.table.slice(4 * number - 4, 4 * number);
    names.push(map.texts[text].join(`(${column}, ${row})`));
    number = Number(behind);
  }
  return names;
}

function sideRows(patch, role, x, y) {
  const label = viewer.labels[role].padEnd(9);
  const side = patch?.[role];
  const [left, top] = patch?.bounds ?? [];
  if (!side || !holds([left, top, side.image.width, side.image.height], x, y)) {
    return [element("div", `${label}none`)];
  }
  const [r, g, b, a] = colorIn(side.image, x - left, y - top);
  const swatch = element("span", "", "swatch");
  swatch.style.background = `rgb(${r} ${g} ${b} / ${a / 255})`;
  const row = element("div", label);
  row.append(swatch, `rgba(${r}, ${g}, ${b}, ${a})`);
  if (!side.owners) return [row];
  const names = ownersAt(side.owners, x, y);
  return [row, ...(names.length ? names : ["nothing"]).map((name) => element("div", name, "owner"))];
}

function inspect(point) {
  const at = pictureAt(point);
  const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
  const patch = viewer.patches.findLast((one) => holds(one.bounds, x, y));
  const rows = patch?.step > 1
    ? [element("div", "Only an overview is kept here. The report's images/ has every pixel.")]
    : ["expected", "actual"].flatMap((role) => sideRows(patch, role, x, y));
  $("pixel").replaceChildren(element("div", `(${x}, ${y})`), ...rows);
}

// ---- Mouse, touch and wheel

const pointers = new Map();
let gesture = null;

// The middle of the pointers that are down, and how far apart the first two are.
function grip() {
  const [one, other = one] = pointers.values();
  return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2,
           spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
}

canvas.onpointerdown = (event) => {
  pointers.set(event.pointerId, event);
  canvas.setPointerCapture(event.pointerId);
  const fromSplit = Math.abs(event.offsetX - (canvas.clientWidth * $("split").value) / 100);
  gesture = { pane: paneAt(grip()),
              onSplit: pointers.size === 1 && viewer.mode === "slider" && fromSplit < 16 };
  if (pointers.size === 1) inspect(event);
};

canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);

canvas.onpointermove = (event) => {
  if (pointers.has(event.pointerId)) {
    const before = grip();
    pointers.set(event.pointerId, event);
    const after = grip();
    if (gesture.onSplit) moveSplit((100 * event.offsetX) / canvas.clientWidth);
    else pan(before.clientX - after.clientX, before.clientY - after.clientY);
    if (before.spread > 0 && after.spread > 0) {
      zoomTo((viewer.zoom * after.spread) / before.spread, pictureAt(after, gesture.pane));
    }
  }
  if (pointers.size < 2) inspect(event);
};

let wheeled = 0;  // A touchpad sends many small steps.
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  wheeled += event.deltaMode === 0 ? event.deltaY : event.deltaY * 50;
  if (Math.abs(wheeled) < 50) return;
  zoomBy(-Math.sign(wheeled), pictureAt(event));
  wheeled = 0;
}, { passive: false });

new ResizeObserver(resize).observe(canvas);
setInterval(() => {
  viewer.blink = !viewer.blink;
  if (viewer.mode === "blink") draw();
}, 450);
