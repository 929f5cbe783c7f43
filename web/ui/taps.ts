/**
 * A double tap never reaches a second control. If a tap puts something else under the finger, that
 * spot is covered for a moment, and so is a switch that the second tap would only turn back, and a
 * control with `data-once`, such as a roll. Any other that stays as it is, such as +1, takes
 * both taps.
 */

const DOUBLE_TAP_MS = 450;
const CONTROLS = "a, button, label, input, select, textarea, summary";

type Root = Document | ShadowRoot;

let release = () => {};

/** Calling it again for the same root changes nothing. */
export function guardTaps(root: Node): void {
  root.addEventListener("click", watchSpot as EventListener, true);
}

function watchSpot({ target, currentTarget, detail, clientX, clientY }: MouseEvent): void {
  const byPointer = detail > 0 && target instanceof Element;
  if (!byPointer || target.matches(".tap-cover")) return;
  release();
  const root = currentTarget as Root;
  const tapped = target.closest("label") ?? target.closest(CONTROLS) ?? target;
  const pressed = tapped.getAttribute("aria-pressed");
  const cover = coverAt(clientX, clientY);
  const once = tapped.hasAttribute("data-once");
  function update(): void {
    cover.remove();
    const beneath = root.elementFromPoint(clientX, clientY);
    const switched = tapped.getAttribute("aria-pressed") !== pressed;
    if (beneath && (once || switched || !tapped.contains(beneath))) {
      // Outside a modal dialog it would be inert.
      (beneath.closest("dialog") ?? (root instanceof Document ? root.body : root)).append(cover);
      cover.showPopover?.();
    }
    observer.takeRecords();
  }
  const observer = new MutationObserver(update);
  if (once) update();
  observer.observe(root, {
    childList: true,
    subtree: true,
    attributeFilter: ["open", "hidden", "aria-pressed"],
  });
  const timer = setTimeout(() => release(), DOUBLE_TAP_MS);
  release = () => {
    clearTimeout(timer);
    observer.disconnect();
    cover.remove();
  };
}

function coverAt(x: number, y: number): HTMLElement {
  const cover = document.createElement("div");
  cover.className = "tap-cover";
  cover.popover = "manual";
  cover.style.left = `${x}px`;
  cover.style.top = `${y}px`;
  // The focus stays where the first tap put it.
  cover.onmousedown = (event) => event.preventDefault();
  return cover;
}
