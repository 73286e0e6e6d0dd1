import { counted, h, panel } from "./dom.js";
import { eventCells, isNotable, kindOf } from "./event-row.js";
import { VirtualList } from "./virtual-list.js";

const SAID = new Set(["chat", "mark", "answer", "access_denied", "probe_load", "probe_unload"]);
const ROUTINE = new Set(["entity_sample", "result"]);

const isAlarm = (run, index) => run.alarm(index) !== null && run.type(index) !== "entity_sample";

// From the fewest rows to the most. Selecting a hidden event moves on to one that shows it.
const FILTERS = {
  Alarms: isAlarm,
  Story: (run, index) => SAID.has(run.type(index)) || isNotable(run, index),
  Effects: (run, index) => !ROUTINE.has(run.type(index)),
  All: () => true,
};

/** Calls and game events in order, each with its tick. */
export function timeline(run) {
  return new Timeline(run).element;
}

class Timeline {
  #run;
  #filter = "Story";
  #shown = [];
  #count = h("footer.hint");
  #search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search events" });
  #buttons = Object.keys(FILTERS).map((name) =>
    h("button", { onclick: () => this.#show(name) }, name),
  );
  #list = new VirtualList(
    { role: "listbox", tabindex: 0, "aria-label": "Events", onkeydown: (key) => this.#press(key) },
    (row) => this.#row(row),
  );

  constructor(run) {
    this.#run = run;
    const tools = [h("div.segments", {}, this.#buttons), this.#search];
    this.element = panel("timeline", "Timeline", tools, this.#list.element, this.#count);
    this.#search.addEventListener("input", () => this.#show(this.#filter));
    run.onSelect(({ event }) => this.#follow(event));
    this.#show(this.#filter);
  }

  #show(filter) {
    const run = this.#run;
    const query = this.#search.value.trim().toLowerCase().replaceAll("_", " ");
    const matches = (index) =>
      `${run.seq(index)} ${run.type(index)} ${run.text(index)} ${run.call(index)?.id ?? ""}`
        .toLowerCase()
        .replaceAll("_", " ")
        .includes(query);
    this.#filter = filter;
    this.#shown = [];
    for (let index = 0; index < run.length; index++) {
      if (FILTERS[filter](run, index) && (!query || matches(index))) this.#shown.push(index);
    }
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", button.textContent === filter);
    }
    this.#count.textContent = `${this.#shown.length.toLocaleString("en")} of ${counted(run.length, "event")}`;
    this.#list.setLength(this.#shown.length);
    this.#list.reveal(Math.max(0, this.#shown.indexOf(run.selection.event)));
  }

  #follow(event) {
    if (event === null) {
      this.#list.refresh();
    } else if (this.#shown.includes(event)) {
      this.#list.reveal(this.#shown.indexOf(event));
    } else {
      this.#search.value = "";
      const wider = Object.keys(FILTERS).slice(1);
      this.#show(wider.find((name) => FILTERS[name](this.#run, event)));
    }
    this.#list.element.setAttribute("aria-activedescendant", `event-${event}`);
  }

  #row(row) {
    const run = this.#run;
    const index = this.#shown[row];
    const properties = {
      id: `event-${index}`,
      role: "option",
      "aria-selected": index === run.selection.event,
      "aria-posinset": row + 1,
      "aria-setsize": this.#shown.length,
      "data-seq": run.seq(index),
      "data-related": run.isRelated(index),
      "data-kind": kindOf(run, index),
      "data-new-tick": run.events.time[this.#shown[row - 1]] !== run.events.time[index],
      onclick: () => run.selectEvent(index),
    };
    return h("div.row", properties, eventCells(run, index));
  }

  #press(key) {
    const page = this.#list.pageSize;
    const all = this.#shown.length;
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: all,
      Home: -all,
    };
    if (!(key.key in steps) || !all) return;
    key.preventDefault();
    const row = this.#shown.indexOf(this.#run.selection.event) + steps[key.key];
    this.#run.selectEvent(this.#shown[Math.min(all - 1, Math.max(0, row))]);
  }
}
