/** The database is upgraded before Python is up, so this repeats pyrules/encounter/migration.py. */

import { MAX_TYPED } from "../../../generated/limits";
import type { Member, Party } from "../../../generated/protocol";

interface OldParty {
  members?: (({ id?: unknown } & Member) | null)[];
  round?: number;
  turn?: string;
}

/** A party of format 1, which listed its members in order and was stored unchecked. */
export function upgradedParty(name: string, data: OldParty): Party {
  const members = new Map<string, Member>();
  for (const old of Array.isArray(data.members) ? data.members : []) {
    if (old?.id && typeof old.id === "string") members.set(old.id, upgradedMember(old));
  }
  const order = [...members.keys()];
  const party = { name, members: Object.fromEntries(members), order, round: 0, acted: [] };
  const { round = 0, turn = "" } = data;
  if (!(Number.isInteger(round) && round > 0 && members.has(turn))) return party;
  return { ...party, round, turn, acted: order.slice(0, order.indexOf(turn)) };
}

function upgradedMember({ source, character, initiative }: Member): Member {
  const member: Member =
    source !== "library" && character && typeof character === "object"
      ? { source: source === "creature" ? source : "link", character }
      : { source: "library" };
  if (typeof initiative === "number" && Number.isFinite(initiative)) {
    member.initiative = Math.max(-MAX_TYPED, Math.min(initiative, MAX_TYPED));
  }
  return member;
}
