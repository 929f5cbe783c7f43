import "./rules.css";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Chapter, Reference, Topic } from "../../generated/protocol";
import { pushPlace } from "../../shell/history";
import type { LiveSheet } from "../../store/live";
import { accentStyle } from "../../ui/accent";
import { Button } from "../../ui/Button";
import { speller } from "../../ui/letters";
import { EmptyState } from "../../ui/Notice";
import { usePlace } from "../../ui/place";
import { Article, ArticleLink, Cited, Figures, Source } from "./Article";
import { type Book, BookContext, elementId } from "./book";
import { Fold } from "./Fold";
import { bestNamed, search } from "./search";

/** No game can give a rule or chapter this id. */
const FINDER = "-finder";
const FIRST_ARTICLES = 100;

interface Props {
  reference: Reference;
  sheet?: LiveSheet;
  tryOut: Book["tryOut"];
  addressOf(id: string): string;
  /** The article to open at. */
  start?: string;
}

/** A game's reference, with its contents and a search. */
export function Rulebook({ reference, sheet, tryOut, addressOf, start }: Props) {
  const [query, setQuery] = usePlace("search", "");
  const [target, setTarget] = usePlace("target", "");
  const [turn, setTurn] = useState<{ to?: string }>({});
  const open = (id: string) => {
    setTarget(id);
    setTurn({ to: id });
  };
  const chapters = useMemo(() => search(reference, query), [reference, query, speller.value]);
  const book = useMemo<Book>(
    () => ({
      sheet,
      addressOf,
      tryOut,
      goTo(id) {
        pushPlace();
        setQuery("");
        open(id);
      },
    }),
    [sheet, reference],
  );
  // Open at `start` on a fresh visit only. Back and a reload return to where the reader was.
  useEffect(() => void (start && !target && open(start)), []);
  useLayoutEffect(() => show(turn.to), [turn]);

  const Title = sheet ? "h2" : "h1";
  const found = chapters.flatMap(({ topics }) => topics.flatMap(({ articles }) => articles));
  return (
    <BookContext.Provider value={book}>
      <div class="book" style={accentStyle(reference.accent)}>
        <div class="book-title">
          <p class="eyebrow">The rules, as the sheet computes them</p>
          <Title tabIndex={-1} dir="auto">
            {reference.title}
          </Title>
          <p dir="auto">{reference.tagline}</p>
        </div>
        <div id={elementId(FINDER)} class="book-finder screen-only" tabIndex={-1}>
          <input
            type="search"
            aria-label="Search the rules"
            placeholder="Search the rules"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <p class="soft" role="status">
            {query.trim() && `${found.length} found`}
          </p>
          {query.trim() && <Best articles={bestNamed(found, reference, query)} among={chapters} />}
          <Contents reference={reference} hidden={Boolean(query.trim())} />
        </div>
        <div class="book-text">
          {chapters.map((chapter) => (
            <ChapterText key={chapter.id} chapter={chapter} searched={Boolean(query.trim())} />
          ))}
          {chapters.length === 0 && <EmptyState icon="search" title="No rule has those words" />}
          <Credits reference={reference} />
        </div>
      </div>
    </BookContext.Provider>
  );
}

function show(id?: string): void {
  const element = id && document.getElementById(elementId(id));
  if (!element) return;
  element.scrollIntoView();
  element.focus({ preventScroll: true });
}

/** Lists the best matches first, since the book's own order may put them far down. */
function Best({ articles, among }: { articles: Topic["articles"]; among: Chapter[] }) {
  const placeOf = (id: string) =>
    among.find(({ topics }) => topics.some((topic) => topic.articles.some((one) => one.id === id)));
  return articles.length === 0 ? null : (
    <nav class="book-contents book-best" aria-label="Best matches">
      {articles.map(({ id, label }) => (
        <ArticleLink key={id} to={id}>
          {label} <small>{placeOf(id)?.title}</small>
        </ArticleLink>
      ))}
    </nav>
  );
}

function Contents({ reference, hidden }: { reference: Reference; hidden: boolean }) {
  const articles = reference.chapters.flatMap(({ topics }) => topics.flatMap((t) => t.articles));
  const lists = {
    "House rules": articles.filter((article) => article.house_rule),
    Rulings: articles.filter((article) => article.kind === "ruling"),
    "Where the book disagrees": articles.filter((article) => article.disagrees),
  };
  return (
    <nav class="book-contents" aria-label="Contents" data-searching={hidden}>
      <ol class="book-chapters">
        {reference.chapters.map(({ id, title }) => (
          <li key={id}>
            <ArticleLink to={id}>{title}</ArticleLink>
          </li>
        ))}
      </ol>
      {Object.entries(lists).map(
        ([title, listed]) =>
          listed.length > 0 && (
            <Fold
              key={title}
              name={title}
              summary={
                <>
                  {title} <small>{listed.length}</small>
                </>
              }
            >
              <ul class="book-index">
                {listed.map(({ id, label }) => (
                  <li key={id}>
                    <ArticleLink to={id}>{label}</ArticleLink>
                  </li>
                ))}
              </ul>
            </Fold>
          ),
      )}
    </nav>
  );
}

function ChapterText({ chapter, searched }: { chapter: Chapter; searched: boolean }) {
  return (
    <section id={elementId(chapter.id)} class="chapter" tabIndex={-1}>
      <div class="chapter-head ruled">
        <h2 dir="auto">{chapter.title}</h2>
        <Button kind="quiet" icon="list" label="Contents and search" onClick={() => show(FINDER)} />
      </div>
      {!searched && chapter.note && <p class="chapter-note">{chapter.note}</p>}
      {!searched && chapter.source && <Source source={chapter.source} />}
      {chapter.topics.map(({ title, note, articles, figures, fold = "" }) => (
        <div key={title} class="topic">
          <h3 class="eyebrow" dir="auto">
            {title}
          </h3>
          {note && <p dir="auto">{note}</p>}
          {figures && (
            <Figures
              id={`${chapter.id} ${title}`}
              figures={figures}
              label={fold}
              fold={fold}
              open={searched}
            />
          )}
          <Articles articles={articles} />
        </div>
      ))}
    </section>
  );
}

/** Draws only part of a long list, but always the article that a link leads to. */
function Articles({ articles }: { articles: Topic["articles"] }) {
  const [all, setAll] = usePlace(`all from ${articles[0]?.id}`, false);
  const [target] = usePlace("target", "");
  const shown = articles.filter(({ id }, index) => all || index < FIRST_ARTICLES || id === target);
  return (
    <>
      {shown.map((article) => (
        <Article key={article.id} article={article} />
      ))}
      {shown.length < articles.length && (
        <Button onClick={() => setAll(true)}>
          Show all {articles.length.toLocaleString("en")}
        </Button>
      )}
    </>
  );
}

function Credits({ reference: { credit, url, sources, version } }: { reference: Reference }) {
  return (
    <section class="chapter book-credits">
      <h2 class="ruled">Sources and credit</h2>
      <p>
        {credit} {url && <Cited source={{ title: url.split("/")[2] ?? url, url }} />}
      </p>
      <ul>
        {sources.map((source) => (
          <li key={source.title}>
            <Cited source={source} />
          </li>
        ))}
      </ul>
      <p class="soft">Made from version {version} of the game’s definitions.</p>
    </section>
  );
}
