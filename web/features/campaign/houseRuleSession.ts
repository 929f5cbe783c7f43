/** The definition that a house rule's forms are editing, until it is saved. */

import { computed, signal } from "@preact/signals";
import { engine } from "../../engine";
import type { Edit } from "../../forms/host";
import type { CampaignFile, OpenHouseRule, Subject } from "../../generated/protocol";

type HouseRuleText = Pick<OpenHouseRule, "files" | "slots">;

export class HouseRuleSession {
  readonly text;
  readonly source = computed(() => ({ files: this.text.value.files, house_rule: this.about }));
  private queue: Promise<unknown> = Promise.resolve();
  private underWay?: { edit: string; made: Promise<string[]> };

  constructor(
    first: HouseRuleText,
    private readonly about: { campaign: CampaignFile; subject: Subject },
  ) {
    this.text = signal(first);
  }

  /** Each edit waits for the one before it. A double tap adds or removes only once. */
  edit(edit: Edit): Promise<string[]> {
    const json = JSON.stringify(edit);
    if (this.underWay?.edit === json && edit.do !== "move") return this.underWay.made;
    const made = this.queue.then(async () => {
      const request = { ...this.source.peek(), edit };
      const { key, ...text } = await engine.call("forms.edit_house_rule", request);
      this.text.value = text;
      return key;
    });
    this.underWay = { edit: json, made };
    // The queue ignores a refusal, since the edit's caller gets it.
    this.queue = made
      .catch(() => {})
      .then(() => {
        if (this.underWay?.made === made) this.underWay = undefined;
      });
    return made;
  }

  /** Its slots, once every edit so far has been made. */
  async slots(): Promise<HouseRuleText["slots"]> {
    await this.queue;
    return this.text.peek().slots;
  }
}
