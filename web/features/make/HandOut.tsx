import { sharedAddress } from "../../engine";
import { singleFileWith } from "../../engine/singleFile";
import { saveFile } from "../../shell/download";
import { Link } from "../../shell/Link";
import { attempt } from "../../shell/overlay";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { messageOf } from "../../ui/message";
import { Notice } from "../../ui/Notice";
import { useLoaded } from "../../ui/useLoaded";
import { useEditor } from "./context";

const TOML = "application/toml";

export function HandOut({ onClose }: { onClose: () => void }) {
  const { files, broken, marks } = useEditor();
  const hasMistakes = marks?.some(({ severity }) => severity === "error");
  return (
    <Dialog title="Hand out the game" onClose={onClose}>
      {hasMistakes && (
        <Notice tone="warning">
          {broken
            ? "The game can’t be played until its mistakes are mended. You can still save its text."
            : "The game has mistakes that players may run into."}
        </Notice>
      )}
      {!broken && <ToPlay />}
      <details open={broken}>
        <summary>The text as you wrote it</summary>
        <div class="cluster">
          {Object.entries(files).map(([name, text]) => (
            <Button key={name} icon="download" onClick={() => saveFile(name, text, TOML)}>
              {name}
            </Button>
          ))}
        </div>
      </details>
    </Dialog>
  );
}

function ToPlay() {
  const { files, session } = useEditor();
  const { result, error } = useLoaded(() => session.handOut(sharedAddress()), [files]);
  if (error) return <Notice tone="danger">{messageOf(error)}</Notice>;
  if (!result) return <p role="status">Packing the game…</p>;
  const { name, text, link, refusal, version } = result;
  const savePage = (link: string) =>
    attempt("The file can’t be made", async () =>
      saveFile(`${name}.html`, await singleFileWith(new URL(link).hash), "text/html"),
    );
  return (
    <>
      <p>
        This is version {version}. Players who have an earlier one see what it changes before they
        take it.
      </p>
      <h3>As a link</h3>
      {link ? (
        <>
          <p class="soft">The whole game is in the link. Whoever opens it can make a character.</p>
          <Link link={link} name={session.draft.value.name} label="Link to the game" />
          <a class="button" href={new URL(link).hash} target="_blank" rel="noreferrer">
            <Icon name="external" />
            Try it as a player
          </a>
        </>
      ) : (
        <Notice tone="warning">{refusal} The page that plays offline has the same limit.</Notice>
      )}
      <h3>As a file</h3>
      <div class="pair">
        <Button icon="download" onClick={() => saveFile(`${name}.toml`, text, TOML)}>
          Game file
        </Button>
        {link && (
          <Button icon="download" onClick={() => savePage(link)}>
            Page that plays offline
          </Button>
        )}
      </div>
      <p class="soft">
        Players open the game file with Import, on the home page. The page is one HTML file that
        needs no site.
      </p>
    </>
  );
}
