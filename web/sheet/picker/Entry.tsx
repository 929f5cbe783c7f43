import "./picker.css";
import { EngineProgress } from "../../engine/Progress";
import type { PickerEntry } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { Markdown } from "../../ui/Markdown";
import { Chip, Notice } from "../../ui/Notice";
import { useController } from "../controller";
import { PanelDialog } from "../panels/PanelDialog";
import { Part, Source } from "../panels/Working";
import { useAnswer } from "../useAnswer";
import { Picker } from "./Picker";

interface Props {
  table: string;
  entry: string;
}

/** Several things can be added from a catalog in one visit, unless a pick replaces the last. */
export function PickerPanel({ table }: { table: string }) {
  const controller = useController();
  const { singular = "", single, catalog } = controller.sheet.game.value.tables[table] ?? {};
  return (
    <PanelDialog title={`${single ? "Choose" : "Add"} ${singular}`} tall={!!catalog}>
      <Picker table={table} once={single || !catalog} />
    </PanelDialog>
  );
}

function useEntry({ table, entry }: Props) {
  const character = useController().sheet.character.value;
  return useAnswer("picker.entry", { character, table, entry });
}

/** One entry of a catalog, with what picking it would do. */
export function EntryPanel({ table, entry }: Props) {
  const controller = useController();
  const { reply, error } = useEntry({ table, entry });
  const { singular = "", single } = controller.sheet.game.value.tables[table] ?? {};
  const { rows } = controller.sheet.view.value;
  const row = rows[table]?.findLast((each) => each.entry === entry && !each.granted_by)?.id;

  function add(): Promise<void> {
    const pick = () => controller.act({ do: "add_row", table, entry });
    return controller.submit(pick, single ? "close" : "back");
  }

  function remove(row: string): void {
    controller.back();
    controller.tap({ do: "remove_row", table, row });
  }

  const verb = single ? "Choose" : reply?.taken ? "Add another" : "Add";
  const buttons = (
    <>
      {row && (
        <Button kind="danger" icon="trash" onClick={() => remove(row)}>
          Remove
        </Button>
      )}
      {!(single && row) && (
        <Button kind="primary" type="submit">
          {reply?.unmet.length ? `${verb} anyway` : verb}
        </Button>
      )}
    </>
  );
  return (
    // As tall as the picker under it, so that the dialog holds still while Python answers.
    <PanelDialog title={reply?.name ?? `Reading the ${singular}…`} tall>
      <FieldError text={error} />
      {reply ? (
        <Form onSubmit={add} buttons={buttons}>
          {reply.unmet.length > 0 && <Notice tone="warning">{reply.unmet.join(" ")}</Notice>}
          <dl class="entry-fields">
            {reply.fields.map(({ label, text }, index) => (
              <div key={index}>
                <dt class="eyebrow">{label}</dt>
                <dd dir="auto">{text}</dd>
              </div>
            ))}
          </dl>
          <Described entry={reply} />
          {reply.changes.length > 0 && <Changes changes={reply.changes} />}
        </Form>
      ) : (
        <EngineProgress />
      )}
    </PanelDialog>
  );
}

/** What the catalog says of a row on the sheet. */
export function Description(props: Props) {
  const { reply } = useEntry(props);
  return reply ? <Described entry={reply} /> : null;
}

function Described({ entry: { description, tags, grants, source } }: { entry: PickerEntry }) {
  return (
    <>
      {description.length > 0 && <Markdown nodes={description} />}
      {grants.length > 0 && (
        <p>
          <b>Comes with</b> {grants.join(", ")}
        </p>
      )}
      {(tags.length > 0 || source) && (
        <p class="cluster soft">
          {tags.map((tag) => (
            <Chip key={tag}>{tag}</Chip>
          ))}
          {source && <Source source={source} />}
        </p>
      )}
    </>
  );
}

export function Changes({ changes }: Pick<PickerEntry, "changes">) {
  return (
    <Part title="On this sheet">
      <ul class="entry-changes">
        {changes.map(({ label, before, after }, index) => (
          <li key={index}>
            <bdi>{label} </bdi>
            <span>
              <bdi class="soft">{before}</bdi> → <bdi class="numeral">{after}</bdi>
            </span>
          </li>
        ))}
      </ul>
    </Part>
  );
}
