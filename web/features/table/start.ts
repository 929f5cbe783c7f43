/** Importing this module connects the page to its live tables. */

import { computed } from "@preact/signals";
import { speakFromOneTab } from "../../relay/soleTab";
import { tableTargetsOf } from "../../sheet/targets/tableTargets";
import { addNotice } from "../../shell/addedNotices";
import { isActive, tables } from "./records";
import { runSessions } from "./session/sessions";
import { TableBar } from "./TableBar";
import { targetsOf } from "./targets";
import { viewOf, views } from "./views";

speakFromOneTab("tables", views, (show) => {
  const sessions = runSessions(tables);
  const unsubscribe = sessions.views.subscribe(show);
  return () => {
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

addNotice(TableBar);
tableTargetsOf.value = targetsOf;
