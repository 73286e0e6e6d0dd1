import { followAddress, remember } from "./address.js";
import { carts } from "./carts.js";
import { details } from "./details.js";
import { counted, fill, h, panel } from "./dom.js";
import { checkCards, heading, notice } from "./heading.js";
import { replay } from "./replay.js";
import { results } from "./results.js";
import { Run } from "./run.js";
import { timeline } from "./timeline.js";

const MANY_CHECKS = 12;

/** One run. Its panels talk to each other only through `Run`. */
export function runPage(body, data) {
  const run = new Run(data);
  const why = details(run);
  const workspace = h("div.workspace", {}, replay(run), timeline(run), why);
  const cards = (label, checks) => checkCards(label, checks, (check) => run.selectCheck(check));
  const missing = notice();
  body.append(
    heading(data, driverOf(data)),
    h(
      "main",
      { "data-many-checks": run.everyCheck.length > MANY_CHECKS },
      cards("Flags", run.flags),
      cards("Checks", run.checks),
      cards("The run's evidence", run.ownChecks),
      missing,
      workspace,
      carts(run),
      results(run),
      unlogged(
        run,
        data.calls.lost,
        "Calls that the log lacks",
        "They have a receipt, but no event",
      ),
      unlogged(
        run,
        data.calls.unreceipted,
        "Calls without a receipt",
        "They are in the trace only",
      ),
    ),
  );
  run.onSelect(({ check }) => {
    for (const card of body.querySelectorAll(".check")) {
      card.setAttribute("aria-pressed", card.dataset.check === check?.name);
    }
  });
  body.addEventListener("click", ({ target }) => {
    if (target.closest(".check, .carts button, .unlogged button")) {
      why.scrollIntoView({ block: "nearest" });
    }
  });
  keepInAddress(run, missing, why);
}

function driverOf({ driver }) {
  if (!driver) return ["script or model", "not recorded"];
  if (driver.kind === "unknown") return ["agent", `${driver.name} (no model was stated)`];
  return [driver.kind, driver.name];
}

/** Puts each pick into the address, and opens what the address names. */
function keepInAddress(run, missing, why) {
  let isOpening = false;
  run.onSelect(({ event, check, place }) => {
    if (isOpening) return;
    fill(missing);
    const seq = event === null ? null : run.seq(event);
    remember({ check: check?.name, seq, file: place?.file, line: place?.line });
  });
  followAddress((address) => {
    const problem = problemWith(run, address);
    isOpening = true;
    open(run, problem ? new URLSearchParams() : address);
    isOpening = false;
    fill(missing, problem);
    if (problem) bringIntoView(missing);
    else if (address.size > 0 || run.data.decisive) bringIntoView(why);
  });
}

/** Says what the address names that the run does not have, or null. */
function problemWith(run, address) {
  const [seq, check, file] = ["seq", "check", "file"].map((name) => address.get(name));
  if (seq !== null && run.indexOf(/^\d+$/.test(seq) ? Number(seq) : null) === null) {
    const range = run.length ? `${run.seq(0)} to ${run.seq(run.length - 1)}` : "missing";
    return `This run has no event ${seq}. Its events are ${range}.`;
  }
  if (check !== null && !run.check(check)) return `This run has no check ${check}.`;
  const isUnknown = address.size > 0 && (seq ?? check ?? file) === null;
  return isUnknown ? `This page has nothing at ${location.hash}.` : null;
}

/** Opens where the address says, else at a failure's cause, else at the first output. */
function open(run, address) {
  const check = run.check(address.size > 0 ? address.get("check") : run.data.decisive);
  const line = Number(address.get("line")) || undefined;
  if (address.has("seq")) run.selectEvent(run.indexOf(Number(address.get("seq"))), check);
  else if (address.has("file")) run.selectPlace({ file: address.get("file"), line }, check);
  else if (check) run.selectCheck(check);
  else run.selectEvent(run.outputs.keys().next().value ?? run.indexOf(run.seq(0)));
}

/** Scrolls only if the start of a part is out of sight, so that the verdict stays if it can. */
function bringIntoView(part) {
  const { top, height } = part.getBoundingClientRect();
  if (top < 0 || top + Math.min(height, 160) > innerHeight) part.scrollIntoView();
}

/** Traced calls that have no event, and so no tick. */
function unlogged(run, { count, first }, title, hint) {
  if (!count) return null;
  const row = ({ summary, status, line }) =>
    h(
      "button.link-row",
      { onclick: () => run.selectPlace({ file: "trajectory.jsonl", line }) },
      h("span.kind", {}, status),
      h("span.text", {}, summary),
    );
  const more = count > first.length && h("p.hint", {}, `${count - first.length} more`);
  const note = h("span.hint", {}, `${counted(count, "call")}. ${hint}.`);
  return panel("unlogged", title, note, h("div.scroll", {}, first.map(row), more));
}
