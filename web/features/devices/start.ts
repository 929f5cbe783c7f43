/** Importing this keeps the library in step with the paired devices. */

import { speakFromOneTab } from "../../relay/soleTab";
import { addNotice } from "../../shell/addedNotices";
import { DeviceNotice } from "./DeviceNotice";
import { marks, pairing, syncView } from "./pairing";
import { runSync } from "./sync/sync";

speakFromOneTab("devices", syncView, (show) => runSync({ pairing, marks }, show));
addNotice(DeviceNotice);
