import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { explain } from "../../net/problems";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { type Followed, useTournament } from "./use-tournament";

interface WithTournamentProps {
  code: string;
  children: (followed: Followed) => JSX.Element;
}

/** Follows a tournament, and stands in for its page until it has come. */
export function WithTournament({ code, children }: WithTournamentProps): JSX.Element {
  const [followed, refusal] = useTournament(code);
  useTitle(followed?.state.name ?? null);
  if (followed) return children(followed);
  if (refusal) return <MessagePage title={t("tournament.cannot_open")}>{explain(refusal)}</MessagePage>;
  return <Loading>{t("tournament.loading")}</Loading>;
}
