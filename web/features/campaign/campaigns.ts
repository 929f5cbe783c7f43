/** Changing a campaign, and previewing what that does to its members. */

import { engine } from "../../engine";
import type { CampaignPreview, ProposalRequest } from "../../generated/protocol";
import { documentKey, listCards, store } from "../../store";
import { clip } from "../../ui/wording";

export type Proposal = Omit<ProposalRequest, "documents" | "seed">;

export function usualName(gameTitle: string): string {
  return `Our ${clip(gameTitle, 180)} table`;
}

export async function enact(proposal: Proposal): Promise<unknown> {
  const [{ id, name }, keys] = [proposal.campaign, await keysOf(proposal)];
  if (proposal.action?.do !== "rename") return store.change("campaign.act", proposal, keys);
  return store.rename("campaign.act", proposal, [documentKey("campaign", id), ...keys], name);
}

export async function preview(proposal: Proposal): Promise<CampaignPreview> {
  const keys = await keysOf(proposal);
  const opened = await Promise.all(keys.map((key) => store.open(key)));
  const documents = Object.fromEntries(opened.map(({ key, supplied }) => [key, supplied.peek()]));
  return engine.call("campaign.preview", { ...proposal, documents, seed: "preview" });
}

/**
 * The keys of the documents that a proposal needs. Members and GM's screens are among them only for
 * the preview, since they follow their campaign without being changed here.
 */
export async function keysOf({ campaign, action, asking, joining = [], leaving = [] }: Proposal) {
  const reached = (action ? await listCards() : []).filter(
    (card) => !card.binned && (card.kind === "party" || card.campaign === campaign.id),
  );
  const named = [asking ?? [], joining, leaving].flat().map((id) => documentKey("character", id));
  const game = action?.do === "accept" ? [documentKey("game", campaign.game)] : [];
  const keys = [
    documentKey("campaign", campaign.id),
    ...game,
    ...named,
    ...reached.map(({ key }) => key),
  ];
  return [...new Set(keys)];
}
