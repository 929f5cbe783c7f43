import "./markdown.css";
import { type ComponentChildren, h } from "preact";

/** Markdown that has been parsed already. */
export interface MarkdownNode {
  type: string;
  text?: string;
  href?: string;
  level?: number;
  start?: number;
  children?: MarkdownNode[];
}

const TAGS = new Map(
  Object.entries({
    paragraph: "p",
    bullet_list: "ul",
    list_item: "li",
    blockquote: "blockquote",
    code_block: "pre",
    code_inline: "code",
    ...Object.fromEntries(
      ["table", "thead", "tbody", "tr", "th", "td", "strong", "em", "s"].map((tag) => [tag, tag]),
    ),
  }),
);

/** Each node becomes one of a few elements, and its text stays text. */
export function Markdown({ nodes }: { nodes: MarkdownNode[] }) {
  return (
    <div class="markdown" dir="auto">
      {nodes.map(drawNode)}
    </div>
  );
}

function drawNode({ type, text, href, level, start, children }: MarkdownNode): ComponentChildren {
  const content = children?.map(drawNode) ?? text;
  if (type === "break") return <br />;
  if (type === "hr") return <hr />;
  if (type === "ordered_list") return <ol start={start}>{content}</ol>;
  // All lie under a section's or a dialog's own heading.
  if (type === "heading") return <h3 data-level={level}>{content}</h3>;
  if (type === "link" && /^https?:/i.test(href ?? "")) {
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {content}
      </a>
    );
  }
  const tag = TAGS.get(type);
  return tag ? h(tag, null, content) : content;
}
