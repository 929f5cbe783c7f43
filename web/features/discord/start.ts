/** Importing this posts the rolls that are waiting, and tells the user of any trouble. */

import { addNotice } from "../../shell/addedNotices";
import { Outbox } from "./outbox";
import { Trouble } from "./Trouble";
import { webhook } from "./webhook";

export const outbox = new Outbox(webhook);

outbox.postWaiting();
addEventListener("online", () => outbox.postWaiting());
addNotice(Trouble);
