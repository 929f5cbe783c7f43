/** How this device stands with one other, and the first clash that waits for an answer. */

import { ArrivalView } from "../../shell/ArrivalView";
import { attempt } from "../../shell/overlay";
import { type Arrival, type Choice, decide } from "../../store/arrivals";
import { nounOf } from "../../store/kinds";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Notice } from "../../ui/Notice";
import { countText } from "../../ui/wording";
import type { DeviceView } from "./sync/view";

interface Props {
  device: DeviceView;
  /** A relay answers, and has all of this device's changes. */
  isCurrent: boolean;
  onRemove(): void;
}

export function Device({ device, isCurrent, onRemove }: Props) {
  const [clash] = device.clashes;
  return (
    <section class="card stack">
      <h2 dir="auto">{device.name}</h2>
      {device.heldApart.length > 0 && (
        <Notice tone="warning">
          At a live table on both devices, and so kept apart until one leaves it:{" "}
          {device.heldApart.map(({ title }) => title).join(", ")}.
        </Notice>
      )}
      <p role="status">{standingOf(device, isCurrent)}</p>
      {device.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
      {clash && <Clash key={clash.key + clash.seen} arrival={clash} />}
      <Remove onRemove={onRemove} />
    </section>
  );
}

/** One that has not been heard from since another was removed. */
export function AwaitedDevice({ name, onRemove }: { name: string; onRemove(): void }) {
  return (
    <section class="card stack">
      <h2 dir="auto">{name}</h2>
      <p role="status">It catches up once the app is open on it.</p>
      <Remove onRemove={onRemove} />
    </section>
  );
}

function Remove({ onRemove }: Pick<Props, "onRemove">) {
  const warning =
    "It keeps what it has, and gets nothing more. Your other devices stay paired, with a new link.";
  return <ConfirmButton label="Remove" warning={warning} onConfirm={onRemove} />;
}

function Clash({ arrival }: { arrival: Arrival }) {
  const { kind, id, data } = arrival.copy;
  // Once theirs is kept beside it, mine must be marked as chosen, or the clash would remain.
  const settle = (_: unknown, choice: Choice) =>
    choice === "both" &&
    attempt("This can’t be saved", () => decide([{ arrival, choice: "mine" }]));
  return (
    <>
      <h3 class="ruled" dir="auto">
        {String(data.name || (kind === "game" ? id : "Unnamed"))}
      </h3>
      <ArrivalView
        arrival={arrival}
        opening={() => `Neither device’s ${nounOf(kind)} changes until you choose.`}
        onDecided={settle}
      />
    </>
  );
}

function standingOf(device: DeviceView, isCurrent: boolean): string {
  const { isNewer, outgoing, incoming, clashes, problems } = device;
  if (isNewer) return "It has a newer release of pyrules. Update this page to take its changes.";
  const sentences = [
    clashes.length && `You changed ${countText(clashes.length, "item")} on both.`,
    incoming && `Still to arrive here: ${countText(incoming, "item")}.`,
    outgoing &&
      `Still to arrive there, once the app is open on it: ${countText(outgoing, "item")}.`,
    problems.length && `${countText(problems.length, "item")} can’t be taken in.`,
  ].filter(Boolean);
  if (!sentences.length && device.heldApart.length) return "Everything else is in step.";
  return sentences.join(" ") || (isCurrent ? "In step." : "In step when it was last heard from.");
}
