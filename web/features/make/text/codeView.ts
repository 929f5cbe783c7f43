/** CodeMirror, showing one file of a draft. Undo is the store's, so it has no history of its own. */

import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { commonEnds } from "../../../engine/patches";
import type { Mark } from "../../../generated/protocol";
import type { DraftSession } from "../session";
import { help } from "./help";
import { look } from "./look";

/** Marks a change that came from the store, and so needn't go back to it. */
const fromStore = Annotation.define<true>();

/**
 * Left to the browser, text that replaces a selection gets inline styles, which the page's policy
 * forbids, and text of several lines gets elements that CodeMirror misreads.
 */
function insertPlainly({ inputType, data, cancelable }: InputEvent, view: EditorView): boolean {
  const isSimple = view.state.selection.main.empty && !data?.includes("\n");
  if (inputType !== "insertText" || !data || !cancelable || isSimple) return false;
  view.dispatch(view.state.replaceSelection(data), {
    userEvent: "input.type",
    scrollIntoView: true,
  });
  return true;
}

export class CodeView {
  /** The list of mistakes grows from below, and would cover the line that is being typed. */
  private readonly resizing = new ResizeObserver(() => {
    const { hasFocus, state } = this.view;
    if (hasFocus)
      this.view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head) });
  });
  private readonly view: EditorView;
  private text: string;

  constructor(
    host: HTMLElement,
    private readonly session: DraftSession,
    file: string,
  ) {
    // In a shadow root its styles are adopted. Elsewhere they would be inline, which the page forbids.
    const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    this.text = session.files.peek()[file] ?? "";
    this.view = new EditorView({
      root,
      parent: root,
      doc: this.text,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        bracketMatching(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": `Text of ${file}`, tabindex: "0" }),
        keymap.of(defaultKeymap),
        file.endsWith(".csv") ? [] : [StreamLanguage.define(toml), help(session, file)],
        look,
        EditorView.domEventHandlers({ beforeinput: insertPlainly }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((each) => each.annotation(fromStore))) return;
          this.text = state.doc.toString();
          session.type(file, this.text, state.doc.lineAt(state.selection.main.head).number);
        }),
      ],
    });
    this.resizing.observe(host);
  }

  /**
   * Replaces only the stretch that differs, so that the cursor and the scroll stay through another
   * tab's change. After Undo or Redo the cursor goes to that stretch.
   */
  show(text: string): void {
    if (text === this.text) return;
    this.text = text;
    const [old, now] = [this.view.state.doc, this.view.state.toText(text)].map(String) as [
      string,
      string,
    ];
    const { head, tail } = commonEnds(old, now);
    const follows = this.view.hasFocus && this.session.replays > 0;
    const end = now.length - tail;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: now.slice(head, end) },
      ...(follows && { selection: { anchor: end }, scrollIntoView: true }),
      annotations: fromStore.of(true),
    });
  }

  mark(marks: Mark[]): void {
    const diagnostics = marks.map(({ line, severity, message }): Diagnostic => {
      const { from, to } = this.line(line);
      return { from, to, severity, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(line: number): void {
    const { from } = this.line(line);
    this.view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.view.focus();
  }

  destroy(): void {
    this.resizing.disconnect();
    this.view.destroy();
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }
}
