import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { TaskView } from "../../generated/protocol";
import { Options } from "../../sheet/choices/Options";
import { Sections } from "../../sheet/Sections";
import { Button } from "../../ui/Button";
import { useCreation } from "./acting";

/** Lists the entries to pick from. Once the budget is spent, it shows only the picks. */
export function Pick({ task: { key, options = [], standing, section } }: { task: TaskView }) {
  const { tap } = useCreation();
  const changing = useSignal(false);
  const folded = standing === "full" && !changing.value;
  const list = useRef<HTMLDivElement>(null);
  const picking = useRef(false);
  useEffect(() => {
    if (folded && picking.current)
      list.current?.closest(".task")?.scrollIntoView({ block: "nearest" });
  }, [folded]);
  function choose(entry: string, taken: boolean): void {
    picking.current = true;
    tap({ do: "pick", task: key, entry, taken });
  }
  return (
    <>
      <div ref={list}>
        <Options options={options} folded={folded} onTap={({ id, taken }) => choose(id, !taken)} />
      </div>
      {folded && options.some(({ taken }) => taken) ? (
        <Button
          kind="quiet"
          onClick={() => {
            changing.value = true;
          }}
        >
          Show the others
        </Button>
      ) : (
        <div class="own-picks">
          <Sections sections={[section]} />
        </div>
      )}
    </>
  );
}
