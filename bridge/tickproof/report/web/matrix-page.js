import { followAddress, remember } from "./address.js";
import { fill, h, panel } from "./dom.js";
import { Grid } from "./grid.js";
import { checkCards, heading, labelOf, notice } from "./heading.js";

/** A suite or a gate: runs against checks, then the negatives. */
export function matrixPage(body, data) {
  const label = (name) => labelOf(data, name);
  const grid = new Grid(data.rows, label, remember);
  const checks = data.checks.map((check) => ({ ...check, label: label(check.name) }));
  const excerpt = ([name, text]) => panel("excerpt", name, null, h("pre.raw", {}, text));
  const missing = notice();
  body.append(
    heading(data, null),
    h(
      "main",
      {},
      checkCards("Checks", checks),
      missing,
      data.rows.length > 0 && panel("matrix", "Runs against checks", null, grid.element),
      Object.entries(data.excerpts).map(excerpt),
    ),
  );
  followAddress((address) => {
    const [row, check] = [address.get("row"), address.get("check")];
    const card = [...body.querySelectorAll(".check")].find((it) => it.dataset.check === check);
    const isFound = row === null ? !!card : grid.open(row, check);
    fill(missing, !isFound && address.size > 0 && `This page has nothing at ${location.hash}.`);
    if (!isFound) grid.openAtFailure();
    const target = missing.hasChildNodes() ? missing : row === null && card;
    if (target) target.scrollIntoView({ block: "nearest" });
  });
}
