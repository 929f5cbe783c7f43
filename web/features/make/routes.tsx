/** `#/make`, `#/make/TEMPLATE`, `#/make/empty`, `#/make/from/GAME` and `#/draft/ID`. */

import { engine, siteData } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { Catalog, Draft } from "../../generated/protocol";
import { Lost } from "../../shell/Failure";
import { Page } from "../../shell/Page";
import type { Route } from "../../shell/router";
import { documentKey, listCards, newId, store } from "../../store";
import { EMPTY, StartPage, type Template } from "./StartPage";
import type { Files } from "./session";

export const openMake: Route = async ([template, ...rest], meanwhile) => {
  if (!template) {
    const [templates, { games }, drafts] = await Promise.all([
      siteData<Template[]>("templates"),
      siteData<Catalog>("catalog"),
      listCards("draft").catch(() => []),
    ]);
    return <StartPage templates={templates} games={games} drafts={drafts} />;
  }
  // The address gains the draft's id, so that Back and a reload return to this draft.
  const game = template === "from" ? rest.shift() : undefined;
  const id = rest[0]?.match(/^[\w-]{1,80}$/)?.[0] ?? newId();
  const address = ["make", template, ...(game ? [game] : []), id];
  const editor = import("./Editor");
  const kept = await store.open<Draft>(documentKey("draft", id)).catch(() => undefined);
  if (kept?.data.peek()) return openDraft([id], meanwhile);
  const data = game ? `sources/${game}` : template !== EMPTY && `templates/${template}`;
  const files = data ? (await siteData<{ texts: Files }>(data)).texts : undefined;
  meanwhile(
    <Page title="Make a game" narrow>
      <h1 tabIndex={-1}>Make a game</h1>
      <EngineProgress />
    </Page>,
  );
  const draft = await engine.call("make.copy", { files, mark: newId().slice(0, 4) });
  const { Editor } = await editor;
  const document = store.openProvisional(documentKey("draft", id), draft);
  return <Editor key={document.key} document={document} address={address} />;
};

export const openDraft: Route = async ([id = ""]) => {
  const [{ Editor }, document] = await Promise.all([
    import("./Editor"),
    store.open<Draft>(documentKey("draft", id)),
  ]);
  if (!document.data.peek()) return <Lost title="This draft is not in this browser’s library" />;
  return <Editor key={document.key} document={document} />;
};
