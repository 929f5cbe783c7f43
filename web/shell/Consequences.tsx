import "./consequences.css";
import type { Consequence } from "../generated/protocol";
import { Notice } from "../ui/Notice";
import { countText, nameOf } from "../ui/wording";
import { Differences } from "./Differences";

/** As many as can be read at a glance. Longer lists start folded. */
const MAX_OPEN = 8;

/** What a change of rules would do to each character. */
export function Consequences({ list }: { list: Consequence[] }) {
  return (
    <ul class="consequences">
      {list.map((each, index) => (
        <li key={each.character?.id ?? index}>
          <Outcome {...each} />
        </li>
      ))}
    </ul>
  );
}

function Outcome({ name, character, differences, remarks }: Consequence) {
  const who = <bdi class="numeral">{nameOf({ name })}</bdi>;
  return (
    <>
      {differences.length > 0 ? (
        <details open={differences.length <= MAX_OPEN}>
          <summary>
            {who} <span class="soft">{countText(differences.length, "change")}</span>
          </summary>
          <Differences rows={differences} before="Now" after="Would be" />
        </details>
      ) : (
        <p>
          {who} <span class="soft">{character ? "no number changes now" : "stays as before"}</span>
        </p>
      )}
      {remarks.length > 0 && (
        <Notice tone="warning">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
