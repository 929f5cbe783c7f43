/**
 * Stops the second tap of a double tap from doing harm, by covering that spot for a moment.
 *
 * A spot is covered if the first tap put another control there, if it holds a switch that would
 * only turn back, or if its control has `data-once`, as a roll does. Any other control, such as +1,
 * takes both taps.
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
  const observer = new MutationObserver((changes) => {
    // Looking lays the page out. A cover that stays in any case moves only when a dialog opens.
    const isSettled = once && cover.isConnected;
    if (!isSettled || changes.some(({ attributeName }) => attributeName === "open")) update();
  });
  // This runs as the click bubbles back, so that Python is already at work while the page looks.
  const coverUp = () => cover.isConnected || update();
  if (once) root.addEventListener("click", coverUp, { once: true });
  observer.observe(root, {
    childList: true,
    subtree: true,
    attributeFilter: ["open", "hidden", "aria-pressed"],
  });
  const timer = setTimeout(() => release(), DOUBLE_TAP_MS);
  release = () => {
    clearTimeout(timer);
    root.removeEventListener("click", coverUp);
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
