import "./house-rules.css";
import type { ComponentProps, ComponentType, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { CampaignFile, CampaignView, GameView, HouseRuleView } from "../../generated/protocol";
import { UndoButtons, useUndoKeys } from "../../sheet/Undo";
import { Failure } from "../../shell/Failure";
import { DocumentNotices } from "../../shell/Notices";
import { attempt, showOverlay } from "../../shell/overlay";
import { Page } from "../../shell/Page";
import { Pending } from "../../shell/Pending";
import {
  documentKey,
  type OpenDocument,
  provisionalSheet,
  type StoredSheet,
  store,
} from "../../store";
import { accentStyle } from "../../ui/accent";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { NameField } from "../../ui/NameField";
import { EmptyState } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { useLoaded } from "../../ui/useLoaded";
import { CampaignCharacters } from "./CampaignCharacters";
import { CampaignHandout } from "./CampaignHandout";
import { enact } from "./campaigns";
import { HouseRuleDialog } from "./HouseRuleDialog";
import { HouseRules, SetAside } from "./HouseRules";
import { EntryDialog, ListSpreadsheetDialog } from "./Lists";
import { ProposalDialog, type Propose } from "./ProposalDialog";

const ADDITIONS = {
  value: "Value",
  roll: "Roll",
  modifier: "Modifier",
  random_table: "Random table",
};

type Document = OpenDocument<CampaignFile>;

interface PageProps {
  document: Document;
  /** The button that opens the campaign's live table. */
  GoLive: ComponentType<{ campaign: CampaignFile }>;
}

export async function openCampaignPage(id: string, GoLive: PageProps["GoLive"]): Promise<VNode> {
  return <CampaignPage document={await store.open(documentKey("campaign", id))} GoLive={GoLive} />;
}

/** A new character in a campaign, which enters the library with its first change. */
export async function recruit(id: string): Promise<StoredSheet> {
  const campaign = (await store.open<CampaignFile>(documentKey("campaign", id))).data.peek();
  if (!campaign) throw new Error("This campaign is not in this browser’s library.");
  const { game, ...rest } = await engine.call("campaign.recruit", { campaign });
  return provisionalSheet({ ...rest, game: game as GameView });
}

function CampaignPage({ document, GoLive }: PageProps) {
  const campaign = document.data.value;
  if (campaign) return <Opened {...{ document, campaign, GoLive }} />;
  if (document.history.value.undone.length) {
    return (
      <Page title="Campaign" narrow>
        <h1 tabIndex={-1}>You have undone the start of this campaign</h1>
        <LastChange document={document} />
      </Page>
    );
  }
  const advice = "To send a campaign to someone, use the link under “Hand it to the players”.";
  return <Failure title="This campaign is not in this browser’s library" error={advice} />;
}

function Opened({ document, campaign, GoLive }: PageProps & { campaign: CampaignFile }) {
  const { result: view, error } = useLoaded(
    () => engine.call("campaign.describe", { campaign }),
    [campaign],
  );
  const accent = view && accentStyle(view.game.accent);
  const show = (dialog: VNode) => showOverlay(<div style={accent}>{dialog}</div>);
  const propose: Propose = (title, confirm, terms) =>
    show(<ProposalDialog {...{ title, confirm }} proposal={{ campaign, ...terms }} />);
  const rename = (name: string) =>
    attempt("It can’t be renamed", () => enact({ campaign, action: { do: "rename", name } }));
  return (
    <Page title={campaign.name} document={document}>
      <div class="campaign" style={accent}>
        <header class="gm-head">
          <NameField
            eyebrow={view ? `Campaign · ${view.game.title}` : "Campaign"}
            label="Campaign name"
            name={campaign.name}
            onRename={rename}
          />
          <LastChange document={document} />
        </header>
        <div class="campaign-column">
          <DocumentNotices document={document} />
          {(!view || error !== undefined) && <Pending error={error} />}
          {view && <Rules {...{ campaign, view, show, propose }} />}
        </div>
        <div class="campaign-column campaign-side">
          <GoLive campaign={campaign} />
          <CampaignCharacters campaign={campaign} propose={propose} />
          <CampaignHandout document={document} />
        </div>
        {view && <Rulings {...{ campaign, view, propose }} />}
      </div>
    </Page>
  );
}

function LastChange({ document: { key, history } }: { document: Document }) {
  const steps = useMemo(
    () => ({
      undo: () => attempt("This can’t be undone", () => store.undo(key)),
      redo: () => attempt("This can’t be done again", () => store.redo(key)),
    }),
    [key],
  );
  useUndoKeys(steps);
  const [last, redoable] = [history.value.done.at(-1), history.value.undone.at(-1)];
  return (
    <div class="campaign-last">
      <p role="status">
        <bdi>{redoable ? `Undone: ${redoable.label}` : last?.label}</bdi>
        {!redoable && last?.notes.map(({ text }) => <small key={text}>{text}</small>)}
      </p>
      <UndoButtons steps={steps} canUndo={!!last} canRedo={!!redoable} />
    </div>
  );
}

interface PartProps {
  campaign: CampaignFile;
  view: CampaignView;
  propose: Propose;
}

function Rules({ campaign, view, propose, show }: PartProps & { show: (dialog: VNode) => void }) {
  const edit = (title: string, about: ComponentProps<typeof HouseRuleDialog>["about"]) =>
    show(<HouseRuleDialog {...{ title, campaign, about }} />);
  const forget = () =>
    attempt("This can’t be done", () => enact({ campaign, action: { do: "forget_set_aside" } }));
  const lists = { campaign, lists: view.lists };
  const revise = ({ label, subject, table }: HouseRuleView) =>
    subject
      ? edit(`House rule: ${label}`, subject)
      : show(<EntryDialog {...lists} first={table} />);
  const remove = ({ id, label }: HouseRuleView) =>
    propose(`Remove ${label}`, "Remove", { action: { do: "repeal", id } });
  return (
    <section class="stack" aria-labelledby="house-rules">
      <h2 id="house-rules" class="ruled">
        House rules
      </h2>
      <SetAside lines={view.set_aside}>
        <Button onClick={forget}>Forget these</Button>
      </SetAside>
      {view.house_rules.length === 0 ? (
        <EmptyState icon="scales" title="No house rules yet">
          <p>Change one of the book’s rules, or add something of your own.</p>
        </EmptyState>
      ) : (
        <HouseRules rules={view.house_rules}>
          {(rule) => (
            <>
              {(rule.subject || rule.table) && (
                <Button
                  kind="quiet"
                  icon="pencil"
                  label={`Edit ${rule.label}`}
                  onClick={() => revise(rule)}
                />
              )}
              <Button
                kind="quiet"
                icon="trash"
                label={`Remove ${rule.label}`}
                onClick={() => remove(rule)}
              />
            </>
          )}
        </HouseRules>
      )}
      <div>
        <Button icon="pencil" onClick={() => edit("Change a rule", {})}>
          Change a rule
        </Button>
      </div>
      <div class="cluster">
        {Object.entries(ADDITIONS).map(([add, noun]) => (
          <Button
            key={add}
            icon="plus"
            aria-label={`Add a ${noun.toLowerCase()}`}
            onClick={() =>
              edit(`New ${noun.toLowerCase()}`, { add: add as keyof typeof ADDITIONS })
            }
          >
            {noun}
          </Button>
        ))}
      </div>
      {view.lists.length > 0 && (
        <>
          <p>Add your own entries to the lists that players pick from.</p>
          <div class="cluster">
            <Button
              icon="plus"
              aria-label="Add a list entry"
              onClick={() => show(<EntryDialog {...lists} />)}
            >
              List entry
            </Button>
            <Button icon="upload" onClick={() => show(<ListSpreadsheetDialog {...lists} />)}>
              From a spreadsheet
            </Button>
          </div>
        </>
      )}
    </section>
  );
}

function Rulings({ campaign, view, propose }: PartProps) {
  const rulings = Object.entries(view.rulings);
  // Redrawing at once puts the select back on the current choice until the new one is confirmed.
  const [, redraw] = useState({});
  return rulings.length === 0 ? null : (
    <section class="stack" aria-labelledby="campaign-rulings">
      <h2 id="campaign-rulings" class="ruled">
        Rulings
      </h2>
      <p>
        The book leaves these points open. Settle each for the table, or leave it to the players.
      </p>
      <div class="campaign-rulings">
        {rulings.map(([id, { label, note, options }]) => {
          const choose = (choice: string) => {
            redraw({});
            propose(`Ruling: ${label}`, "Use this ruling", {
              action: { do: "ruling", id, choice },
            });
          };
          return (
            <Field key={id} label={label} hint={note}>
              {(control) => (
                <Select
                  {...control}
                  options={[...options, { id: "", label: "Each player chooses" }]}
                  choose={choose}
                  chosen={campaign.rulings?.[id] ?? ""}
                />
              )}
            </Field>
          );
        })}
      </div>
    </section>
  );
}
