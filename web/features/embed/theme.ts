/** Detects a host page's dark theme by its light text, since each wiki marks themes differently. */

const followers = new Set<HTMLElement>();

function match(element: HTMLElement): void {
  const { color } = getComputedStyle(element);
  const [red = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  // For a color in another notation, the style sheet follows the system.
  if (!color.startsWith("rgb")) delete element.dataset.theme;
  else element.dataset.theme = 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "dark" : "light";
}

function matchAll(): void {
  for (const element of followers) match(element);
}

const switches = new MutationObserver(matchAll);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", matchAll);
addEventListener("transitionend", (event) => event.propertyName === "color" && matchAll());

/** Keeps `data-theme` in step with the page, until the result is called. */
export function followTheme(element: HTMLElement): () => void {
  for (const root of [document.documentElement, document.body]) {
    switches.observe(root, { attributes: true });
  }
  followers.add(element);
  match(element);
  return () => followers.delete(element);
}
