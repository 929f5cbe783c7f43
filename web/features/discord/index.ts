import { onSteps } from "../../store/changes";
import { webhook } from "./webhook";

/** Loads the code that posts rolls once this browser has a webhook, and never otherwise. */
export function watchWebhook(): void {
  const load = () => import("./start");
  // Offline and not yet cached, it fails, and the next visit tries again.
  webhook.current.subscribe((settings) => void (settings && load().catch(() => {})));
  onSteps((entries) => {
    // Read now, since a pause may end before the code has loaded.
    const settings = webhook.read();
    if (!settings) return;
    load()
      .then(({ outbox }) => outbox.post(entries, settings))
      .catch(() => {});
  });
}
