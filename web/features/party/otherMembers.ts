import type { ActionReport } from "../../generated/protocol";
import type { OtherSheets } from "../../sheet/targets/aiming";
import type { LiveSheet } from "../../store/live";
import type { Screen } from "./screen";

/** Whom the member with this sheet can aim at: the other side first, each side in turn order. */
export function otherMembers(screen: Screen, sheet: LiveSheet): OtherSheets {
  const ownId = () => screen.present().find((each) => each.sheet === sheet)?.id ?? "";
  const isCreature = (id: string) => screen.party.value.members[id]?.source === "creature";
  return {
    characters() {
      const own = ownId();
      const isAlly = (id: string) => Number(isCreature(id) === isCreature(own));
      return screen
        .present()
        .filter(({ id }) => id !== own)
        .sort((first, second) => isAlly(first.id) - isAlly(second.id))
        .map(({ id, sheet }) => [id, sheet.character.value]);
    },
    async act(action) {
      const { parts } = await screen.act({ do: "aim", id: ownId(), action });
      return parts?.[0]?.step as ActionReport;
    },
  };
}
