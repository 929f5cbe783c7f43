import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import type * as Model from "../../generated/protocol";
import { RulingChoices } from "../../sheet/own/Rulings";
import { Item } from "../../sheet/widgets/Item";
import { Button } from "../../ui/Button";
import { Markdown } from "../../ui/Markdown";
import { Chip } from "../../ui/Notice";
import { BookContext, elementId } from "./book";
import { Fold } from "./Fold";

const KINDS: Partial<Record<Model.Article["kind"], string>> = {
  ladder: "Stages",
  modifier: "Modifier",
  move: "Move",
  table: "Random table",
};

/** One definition: what it is for, its formula in words, and what depends on it. */
export function Article({ article }: { article: Model.Article }) {
  const { sheet, tryOut } = useContext(BookContext);
  const { id, kind, label, note, clauses, figures, fold, disagrees, source, used_by } = article;
  const computed = kind === "rule" || kind === "ladder";
  const switchable = sheet && kind === "ruling";
  const own = computed && sheet?.game.value.fields[id]?.type !== "text" && !id.includes("*");
  return (
    <article id={elementId(id)} class="article" data-kind={kind} tabIndex={-1}>
      <header>
        <h4 dir="auto">{label}</h4>
        {KINDS[kind] && <span class="eyebrow">{KINDS[kind]}</span>}
        {article.house_rule && <Chip tone="notice">House rule: {article.house_rule}</Chip>}
        {disagrees && <Chip tone="warning">The book disagrees with itself</Chip>}
        <span class="article-tools screen-only">
          {sheet && own && <Item kind="cell" path={id} form="slot" />}
          {(computed || kind === "grid") && (
            <Button kind="quiet" onClick={() => tryOut({ id: id.replace(/^grid:/, ""), label })}>
              Try<span class="visually-hidden"> {label}</span>
            </Button>
          )}
        </span>
      </header>
      {switchable ? (
        <RulingChoices id={id.replace(/^ruling:/, "")} />
      ) : (
        <>
          {article.description ? (
            <Markdown nodes={article.description} />
          ) : (
            (note || disagrees) && <p dir="auto">{[disagrees, note].filter(Boolean).join(" ")}</p>
          )}
          {clauses.length > 0 && <Clauses clauses={clauses} />}
        </>
      )}
      {figures && <Figures id={id} figures={figures} label={label} fold={fold} />}
      {(used_by || source) && (
        <footer>
          {used_by && (
            <p>
              Used by <Words pieces={used_by} />.
            </p>
          )}
          {source && <Source source={source} />}
        </footer>
      )}
    </article>
  );
}

function Clauses({ clauses }: { clauses: Model.Clause[] }) {
  return (
    <ul class="clauses">
      {clauses.map(({ lead, pieces, when, nested }, index) => (
        <li key={index} data-nested={nested}>
          {lead && <b dir="auto">{lead} </b>}
          <span>
            <Words pieces={pieces} />
            {when && (
              <small>
                {" "}
                when <Words pieces={when} />
              </small>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Words({ pieces }: { pieces: Model.Piece[] }) {
  return (
    <>
      {pieces.map(({ text, path, value }, index) => (
        <span key={index}>
          {path ? <ArticleLink to={path}>{text}</ArticleLink> : text}
          {value !== undefined && <strong> {value}</strong>}
        </span>
      ))}
    </>
  );
}

/** A link to another place in the book. */
export function ArticleLink({ to, children }: { to: string; children: ComponentChildren }) {
  const { addressOf, goTo } = useContext(BookContext);
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(to);
  };
  return (
    <a href={addressOf(to)} dir="auto" onClick={follow}>
      {children}
    </a>
  );
}

export function Cited({ source: { title, url } }: { source: Model.Citation }) {
  return url ? (
    <a href={url} target="_blank" rel="noreferrer">
      {title}
    </a>
  ) : (
    title
  );
}

export function Source({ source }: { source: Model.Citation }) {
  return (
    <p class="book-source">
      Source: <Cited source={source} />
    </p>
  );
}

/** As many letters as the narrowest screen has room for, side by side. */
const MAX_ACROSS = 26;

/** The narrowest that a table can be, in letters: the sum of each column's longest word. */
function lettersAcross(rows: string[][]): number {
  const longest: number[] = [];
  for (const cells of rows) {
    for (const [column, text] of cells.entries()) {
      const lengths = text.split(/\s/).map(({ length }) => length);
      longest[column] = Math.max(longest[column] ?? 0, ...lengths);
    }
  }
  return longest.reduce((sum, length) => sum + length, 0);
}

interface FiguresProps {
  id: string;
  figures: Model.Figures;
  label: string;
  fold?: string;
  open?: boolean;
}

export function Figures({ id, figures: { head, rows, strong }, label, fold, open }: FiguresProps) {
  const table = (
    <table
      class="book-figures"
      aria-label={label}
      data-wide={lettersAcross([head, ...rows]) > MAX_ACROSS}
    >
      <thead>
        <tr>
          {head.map((title, column) => (
            <th key={column} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((text, column) => (
              <td key={column} data-title={head[column]}>
                {strong?.[row]?.includes(column) ? <strong>{text}</strong> : text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
  return fold ? (
    <Fold name={id} summary={fold} open={open}>
      {table}
    </Fold>
  ) : (
    table
  );
}
