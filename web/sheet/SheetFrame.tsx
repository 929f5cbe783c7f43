import { useSignal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LiveSheet } from "../store/live";
import { accentStyle } from "../ui/accent";
import { handOnFocus } from "../ui/focus";
import { guardTaps } from "../ui/taps";
import { Announcements } from "./Announcements";
import { ControllerContext, type Mode, SheetController, useController } from "./controller";
import { OtherSheetsOf } from "./targets/aiming";
import "./sheet.css";
import "./widths.css";
import "./print.css";

/** A reply that comes sooner than this is not worth a flicker of every number. */
const PENDING_AFTER_MS = 120;

interface Props {
  sheet: LiveSheet;
  mode: Mode;
  children: ComponentChildren;
}

/** Surrounds any drawing of a character: its accent, its dialogs and its announcements. */
export function SheetFrame({ sheet, mode, children }: Props) {
  const othersOf = useContext(OtherSheetsOf);
  const controller = useMemo(
    () => new SheetController(sheet, mode, othersOf?.(sheet)),
    [sheet, mode],
  );
  useLayoutEffect(() => controller.paths.follow(), [controller]);
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const mark = (pending: boolean) => frame.current?.toggleAttribute("data-pending", pending);
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (frame.current) guardTaps(frame.current.getRootNode());
    mark(sheet.stale.peek());
    const unsubscribe = controller.sheet.stale.subscribe((stale) => {
      clearTimeout(timer);
      if (stale) timer = setTimeout(mark, PENDING_AFTER_MS, true);
      else mark(false);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [controller]);
  return (
    <ControllerContext.Provider value={controller}>
      <div
        ref={frame}
        class="sheet"
        data-mode={mode}
        style={accentStyle(sheet.game.value.accent)}
        onClickCapture={handOnFocus}
      >
        {children}
        <Dialogs />
        <Announcements />
      </div>
    </ControllerContext.Provider>
  );
}

/** The dialogs' code is not needed to read a sheet, so it comes once the sheet is drawn. */
function Dialogs() {
  const controller = useController();
  const loaded = useSignal<{ Panels: ComponentType } | undefined>(undefined);
  const wanted = controller.panels.value.length > 0;
  useEffect(() => {
    if (loaded.peek() || (controller.sheet.embedded && !wanted)) return;
    import("./panels/Panels").then(
      (module) => {
        loaded.value = module;
      },
      () => {
        if (!wanted) return;
        controller.close();
        controller.problem.value =
          "Part of the page did not load. Check the connection, then reload.";
      },
    );
  }, [controller, wanted]);
  return wanted && loaded.value ? <loaded.value.Panels /> : null;
}
