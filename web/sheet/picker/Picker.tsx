import { MAX_LABEL } from "../../generated/limits";
import "./picker.css";
import { dequal } from "dequal/lite";
import { useEffect, useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { AddRow, Facet, PickerItem, PickerSearchRequest } from "../../generated/protocol";
import { Button } from "../../ui/Button";
import { FieldError } from "../../ui/Field";
import { FieldGroup } from "../../ui/FieldGroup";
import { EmptyState } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { useController } from "../controller";
import { useAnswer } from "../useAnswer";
import { Mark } from "../widgets/Value";

type Filters = NonNullable<PickerSearchRequest["filters"]>;

interface Props {
  table: string;
  /** The dialog closes once something has been added. */
  once: boolean;
}

/** A table's catalog, to search, read and add from. */
export function Picker({ table, once }: Props) {
  const controller = useController();
  const { character, game, pending } = controller.sheet;
  const [query, setQuery] = useState("");
  const [filters, setFilters] = useState<Filters>({});
  const { label = "" } = game.value.tables[table] ?? {};
  const request = { character: character.value, table, query, filters };
  const { reply, error } = useAnswer("picker.search", request);
  const isDrawn = Boolean(reply);
  useEffect(() => {
    // Errors are ignored here, since the search would meet and report the same ones.
    if (isDrawn) engine.call("picker.prepare", request).catch(() => {});
  }, [isDrawn, table]);

  async function add(pick: Pick<AddRow, "entry">): Promise<void> {
    const action = { do: "add_row", table, ...pick } as const;
    // While Python starts, an impatient second tap must not add a second row.
    if (pending.peek().some((each) => dequal(each, action))) return;
    const work = () => controller.act(action);
    await controller.report(once ? controller.submit(work, "close") : work());
  }

  return (
    <div class="picker">
      <FieldGroup class="picker-search">
        <input
          type="search"
          aria-label={`Search ${label}`}
          placeholder={`Search ${label}`}
          maxLength={MAX_LABEL}
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <span class="soft" role="status">
          {reply && `${reply.total.toLocaleString("en")} found`}
        </span>
      </FieldGroup>
      {reply && <Facets facets={reply.facets} filters={filters} onChange={setFilters} />}
      <FieldError text={error} />
      <ul class="picker-list">{reply && <Page {...{ request, add }} {...reply} offset={0} />}</ul>
      {reply?.total === 0 && <EmptyState icon="search" title="Nothing matches" />}
      {!reply && <EngineProgress />}
    </div>
  );
}

interface FacetsProps {
  facets: Facet[];
  filters: Filters;
  onChange: (filters: Filters) => void;
}

function Facets({ facets, filters, onChange }: FacetsProps) {
  return (
    <FieldGroup class="picker-filters">
      {facets.map(({ id, label, options }) => {
        const { [id]: [chosen = ""] = [], ...others } = filters;
        const counted = options.map((each) => ({
          ...each,
          label: `${each.label} (${each.count})`,
        }));
        return (
          <Select
            key={id}
            aria-label={label}
            data-chosen={Boolean(chosen)}
            options={[{ id: "", label: chosen ? `Any ${label}` : label }, ...counted]}
            chosen={chosen}
            choose={(option) => onChange(option ? { ...others, [id]: [option] } : others)}
          />
        );
      })}
    </FieldGroup>
  );
}

interface PageProps {
  request: PickerSearchRequest;
  add: (pick: { entry: string }) => Promise<unknown>;
  entries: PickerItem[];
  offset: number;
  total: number;
}

/** Some of the entries found, and a way on to the next page. */
function Page({ request, add, entries, offset, total }: PageProps) {
  const search = JSON.stringify([request.query, request.filters]);
  const [extended, extend] = useState("");
  const end = offset + entries.length;
  const next = useAnswer(
    "picker.search",
    extended === search ? { ...request, offset: end } : undefined,
  ).reply;
  // Redraw the list only when a search's answer comes, and not at the keystroke too.
  const listed = useMemo(
    () =>
      // Keyed by place, since changing twelve lines' words is far cheaper than replacing them.
      entries.map((entry, place) => (
        <Listed key={place} table={request.table} entry={entry} add={add} />
      )),
    [entries],
  );
  return (
    <>
      {listed}
      {next && <Page {...{ request, add }} {...next} offset={end} />}
      {!next && end < total && (
        <li class="picker-more">
          <Button onClick={() => extend(search)}>Show more</Button>
        </li>
      )}
    </>
  );
}

function Listed({
  table,
  entry,
  add,
}: { table: string; entry: PickerItem } & Pick<PageProps, "add">) {
  const controller = useController();
  const { id, name, summary, unmet, taken, house_rule } = entry;
  const adding = controller.sheet.pending.value.some(
    (action) => action.do === "add_row" && action.entry === id,
  );
  const read = () => controller.open({ kind: "entry", table, entry: id });
  return (
    <li data-taken={taken}>
      <button type="button" class="pick" aria-haspopup="dialog" onClick={read}>
        <span>
          <bdi class="numeral">{name}</bdi> {house_rule && <Mark kind="house" />}
        </span>
        <bdi class="soft">{summary} </bdi>
        {unmet.length > 0 && <bdi class="unmet">{unmet.join(" ")}</bdi>}
      </button>
      {taken || adding ? (
        <Button
          key="taken"
          kind="quiet"
          icon="check"
          label={`${name} is on your sheet`}
          onClick={read}
        />
      ) : (
        <Button key="add" icon="plus" label={`Add ${name}`} onClick={() => add({ entry: id })} />
      )}
    </li>
  );
}
