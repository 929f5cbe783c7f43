import type { Option } from "../../generated/protocol";
import { attempt, closeOverlay, showOverlay } from "../../shell/overlay";
import type { LiveSheet, OpenedSheet } from "../../store/live";

export function snapshotOf({ character, game, view }: LiveSheet): OpenedSheet {
  return { character: character.value, game: game.value, view: view.value };
}

/** Loads the dialog's code, and that of embeds, on first use. */
export function openEmbedDialog(open: () => Promise<OpenedSheet>, rule?: Option): void {
  attempt("The embed can’t be made", async () => {
    const [{ EmbedDialog }, opened] = await Promise.all([import("./EmbedDialog"), open()]);
    showOverlay(<EmbedDialog opened={opened} rule={rule} onClose={closeOverlay} />);
  });
}
