import { fill, h, prose, statusIcon } from "./dom.js";

const CAUGHT = { pass: "caught", fail: "not caught" };
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Runs against checks. It is one tab stop, and a cell's reason opens under the cell's row. */
export class Grid {
  #label;
  #onPick;
  #columns;
  /** What can take the focus: each row's link, and each cell. */
  #stops = [];
  #chosen = null;
  #reason = h("p.cell-reason", { "aria-live": "polite" });
  #reasonRow;
  #corner = h("td.corner");

  constructor(rows, label, onPick) {
    this.#label = label;
    this.#onPick = onPick;
    this.#columns = [...new Set(rows.flatMap((row) => row.cells.map((cell) => cell.name)))];
    this.#reasonRow = h("tr", {}, h("td", { colspan: this.#columns.length + 2 }, this.#reason));
    const name = (check) =>
      h("th", { scope: "col", "data-column": check }, h("span", {}, label(check)));
    const table = h(
      "table",
      { role: "grid", onkeydown: (key) => this.#press(key) },
      h("thead", {}, h("tr", {}, this.#corner, h("td"), this.#columns.map(name))),
      this.#group(
        "Runs: every check must pass",
        rows.filter((row) => !row.caughtBy),
      ),
      this.#group(
        "Negatives: the ringed check must fail",
        rows.filter((row) => row.caughtBy),
      ),
    );
    this.element = h("div.scroll", { tabindex: -1 }, table);
  }

  /** Shows a cell, or without a check the start of a row. Tells whether there is one. */
  open(rowName, check) {
    const stop = this.#stops.find(
      ({ row, cell }) => row.name === rowName && (check === null || cell?.name === check),
    );
    if (stop) this.#show(stop);
    return !!stop;
  }

  openAtFailure() {
    const cause = this.#stops.find(({ row, cell }) => cell && isCause(row, cell));
    if (cause) this.#show(cause);
    else this.#mark(null);
  }

  #group(title, rows) {
    const heading = h("th", { colspan: this.#columns.length + 2 }, h("span", {}, title));
    const lines = rows.map((row) => this.#row(row));
    return rows.length > 0 && h("tbody", {}, h("tr.group", {}, heading), lines);
  }

  #row(row) {
    const link = row.link && this.#stop(row, null, h("a", { href: row.link }, row.title));
    const outcome = (row.caughtBy && CAUGHT[row.verdict]) || row.verdict;
    const cells = this.#columns.map((name) => row.cells.find((cell) => cell.name === name));
    return h(
      "tr",
      { "data-row": row.name },
      h("th", { scope: "row" }, link || row.title, row.note && h("small", {}, prose(row.note))),
      h("td", {}, h("span.tag", { "data-status": row.verdict }, outcome)),
      cells.map((cell) => h("td", {}, cell && this.#cell(row, cell))),
    );
  }

  #cell(row, cell) {
    const properties = {
      "aria-label": `${row.title}, ${this.#label(cell.name)}: ${cell.status}`,
      "data-check": cell.name,
      "data-named": row.caughtBy ? cell.name === row.caughtBy : null,
      "data-cause": isCause(row, cell),
      onclick: () => this.#pick(this.#stops.find((stop) => stop.cell === cell)),
    };
    return this.#stop(row, cell, h("button.cell", properties, statusIcon(cell.status)));
  }

  #stop(row, cell, element) {
    this.#stops.push({ row, cell, element, column: this.#columns.indexOf(cell?.name) });
    return element;
  }

  #pick(stop) {
    this.#show(stop);
    this.#onPick({ row: stop.row.name, check: stop.cell?.name });
  }

  #show(stop) {
    this.#mark(stop);
    // The headings stay in view, so nothing may be scrolled to where they are.
    const { offsetHeight, offsetWidth } = this.#corner;
    this.element.style.scrollPadding = `${offsetHeight}px 0 0 ${offsetWidth}px`;
    stop.element.focus({ preventScroll: true });
    for (const part of [stop.cell && this.#reasonRow, stop.element.parentNode]) {
      part?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  #mark(chosen) {
    this.#chosen = chosen;
    for (const stop of this.#stops) {
      stop.element.tabIndex = stop === (chosen ?? this.#stops[0]) ? 0 : -1;
      stop.element.parentNode.setAttribute("aria-selected", stop === chosen);
    }
    for (const heading of this.element.querySelectorAll("[data-column]")) {
      heading.dataset.chosen = heading.dataset.column === chosen?.cell?.name;
    }
    if (chosen?.cell) this.#explain(chosen);
    else this.#reasonRow.remove();
  }

  #explain({ row, cell, element }) {
    const href = `${row.link}#check=${encodeURIComponent(cell.name)}`;
    this.#reason.dataset.status = cell.status;
    fill(
      this.#reason,
      statusIcon(cell.status),
      h("b", {}, `${row.title} · ${this.#label(cell.name)}`),
      h("span", {}, prose(cell.reason)),
      row.link && h("a", { href }, "Open the run"),
    );
    element.closest("tr").after(this.#reasonRow);
  }

  #press(key) {
    const from = this.#stops.find((stop) => stop.element === key.target) ?? this.#chosen;
    if (!from || key.altKey || key.ctrlKey || key.metaKey || !(key.key in STEPS)) return;
    key.preventDefault();
    const isSideways = key.key === "ArrowLeft" || key.key === "ArrowRight";
    const rows = [...new Set(this.#stops.map((stop) => stop.row))];
    const row = isSideways ? from.row : rows[rows.indexOf(from.row) + STEPS[key.key]];
    const line = this.#stops.filter((stop) => stop.row === row);
    const distance = (stop) => Math.abs(stop.column - from.column);
    const to = isSideways
      ? line[line.indexOf(from) + STEPS[key.key]]
      : line.sort((one, other) => distance(one) - distance(other))[0];
    if (to) this.#pick(to);
  }
}

/** Whether a cell is why its row does not pass. */
function isCause(row, cell) {
  if (row.verdict === "pass") return false;
  return row.caughtBy ? cell.name === row.caughtBy : cell.status === row.verdict;
}
