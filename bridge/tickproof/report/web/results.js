import { h, panel } from "./dom.js";

/** What a machine gave other than carts, and the answer beside the oracle's. */
export function results(run) {
  const { carts, results: given = [], answer, oracle, differences } = run.data;
  if (carts.length || !(given.length || answer)) return null;
  const card = ([seq, what]) =>
    h("article.cart", {}, h("header", {}, outputButton(run, seq)), h("p", {}, what));
  const content = h(
    "div.cards",
    {},
    given.map(card),
    texts("Answer", answer, differences?.length ? oracle : null),
    texts("Oracle", oracle, differences?.length ? answer : null),
  );
  const title = given.length ? "What the machine gave" : "Answer";
  return panel("carts", title, differences && tally(differences), content);
}

function tally(differences) {
  const status = differences.length ? "fail" : "pass";
  return h("span.tag", { "data-status": status }, differences[0] ?? "The answer matches");
}

/** Leads to the event of an output. */
export function outputButton(run, seq) {
  const index = run.indexOf(seq);
  const label = `${run.outputs.get(index) ?? "event"} ${run.events.time[index]}`;
  return h(
    "button.ref",
    { title: "Show this event, with its tick", onclick: () => run.selectEvent(index) },
    label,
  );
}

/** An answer as JSON, with the lines marked that the other side lacks. */
export function texts(label, text, other) {
  if (!text) return null;
  const others = other?.split("\n");
  const line = (content, number) =>
    h("div", { "data-differs": !!others && others[number] !== content }, content);
  return h("article.cart", {}, h("h4", {}, label), h("pre.raw", {}, text.split("\n").map(line)));
}
