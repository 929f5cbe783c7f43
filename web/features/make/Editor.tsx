import "./editor.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { engine } from "../../engine";
import type { Draft } from "../../generated/protocol";
import { UndoButtons, useUndoKeys } from "../../sheet/Undo";
import { pushPlace } from "../../shell/history";
import { DocumentNotices } from "../../shell/Notices";
import { attempt } from "../../shell/overlay";
import { readdress } from "../../shell/router";
import { EngineBar, EngineNotice, StateLine } from "../../shell/Status";
import { useTitle } from "../../shell/title";
import type { OpenDocument } from "../../store";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { usePlace } from "../../ui/place";
import { Tabs } from "../../ui/Tabs";
import { Balance } from "./Balance";
import { EditorContext, type EditorState, type Tool } from "./context";
import { Examples } from "./Examples";
import { Forms } from "./Forms";
import { HandOut } from "./HandOut";
import { Marks } from "./Marks";
import { SheetPane } from "./SheetPane";
import { DraftSession } from "./session";
import { type Spot, Text } from "./text/Text";
import { usePreview } from "./usePreview";

const TOOLS = [
  { id: "forms", label: "Forms" },
  { id: "text", label: "Text" },
  { id: "examples", label: "Examples" },
  { id: "balance", label: "Balance" },
] as const;
const SIDES = [
  { id: "game", label: "Game" },
  { id: "sheet", label: "Sheet" },
] as const;

interface Props {
  document: OpenDocument<Draft>;
  /** The address to move to, for a draft that has just been created. */
  address?: string[];
}

/** The game on one side and its sheet on the other; on a phone, one at a time. */
export function Editor({ document, address }: Props) {
  const session = useMemo(() => new DraftSession(document), [document]);
  const files = session.files.value;
  const state = usePreview(session);
  const [side, setSide] = usePlace<"game" | "sheet">("side", "game");
  const [tool, setTool] = usePlace<Tool>("tool", "forms");
  const [formKey, setFormKey] = usePlace<string[]>("form", []);
  const [view, showView] = usePlace("view", "build");
  const [spot, setSpot] = useState<Spot>();
  const [charted, setCharted] = useState("");
  useSaving(session);
  useEffect(() => void (address && readdress(...address)), []);

  function turnTo(tool: Tool): void {
    setTool(tool);
    setSide("game");
  }
  const editor: EditorState = {
    ...state,
    session,
    files,
    view,
    showView,
    openForm(key) {
      pushPlace();
      setFormKey(key);
      turnTo("forms");
    },
    openLine(file, line) {
      setSpot({ file, line });
      turnTo("text");
    },
    openDefinition: (path) =>
      attempt("Its definition can’t be found", async () => {
        const { sample } = editor;
        const { key, file, line } = await engine.call("make.locate", { files, path, sample });
        if (tool === "text") editor.openLine(file, line);
        else editor.openForm(key);
      }),
    openChart(path) {
      setCharted(path);
      turnTo("balance");
    },
    openExamples: () => turnTo("examples"),
  };

  return (
    <EditorContext.Provider value={editor}>
      <div class="editor" data-side={side}>
        <Bar session={session} />
        <div class="editor-notices">
          <EngineNotice />
          <DocumentNotices document={document} />
        </div>
        <main class="editor-sides">
          <Tabs label="Sides of the editor" tabs={SIDES} current={side} onChange={setSide} />
          <section class="editor-game" aria-label="The game">
            <Tabs label="Tools" tabs={TOOLS} current={tool} onChange={setTool} />
            {tool === "forms" && <Forms at={formKey} onMoved={setFormKey} />}
            <Text spot={spot} hidden={tool !== "text"} />
            {tool === "examples" && <Examples />}
            {tool === "balance" && <Balance subject={charted} onSubject={setCharted} />}
            <Marks inText={tool === "text"} />
          </section>
          <SheetPane />
        </main>
      </div>
    </EditorContext.Provider>
  );
}

function Bar({ session }: { session: DraftSession }) {
  const { document } = session;
  const { name } = session.draft.value;
  const { done, undone } = document.history.value;
  const [handing, setHanding] = useState(false);
  const steps = useMemo(
    () => ({
      undo: () => attempt("That can’t be undone", () => session.undo()),
      redo: () => attempt("That can’t be redone", () => session.redo()),
    }),
    [session],
  );
  useTitle(name, "Make a game");
  useUndoKeys(steps);
  return (
    <>
      <header class="editor-bar">
        <a class="button quiet icon-only" href="#/make" aria-label="Drafts and templates">
          <Icon name="back" />
        </a>
        <div class="editor-name">
          <h1 tabIndex={-1} dir="auto">
            {name}
          </h1>
          <StateLine document={document} />
        </div>
        <UndoButtons steps={steps} canUndo={done.length > 0} canRedo={undone.length > 0} />
        <Button
          kind="primary"
          icon="share"
          label="Hand out"
          aria-haspopup="dialog"
          onClick={() => setHanding(true)}
        >
          <span>Hand out</span>
        </Button>
        <EngineBar />
      </header>
      {handing && <HandOut onClose={() => setHanding(false)} />}
    </>
  );
}

/** Saves what was typed before the page is left. */
function useSaving(session: DraftSession): void {
  useEffect(() => {
    const save = () => void session.save();
    const listening = new AbortController();
    addEventListener("pagehide", save, { signal: listening.signal });
    document.addEventListener("visibilitychange", save, { signal: listening.signal });
    return () => {
      listening.abort();
      save();
    };
  }, [session]);
}
