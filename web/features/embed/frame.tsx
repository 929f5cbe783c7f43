/** embed.html: one embed, whose token is the address's fragment. */

import "../../ui/index.css";
import "./frame.css";
import { render } from "preact";
import type { Embedded } from "../../generated/protocol";
import { Embed } from "./Embed";

/** The frame grows to at least this height while a dialog is open. */
const DIALOG_HEIGHT = 480;

const main = document.getElementById("embed") as HTMLElement;

function draw(): void {
  render(<Embed token={location.hash} onRead={adopt} />, main);
}

function adopt({ options: { theme } }: Embedded): void {
  if (theme) document.documentElement.dataset.theme = theme;
}

/** Posts the frame's height for embed.js to apply. It is no secret, so any origin may read it. */
function tellHeight(): void {
  const least = document.querySelector("dialog") ? DIALOG_HEIGHT : 0;
  const height = Math.max(Math.ceil(main.getBoundingClientRect().height), least);
  parent.postMessage({ pyrules: "height", height }, "*");
}

/** Fires the submit event that a sandbox without `allow-forms` drops. Nothing is sent anywhere. */
function submitByHand(event: MouseEvent): void {
  const button = (event.target as Element).closest("button");
  if (button?.type !== "submit" || !button.form) return;
  event.preventDefault();
  if (!button.form.reportValidity()) return;
  button.form.dispatchEvent(new SubmitEvent("submit", { cancelable: true, submitter: button }));
}

main.replaceChildren();
draw();
addEventListener("hashchange", draw);
addEventListener("click", submitByHand);
addEventListener("message", ({ data }) => data?.pyrules === "measure" && tellHeight());
new ResizeObserver(tellHeight).observe(main);
new MutationObserver(tellHeight).observe(main, { childList: true, subtree: true });
