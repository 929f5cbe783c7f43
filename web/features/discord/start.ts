/** Importing this posts the rolls that are waiting, and tells the user of any trouble. */

import { computed } from "@preact/signals";
import { addNotice } from "../../shell/addedNotices";
import { outbox } from "./outbox";
import { Trouble } from "./Trouble";
import { webhook } from "./webhook";

export { outbox };

// This runs at once, and again to drop the rolls that waited for a webhook that was removed.
computed(() => webhook.current.value?.address).subscribe(() => void outbox.postWaiting());
addEventListener("online", () => outbox.postWaiting());
addNotice(Trouble);
