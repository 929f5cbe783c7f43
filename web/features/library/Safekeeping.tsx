import type { ComponentChildren } from "preact";
import { BackupButton } from "../../shell/BackupButton";
import { isInstalled } from "../../shell/installation";
import type { Card } from "../../store";
import { Chip } from "../../ui/Notice";
import { useLoaded } from "../../ui/useLoaded";
import { countText } from "../../ui/wording";

const KEEPING = {
  paired:
    "This device is paired. If a browser clears your characters, those that reached another device come back from it.",
  installed:
    "This is the installed app, which keeps your characters between visits. They are on this device only, and removing the app can delete them.",
  persisted:
    "This browser has agreed to keep your characters. They are on this device only, and clearing its site data deletes them.",
  atRisk:
    "Your characters are in this browser only, and it may clear them. Safari does after a week without a visit, unless you install the app.",
};

interface Props {
  cards: Card[];
  isPaired: boolean;
  children: ComponentChildren;
}

/** The defences against a browser that clears its storage: a backup, pairing and installing. */
export function Safekeeping({ cards, isPaired, children }: Props) {
  const persisted = useLoaded(() => navigator.storage?.persisted?.(), []).result;
  const behind = cards.filter((card) => !card.backedUp && !card.binned && card.changed);
  const changed = behind.filter(({ kind }) => kind === "character").length;
  const which = changed ? countText(changed, "character") : "your library";
  const alone = isInstalled() ? "installed" : persisted ? "persisted" : "atRisk";
  return (
    <section class="safekeeping card stack" aria-labelledby="safekeeping">
      <h2 id="safekeeping">Keep them safe</h2>
      <p role="status">
        {behind.length ? (
          `Changes to ${which} are not backed up yet.`
        ) : (
          <Chip tone="good">Everything is backed up</Chip>
        )}
      </p>
      <BackupButton />
      <p class="soft">{KEEPING[isPaired ? "paired" : alone]}</p>
      {children}
    </section>
  );
}
