import { useState } from "preact/hooks";
import { EngineProgress } from "../../engine/Progress";
import type { Character } from "../../generated/protocol";
import { ArrivalView, Decided } from "../../shell/ArrivalView";
import { closeOverlay, overlayCloser } from "../../shell/overlay";
import { fileOf, useCards } from "../../store";
import { type Arrival, noteShared, type Outcome } from "../../store/arrivals";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Check, Field, FieldError } from "../../ui/Field";
import { FileButton } from "../../ui/FileButton";
import { Form } from "../../ui/Form";
import { matches } from "../../ui/letters";
import { nameOf } from "../../ui/wording";
import { type Pasted, readPasted } from "./pasted";
import type { Screen } from "./screen";

/** At most this many characters are listed. The search finds the rest. */
const MAX_LISTED = 8;

export function AddCharacters({ screen }: { screen: Screen }) {
  const [ids, setIds] = useState<string[]>([]);
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  /** Set when the pasted links have problems to report or copies to compare. */
  const [review, setReview] = useState<Pasted>();

  async function add(): Promise<void> {
    if (!ids.length && !text.trim() && !files.length) throw new Error("Nobody is chosen yet.");
    const close = overlayCloser();
    const pasted = await readPasted(screen, text.trim() ? [text, ...files] : files);
    const newcomers = pasted.newcomers.map(({ copy }) => copy);
    if (ids.length + newcomers.length) {
      await screen.act({ do: "add", ids, copies: newcomers.map(fileOf<Character>) });
      await noteShared(newcomers);
    }
    if (pasted.kin.length + pasted.problems.length) setReview(pasted);
    else close();
  }

  const button = (
    <Button kind="primary" type="submit">
      Add to the screen
    </Button>
  );
  return (
    <Dialog title="Add characters" onClose={closeOverlay}>
      {review ? (
        <Review {...review} />
      ) : (
        <Form onSubmit={add} buttons={button}>
          <FromLibrary screen={screen} chosen={ids} choose={setIds} />
          <Field
            label="From your players’ links"
            hint="Paste one link, or a whole chat. Each is a copy, and nothing reaches the player."
          >
            {(control) => (
              <textarea
                {...control}
                rows={3}
                spellcheck={false}
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
              />
            )}
          </Field>
          <div class="cluster">
            <FileButton onChosen={setFiles}>Or choose their files</FileButton>
            <bdi class="soft">{files.map(({ name }) => name).join(", ")}</bdi>
          </div>
          {(text || files.length > 0) && <EngineProgress />}
        </Form>
      )}
    </Dialog>
  );
}

/** Copies of existing members are compared one at a time, since each choice changes the screen. */
function Review({ newcomers, kin, problems }: Pasted) {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const differing = kin.filter(({ relation }) => relation !== "same");
  const next = differing[outcomes.length];
  const names = (arrivals: Arrival[]) => arrivals.map(({ copy }) => nameOf(copy.data)).join(", ");
  const same = kin.filter(({ relation }) => relation === "same");
  return (
    <div class="stack">
      {newcomers.length > 0 && (
        <p>
          Added <bdi>{names(newcomers)}</bdi>.
        </p>
      )}
      {same.length > 0 && (
        <p>
          Already here, with no difference: <bdi>{names(same)}</bdi>.
        </p>
      )}
      <FieldError text={problems.join(" ")} />
      {outcomes.map((outcome, index) => (
        <Decided key={index} outcome={outcome} />
      ))}
      {next ? (
        <ArrivalView
          key={outcomes.length}
          arrival={next}
          onDecided={(outcome) => setOutcomes([...outcomes, outcome])}
        />
      ) : (
        <div class="cluster">
          <Button kind="primary" ref={focus} onClick={closeOverlay}>
            Done
          </Button>
        </div>
      )}
    </div>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

interface LibraryProps {
  screen: Screen;
  chosen: string[];
  choose: (ids: string[]) => void;
}

function FromLibrary({ screen, chosen, choose }: LibraryProps) {
  const [search, setSearch] = useState("");
  const { members } = screen.party.value;
  const cards = useCards("character").filter(({ id, binned }) => !binned && !members[id]);
  const found = cards.filter((card) => matches(search.trim(), nameOf(card)));
  return cards.length === 0 ? null : (
    <fieldset class="party-picks">
      <legend>From your library</legend>
      <p class="soft">A hit taken on this screen is saved on the character’s own sheet.</p>
      {cards.length > MAX_LISTED && (
        <input
          type="search"
          aria-label="Search the library"
          placeholder={`Search ${cards.length} characters`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {found
        .filter(({ id }, index) => index < MAX_LISTED || chosen.includes(id))
        .map(({ id, ...card }) => (
          <Check
            key={id}
            label={nameOf(card)}
            checked={chosen.includes(id)}
            onChange={(on) => choose(on ? [...chosen, id] : chosen.filter((each) => each !== id))}
          />
        ))}
    </fieldset>
  );
}
