import { fill, h, panel, spaced, statusIcon } from "./dom.js";
import { checkCards, heading } from "./heading.js";

/** A suite or a gate: runs against checks, then the negatives. */
export function matrixPage(body, data) {
  const reason = h("p.cell-reason", { "aria-live": "polite" }, "Choose a cell to read its reason.");
  const label = (name) => data.titles[name]?.toLowerCase() ?? spaced(name);
  const columns = [...new Set(data.rows.flatMap((row) => row.cells.map((cell) => cell.name)))];
  const explain = (row, cell) => {
    const link = row.link && `${row.link}#check=${encodeURIComponent(cell.name)}`;
    fill(
      reason,
      statusIcon(cell.status),
      h("b", {}, `${row.name} · ${label(cell.name)}`),
      cell.reason,
      link && h("a", { href: link }, "Open the run"),
    );
  };
  const group = (title, rows) =>
    rows.length > 0 &&
    h(
      "tbody",
      {},
      h("tr.group", {}, h("th", { colspan: columns.length + 2, scope: "rowgroup" }, title)),
      rows.map((row) => tableRow(row, columns, explain)),
    );
  const names = columns.map((name) => h("th", { scope: "col" }, h("span", {}, label(name))));
  const table = h(
    "table",
    { onkeydown: moveFocus },
    h("thead", {}, h("tr", {}, h("td"), h("td"), names)),
    group(
      "Runs: every check must pass",
      data.rows.filter((row) => !row.caughtBy),
    ),
    group(
      "Negatives: the ringed check must fail",
      data.rows.filter((row) => row.caughtBy),
    ),
  );
  const matrix =
    data.rows.length > 0 &&
    panel("matrix", "Runs against checks", null, h("div.scroll", {}, table), reason);
  const checks = data.checks.map((check) => ({ ...check, label: label(check.name) }));
  body.append(heading(data, null), h("main", {}, checkCards("Checks", checks), matrix));
  table.querySelector("[data-cause=true]")?.focus();
}

function tableRow(row, columns, explain) {
  const name = row.link ? h("a", { href: row.link }, row.name) : row.name;
  const caught = row.verdict === "pass" ? "caught" : "not caught";
  const cells = columns.map((column) => row.cells.find((cell) => cell.name === column));
  return h(
    "tr",
    { "data-row": row.name },
    h("th", { scope: "row" }, name, row.note && h("small", {}, row.note)),
    h("td", {}, h("span.tag", { "data-status": row.verdict }, row.caughtBy ? caught : row.verdict)),
    cells.map((cell) => h("td", {}, cell && cellButton(row, cell, explain))),
  );
}

function cellButton(row, cell, explain) {
  const named = cell.name === row.caughtBy;
  const wrong = row.caughtBy ? named : cell.status === "fail" || cell.status === "blocked";
  const properties = {
    title: cell.reason,
    "data-check": cell.name,
    "data-named": row.caughtBy ? named : null,
    "data-cause": wrong && row.verdict !== "pass",
    onfocus: () => explain(row, cell),
    onclick: () => explain(row, cell),
  };
  return h("button.cell", properties, statusIcon(cell.status));
}

function moveFocus(event) {
  const from = event.target.closest("td");
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!from || !step) return;
  const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const line = [...event.currentTarget.querySelectorAll("td:has(button)")].filter((cell) =>
    sideways ? cell.parentNode === from.parentNode : cell.cellIndex === from.cellIndex,
  );
  line[line.indexOf(from) + step]?.firstChild.focus();
  event.preventDefault();
}
