// Everything on the page is built here. Strings only ever become text nodes, never markup.

const SYMBOLS = {
  pass: "✓",
  fail: "✕",
  blocked: "!",
  skip: "!",
  pending: "…",
  not_applicable: "–",
};

/** Makes an element from "tag.class.class". A property named "on…" is a listener. */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, leaving out those that are null or false. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
}

export function statusIcon(status) {
  const label = spaced(status);
  return h(
    "span.icon",
    { "data-status": status, role: "img", "aria-label": label },
    SYMBOLS[status],
  );
}

/** A reason, with what stands between backticks set as code. */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

export function spaced(name) {
  return name.replaceAll("_", " ");
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function panel(name, title, tools, ...children) {
  const heading = h("header", {}, h("h2", {}, title), tools);
  return h(`section.panel.${name}`, { "aria-label": title }, heading, ...children);
}

/** A steady hue for a name that has no colour of its own. */
export function hueOf(name) {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 360, 7);
}
