import type { JSX } from "preact";
import { rich, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { TournamentMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { Loading, MessagePage } from "../../ui/page";
import { EntryForm } from "./entry";
import { OwnReport } from "./report";
import { ResultEntry } from "./result-entry";
import { Rounds } from "./rounds";
import { useLinkKey } from "./use-staff";
import type { Followed } from "./use-tournament";
import { TournamentProgress } from "./words";

/** At real boards, only a member gains by it: a guest would just lose their card. */
function TakePlace({
  state,
  name,
  linkKey,
}: {
  state: TournamentMessage;
  name: string;
  linkKey: string;
}): JSX.Element | null {
  const { player } = useStore(connection.session);
  if (!player || (state.settings.over_the_board && !player.member)) return null;
  return (
    <section class="card stack">
      <p>{t("link.take_place")}</p>
      <EntryForm
        state={state}
        player={player}
        place={{ name, key: linkKey }}
        onEntered={() => navigate(tournamentPath(state.tournament), { replace: true })}
      />
    </section>
  );
}

/** Where a scorer's link leads, or the personal one of a player without an account. */
export function LinkPage({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const [key, holder] = useLinkKey(state);
  if (!key || holder?.type === "error") {
    return (
      <MessagePage title={t("link.bad_link")}>
        {holder?.type === "error" ? explain(holder) : t("link.link_not_whole")}
      </MessagePage>
    );
  }
  if (!holder) return <Loading>{t("tournament.loading")}</Loading>;
  const name = <bdi>{holder.name}</bdi>;
  const canScore =
    !holder.player && state.status === "playing" && state.pairings.boards.some(({ game }) => !game);
  return (
    <div class="stack sheet">
      <section class="card stack" aria-label={t("tournament.about")}>
        <h1>
          <a href={tournamentPath(state.tournament)}>
            <bdi>{state.name}</bdi>
          </a>
        </h1>
        <p class="muted">{rich(holder.player ? "link.as_player" : "link.as_scorer", { name })}</p>
        <TournamentProgress followed={followed} />
        {holder.player && <OwnReport state={state} player={holder.player} linkKey={key} />}
      </section>
      {holder.player && state.status === "waiting" && (
        <TakePlace state={state} name={holder.name} linkKey={key} />
      )}
      {canScore && <ResultEntry key={state.round} state={state} linkKey={key} />}
      {state.round > 0 && <Rounds state={state} directs={false} relayKey={holder.relays ? key : null} />}
    </div>
  );
}
