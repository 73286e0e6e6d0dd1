import { h } from "./dom.js";

const ZOOM = 1.4;
const NUDGE = 24;

export function toolButton(label, title, onclick) {
  return h("button", { title, "aria-label": title, onclick }, label);
}

/** The buttons and the slider that change a stage's view, and the keys that do the same. */
export function viewTools(stage, region, labels) {
  const keys = {
    "+": () => stage.zoom(ZOOM),
    "=": () => stage.zoom(ZOOM),
    "-": () => stage.zoom(1 / ZOOM),
    0: () => stage.reset(),
    r: () => stage.turn(),
    t: () => stage.tilt(),
    l: () => labels.element.toggleAttribute("hidden"),
    f: () => enlarge(stage.element.closest(".panel")),
    w: () => stage.nudge([0, NUDGE]),
    a: () => stage.nudge([NUDGE, 0]),
    s: () => stage.nudge([0, -NUDGE]),
    d: () => stage.nudge([-NUDGE, 0]),
    "[": () => stage.cut--,
    "]": () => stage.cut++,
  };
  const buttons = [
    toolButton("+", "Zoom in (+)", keys["+"]),
    toolButton("−", "Zoom out (-)", keys["-"]),
    toolButton("Fit", "Fit the whole region (0)", keys[0]),
    toolButton("↻", "Turn the view (R)", keys.r),
    toolButton("Top", "Top view, or back (T)", keys.t),
    toolButton("Aa", "Show or hide the labels (L)", keys.l),
    document.fullscreenEnabled && toolButton("⤢", "Fill the screen (F)", keys.f),
  ];
  return { element: h("div.view-tools", {}, buttons, cutter(stage, region)), keys };
}

function enlarge(panel) {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) panel.requestFullscreen();
}

function cutter(stage, region) {
  const [min, max] = region.bounds[1];
  if (min === max) return null;
  const title = "Cut at a height ([ and ])";
  const slider = h("input", { type: "range", min, max, value: max, "aria-label": title });
  const readout = h("span");
  const show = () => {
    slider.value = stage.cut;
    readout.textContent = `y ≤ ${stage.cut}`;
  };
  slider.addEventListener("input", () => (stage.cut = slider.valueAsNumber));
  stage.element.addEventListener("cut", show);
  show();
  return h("label.cut", { title }, slider, readout);
}
