import { counted, fill, h, panel, spaced } from "./dom.js";
import { eventCells, eventWords, isNotable, kindOf } from "./event-row.js";
import { VirtualList } from "./virtual-list.js";

// From the fewest rows to the most. Selecting a hidden event moves on to one that shows it.
const FILTERS = {
  Alarms: (run, index) => run.alarm(index) !== null && run.kind(index) !== "routine",
  Story: isNotable,
  Effects: (run, index) => run.kind(index) !== "routine",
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
  /** The event to whose effects the list is narrowed, or null. */
  #cause = null;
  /** The moment that the replay shows, and the last row up to it. */
  #clock = null;
  #now = null;
  #footer = h("footer.hint");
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
    this.element = panel("timeline", "Timeline", tools, this.#list.element, this.#footer);
    this.#search.addEventListener("input", () => this.#show(this.#filter));
    run.onSelect(({ event }) => this.#follow(event));
    run.onClock((clock) => this.#followReplay(clock));
    run.onListEffects((event) => {
      this.#search.value = "";
      this.#narrow(event, "All");
      this.element.scrollIntoView({ block: "nearest" });
    });
    this.#show(this.#filter);
  }

  #narrow(cause, filter) {
    this.#cause = cause;
    this.#show(filter);
  }

  #show(filter) {
    const run = this.#run;
    const found = this.#found();
    this.#filter = filter;
    this.#shown = found.filter((index) => FILTERS[filter](run, index));
    this.#now = this.#rowNow();
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", button.textContent === filter);
    }
    this.#sumUp(this.#search.value.trim() ? found.length - this.#shown.length : 0);
    this.#list.setLength(this.#shown.length);
    this.#list.reveal(Math.max(0, this.#shown.indexOf(run.selection.event)));
  }

  /** The events that the search finds, whatever the filter. */
  #found() {
    const [run, cause] = [this.#run, this.#cause];
    const plain = (text) => spaced(text.toLowerCase());
    const query = plain(this.#search.value.trim());
    const among = cause === null ? [...run.events.type.keys()] : [cause, ...run.effects(cause)];
    return query ? among.filter((index) => plain(eventWords(run, index)).includes(query)) : among;
  }

  #sumUp(hiddenMatches) {
    const run = this.#run;
    const button = (label, onclick) => h("button.ref", { onclick }, label);
    fill(
      this.#footer,
      this.#cause === null
        ? `${this.#shown.length.toLocaleString("en")} of ${counted(run.length, "event")}`
        : `Only event ${run.seq(this.#cause)} and what it caused`,
      this.#cause !== null && button("Show the whole run", () => this.#narrow(null, "Story")),
      hiddenMatches > 0 &&
        button(`Show ${hiddenMatches.toLocaleString("en")} more found`, () => this.#show("All")),
    );
  }

  #follow(event) {
    if (event === null) {
      this.#list.refresh();
    } else if (this.#shown.includes(event)) {
      this.#list.reveal(this.#shown.indexOf(event));
    } else {
      this.#search.value = "";
      const wider = Object.keys(FILTERS).slice(1);
      this.#narrow(
        null,
        wider.find((name) => FILTERS[name](this.#run, event)),
      );
    }
    this.#list.element.setAttribute("aria-activedescendant", `event-${event}`);
  }

  #followReplay(clock) {
    this.#clock = clock;
    const now = this.#rowNow();
    if (now === this.#now) return;
    this.#now = now;
    const { events, selection } = this.#run;
    const isAtSelection = events.clock[selection.event] === clock;
    const selected = isAtSelection ? this.#shown.indexOf(selection.event) : -1;
    this.#list.reveal(Math.max(0, selected < 0 ? now : selected));
  }

  #rowNow() {
    if (this.#clock === null) return null;
    return this.#shown.findLastIndex((index) => this.#run.events.clock[index] <= this.#clock);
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
      "data-now": row === this.#now,
      "data-later": this.#now !== null && row > this.#now,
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
