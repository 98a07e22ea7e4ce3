// A page of a list is named in the address by the number that it follows, so Back and a reload keep the place.
import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import { useParam, withParams } from "../../../lib/router";
import { focusPage } from "../../../ui/page";

/** Null for the first page. */
export function usePageStart(): number | null {
  const from = useParam("from") ?? "";
  return /^\d{1,15}$/.test(from) ? Number(from) : null;
}

export function Paging({ next }: { next: number | null }): JSX.Element | null {
  const isFirst = usePageStart() === null;
  if (isFirst && next === null) return null;
  const link = (from: number | null, label: string): JSX.Element => (
    <a class="button" href={withParams({ from })} onClick={focusPage}>
      {label}
    </a>
  );
  return (
    <div class="buttons">
      {!isFirst && link(null, t("admin.first_page"))}
      {next !== null && link(next, t("admin.next_page"))}
    </div>
  );
}
