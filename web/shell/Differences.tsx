import "./differences.css";
import type { Difference, Stretch } from "../generated/protocol";
import { countText } from "../ui/wording";

interface Props {
  rows: Difference[];
  /** The headings of the two columns. */
  before: string;
  after: string;
}

/** What was entered differently, with the results that follow folded away beneath. */
export function Differences({ rows, ...headings }: Props) {
  const typed = rows.filter((row) => row.typed);
  const results = rows.filter((row) => !row.typed);
  if (!typed.length || !results.length) return <Table rows={rows} {...headings} />;
  return (
    <div>
      <Table rows={typed} {...headings} />
      <details>
        <summary>This changes {countText(results.length, "other value")}</summary>
        <Table rows={results} {...headings} />
      </details>
    </div>
  );
}

function Table({ rows, before, after }: Props) {
  return (
    <table class="differences">
      <thead>
        <tr class="eyebrow">
          <th scope="col">What</th>
          <th scope="col">{before}</th>
          <th scope="col">{after}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, before, after, marked }, index) =>
          marked ? (
            <tr key={index}>
              <td colSpan={3} class="marked" dir="auto">
                <b>{label}:</b> <MarkedText stretches={marked} />
              </td>
            </tr>
          ) : (
            <tr key={index}>
              <th scope="row">
                <bdi>{label}</bdi>
              </th>
              <td>
                <bdi>{before || "none"}</bdi>
              </td>
              <td>
                <bdi>{after || "none"}</bdi>
              </td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}

/** A long text's changes, among their neighbors. */
export function MarkedText({ stretches }: { stretches: Stretch[] }) {
  const draw = ({ text, only }: Stretch) => {
    if (!only) return text;
    return only === "before" ? <del>{text}</del> : <ins>{text}</ins>;
  };
  return <>{stretches.map(draw)}</>;
}
