import "./meter.css";
import type { FieldView, TrackView } from "../../generated/protocol";

/** More than these can't be counted at a glance. */
export const MAX_PIPS = 12;
const MAX_SEGMENTS = 50;

interface Props {
  shape?: FieldView["meter"];
  value?: number;
  of: number;
}

/** A pip holds no more than is left for it, which may be a part. */
export function fillStyle(left: number) {
  return { "--share": String(Math.min(Math.max(left, 0), 1)) };
}

/** A bar or pips. It is only decoration, as the numbers are drawn beside it. */
export function Meter({ shape = "bar", value = 0, of }: Props) {
  const share = of > 0 ? Math.min(Math.max(value / of, 0), 1) : 0;
  if (shape === "pips" && of <= MAX_PIPS) {
    return (
      <span class="pips">
        {Array.from({ length: of }, (_, index) => (
          <i key={index} style={fillStyle(value - index)} />
        ))}
      </span>
    );
  }
  const style = { "--share": String(share), "--parts": String(Math.max(of, 1)) };
  return <span class={shape === "clock" ? "clock" : "bar"} style={style} />;
}

/** A ladder: one segment for each stage that can be reached, and the distance to the next. */
export function Track({ track }: { track: TrackView }) {
  const share = (index: number) =>
    index < track.stage ? 1 : index === track.stage ? track.progress : 0;
  return (
    <>
      <span class="track">
        {Array.from({ length: Math.min(track.stages - 1, MAX_SEGMENTS) }, (_, index) => (
          <span key={index} class="bar" style={{ "--share": String(share(index)) }} />
        ))}
      </span>
      <span class="track-words">
        <span>
          {" "}
          {track.counts ? `${track.counts}:` : "At"} {track.measure}
        </span>
        <span> {track.next}</span>
      </span>
    </>
  );
}
