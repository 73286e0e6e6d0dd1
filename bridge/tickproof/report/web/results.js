import { h, panel, prose } from "./dom.js";

/** What a machine gave other than carts, and the answer beside the oracle's. */
export function results(run) {
  const { carts, results: given = [], answer, oracle } = run.data;
  if (carts.length || !(given.length || answer)) return null;
  const card = ([seq, what]) =>
    h("article.cart", {}, h("header", {}, outputButton(run, seq)), h("p", {}, what));
  const content = h(
    "div.cards",
    {},
    given.map(card),
    texts("Answer", answer),
    texts("Oracle", oracle),
  );
  const title = given.length ? "What the machine gave" : "Answer";
  return panel("carts", title, tally(run), content);
}

/** What the oracle makes of the answer. A match is no pass if the run fails otherwise. */
export function tally(run) {
  const { differences, verdict } = run.data;
  if (!differences) return null;
  if (differences.length) return h("span.tag", { "data-status": "fail" }, prose(differences[0]));
  if (verdict === "pass") return h("span.tag", { "data-status": "pass" }, "The answer matches");
  return h("span.tag", { "data-status": "neutral" }, "The answer is what came out");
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
export function texts(label, lines) {
  if (!lines) return null;
  const line = ([content, differs]) => h("div", { "data-differs": differs }, content);
  return h("article.cart", {}, h("h4", {}, label), h("pre.raw", {}, lines.map(line)));
}
