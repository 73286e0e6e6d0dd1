import { h, hueOf, panel, spaced } from "./dom.js";
import { outputButton, tally, texts } from "./results.js";

const MOST_CARDS = 250;

/** Each cart's slots in the order in which the carts came out, and the answer beside them. */
export function carts(run) {
  const { carts: entries, answer } = run.data;
  if (!entries.length) return null;
  const shown = shownOf(entries);
  const cards = shown.map((entry) => card(run, entry));
  run.onSelect(() => {
    shown.forEach(({ oracle: cart }, at) => {
      cards[at].dataset.related = !!cart && run.isRelated(run.indexOf(cart.out));
    });
  });
  const hidden = entries.length - shown.length;
  const content = h(
    "div.cards",
    {},
    cards,
    hidden > 0 && h("p.hint", {}, `${hidden} more are not shown.`),
    texts("Answer", answer),
  );
  const tags = [programTag(entries), tally(run)];
  return panel("carts", "Carts, in the order they came out", tags, content);
}

/** The first carts, and the first that are wrong, each with its place. */
function shownOf(entries) {
  const placed = entries.map((entry, at) => ({ ...entry, place: at + 1 }));
  const wrong = placed.slice(MOST_CARDS).filter(isWrong);
  return [...placed.slice(0, MOST_CARDS), ...wrong.slice(0, MOST_CARDS)];
}

function isWrong(entry) {
  return !!(entry.problem || entry.program);
}

function programTag(entries) {
  const wrong = entries.filter((entry) => entry.program).length;
  const text = `The program differs at ${wrong} of ${entries.length}`;
  return wrong > 0 && h("span.tag", { "data-status": "fail" }, text);
}

function card(run, entry) {
  const { place, oracle, program, problem, differing } = entry;
  const answered = "answer" in entry;
  const event = (seq) => outputButton(run, seq);
  const grid = (label, items, slots) =>
    inventory((answered || program) && label, items, run.data.slots, slots);
  return h(
    "article.cart",
    { "data-wrong": isWrong(entry) },
    h(
      "header",
      {},
      h("span.number", { title: oracle?.uuid }, place),
      oracle && [oracle.out, oracle.read].filter(Boolean).map(event),
    ),
    program && grid("Program", program.items, program.differing),
    grid("Oracle", oracle?.items, [...differing, ...(program?.differing ?? [])]),
    answered && grid("Answer", entry.answer, differing),
    program && h("p.problem", {}, "It held other items than the program gave it."),
    problem && h("p.problem", {}, problem),
  );
}

function inventory(label, items, slots, differing) {
  const caption = label && h("h4", {}, label);
  if (!items) return h("div", {}, caption, h("p.hint", {}, "Nothing recorded"));
  const cell = (_, slot) => {
    const item = items.find((each) => each.slot === slot);
    return h("div.slot", { "data-differs": differing.includes(slot) }, item && stack(item));
  };
  const line = (item) =>
    h(
      "li",
      { "data-differs": differing.includes(item.slot) },
      h("span.swatch", { style: colourOf(item) }),
      `${item.count} × ${nameOf(item)}`,
      item.components && h("code", {}, item.components),
    );
  return h(
    "div",
    {},
    caption,
    h("div.slots", { "aria-hidden": true }, Array.from({ length: slots }, cell)),
    h("ul", {}, items.length ? items.map(line) : h("li.hint", {}, "empty")),
  );
}

function nameOf(item) {
  return spaced(item.id.replace("minecraft:", ""));
}

function colourOf(item) {
  return { background: `oklch(0.82 0.11 ${hueOf(item.id)})` };
}

function stack(item) {
  const properties = {
    title: `Slot ${item.slot}: ${item.count} × ${nameOf(item)} ${item.components ?? ""}`,
    style: colourOf(item),
    "data-special": !!item.components,
  };
  return h("span.stack", properties, item.count);
}
