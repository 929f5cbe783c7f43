import "./choices.css";
import type { LevelView, RowView } from "../../generated/protocol";
import { useController } from "../controller";

/** What a row has brought at each level. A tap on what was chosen asks again. */
export function Levels({ row: { levels } }: { row: RowView }) {
  if (!levels) return null;
  return (
    <dl class="levels">
      {levels.map(({ title, gains, choices }) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>
            {gains && <bdi>{gains}</bdi>}
            {choices.map((choice) => (
              <Chosen key={choice.id} {...choice} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Chosen({ id, label, answer }: LevelView["choices"][number]) {
  const controller = useController();
  const words = (
    <bdi>
      {label}: {answer ? <b>{answer}</b> : <i>to choose</i>}
    </bdi>
  );
  if (controller.sheet.readOnly) return words;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={() => controller.open({ kind: "choice", id })}
    >
      {words}
    </button>
  );
}
