import { attempt } from "../../shell/overlay";
import type { LiveSheet } from "../../store/live";
import { Button } from "../../ui/Button";
import { Chip, EmptyState, Notice } from "../../ui/Notice";
import { useEditor } from "./context";
import { withoutGame } from "./preview";

export function Examples() {
  const { examples, broken, sheet, session, openForm } = useEditor();
  const remove = (id: string) =>
    attempt("It can’t be removed", () => session.edit({ do: "remove", key: ["examples", id] }));
  const keep = ({ character }: LiveSheet) =>
    attempt("It can’t be kept", async () =>
      openForm(await session.edit({ do: "keep", character: withoutGame(character.peek()) })),
    );
  return (
    <div class="tool stack">
      <p class="soft">
        An example is a figure that the rules must keep giving. To add one, tap a value on the sheet
        and choose “Pin as an example”. They are all worked again whenever you change the game.
      </p>
      {broken && <Notice tone="warning">These are from the last game that worked.</Notice>}
      {!examples.length && <EmptyState icon="check" title="No examples yet" />}
      <ul class="stack">
        {examples.map(({ id, label, holds, disagrees, figures }) => (
          <li key={id} class="card example">
            <h2 dir="auto">{label}</h2>
            <div class="example-actions">
              <Chip tone={holds ? "good" : disagrees ? "warning" : "danger"}>
                {holds ? "Holds" : disagrees ? "The book contradicts itself" : "Doesn’t hold"}
              </Chip>
              <Button
                kind="quiet"
                icon="pencil"
                label={`Edit ${label}`}
                onClick={() => openForm(["examples", id])}
              />
              <Button
                kind="quiet"
                icon="trash"
                label={`Remove ${label}`}
                onClick={() => remove(id)}
              />
            </div>
            <ul class="example-figures">
              {figures.map((figure) => (
                <li key={figure.label}>
                  <bdi>{figure.label}</bdi>: <b class="numeral">{figure.computed}</b>
                  {!figure.holds && (
                    <span class="field-error"> but {figure.expected} is expected</span>
                  )}
                </li>
              ))}
              {disagrees && (
                <li class="soft" dir="auto">
                  {disagrees}
                </li>
              )}
            </ul>
          </li>
        ))}
      </ul>
      <p class="soft">A sample is a ready-made character that anyone can try from the home page.</p>
      <div class="cluster">
        <Button icon="plus" disabled={broken} onClick={() => sheet && keep(sheet)}>
          Keep the sheet as a sample
        </Button>
      </div>
    </div>
  );
}
