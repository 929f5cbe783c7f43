/**
 * Keeps the answer to a tap where the reader can see it. A frame may be taller than the screen, and
 * a scrolling box around an embed defeats `position: sticky`; only an IntersectionObserver sees
 * through both. The style sheets place the dock and dialogs by what is set here.
 */

const FOLLOW_MS = 150;
const LEAST_FOR_A_DIALOG = 320;

/**
 * Keeps the dock and dialogs in view until the returned function is called. `edge` is a sticky
 * element that marks where the dock would be without this.
 */
export function keepInView(embed: HTMLElement, edge: HTMLElement): () => void {
  // In an iframe this finds the whole document. In a shadow root it finds nothing.
  const area = embed.closest("html") ?? embed;
  let seen = { top: 0, bottom: innerHeight };
  let timer: ReturnType<typeof setTimeout> | undefined;

  function place(top: number, bottom: number): void {
    seen = { top, bottom };
    const lift = Math.max(0, edge.getBoundingClientRect().bottom - bottom);
    const lacking = Math.max(0, LEAST_FOR_A_DIALOG - (bottom - top));
    const lengths = { lift, above: top - lacking, below: innerHeight - bottom - lacking };
    for (const [name, length] of Object.entries(lengths)) {
      embed.style.setProperty(`--${name}`, `${Math.max(0, Math.round(length))}px`);
    }
    // A frame gets no scroll events from its host page.
    clearTimeout(timer);
    if (lift > 1 && embed.querySelector(".dock")) timer = setTimeout(measure, FOLLOW_MS);
  }

  const sight = new IntersectionObserver(
    (entries) => {
      const { isIntersecting, intersectionRect } = entries.at(-1) as IntersectionObserverEntry;
      if (isIntersecting) place(intersectionRect.top, intersectionRect.bottom);
    },
    { threshold: [0, 0.25, 0.5, 0.75, 1] },
  );

  function measure(): void {
    sight.disconnect();
    sight.observe(area);
  }

  /** A dialog may open before the observer reports, but what was pressed is surely in view. */
  function onPress(event: MouseEvent): void {
    const { top, bottom } = (event.target as Element).getBoundingClientRect();
    const [middle, half] = [(top + bottom) / 2, (seen.bottom - seen.top) / 2];
    if (middle < seen.top || middle > seen.bottom) place(middle - half, middle + half);
    measure();
  }

  const growth = new ResizeObserver(measure);
  growth.observe(embed);
  embed.addEventListener("click", onPress, true);
  return () => {
    clearTimeout(timer);
    sight.disconnect();
    growth.disconnect();
    embed.removeEventListener("click", onPress, true);
  };
}
