import type { Mark } from "../../generated/protocol";
import { Icon } from "../../ui/Icon";
import { messageOf } from "../../ui/message";
import { countText } from "../../ui/wording";
import { useEditor } from "./context";

/** What is wrong with the draft, each a tap away from its place. */
export function Marks({ inText }: { inText: boolean }) {
  const { marks, examples, error, files, openForm, openLine } = useEditor();
  const mistakes = marks?.filter(({ severity }) => severity === "error").length;
  const holding = examples.filter(({ holds }) => holds).length;
  const disagreeing = examples.filter(({ holds, disagrees }) => disagrees && !holds).length;
  const tally = `${holding} of ${examples.length} hold${disagreeing ? `, and in ${disagreeing} the book contradicts itself` : ""}`;
  const summary = error
    ? messageOf(error)
    : !marks
      ? "Checking…"
      : mistakes
        ? countText(mistakes, "mistake")
        : `No mistakes${examples.length ? `. Examples: ${tally}` : ""}`;
  const open = ({ key, file, line }: Mark) =>
    inText || !key.length ? openLine(file, line) : openForm(key);
  const lineOf = ({ file, line }: Mark) =>
    Object.keys(files).length > 1 ? `${file}, line ${line}` : `Line ${line}`;
  return (
    <footer class="marks" data-tone={error || mistakes ? "danger" : marks ? "good" : "calm"}>
      <p role="status">
        <Icon name={error || mistakes ? "warning" : "check"} />
        {summary}
      </p>
      {Boolean(marks?.length) && (
        <ul class="mark-list">
          {marks?.map((mark) => (
            <li
              key={`${mark.key} ${mark.line} ${mark.message}`}
              data-tone={mark.severity === "error" ? "danger" : "warning"}
            >
              <button type="button" onClick={() => open(mark)}>
                <b dir="auto">{(!inText && mark.place) || lineOf(mark)}</b>{" "}
                <bdi>{mark.message}</bdi>
              </button>
            </li>
          ))}
        </ul>
      )}
    </footer>
  );
}
