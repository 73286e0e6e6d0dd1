// The reader's choice of light or dark. Some browsers give each file: page a storage of its own,
// or none, so links carry the choice too.

const KEY = "tickproof-theme";
const root = document.documentElement;

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  choose((root.dataset.theme ?? system) === "dark" ? "light" : "dark");
}

/** Takes up the choice that was made on another page, and hands it on. */
export function keepTheme() {
  const address = new URL(location);
  choose(address.searchParams.get("theme") ?? stored());
  address.searchParams.delete("theme");
  if (address.href !== location.href) history.replaceState(null, "", address);
  addEventListener("pageshow", () => choose(stored()));
  for (const type of ["click", "auxclick"]) addEventListener(type, handOn);
}

function handOn({ target }) {
  const link = target.closest("a[href^='.']");
  if (!link || !root.dataset.theme) return;
  const [, path, hash] = link.getAttribute("href").match(/^([^?#]*)[^#]*(.*)$/);
  link.setAttribute("href", `${path}?theme=${root.dataset.theme}${hash}`);
}

function choose(theme) {
  if (theme !== "light" && theme !== "dark") return;
  root.dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // Storage is turned off.
  }
}

function stored() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
