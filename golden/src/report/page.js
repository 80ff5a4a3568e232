// The lists of causes and cases, and the address, which says what is on show.
const report = JSON.parse($("report").textContent);
const { results, causes = [] } = report;
const indexOf = new Map(results.map((result, index) => [result.name, index]));
const noun = report.from_diff ? "map" : "case";
const place = { index: -1, cause: null, region: -1 };  // An index of -1 shows the causes.
let visit = 0;  // Counts cases shown, so that one that is slow to load cannot replace a later one.

const amount = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
const addressOf = (keys) => `#${new URLSearchParams(keys)}`;

function link(text, keys) {
  return Object.assign(element("a", text), { href: addressOf(keys) });
}

// ---- Causes

// What no file explains is listed as they are, once for each reason.
const unexplained = [...new Set(results.map((result) => result.unexplained).filter(Boolean))];
const groups = [...causes, ...unexplained.map((reason, number) => ({
  file: `No changed file${number ? ` (${number + 1})` : ""}`, summary: reason,
  cases: results.filter((result) => result.unexplained === reason).map((result) => result.name),
}))];

async function copy(code, button) {
  getSelection().selectAllChildren(code);
  const copied = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => { button.textContent = "Copy"; }, 2000);
}

function causeCard(cause) {
  const card = element("article", "");
  card.append(element("h2", `${cause.file}: ${cause.summary}`));
  if (cause.details?.length) card.append(element("pre", cause.details.join("\n")));
  const cases = element("p", "", "cases");
  cases.append(element("span", `Seen in ${amount(cause.cases.length, noun)}:`, "faint"),
               ...cause.cases.map((name) => link(name, { case: name, cause: cause.file })));
  card.append(cases);
  if (cause.accept) {
    const [code, button] = [element("code", cause.accept), element("button", "Copy")];
    button.onclick = () => copy(code, button);
    card.appendChild(element("p", "", "command")).append(code, button);
  }
  return card;
}

// ---- The lists

function listRow(name, note, className, keys) {
  const row = Object.assign(element("li", ""), { title: name });
  row.appendChild(link("", keys))
    .append(element("span", name, "name"), element("span", note, className));
  return row;
}

const rows = results.map((result) =>
  listRow(result.name, result.status, `status ${result.status}`, { case: result.name }));
const allCausesRow = listRow("All causes", groups.length, "faint", {});
const causeRows = groups.map((cause) =>
  listRow(cause.file, cause.cases.length, "faint", { cause: cause.file }));

function applyFilter() {
  const words = $("filter").value.toLowerCase().split(/\s+/);
  const ofCause = place.cause && new Set(place.cause.cases);
  results.forEach((result, index) => {
    const text = `${result.name} ${result.status} ${result.causes ?? ""}`.toLowerCase();
    rows[index].hidden = !words.every((word) => text.includes(word)) ||
      ($("failures-only").checked && result.status === "passed") ||
      Boolean(ofCause && !ofCause.has(result.name));
  });
}

function refilter() {
  applyFilter();
  const first = rows.findIndex((row) => !row.hidden);
  const isOnCauses = place.index < 0 && groups.length && !$("filter").value;
  if (!isOnCauses && (rows[place.index]?.hidden ?? true)) show(first);
  else if (isOnCauses) show(-1);
  remember();
}

function step(direction) {
  let index = place.index + direction;
  while (rows[index]?.hidden) index += direction;
  if (rows[index] || (index === -1 && groups.length)) show(index);
}

// ---- One case

// A view is in the page, or else in a script beside it. It is decoded only when it is shown.
async function loadView(index) {
  if (document.readyState === "loading" && !$(`view-${index}`)?.nextSibling) {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  if ($(`view-${index}`)) return JSON.parse($(`view-${index}`).textContent);
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = results[index].images.view.split("/").map(encodeURIComponent).join("/");
    script.onload = script.onerror = () => {
      resolve(script.view);
      script.remove();
    };
    document.head.append(script);
  });
}

window.receiveView = (view) => { document.currentScript.view = view; };

function showRegion(index) {
  if (!viewer.regions.length) return;
  $("regions").children[place.region]?.removeAttribute("aria-current");
  place.region = index % viewer.regions.length;
  const row = $("regions").children[place.region];
  row.setAttribute("aria-current", "true");
  $("region-panel").scrollTop = row.offsetTop;
  const [x, y, width, height] = viewer.regions[place.region].bounds;
  frame([x - 16, y - 16, width + 32, height + 32], 16);
}

function regionRow(region, index) {
  const result = results[place.index];
  const [x, y, width, height] = region.bounds;
  const row = element("li", `${width} × ${height} at (${x}, ${y}), ` +
                            (result.approximate ? "somewhere in it" : `${region.pixels} px`));
  row.append(...region.blame.map((text) => element("div", text)));
  if (result.blamed && !region.blame.length) row.append(element("div", "nothing draws there now"));
  if (region.more_blame) row.append(element("div", `and ${region.more_blame} more`));
  row.tabIndex = 0;
  row.onclick = () => showRegion(index);
  row.onkeydown = (event) => { if (event.key === "Enter") showRegion(index); };
  return row;
}

function describeCase(result) {
  Object.assign($("name"), { textContent: result.name, href: addressOf({ case: result.name }) });
  $("summary").textContent = result.summary;
  $("because").replaceChildren(
    ...causes.filter((cause) => result.causes?.includes(cause.file)).flatMap(
      (cause) => [link(cause.file, { cause: cause.file }), `: ${cause.summary}\n`]),
    result.unexplained ? `Not explained: ${result.unexplained}` : "");
  $("because").hidden = !$("because").textContent;
  $("command").textContent = result.accept ?? "";
  $("accept").hidden = !result.accept;
  $("deletes").hidden = result.status !== "orphaned";
  $("regions").replaceChildren();
  $("pixel").replaceChildren(element("div", "Point at a pixel, or tap it.", "faint"));
}

// `at` is the x, y and zoom to start with, if not the whole picture.
async function showPictures(result, at) {
  const showTools = (shown) => {
    for (const id of ["tools", "view", "details", "keys"]) $(id).hidden = !shown;
  };
  const own = visit;
  showTools(result.images?.view);
  if (!result.images?.view) return;
  const view = await loadView(place.index);
  if (own !== visit) return;
  if (!view) {
    $("summary").append("\nIts pictures are in the report's images/, which is not beside this page.");
    return showTools(false);
  }
  const patches = await Promise.all(view.patches.map(decodePatch));
  if (own !== visit) return;
  Object.assign(viewer, { patches, regions: view.regions, masks: result.masks ?? [] });
  $("regions").append(...view.regions.map(regionRow));
  if (result.more_regions) $("regions").append(element("li", `and ${result.more_regions} more`));
  resize();
  if (at?.length === 3 && at.every(Number.isFinite) && at[2] > 0) {
    moveTo({ x: at[0], y: at[1], zoom: at[2] });
  }
}

function show(index, at) {
  visit += 1;
  Object.assign(place, { index, region: -1 });
  Object.assign(viewer, { patches: [], regions: [], masks: [], fitted: true });
  for (const old of $("lists").querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  for (const row of [causeRows[groups.indexOf(place.cause)], rows[index] ?? (!place.cause && allCausesRow)]) {
    if (row) row.firstChild.setAttribute("aria-current", "true");
  }
  rows[index]?.scrollIntoView({ block: "nearest" });
  const hasRows = rows.some((row) => !row.hidden);
  $("case").hidden = index < 0;
  $("causes").hidden = index >= 0 || !hasRows;
  $("nothing").hidden = index >= 0 || hasRows;
  $("nothing").textContent = results.length ? `No ${noun} matches the filter.` : "Nothing differs.";
  if (index >= 0) {
    describeCase(results[index]);
    draw();
    showPictures(results[index], at);
  } else {
    $("causes").replaceChildren(...(place.cause ? [place.cause] : groups).map(causeCard));
  }
  remember();
}

// ---- The address

let remembering = 0;
function remember() {
  const keys = {
    case: results[place.index]?.name, cause: place.cause?.file, filter: $("filter").value,
    only: $("failures-only").checked && "failures", mode: viewer.mode !== "side" && viewer.mode,
    at: !viewer.fitted && [viewer.x, viewer.y, viewer.zoom].map((n) => +n.toFixed(4)).join("_"),
  };
  const write = () => history.replaceState(
    null, "", addressOf(Object.entries(keys).filter(([, value]) => value)));
  // Browsers limit how often the address may change, and a drag would pass that.
  clearTimeout(remembering);
  if (pointers.size) remembering = setTimeout(write, 100);
  else write();
}

function follow(address, isFirst = false) {
  const keys = new URLSearchParams(address.slice(1));
  const index = indexOf.get(keys.get("case")) ?? -1;
  const named = groups.find((cause) => cause.file === keys.get("cause"));
  // A row of the list keeps the list as it is.
  const keepsList = !isFirst && !keys.has("cause") && rows[index]?.hidden === false;
  if (!keepsList) {
    place.cause = named ?? null;
    $("filter").value = keys.get("filter") ?? "";
    if (isFirst || keys.has("case")) $("failures-only").checked = keys.has("only");
    applyFilter();
  }
  const mode = [...$("modes").children].find((button) => button.dataset.mode === keys.get("mode"));
  setMode(mode?.dataset.mode ?? viewer.mode);
  showList(false);
  show(index >= 0 || groups.length ? index : rows.findIndex((row) => !row.hidden),
       keys.get("at")?.split("_").map(Number));
}

// ---- Controls

function showList(shown) {
  document.body.classList.toggle("listing", shown);
  $("menu").ariaExpanded = shown;
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  draw();
}

function toggleOutlines() {
  viewer.outlines = !viewer.outlines;
  $("outlines").ariaPressed = viewer.outlines;
  draw();
}

const keys = {
  j: () => step(1), k: () => step(-1), c: () => groups.length && follow("#"),
  1: () => setMode("side"), 2: () => setMode("slider"),
  3: () => setMode("blink"), 4: () => setMode("difference"),
  "+": () => zoomBy(1), "=": () => zoomBy(1), "-": () => zoomBy(-1), 0: fit,
  ArrowLeft: () => pan(-48, 0), ArrowRight: () => pan(48, 0),
  ArrowUp: () => pan(0, -48), ArrowDown: () => pan(0, 48),
  "[": () => moveSplit(+$("split").value - 5), "]": () => moveSplit(+$("split").value + 5),
  n: () => showRegion(place.region + 1), o: toggleOutlines,
  t: () => setTheme(document.documentElement.dataset.theme !== "dark"),
  "/": () => { showList(true); $("filter").focus(); },
};

document.onkeydown = (event) => {
  if (event.target === $("filter")) {
    if (event.key === "Escape") {
      $("filter").value = "";
      refilter();
    }
    if (event.key === "Escape" || event.key === "Enter") $("filter").blur();
  } else if (event.key.startsWith("Arrow") && (event.target === $("split") || place.index < 0)) {
    return;
  } else if (Object.hasOwn(keys, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    keys[event.key]();
  }
};

document.onclick = (event) => {
  const target = event.target.closest("a");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", target.hash || "#");
  follow(target.hash);
};
onpopstate = () => follow(location.hash, true);

const buttons = { "zoom-in": "+", "zoom-out": "-", fit: 0, "next-region": "n", outlines: "o",
                  theme: "t", next: "j", previous: "k" };
for (const [id, key] of Object.entries(buttons)) $(id).onclick = () => keys[key]();
for (const button of $("modes").children) button.onclick = () => setMode(button.dataset.mode);
$("menu").onclick = () => showList(!document.body.classList.contains("listing"));
$("filter").oninput = $("failures-only").onchange = refilter;
$("split").oninput = draw;
$("copy").onclick = () => copy($("command"), $("copy"));

$("title").textContent = report.from_diff ? "Map changes" : "Golden images";
$("totals").textContent = report.from_diff
  ? `${amount(results.length, noun)} changed since ${report.against}`
  : `${report.failed} failed, ${report.passed} passed`;
$("failures-only").parentNode.hidden = Boolean(report.from_diff);
if (groups.length) $("cause-list").append(allCausesRow, ...causeRows);
for (const row of rows) $("list").append(row);
viewer.labels = report.from_diff ? { expected: "before", actual: "after" }
                                 : { expected: "expected", actual: "actual" };
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
follow(location.hash, true);
viewer.moved = remember;
