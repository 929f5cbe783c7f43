import { engine } from "../../engine";
import type { CampaignFile } from "../../generated/protocol";
import { addressOf } from "../../shell/router";
import { type Card, store, useCards } from "../../store";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { useLoaded } from "../../ui/useLoaded";
import { nameOf } from "../../ui/wording";
import { NewSharedSheets } from "./NewSharedSheets";
import type { Propose } from "./ProposalDialog";

/** A longer list of characters who could join would hide the members. */
const MAX_OUTSIDERS = 4;

interface Props {
  campaign: CampaignFile;
  propose: Propose;
}

/** The library's characters of a campaign's game: who plays by it, and who could. */
export function CampaignCharacters({ campaign, propose }: Props) {
  const all = useCards("character").filter(({ game, binned }) => game === campaign.game && !binned);
  const members = all.filter((card) => card.campaign === campaign.id);
  const outsiders = all.filter((card) => card.campaign !== campaign.id);
  const departures = useLoaded(async () => {
    const read = async ({ key }: Card) =>
      (await store.open<Record<string, unknown>>(key)).supplied.peek() ?? {};
    const request = { campaign, members: await Promise.all(members.map(read)) };
    const words = await engine.call("campaign.departures", request);
    return new Map(members.map(({ id }, index) => [id, words[index]]));
  }, [campaign, members.map(({ changed }) => changed).join()]).result;

  const offer = (card: Card, verb: "Join" | "Update" | "Leave") => {
    const terms = verb === "Leave" ? { leaving: [card.id] } : { joining: [card.id] };
    const title = `${verb}: ${nameOf(card)}`;
    return (
      <Button
        key={verb}
        kind="quiet"
        aria-label={title}
        onClick={() => propose(title, verb, terms)}
      >
        {verb}
      </Button>
    );
  };
  const row = (card: Card) => {
    const member = card.campaign === campaign.id;
    const remark = member ? departures?.get(card.id) : card.campaign && "In another campaign";
    return (
      <li key={card.id}>
        <div>
          <a class="numeral" href={addressOf("sheet", card.id)}>
            <bdi>{nameOf(card)}</bdi>
          </a>
          {card.sheetKind && <small>{card.sheetKind.replaceAll("_", " ")}</small>}
          {remark && <small data-tone={member ? "warning" : undefined}>{remark}</small>}
        </div>
        {member && remark && offer(card, "Update")}
        {offer(card, member ? "Leave" : "Join")}
      </li>
    );
  };
  return (
    <section class="stack" aria-labelledby="campaign-characters">
      <h2 id="campaign-characters" class="ruled">
        Characters
      </h2>
      {members.length > 0 ? (
        <ul class="campaign-characters">{members.map(row)}</ul>
      ) : (
        <p class="soft">No character in this library plays by it yet.</p>
      )}
      {outsiders.length > 0 && (
        <details open={outsiders.length <= MAX_OUTSIDERS}>
          <summary>Not in the campaign ({outsiders.length})</summary>
          <ul class="campaign-characters">{outsiders.map(row)}</ul>
        </details>
      )}
      <div class="cluster">
        <a class="button" href={addressOf("campaigns", campaign.id, "create")}>
          <Icon name="plus" />
          New character
        </a>
        <NewSharedSheets campaign={campaign} />
      </div>
    </section>
  );
}
