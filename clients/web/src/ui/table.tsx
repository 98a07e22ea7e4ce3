import type { ComponentChildren, JSX } from "preact";
import "./table.lazy.css";

/** A table whose second column holds names. */
export const Table = ({
  kind = "",
  children,
}: {
  kind?: string;
  children: ComponentChildren;
}): JSX.Element => (
  <div class="table">
    <table class={`ranking ${kind}`}>{children}</table>
  </div>
);
