import type { BalanceChart } from "../../generated/protocol";

/** Widths are in percent and heights in pixels, so that words keep their size at any width. */
const HEIGHT = 230;
const PLOT = { top: 12, bottom: HEIGHT - 26 };
const MAX_TICKS = 11;
/** The style sheet has this many ways to draw a line. */
const LINE_STYLES = 5;

/** It draws the figures of the table beside it. A screen reader gets only the table. */
export function LineChart({ chart: { series, ticks, are_chances } }: { chart: BalanceChart }) {
  const numbers = series.flatMap(({ points }) => points.flatMap(({ number }) => number ?? []));
  if (!numbers.length) return null;
  const levels = are_chances
    ? [0, 0.25, 0.5, 0.75, 1]
    : roundLevels(Math.min(0, ...numbers), Math.max(0, ...numbers));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const x = (at: number) => (at / Math.max(ticks.length - 1, 1)) * 100;
  const y = (number: number) =>
    PLOT.bottom - ((number - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const every = Math.ceil(ticks.length / MAX_TICKS);
  return (
    <figure class="line-chart" aria-hidden="true">
      <svg height={HEIGHT} aria-hidden="true">
        {levels.map((level) => (
          <g key={level}>
            <line x1="0" x2="100%" y1={y(level)} y2={y(level)} />
            <text x="-8" y={y(level) + 4} text-anchor="end">
              {level.toLocaleString("en", {
                style: are_chances ? "percent" : "decimal",
                notation: "compact",
              })}
            </text>
          </g>
        ))}
        {ticks.map((tick, at) =>
          at % every ? null : (
            <text key={tick} x={`${x(at)}%`} y={HEIGHT - 6} text-anchor="middle">
              {tick.slice(0, 10)}
            </text>
          ),
        )}
        {series.map(({ label, points }, index) => {
          const drawn = points.flatMap(({ number }, at) =>
            number === undefined ? [] : [[x(at), y(number)]],
          );
          return (
            <g key={label} data-line={index % LINE_STYLES}>
              <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
                <polyline points={drawn.join(" ")} />
              </svg>
              {drawn.map(([cx, cy]) => (
                <circle key={cx} cx={`${cx}%`} cy={cy} r="3" />
              ))}
            </g>
          );
        })}
      </svg>
      <figcaption class="cluster">
        {series.map(({ label }, index) => (
          <span key={label}>
            <svg viewBox="0 0 28 8" data-line={index % LINE_STYLES} aria-hidden="true">
              <polyline points="0,4 28,4" />
            </svg>
            <bdi>{label}</bdi>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

/** A few round numbers that span `low` to `high`. */
function roundLevels(low: number, high: number): number[] {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}
