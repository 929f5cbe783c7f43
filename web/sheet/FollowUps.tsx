import { useController, usePart } from "./controller";
import { Chances } from "./odds/Chances";
import { useAnswer } from "./useAnswer";

/** What can be done about the roll just made, each with the odds of doing it. */
export function FollowUps() {
  const controller = useController();
  const own = usePart("", ({ view }) => view.value.follow_ups ?? []);
  // A roll at other sheets can be followed up only while those are as it left them.
  const at = usePart("", ({ character }) => character.value.last_roll?.at);
  const settled = usePart("", () => controller.aiming.table?.followUps);
  const asks = at && !controller.aiming.usesFoes && !settled;
  const { reply } = useAnswer(
    "targets.follow_ups",
    asks ? controller.aiming.sheetsFor(at) : undefined,
  );
  const offers = settled?.length ? settled : (asks && reply) || own;
  // Tie the buttons to this roll, so that a double tap doesn't follow up on the next one.
  const last = usePart("", ({ history }) => history.value.done.at(-1)?.id);
  // After Undo the bar names what was undone, so these must say which roll they follow.
  const undone = usePart("", ({ history }) => history.value.undone.at(-1));
  const earlier = usePart("", ({ history }) => history.value.done.at(-1)?.label);
  if (offers.length === 0 || controller.sheet.readOnly) return null;
  return (
    <fieldset key={last} class="follow-ups" aria-label="After this roll">
      {undone && (
        <p class="follow-ups-of">
          Still open after <bdi>{earlier}</bdi>:
        </p>
      )}
      {offers.map(({ id, label, hint, warning, chances }) => (
        <button
          key={id}
          type="button"
          class="move"
          data-follow={id}
          data-tone={warning ? "warning" : undefined}
          onClick={() => controller.sheet.stale.peek() || controller.attempt({ do: "follow", id })}
        >
          <span>
            <bdi>{label} </bdi>
            {(warning || hint) && (
              <bdi class={warning ? "move-warning" : "price"}>{warning || hint}</bdi>
            )}
          </span>
          <Chances chances={chances} />
        </button>
      ))}
    </fieldset>
  );
}
