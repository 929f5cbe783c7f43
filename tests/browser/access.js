const CONTROLS = "a[href], button, input, select, summary";

const MOST_AUDITS = 5;

/** axe takes many turns, so what it finds on a page that changed meanwhile may be of neither state. */
// biome-ignore lint/correctness/noUnusedVariables: access.py calls it.
async function barriers() {
  for (let audits = 1; ; audits++) {
    await standstill();
    let changed = false;
    const observer = new MutationObserver(() => {
      changed = true;
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const found = await audit();
    observer.disconnect();
    if (!found.length || !changed || audits === MOST_AUDITS) return found;
  }
}

async function standstill() {
  await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
  while (document.querySelector(".tap-cover")) await new Promise(requestAnimationFrame);
}

async function audit() {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const all = [document.documentElement, scope, ...scope.querySelectorAll("*")];
  const places = all.map((each) => [each, each.scrollLeft, each.scrollTop]);
  const found = [...(await axeViolations()), ...coveredControls(scope), ...sidewaysScrolling(scope)];
  for (const [each, left, top] of places) {
    if (each.scrollLeft !== left || each.scrollTop !== top) each.scrollTo(left, top);
  }
  return found;
}

async function axeViolations() {
  const rules = { "target-size": { enabled: true } };
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], elementRef: true });
  const found = [];
  for (const { id, nodes } of violations) {
    for (const { element, html, failureSummary } of nodes) {
      if (id === "target-size" && (await isBigEnoughInMidScreen(element))) continue;
      found.push(`${id}: ${html.slice(0, 200)} ${failureSummary}`);
      break;
    }
  }
  return found;
}

/**
 * axe measures at one scroll position, and takes the sliver of a control that is passing under a
 * bar for its size. A control that is too small, or that no scrolling frees, fails here as well.
 */
async function isBigEnoughInMidScreen(control) {
  control.scrollIntoView({ block: "center" });
  const { violations } = await axe.run(control, { runOnly: ["target-size"] });
  return violations.length === 0;
}

/** WCAG 2.4.11: coming from either end, the least scrolling brings each control clear of all bars. */
function coveredControls(scope) {
  const controls = [...scope.querySelectorAll(CONTROLS)].filter(
    (each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[inert], .visually-hidden"),
  );
  const covered = [...controls, ...controls.toReversed()].filter((control) => {
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    return ![...control.getClientRects()].some(({ x, y, width, height }) =>
      control.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
    );
  });
  return covered.slice(0, 3).map(({ outerHTML }) => `covered: ${outerHTML.slice(0, 200)}`);
}

/** WCAG 1.4.10. */
function sidewaysScrolling(scope) {
  const { scrollWidth, clientWidth } =
    scope.querySelector("dialog[open] > .dialog-body") ?? document.documentElement;
  return scrollWidth > clientWidth ? [`${scrollWidth - clientWidth} px too wide`] : [];
}
