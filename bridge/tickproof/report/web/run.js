import { labelOf } from "./heading.js";
import { Records } from "./records.js";

/** A run's events, each known by its index, and what is selected among them. */
export class Run {
  selection = { event: null, check: null, place: null };
  #listeners = { select: [], clock: [], effects: [] };

  constructor(data) {
    this.data = data;
    this.events = data.events;
    this.length = data.events.type.length;
    this.audit = new Records(data.audit);
    this.trace = new Records(data.trace);
    this.outputs = new Map(data.outputs.map(([seq, name]) => [this.indexOf(seq), name]));
    this.foreign = new Set(data.events.foreign);
    this.unjoined = new Set(data.events.unjoined);
    this.interference = data.mayEdit ? {} : data.events.interference;
    const labelled = (check) => ({ ...check, label: labelOf(data, check.name) });
    this.flags = data.flags.map(labelled);
    this.checks = data.checks.map(labelled);
    this.ownChecks = data.ownChecks.map(labelled);
    this.everyCheck = [...this.checks, ...this.flags, ...this.ownChecks];
  }

  /** The flag or check of this name, or null. */
  check(name) {
    return this.everyCheck.find((check) => check.name === name) ?? null;
  }

  indexOf(seq) {
    const index = seq - this.events.firstSeq;
    return Number.isInteger(seq) && index >= 0 && index < this.length ? index : null;
  }

  seq(index) {
    return index + this.events.firstSeq;
  }

  type(index) {
    return this.events.types[this.events.type[index]];
  }

  /** The family of an event's type: call, press, phase, note, effect or routine. */
  kind(index) {
    return this.events.kinds[this.events.type[index]];
  }

  text(index) {
    return this.call(index)?.summary ?? this.events.text[index];
  }

  root(index) {
    return index - this.events.root[index];
  }

  /** What the trace holds of a `call` event. */
  call(index) {
    const row = this.data.calls.logged[index];
    if (!row) return null;
    const [summary, id, actor, status, requestLine, resultLine] = row;
    return { summary, id, actor, status, requestLine, resultLine };
  }

  /** The event, then its causes. */
  chain(index) {
    const links = [index];
    for (let at = index; this.events.cause[at]; at -= this.events.cause[at]) {
      links.push(at - this.events.cause[at]);
    }
    return links;
  }

  /** Every later event whose chain passes through this one, but for a call's own result. */
  effects(event) {
    const found = new Set([event]);
    for (let index = event + 1; index < this.length; index++) {
      const back = this.events.cause[index];
      if (back && found.has(index - back) && this.type(index) !== "result") found.add(index);
    }
    return [...found].slice(1);
  }

  /** Why an event stands out, in a word or two, or null. */
  alarm(index) {
    if (this.foreign.has(index)) return "nobody's call";
    if (this.unjoined.has(index)) {
      return this.foreign.has(this.root(index)) ? "nobody's call" : "unattributed";
    }
    return this.events.alarms[index] ?? this.interference[index]?.replace("_", " ") ?? null;
  }

  /** Whether an alarm begins at this event, rather than following from another. */
  raisesAlarm(index) {
    const begins =
      this.root(index) === index || index in this.interference || index in this.events.alarms;
    return begins && this.alarm(index) !== null && this.kind(index) !== "routine";
  }

  /** Whether an event has the same root as the selected one. */
  isRelated(index) {
    const { event } = this.selection;
    return event !== null && this.root(index) === this.root(event);
  }

  onSelect(listener) {
    this.#listeners.select.push(listener);
  }

  onClock(listener) {
    this.#listeners.clock.push(listener);
  }

  onListEffects(listener) {
    this.#listeners.effects.push(listener);
  }

  /** Tells the other panels which moment the replay shows. */
  showClock(clock) {
    for (const listener of this.#listeners.clock) listener(clock);
  }

  /** Asks for a list of all that an event caused. */
  listEffects(event) {
    for (const listener of this.#listeners.effects) listener(event);
  }

  selectEvent(event, check = null) {
    this.#select({ event, check, place: null });
  }

  /** Selects a reference: its event if that is intact, else the line or file itself. */
  selectPlace(place, check = null) {
    const event = place?.seq === undefined ? null : this.indexOf(place.seq);
    this.#select({ event, check, place: event === null ? place : null });
  }

  selectCheck(check) {
    this.selectPlace(check.refs[0] ?? null, check);
  }

  #select(selection) {
    this.selection = selection;
    for (const listener of this.#listeners.select) listener(selection);
  }
}
