import { h, prose, spaced, statusIcon } from "./dom.js";
import { switchTheme } from "./theme.js";

const ENGINES = { sim: "embedded server, not the real game", fabric: "Minecraft on Fabric" };

/** The verdict, and what it is a verdict on. `driver` is a label and a value, or null. */
export function heading(data, driver) {
  const engine = [data.engine, ENGINES[data.engine]].filter(Boolean).join(" · ");
  const facts = [["engine", engine], driver, ...Object.entries(data.facts)].filter(Boolean);
  const links = (data.links ?? []).map(({ label, href }) => h("a", { href }, label));
  const context = [data.note && h("p", {}, prose(data.note)), ...links].filter(Boolean);
  return h(
    "header.heading",
    {},
    h("div.verdict", { "data-status": data.verdict }, statusIcon(data.verdict), data.verdict),
    h("div.summary", {}, h("h1", {}, data.title), h("p.reason", {}, prose(data.reason))),
    h("span.brand", {}, "Tickproof"),
    h("button.theme", { onclick: switchTheme, "aria-label": "Switch light and dark" }, "◐"),
    context.length > 0 && h("nav.context", { "aria-label": "Related pages" }, context),
    h("dl.facts", {}, facts.map(fact)),
  );
}

export function fact([name, value]) {
  return h("div", { "data-fact": name }, h("dt", {}, name), h("dd", { title: value }, value));
}

/** What a page calls a check. */
export function labelOf(data, name) {
  return Object.hasOwn(data.titles, name) ? data.titles[name].toLowerCase() : spaced(name);
}

/** One card for each check. With `open`, a card is a button that leads to its evidence. */
export function checkCards(label, checks, open) {
  if (!checks.length) return null;
  const isBrief = (check) =>
    check.status === "pass" ||
    (check.status !== "fail" && checks.find(({ reason }) => reason === check.reason) !== check);
  const card = (check) =>
    h(
      open ? "button.check" : "div.check",
      {
        "data-check": check.name,
        "data-status": check.status,
        "data-brief": isBrief(check),
        title: check.reason.replaceAll("`", ""),
        onclick: () => open?.(check),
      },
      statusIcon(check.status),
      h("b", {}, check.label ?? spaced(check.name)),
      h("span.why", {}, prose(check.reason)),
    );
  return h("section.checks", { "aria-label": label }, h("h2", {}, label), checks.map(card));
}

/** Says that the address names something that the page does not have. It is hidden if empty. */
export function notice() {
  return h("p.notice", { role: "alert", "data-status": "blocked" });
}
