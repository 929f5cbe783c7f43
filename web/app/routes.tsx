import type { VNode } from "preact";
import { engine, Refusal, siteData } from "../engine";
import { cardOf, type ImportedGame } from "../features/games/imported";
import { firstSight } from "../features/share/firstSight";
import { MAX_ID } from "../generated/limits";
import type { Catalog, Character, CreationView, GameView, Starter } from "../generated/protocol";
import { Failure, Lost, Unopened } from "../shell/Failure";
import { Page } from "../shell/Page";
import { Pending } from "../shell/Pending";
import type { Route } from "../shell/router";
import {
  documentKey,
  listCards,
  openSheet,
  provisionalSheet,
  readAll,
  type StoredSheet,
} from "../store";
import { CharacterPage } from "./CharacterPage";
import { Home } from "./Home";
import { tabNamed } from "./tabs";
import { CARRIED, Waiting } from "./Waiting";

/** By the first part of the address. Import a page with `import()` unless most visits need it. */
export const ROUTES: Record<string, Route> = {
  async ""() {
    const [catalog, cards] = await Promise.all([siteData<Catalog>("catalog"), listCards()]);
    return <Home catalog={catalog} cards={cards} />;
  },

  new: ([game = "", tab = "build"], meanwhile) =>
    starter(game, `new/${game}`, ["new", game], tab).catch(async (error) => {
      if (!(await importedGame(game))) throw error;
      return importedGamePage([game, "new", tab], meanwhile);
    }),

  async create([game = "", id, step], meanwhile) {
    if (id) {
      const onWait = () => meanwhile(openingPage("Opening the character"));
      return storedCharacterPage(id, onWait, (sheet) => creation(sheet, step));
    }
    try {
      const known = siteData<CreationView>(`create/${game}`);
      const [sheet, first] = await Promise.all([prebuilt(game, `new/${game}`), known]);
      return creation(sheet, "", first);
    } catch (error) {
      if (!(await importedGame(game))) throw error;
      return importedGamePage([game, "create"], meanwhile);
    }
  },

  imported: importedGamePage,

  sample: ([game = "", id = "", tab]) =>
    starter(game, `samples/${game}/${id}`, ["sample", game, id], tab),

  sheet([id = "", tabName], meanwhile) {
    const tab = tabNamed(tabName);
    const onWait = ({ game, game_file, name }: Character) =>
      meanwhile(
        <Waiting game={game_file ? CARRIED : game} title={name || "Opening the character"} />,
      );
    return storedCharacterPage(id, onWait, async (sheet) => (
      <CharacterPage sheet={sheet} tab={await tab} />
    ));
  },

  c: linkRoute(async ([game = "", packed = "", tab], meanwhile) => {
    // Only Play has its values in the link.
    const sight = (tab ?? "play") === "play" ? await firstSight(game, packed) : {};
    if (!sight.opened) meanwhile(<Waiting game={game} title={sight.name || "Opening the link"} />);
    const opened =
      sight.opened ??
      (await (await import("../features/share/openLink")).openLink(`#/c/${game}/${packed}`));
    return (
      <CharacterPage
        {...opened}
        tab={await tabNamed(tab)}
        provisionalAddress={["c", game, packed]}
      />
    );
  }),

  async party([id = ""]) {
    // The address names a new party, and a backup could not restore it under a longer id.
    if (id.length > MAX_ID) return <Lost />;
    return (await import("../features/party/PartyPage")).openParty(id || "party");
  },

  async campaigns([id = "", way, tab = "build"], meanwhile) {
    const { openCampaignPage, recruit } = await import("../features/campaign/CampaignPage");
    if (way !== "new" && way !== "create")
      return openCampaignPage(id, (await import("../features/table/GoLive")).GoLive);
    meanwhile(openingPage("A new character"));
    if (way === "create") return creation(await recruit(id));
    const address = ["campaigns", id, "new"];
    return (
      <CharacterPage
        sheet={await recruit(id)}
        tab={await tabNamed(tab)}
        provisionalAddress={address}
      />
    );
  },

  campaign: linkRoute(async (parts, meanwhile) => {
    meanwhile(openingPage("Opening the campaign"));
    return (await import("./importing")).openCampaignLink(parts);
  }),

  devices: async ([invitation]) =>
    (await import("../features/devices/DevicesPage")).openDevices(invitation),

  async discord() {
    const { DiscordPage } = await import("../features/discord/DiscordPage");
    return <DiscordPage />;
  },

  table: async ([invitation = ""]) =>
    (await import("../features/table/JoinPage")).openInvitation(invitation),

  game: linkRoute(async ([, packed = ""], meanwhile) => {
    meanwhile(openingPage("Opening the game"));
    return (await import("./GameLink")).openGameLink(packed);
  }),

  make: async (...asked) => (await import("../features/make/routes")).openMake(...asked),

  draft: async (...asked) => (await import("../features/make/routes")).openDraft(...asked),

  rules: async (parts) => (await import("./rules")).openRules(parts),

  async bin() {
    const { Bin } = await import("../features/library/Bin");
    return <Bin catalog={await siteData<Catalog>("catalog")} cards={await listCards()} />;
  },
};

function linkRoute(route: Route): Route {
  return (...asked) =>
    route(...asked).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return <Failure title="This link can’t be opened" error={error} />;
    });
}

/** The page of a character in the library. */
async function storedCharacterPage(
  id: string,
  onWait: (character: Character) => void,
  page: (sheet: StoredSheet) => Promise<VNode>,
): Promise<VNode> {
  const key = documentKey("character", id);
  try {
    const sheet = await openSheet(key, { onWait });
    if (!sheet) return <Lost title="This character is not in this browser’s library" />;
    return await page(sheet);
  } catch (error) {
    return <Unopened document={key} error={error} />;
  }
}

async function creation(sheet: StoredSheet, step?: string, known?: CreationView): Promise<VNode> {
  const { CreatePage } = await import("../features/create/CreatePage");
  return <CreatePage sheet={sheet} step={step} known={known} />;
}

/** `ID/create`, `ID/new[/TAB]` or `ID/sample/SAMPLE[/TAB]`, for a game that was imported. */
async function importedGamePage(
  ...[[id = "", way = "new", ...rest], meanwhile]: Parameters<Route>
) {
  const kept = await importedGame(id);
  if (!kept) {
    const advice = `This browser has no game called “${id}”. If you have its file, import that.`;
    return <Failure title="This can’t be opened" error={advice} />;
  }
  meanwhile(openingPage(cardOf(kept).title));
  const [sample, tab] = way === "sample" ? rest : [undefined, rest[0] ?? "build"];
  const { character, view, game } = await engine.call("games.start", { ...kept, sample });
  const sheet = provisionalSheet({ character, view, game: game as GameView });
  if (way === "create") return creation(sheet);
  const address = ["imported", id, way, ...(sample ? [sample] : [])];
  return <CharacterPage sheet={sheet} tab={await tabNamed(tab)} provisionalAddress={address} />;
}

async function importedGame(id: string): Promise<ImportedGame | undefined> {
  return (await readAll<ImportedGame>([{ key: documentKey("game", id) }]).catch(() => []))[0];
}

function openingPage(title: string): VNode {
  return (
    <Page title={title} narrow>
      <h1 tabIndex={-1}>{title}</h1>
      <Pending />
    </Page>
  );
}

async function starter(id: string, data: string, address: string[], name?: string): Promise<VNode> {
  const [sheet, tab] = await Promise.all([prebuilt(id, data), tabNamed(name)]);
  return <CharacterPage sheet={sheet} tab={tab} provisionalAddress={address} />;
}

async function prebuilt(id: string, data: string): Promise<StoredSheet> {
  const [game, { character, view }] = await Promise.all([
    siteData<GameView>(`games/${id}`),
    siteData<Starter>(data),
  ]);
  return provisionalSheet({ character, game, view });
}
