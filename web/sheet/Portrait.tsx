import { useRef } from "preact/hooks";
import type { Character } from "../generated/protocol";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { messageOf } from "../ui/message";
import { useController, usePart } from "./controller";
import { portraitFrom } from "./portraitPicture";

/** Only a picture that the character holds itself, so that none is ever fetched. */
export function portraitOf({ portrait }: Character): string | undefined {
  return portrait?.startsWith("data:image/") ? portrait : undefined;
}

/** The character's picture. Build can change it. */
export function Portrait() {
  const controller = useController();
  const chooser = useRef<HTMLInputElement>(null);
  const portrait = usePart("", ({ character }) => portraitOf(character.value));
  const picture = portrait && <img src={portrait} alt="Portrait" />;
  if (controller.mode !== "build" || controller.sheet.readOnly) {
    return picture ? <span class="portrait">{picture}</span> : null;
  }

  const set = (value: string | null) => controller.tap({ do: "set", path: "portrait", value });
  async function take({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const file = field.files?.[0];
    if (!file) return;
    try {
      set(await portraitFrom(file));
    } catch (error) {
      controller.problem.value = messageOf(error);
    }
    // The same file can then be chosen again.
    field.value = "";
  }

  return (
    <div class={picture ? "portrait-editor" : "portrait-editor screen-only"}>
      <button
        type="button"
        class="portrait"
        aria-label={picture ? "Change the portrait" : "Add a portrait"}
        onClick={() => chooser.current?.click()}
      >
        {picture || (
          <>
            <Icon name="plus" /> Portrait
          </>
        )}
      </button>
      {picture && (
        <Button kind="quiet" icon="trash" label="Remove the portrait" onClick={() => set(null)} />
      )}
      <input ref={chooser} type="file" accept="image/*" hidden onChange={take} />
    </div>
  );
}
