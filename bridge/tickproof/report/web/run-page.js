import { carts } from "./carts.js";
import { details } from "./details.js";
import { h, panel } from "./dom.js";
import { checkCards, heading } from "./heading.js";
import { replay } from "./replay.js";
import { results } from "./results.js";
import { Run } from "./run.js";
import { timeline } from "./timeline.js";

/** One run. Its panels talk to each other only through the selection that `Run` holds. */
export function runPage(body, data) {
  const run = new Run(data);
  const workspace = h("div.workspace", {}, replay(run), timeline(run), details(run));
  const open = (check) => run.selectCheck(check);
  body.append(
    heading(data, driverOf(data)),
    h(
      "main",
      {},
      checkCards("Flags", data.flags, open),
      checkCards("Checks", data.checks, open),
      workspace,
      carts(run),
      results(run),
      unreceipted(run),
    ),
  );
  run.onSelect(({ check }) => {
    for (const card of body.querySelectorAll(".check")) {
      card.setAttribute("aria-pressed", card.dataset.check === check?.name);
    }
  });
  body.addEventListener("click", ({ target }) => {
    if (target.closest(".check, .carts button, .unreceipted button")) {
      workspace.querySelector(".details").scrollIntoView({ block: "nearest" });
    }
  });
  addEventListener("hashchange", () => selectFirst(run));
  selectFirst(run);
}

function driverOf({ driver }) {
  return driver ? [driver.kind, driver.name] : ["scripted or model", "not recorded"];
}

/** Opens where the address says, else at a failure's cause, else at the first output. */
function selectFirst(run) {
  const { data } = run;
  const address = new URLSearchParams(location.hash.slice(1));
  const event = run.indexOf(Number(address.get("seq") ?? -1));
  const checks = [...data.checks, ...data.flags];
  const check =
    checks.find(({ name }) => name === address.get("check")) ??
    checks.find(({ status }) => status === "fail") ??
    checks.find(({ status }) => status !== "pass");
  if (event !== null) run.selectEvent(event);
  else if (check) run.selectCheck(check);
  else run.selectEvent(run.outputs.keys().next().value ?? 0);
}

function unreceipted(run) {
  const calls = run.data.calls.unreceipted;
  if (!calls.length) return null;
  const row = ({ summary, status, line }) =>
    h(
      "button.link-row",
      { onclick: () => run.selectPlace({ file: "trajectory.jsonl", line }) },
      h("span.kind", {}, status),
      h("span.text", {}, summary),
    );
  const note = h("span.hint", {}, "In the trace only, so they have no tick");
  return panel("unreceipted", "Calls without a receipt", note, h("div.scroll", {}, calls.map(row)));
}
