/**
 * The screen for an incoming campaign: its rules, which characters take them, and what that
 * changes.
 */

import "./house-rules.css";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { CampaignFile, CampaignView } from "../../generated/protocol";
import { ArrivalView } from "../../shell/ArrivalView";
import { Pending } from "../../shell/Pending";
import { go } from "../../shell/router";
import { type Card, listCards } from "../../store";
import type { Arrival, Choice, Outcome } from "../../store/arrivals";
import { accentStyle } from "../../ui/accent";
import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { useLoaded } from "../../ui/useLoaded";
import { countText, nameOf } from "../../ui/wording";
import { keysOf, type Proposal } from "./campaigns";
import { HouseRules, SetAside } from "./HouseRules";
import { Impact } from "./Impact";

interface Props {
  arrival: Arrival;
  onDone: () => void;
}

export function CampaignArrival(props: Props) {
  const campaign = props.arrival.copy.data as unknown as CampaignFile;
  const { result, error } = useLoaded(async () => {
    const view = await engine.call("campaign.describe", { campaign });
    const cards = await listCards("character");
    return { view, cards: cards.filter(({ game, binned }) => game === campaign.game && !binned) };
  }, [campaign]);
  if (!result || error !== undefined) return <Pending error={error} />;
  return <Loaded {...props} {...result} campaign={campaign} />;
}

type LoadedProps = Props & { campaign: CampaignFile; view: CampaignView; cards: Card[] };

function Loaded({ arrival, onDone, campaign, view, cards }: LoadedProps) {
  const [joining, setJoining] = useState(() => {
    const alone = cards.length === 1 && !cards[0]?.campaign;
    return cards.filter((card) => alone || card.campaign === campaign.id).map(({ id }) => id);
  });
  const isNew = arrival.relation === "new";

  function leave(...address: string[]): void {
    onDone();
    go(...address);
  }
  function decided({ added: [beside] }: Outcome, choice: Choice): void {
    // A player with one character goes to its sheet, which shows the change and can undo it.
    if (!beside && choice !== "mine" && joining.length === 1) leave("sheet", ...joining);
    else leave("campaigns", beside ?? campaign.id);
  }
  const alone = arrival.relation === "newer" ? undefined : "Add to library";
  return (
    <div class="campaign-offer" style={accentStyle(view.game.accent)}>
      <ArrivalView
        arrival={arrival}
        onDecided={decided}
        opening={({ relation }) =>
          relation === "new"
            ? `A campaign of ${view.game.title}. Nothing changes until you accept it.`
            : undefined
        }
        takeLabel={joining.length ? `Accept for ${countText(joining.length, "character")}` : alone}
        details={async () => ({
          joining,
          followers: await keysOf(acceptProposal(campaign, joining)),
        })}
        buttons={(take) =>
          joining.length === 0 && (
            <Button
              onClick={async () => (await take()) && leave("campaigns", campaign.id, "create")}
            >
              New character
            </Button>
          )
        }
      >
        {({ data }) => (
          <>
            <SetAside lines={view.set_aside} />
            <Rules {...{ campaign, view }} open={isNew} />
            <Players {...{ campaign, cards, joining, setJoining }} />
            {(cards.length > 0 || !isNew) && (
              <Effect campaign={data as unknown as CampaignFile} joining={joining} />
            )}
          </>
        )}
      </ArrivalView>
    </div>
  );
}

function acceptProposal(campaign: CampaignFile, joining: string[]): Proposal {
  return { campaign, action: { do: "accept", campaign }, joining };
}

function Rules({
  campaign,
  view,
  open,
}: Pick<LoadedProps, "campaign" | "view"> & { open: boolean }) {
  const rulings = Object.entries(view.rulings).flatMap(([id, { label, options, ...ruling }]) => {
    const option = options.find((each) => each.id === campaign.rulings?.[id]);
    return option && option.id !== ruling.default ? `${label}: ${option.label}` : [];
  });
  return (
    <details open={open}>
      <summary>
        {countText(view.house_rules.length, "house rule")}
        {rulings.length > 0 && `, ${countText(rulings.length, "changed ruling")}`}
      </summary>
      <HouseRules rules={view.house_rules} />
      <ul class="campaign-changes">
        {rulings.map((ruling) => (
          <li key={ruling}>{ruling}</li>
        ))}
      </ul>
    </details>
  );
}

interface PlayersProps extends Pick<LoadedProps, "campaign" | "cards"> {
  joining: string[];
  setJoining: (ids: string[]) => void;
}

function Players({ campaign, cards, joining, setJoining }: PlayersProps) {
  if (!cards.length) return null;
  return (
    <fieldset>
      <legend class="ruled numeral">Who plays by it</legend>
      {cards.map(({ id, ...card }) => (
        <Check
          key={id}
          label={nameOf(card)}
          note={card.campaign && card.campaign !== campaign.id ? "Now in another campaign" : ""}
          checked={joining.includes(id)}
          onChange={(on) => setJoining(on ? [...joining, id] : joining.filter((it) => it !== id))}
        />
      ))}
    </fieldset>
  );
}

function Effect({ campaign, joining }: { campaign: CampaignFile; joining: string[] }) {
  const proposal = useMemo(() => acceptProposal(campaign, joining), [campaign, joining]);
  return (
    <section class="stack" aria-label="What it would do" aria-live="polite">
      <h2 class="ruled">What it would do</h2>
      <Impact proposal={proposal} />
    </section>
  );
}
