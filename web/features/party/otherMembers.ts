import type { ActionReport } from "../../generated/protocol";
import type { OtherSheets } from "../../sheet/targets/aiming";
import type { LiveSheet } from "../../store/live";
import type { Screen } from "./screen";

/** Whom the member with this sheet can aim at. The creatures are one side, and the rest the other. */
export function otherMembers(screen: Screen, sheet: LiveSheet): OtherSheets {
  const ownId = () => screen.present().find((each) => each.sheet === sheet)?.id ?? "";
  const isCreature = (id: string) => screen.party.value.members[id]?.source === "creature";
  return {
    characters() {
      const own = ownId();
      return screen
        .present()
        .filter(({ id }) => id !== own)
        .map(({ id, sheet }) => [id, sheet.character.value]);
    },
    isFriend: (id) => isCreature(id) === isCreature(ownId()),
    async act(action) {
      const { parts } = await screen.act({ do: "aim", id: ownId(), action });
      return parts?.[0]?.step as ActionReport;
    },
  };
}
