/** Importing this posts the rolls that are waiting, and tells the user of any trouble. */

import { addNotice } from "../../shell/addedNotices";
import { outbox } from "./outbox";
import { Trouble } from "./Trouble";

export { outbox };

outbox.postWaiting();
addEventListener("online", () => outbox.postWaiting());
addNotice(Trouble);
