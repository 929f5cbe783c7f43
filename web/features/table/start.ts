/** Importing this puts the page at its live tables. */

import { computed } from "@preact/signals";
import { whileSoleTab } from "../../relay/soleTab";
import { tableTargetsOf } from "../../sheet/targets/tableTargets";
import { tableBar } from "../../shell/tableBar";
import { isActive, tables } from "./records";
import { runSessions } from "./session/sessions";
import { TableBar } from "./TableBar";
import { targetsOf } from "./targets";
import { viewOf, views } from "./views";

const otherTabs = new BroadcastChannel("pyrules-tables");
const QUESTION = "views?";
let isSpeaker = false;

otherTabs.addEventListener("message", ({ data }) => {
  if (isSpeaker && data === QUESTION) otherTabs.postMessage(views.peek());
  else if (!isSpeaker && data !== QUESTION) views.value = data;
});
otherTabs.postMessage(QUESTION);

whileSoleTab("tables", () => {
  isSpeaker = true;
  const sessions = runSessions(tables);
  const unsubscribe = sessions.views.subscribe((latest) => {
    views.value = latest;
    otherTabs.postMessage(latest);
  });
  return () => {
    isSpeaker = false;
    unsubscribe();
    sessions.stop();
  };
});

const connection = computed(() => {
  const active = tables.all.value.filter(isActive);
  if (!active.length) return undefined;
  return active.some(({ id }) => viewOf(id).connected) ? "connected" : "disconnected";
});
connection.subscribe((state) => {
  if (state) document.documentElement.dataset.live = state;
  else delete document.documentElement.dataset.live;
});

tableBar.value = TableBar;
tableTargetsOf.value = targetsOf;
