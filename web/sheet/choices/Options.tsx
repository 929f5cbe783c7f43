import "./options.css";
import type { OptionView } from "../../generated/protocol";

/** Options with at most this much text are drawn side by side on a phone. */
const MAX_BRIEF = 24;

interface Props<Option> {
  options: Option[];
  /** Draws only those that are taken. */
  folded?: boolean;
  onTap: (option: Option) => void;
}

/** What there is to choose from, whether creation, a move or a grant is asking. */
export function Options<Option extends OptionView>({ options, folded, onTap }: Props<Option>) {
  const brief = options.every(({ summary }) => summary.length <= MAX_BRIEF);
  return (
    <div class={brief ? "options brief" : "options"}>
      {options
        .filter(({ taken }) => taken || !folded)
        .map((option) => (
          <button
            key={option.id}
            type="button"
            class="option"
            data-option={option.id}
            aria-pressed={option.taken}
            onClick={() => onTap(option)}
          >
            <bdi>{option.name}</bdi> {option.summary && <small>{option.summary}</small>}
          </button>
        ))}
    </div>
  );
}
