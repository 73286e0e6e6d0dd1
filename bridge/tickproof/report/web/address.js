// What is picked on a page is kept in its address, and so in the browser's history.

let pending = null;
let isKeyHeld = false;

// A held key would flood the history, so only the pick at which it stops is kept.
addEventListener("keydown", (key) => (isKeyHeld = key.repeat), { capture: true });
addEventListener("keyup", () => {
  isKeyHeld = false;
  if (pending) remember(pending);
});

/** Calls `open` with the address's pick, now and whenever the address changes. */
export function followAddress(open) {
  const read = () => open(new URLSearchParams(location.hash.slice(1)));
  addEventListener("hashchange", read);
  read();
}

/** Adds a pick to the history, leaving out the fields that have no value. */
export function remember(pick) {
  pending = isKeyHeld ? pick : null;
  const fields = Object.entries(pick).filter(([, value]) => value !== null && value !== undefined);
  const hash = `#${new URLSearchParams(fields)}`;
  if (!pending && hash !== location.hash) history.pushState(null, "", hash);
}
