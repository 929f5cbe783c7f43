/** How this device stands with each of the others. */

import { dequal } from "dequal/lite";
import type { ChannelStatus } from "../../../relay/channel";
import type { Arrival } from "../../../store/arrivals";
import { nounOf, parseKey } from "../../../store/kinds";
import type { Intake } from "./intake";
import { EXISTS, highestMarks, isOn } from "./marks";
import type { Item } from "./messages";
import type { OwnLibrary } from "./ownLibrary";
import type { Peer } from "./peer";

export interface DeviceView {
  id: string;
  name: string;
  /** It writes a later format, so nothing is taken from it. */
  isNewer: boolean;
  /** How many documents have changes that it lacks, and changes that this device lacks. */
  outgoing: number;
  incoming: number;
  clashes: Arrival[];
  problems: string[];
  /** The keys of the documents that it has at a live table. */
  live: string[];
  /** Those of them that this device has at one too, so that the two don't exchange them. */
  heldApart: { key: string; title: string }[];
}

export interface SyncView extends Pick<ChannelStatus, "connected" | "relays"> {
  /** No relay has this device's latest changes. */
  waiting: boolean;
  devices: DeviceView[];
  /** What keeps this device from sending or taking in. */
  problem?: string;
}

export function deviceView(peer: Peer, own: OwnLibrary, intake: Intake): DeviceView {
  const { id, name, isNewer, missing } = peer;
  const view: DeviceView = {
    id,
    name,
    isNewer,
    outgoing: 0,
    incoming: missing,
    clashes: [],
    problems: [],
    live: [],
    heldApart: [],
  };
  for (const key of peer.isReadable ? new Set([...own.keys(), ...peer.items.keys()]) : []) {
    const [mine, theirs] = [own.item(key), peer.items.get(key)];
    if (theirs?.live) view.live.push(key);
    if (intake.isHeldApart(key)) {
      if (theirs?.live) view.heldApart.push({ key, title: titleOf(key, mine) });
      continue;
    }
    if (areInStep(mine, theirs)) continue;
    const verdict = intake.verdictOn(peer, key);
    if (verdict?.clash) view.clashes.push(verdict.clash);
    else if (verdict?.problem) view.problems.push(`${titleOf(key, theirs)}: ${verdict.problem}`);
    else if (!verdict && hasNews(theirs, mine)) view.incoming++;
    // A document that seems to be missing there may be among the items that are still to come.
    else if (theirs || !missing) view.outgoing++;
  }
  return view;
}

function areInStep(mine?: Item, theirs?: Item): boolean {
  if (!mine?.data || !theirs?.data) return !mine?.data && !theirs?.data;
  return dequal(mine.lineage, theirs.lineage) && dequal(mine.marks, theirs.marks);
}

function hasNews(theirs?: Item, mine?: Item): boolean {
  if (!theirs || !mine) return Boolean(theirs);
  const marks = highestMarks([mine.marks, theirs.marks]);
  const isOtherVersion =
    theirs.data && isOn(marks, EXISTS) && !dequal(mine.lineage, theirs.lineage);
  return Boolean(isOtherVersion) || !dequal(marks, mine.marks);
}

function titleOf(key: string, item?: Item): string {
  return String(item?.data?.name || `A ${nounOf(parseKey(key).kind)}`);
}
