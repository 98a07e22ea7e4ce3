import type { JSX } from "preact";
import "./study.lazy.css";

interface ResultBarProps {
  /** Each with its class, from left to right. */
  parts: [kind: string, count: number][];
  label: string;
}

/** The shares of results, as one bar. */
export function ResultBar({ parts, label }: ResultBarProps): JSX.Element {
  const total = parts.reduce((sum, [, count]) => sum + count, 0);
  return (
    <span class="result-bar" role="img" aria-label={label} title={label}>
      {parts.map(
        ([kind, count]) =>
          count > 0 && (
            <span key={kind} class={kind} style={{ flexGrow: count }}>
              {count >= 0.2 * total && `${Math.round((100 * count) / total)}%`}
            </span>
          ),
      )}
    </span>
  );
}
