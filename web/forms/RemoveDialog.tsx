import { useState } from "preact/hooks";
import { engine } from "../engine";
import type { RemovalView } from "../generated/protocol";
import { Check, Field } from "../ui/Field";
import { Select } from "../ui/Select";
import { useLoaded } from "../ui/useLoaded";
import { type Closing, EditDialog } from "./EditDialog";
import { type FormHost, useFormHost } from "./host";

const MAX_LISTED = 30;

interface Props extends Closing {
  at: string[];
  name: string;
  /** What would go if nothing took its place. */
  removal: RemovalView;
}

export function askRemoval({ source }: FormHost, key: string[], instead = "") {
  return engine.call("forms.removal", { ...source.peek(), key, instead });
}

/** Lists what depends on something, and deals with all of it in one step. */
export function RemoveDialog({ at, name, removal, ...closing }: Props) {
  const host = useFormHost();
  const [way, setWay] = useState<"remove" | "repoint" | "leave">("remove");
  const [replacement, choose] = useState(removal.replacements[0]?.id ?? "");
  const instead = way === "repoint" ? replacement : "";
  const { result } = useLoaded(
    () => (instead ? askRemoval(host, at, instead) : undefined),
    [instead],
  );
  const { removed, repointed } = (instead && result) || removal;
  const option = (id: typeof way, label: string) => (
    <Check group="removal" label={label} checked={way === id} onChange={() => setWay(id)} />
  );
  return (
    <EditDialog
      title={`Remove ${name}`}
      action="Remove"
      edit={() => ({ do: "remove", key: at, instead, alone: way === "leave" })}
      {...closing}
    >
      <fieldset>
        <legend>Other parts of the game depend on it.</legend>
        {option("remove", "Remove them too")}
        {replacement && option("repoint", "Have them use something else")}
        {option("leave", "Leave them for me to mend")}
      </fieldset>
      {instead && (
        <Field label="Use instead">
          {(control) => (
            <Select {...control} options={removal.replacements} chosen={instead} choose={choose} />
          )}
        </Field>
      )}
      <Places heading="These will use it" places={repointed} />
      <Places heading={way === "leave" ? "These depend on it" : "These go too"} places={removed} />
    </EditDialog>
  );
}

function Places({ heading, places }: { heading: string; places: string[] }) {
  if (!places.length) return null;
  return (
    <section class="dependents">
      <h3 class="eyebrow">{heading}</h3>
      <ul>
        {places.slice(0, MAX_LISTED).map((place) => (
          <li key={place} dir="auto">
            {place}
          </li>
        ))}
        {places.length > MAX_LISTED && (
          <li>And {(places.length - MAX_LISTED).toLocaleString("en")} more</li>
        )}
      </ul>
    </section>
  );
}
