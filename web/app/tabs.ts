import type { ComponentType } from "preact";
import { PlayView } from "../sheet/PlayView";
import type { StoredSheet } from "../store/sheets/storedSheet";
import type { IconName } from "../ui/Icon";

type View = ComponentType<{ sheet: StoredSheet }>;

export interface Tab {
  id: string;
  label: string;
  icon: IconName;
  load(): Promise<View>;
}

export type LoadedTab = Tab & { View: View };

const PLAY: Tab = { id: "play", label: "Play", icon: "die", load: async () => PlayView };

/** A character's tabs, in order. */
export const TABS: Tab[] = [
  PLAY,
  {
    id: "build",
    label: "Build",
    icon: "pencil",
    load: async () => (await import("./build")).BuildTab,
  },
  {
    id: "rules",
    label: "Rules",
    icon: "book",
    load: async () => (await import("./rules")).RulesTab,
  },
  {
    id: "share",
    label: "Share",
    icon: "share",
    load: async () => (await import("./share")).ShareTab,
  },
];

export async function tabNamed(id?: string): Promise<LoadedTab> {
  const tab = TABS.find((tab) => tab.id === id) ?? PLAY;
  return { ...tab, View: await tab.load() };
}
