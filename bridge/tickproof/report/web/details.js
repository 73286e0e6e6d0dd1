import { counted, fill, h, panel, prose, spaced, statusIcon } from "./dom.js";
import { eventCells, isNotable, kindOf } from "./event-row.js";
import { laidOut } from "./records.js";

const MOST_LINKS = 100;
const MOST_EFFECTS = 8;
const TRACE = "trajectory.jsonl";

/** What is selected: a check with its evidence, an event with its causes, or a raw line. */
export function details(run) {
  const content = h("div.scroll", { tabindex: 0 });
  run.onSelect(({ event, check, place }) => {
    const hadFocus = content.contains(document.activeElement);
    fill(
      content,
      check && checkView(run, check),
      event !== null && eventView(run, event),
      place && placeView(run, place),
    );
    content.scrollTop = 0;
    if (hadFocus) content.focus({ preventScroll: true });
  });
  return panel("details", "Why", null, content);
}

function placeName({ file, line }) {
  return line ? `${file}:${line}` : file;
}

function checkView(run, check) {
  const link = (ref) =>
    h(
      "button.ref",
      { onclick: () => run.selectPlace(ref, check), title: placeName(ref) },
      ref.seq ? `event ${ref.seq}` : placeName(ref),
    );
  return h(
    "div.finding",
    { "data-status": check.status },
    h("h3", {}, statusIcon(check.status), check.label),
    h("p", {}, prose(check.reason)),
    h("div.refs", {}, check.refs.map(link)),
  );
}

function placeView(run, place) {
  const name = placeName(place);
  const { excerpts, pages } = run.data;
  const text = Object.hasOwn(excerpts, name) ? excerpts[name] : null;
  const inner = Object.keys(pages).find((folder) => `${place.file}/`.startsWith(`${folder}/`));
  if (inner) {
    const seq = text?.match(/"seq":(\d+)/)?.[1];
    const href = pages[inner] + (seq ? `#seq=${seq}` : "");
    return [h("a", { href }, `Open ${inner}`), text && raw(name, text)];
  }
  return raw(name, text ?? (place.file === TRACE && place.line && run.trace.line(place.line - 1)));
}

function eventView(run, index) {
  const call = run.call(index);
  const isRoot = run.root(index) === index;
  return [
    h(
      "h3",
      {},
      spaced(run.type(index)),
      h("small", {}, `event ${run.seq(index)}, tick ${run.events.time[index]}`),
    ),
    h("p.subject", {}, run.text(index)),
    originView(run, index),
    !isRoot && links(run, "Chain of causes", run.chain(index), "chain"),
    effectsView(run, index),
    call && raw(`${TRACE}:${call.requestLine}`, run.trace.line(call.requestLine - 1)),
    call && raw(`${TRACE}:${call.resultLine}`, run.trace.line(call.resultLine - 1)),
    raw("Raw record", run.audit.line(index)),
  ];
}

function originView(run, index) {
  const root = run.root(index);
  const say = (status, ...words) => h("p.origin", { "data-status": status }, ...words);
  if (run.foreign.has(index)) return say("fail", "Nobody's call: someone else did this.");
  if (run.foreign.has(root)) return say("fail", "Nobody's call: ", h("b", {}, run.text(root)));
  if (run.type(root) !== "call") {
    return run.unjoined.has(index) && say("fail", "Unattributed: the chain ends at no call.");
  }
  const call = run.call(root);
  const caller = call && h("small", {}, `call ${call.id} by ${call.actor}`);
  // A batch or a timeline does many things, so its one item is named instead.
  const item = run
    .chain(index)
    .slice(1)
    .find((cause) => run.type(cause) === "batch_item");
  const words = [
    root === index ? "Call " : "Caused by ",
    h("b", {}, run.text(item ?? root)),
    caller,
  ];
  // That a call is behind an event does not make it right, so this never has a pass's colour.
  if (interferes(run, root)) return say("fail", ...words, "This call changed the world directly.");
  return say(call?.status === "error" ? "fail" : null, ...words);
}

function interferes(run, call) {
  return Object.keys(run.interference).some((edit) => run.root(Number(edit)) === call);
}

function effectsView(run, event) {
  const effects = run.effects(event);
  if (!effects.length) return null;
  const notable = effects.filter((index) => isNotable(run, index));
  const direct = effects.filter((index) => index - run.events.cause[index] === event);
  const shown = (notable.length ? notable : direct).slice(0, MOST_EFFECTS);
  const all = `Show all ${effects.length.toLocaleString("en")} in the timeline`;
  return h(
    "div",
    {},
    links(run, `It caused ${counted(effects.length, "event")}`, shown, "effects"),
    shown.length < effects.length &&
      h("button.ref", { onclick: () => run.listEffects(event) }, all),
  );
}

function links(run, title, indices, name) {
  const link = (index) =>
    h(
      "button.link-row",
      {
        "data-seq": run.seq(index),
        "data-kind": kindOf(run, index),
        onclick: () => run.selectEvent(index),
      },
      eventCells(run, index),
    );
  const skipped = indices.length - MOST_LINKS - 1;
  const rows =
    skipped > 0
      ? [
          indices.slice(0, MOST_LINKS).map(link),
          h("p.hint", {}, `${skipped} more`),
          link(indices.at(-1)),
        ]
      : indices.map(link);
  return [h("h4", {}, title), h(`div.${name}`, {}, ...rows)];
}

/** A titled record. Its text may still be on its way. */
function raw(title, text) {
  const block = h("pre.raw");
  Promise.resolve(text).then((line) => {
    if (!line) block.textContent = "This page does not hold that line or file.";
    else block.textContent = line.includes("\n") ? line : laidOut(line);
  });
  return h("div", {}, h("h4", {}, title), block);
}
