import { countText } from "../../ui/wording";
import { clashes, isPaired, pairing } from "./pairing";

/** Loads the code that keeps devices in step once this browser is paired, and never otherwise. */
export function watchPairing(): void {
  pairing.current.subscribe((record) => {
    // Offline and not yet cached, it fails, and the next visit tries again.
    if (record) import("./start").catch(() => {});
  });
}

export function DevicesLink({ plain }: { plain?: boolean }) {
  const record = pairing.current.value;
  const unpaired = record?.endedBy ? "No longer paired" : "Pair a device";
  const { length } = clashes.value;
  const button = length ? "button primary" : "button";
  return (
    <a class={plain ? undefined : button} href="#/devices">
      {isPaired(record) ? "Your devices" : unpaired}
      {length ? `: ${countText(length, "choice")} to make` : ""}
    </a>
  );
}
