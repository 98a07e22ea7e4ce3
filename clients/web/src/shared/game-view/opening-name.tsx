import type { JSX } from "preact";

export const OpeningName = ({ name }: { name?: string | null }): JSX.Element | null =>
  name ? (
    <p class="opening">
      <span class="muted">Opening:</span> <b>{name}</b>
    </p>
  ) : null;
