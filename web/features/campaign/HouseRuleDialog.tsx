import { MAX_LABEL } from "../../generated/limits";
import "./house-rules.css";
import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { engine, Refusal } from "../../engine";
import { splitKey } from "../../engine/paths";
import { DefinitionForm, useForm } from "../../forms/DefinitionForm";
import { type FormHost, FormHostContext } from "../../forms/host";
import type {
  CampaignFile,
  Mark,
  OpenHouseRule,
  Operations,
  Subject,
} from "../../generated/protocol";
import { closeOverlay, overlayCloser } from "../../shell/overlay";
import { Pending } from "../../shell/Pending";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field, FieldError } from "../../ui/Field";
import { Form, TextBox } from "../../ui/Form";
import { Select } from "../../ui/Select";
import { useLoaded } from "../../ui/useLoaded";
import { enact, type Proposal, preview } from "./campaigns";
import { HouseRuleSession } from "./houseRuleSession";
import { Preview } from "./Impact";

/** Checking a change rebuilds the game, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

interface Props {
  title: string;
  campaign: CampaignFile;
  /** The thing to change, or the request that lists the things to choose from. */
  about: Subject | Omit<Operations["campaign.subjects"]["request"], "campaign">;
  /** The id of the character whose sheet opened the dialog. Saving adds it to the campaign. */
  asking?: string;
  children?: ComponentChildren;
}

/** The form for one house rule, beside a preview of its effects. */
export function HouseRuleDialog({ title, about, campaign, asking, children }: Props) {
  const [chosen, choose] = useState("");
  const newName = useSignal("");
  const { result, error } = useLoaded(async () => {
    const subjects =
      "key" in about ? [about] : await engine.call("campaign.subjects", { campaign, ...about });
    const subject = subjects.find(({ key }) => key === chosen) ?? subjects[0];
    if (!subject) throw new Error("There is no formula here for a house rule to change.");
    const opened = await engine.call("forms.house_rule", { campaign, subject });
    return { subjects, subject, opened, campaign };
  }, [campaign, about, chosen]);
  const options = result?.subjects.map(({ key, label = "" }) => ({ id: key, label })) ?? [];
  return (
    <Dialog title={title} onClose={closeOverlay} wide>
      {children}
      {result && options.length > 1 && (
        <Field label={"add" in about ? "For" : "entries_of" in about ? "Entry" : "What to change"}>
          {(control) => (
            <Select {...control} {...{ options, choose }} chosen={result.subject.key} />
          )}
        </Field>
      )}
      {result && (
        <Editor
          key={result.campaign.id + result.subject.key}
          asking={asking}
          {...result}
          newName={newName}
        />
      )}
      {(!result || error !== undefined) && <Pending error={error} />}
    </Dialog>
  );
}

interface EditorProps extends Pick<Props, "campaign" | "asking"> {
  subject: Subject;
  opened: OpenHouseRule;
  /** The name typed for a new definition. It is kept when another kind of definition is chosen. */
  newName: Signal<string>;
}

function Editor({ campaign, subject, opened, newName, asking }: EditorProps) {
  const ownName = useSignal(opened.label);
  const named = opened.label ? ownName : newName;
  const label = named.value;
  const [session] = useState(() => new HouseRuleSession(opened, { campaign, subject }));
  const text = session.text.value;
  const [formKey, openForm] = useState(opened.key);
  const { form, error, onSearch } = useForm(session.source.value, formKey);
  const isEntry = splitKey(subject.key).at(-2) === "catalog";
  const [removing, setRemoving] = useState(false);
  const [tried, setTried] = useState(false);

  const proposalOf = (slots: typeof text.slots): Proposal => ({
    campaign,
    asking,
    action: removing
      ? { do: "repeal", id: opened.id ?? "" }
      : { do: "house_rule", subject, label: label || "…", slots },
  });
  const begun = removing || tried || text !== opened || label !== opened.label;
  // The form's fields have waited for their pause already, and the name has not.
  const isNaming = label !== useMemo(() => label, [text, removing, tried]);
  const previewed = useLoaded(
    () => (begun ? preview(proposalOf(text.slots)) : undefined),
    [label, text, removing, tried],
    isNaming ? PAUSE_MS : 0,
  );

  const problems = previewed.error instanceof Refusal ? previewed.error.problems : [];
  // An empty field is not marked as wrong until the user has tried to save.
  const marks = problems
    .filter(({ path }) => path && (tried || text.slots[path]?.toString() !== ""))
    .map(({ path, message }): Mark => {
      const key = [...opened.key, ...splitKey(path)];
      return { key, message, severity: "error", place: "", file: "", line: 0 };
    });
  const elsewhere = problems.filter(({ path }) => !path);
  const host: FormHost = {
    source: session.source,
    marks,
    typingPauseMs: PAUSE_MS,
    openForm,
    edit: (edit) => session.edit(edit),
  };

  async function save(): Promise<void> {
    setTried(true);
    if (!label.trim() && !removing) throw new Error("Give it a name.");
    const close = overlayCloser();
    await enact(proposalOf(await session.slots())).catch((error) => {
      throw error instanceof Refusal ? new Error("Fix what is marked above first.") : error;
    });
    close();
  }

  const buttons = (
    <>
      {opened.id && (
        <Button kind={removing ? undefined : "danger"} onClick={() => setRemoving(!removing)}>
          {removing ? "Keep it" : "Remove…"}
        </Button>
      )}
      <Button key="save" kind="primary" type="submit">
        {removing ? "Remove it" : isEntry ? "Save entry" : "Save house rule"}
      </Button>
    </>
  );
  const name = (
    <TextBox
      label={isEntry || subject.key.endsWith(".") ? "Name" : "Name of the house rule"}
      maxLength={MAX_LABEL}
      text={named}
    />
  );
  return (
    <Form onSubmit={save} buttons={buttons}>
      <div class="house-rule-editor">
        <fieldset class="stack" disabled={removing} aria-label="The rule">
          {(isEntry || !opened.label) && name}
          <FormHostContext.Provider value={host}>
            {form ? (
              <DefinitionForm key={form.key.join(".")} {...{ form, onSearch }} onMoved={openForm} />
            ) : (
              <Pending error={error} />
            )}
          </FormHostContext.Provider>
          {opened.label && !isEntry && name}
          <FieldError text={elsewhere.map(({ message }) => message).join(" ")} />
        </fieldset>
        <section class="house-rule-preview stack" aria-label="What it would do" aria-live="polite">
          <h3 class="eyebrow">What it would do</h3>
          {isEntry && !removing && <p>Players pick it from this list, in Build.</p>}
          {previewed.result && !previewed.error ? (
            <Preview {...previewed.result} changes={removing ? previewed.result.changes : []} />
          ) : (
            <p class="soft">As soon as the rule makes sense, you see here whose numbers change.</p>
          )}
        </section>
      </div>
    </Form>
  );
}
