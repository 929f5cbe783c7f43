import "./ui/index.css";
import "./ui/font.css";
import { render } from "preact";
import { App } from "./app/App";
import { ROUTES } from "./app/routes";
import { engine } from "./engine";
import { startsAtOnce } from "./engine/site";
import { watchPairing } from "./features/devices";
import { watchWebhook } from "./features/discord";
import { startOffline } from "./features/offline";
import { watchTables } from "./features/table";
import { startRouter } from "./shell/router";
import { anythingUnsaved, store } from "./store";
import { sweep } from "./store/library";

/** Tidying storage can wait until the first taps are answered. */
const SWEEP_AFTER_MS = 10_000;

if (startsAtOnce()) engine.start();
// The font is decoded while storage answers, not in the middle of the first layout.
document.fonts.load("600 1em Literata").catch(() => {});
store.resume();
startRouter(ROUTES).then(() => {
  render(<App />, document.getElementById("app") as HTMLElement);
  startOffline();
  requestAnimationFrame(() => {
    // The browser fetches the worker while this frame is laid out, and runs it only afterwards.
    engine.start();
    setTimeout(afterFirstFrame);
  });
});

function afterFirstFrame(): void {
  watchTables();
  watchPairing();
  watchWebhook();
  // Errors are ignored here, since the pages report trouble with storage.
  setTimeout(() => sweep().catch(() => {}), SWEEP_AFTER_MS);
}

addEventListener("beforeunload", (event) => {
  if (!anythingUnsaved.peek()) return;
  event.preventDefault();
  event.returnValue = true; // Before version 119, Chrome heeds only this.
});
