import { h, spaced, statusIcon } from "./dom.js";

const ENGINES = { sim: "embedded server, not the real game", fabric: "Minecraft on Fabric" };

/** The verdict, and what it is a verdict on. `driver` is a label and a value, or null. */
export function heading(data, driver) {
  const engine = [data.engine, ENGINES[data.engine]].filter(Boolean).join(" · ");
  const facts = [["engine", engine], driver, ...Object.entries(data.facts)].filter(Boolean);
  return h(
    "header.heading",
    {},
    h("div.verdict", { "data-status": data.verdict }, statusIcon(data.verdict), data.verdict),
    h("div.summary", {}, h("h1", {}, data.title), h("p.reason", {}, data.reason)),
    h("span.brand", {}, "Tickproof"),
    h("button.theme", { onclick: switchTheme, "aria-label": "Switch light and dark" }, "◐"),
    h("dl.facts", {}, facts.map(fact)),
  );
}

function fact([name, value]) {
  return h("div", { "data-fact": name }, h("dt", {}, name), h("dd", { title: value }, value));
}

/** One card for each check. With `open`, a card is a button that leads to its evidence. */
export function checkCards(label, checks, open) {
  if (!checks.length) return null;
  const card = (check) =>
    h(
      open ? "button.check" : "div.check",
      { "data-check": check.name, "data-status": check.status, onclick: () => open?.(check) },
      statusIcon(check.status),
      h("b", { title: check.name }, check.label ?? spaced(check.name)),
      h("span.why", { title: check.reason }, check.reason),
    );
  return h("section.checks", { "aria-label": label }, checks.map(card));
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  dispatchEvent(new Event("themechange"));
}
