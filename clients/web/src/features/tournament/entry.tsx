import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { rich, sentences, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { rename } from "../../shared/player/rename";
import { isSlow } from "../../shared/slow";
import { TextField } from "../../ui/fields";
import { request } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { ownLiveBoard } from "./use-tournament";
import "./tournament.lazy.css";

type Entering = { state: TournamentMessage; player: Player };

function Consent({ state: { settings }, player }: Entering): JSX.Element | null {
  const isAsked = settings.terms.rated && settings.over_the_board && player.member;
  return isAsked ? <p class="muted">{t("tournament.agree_to_rating")}</p> : null;
}

/** With a `place`, it enters as that listed player. */
export function EntryForm({
  state,
  player,
  place,
  onEntered,
  look = player.id === state.director.id ? undefined : "primary",
}: Entering & { place?: { name: string; key: string }; onEntered?: () => void; look?: string }): JSX.Element {
  const [name, setName] = useState(place?.name ?? "");
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal =
      (await rename(player.member ? "" : name)) ??
      (await connection.attempt({ type: "enter", tournament: state.tournament, key: place?.key ?? null }));
    if (!refusal) onEntered?.();
    return refusal;
  });
  if (state.settings.terms.rated && !state.settings.over_the_board && !player.member) {
    return <p class="note">{rich("tournament.is_rated", { login: "/login", register: "/register" })}</p>;
  }
  return (
    <>
      <Consent state={state} player={player} />
      <form class="inline-form entry" onSubmit={onSubmit}>
        {!player.member && (
          <TextField
            label={t("tournament.your_name", { name: shownName(player) })}
            optional
            value={name}
            onChange={setName}
          />
        )}
        <button type="submit" class={look}>
          {t("tournament.enter")}
        </button>
      </form>
      {problem}
    </>
  );
}

/** The viewer's own part in a tournament that is not over: entering, the way to their board, withdrawing. */
export function Entry({
  state,
  onWithdraw,
}: {
  state: TournamentMessage;
  onWithdraw: (player: Player) => void;
}): JSX.Element | null {
  const { player } = useStore(connection.session);
  const { onSubmit, problem } = useSubmission(() =>
    connection.attempt({ type: "enter", tournament: state.tournament }),
  );
  // Before the start, whoever is taken out leaves no trace in the tournament.
  const was = useRef<{ player: string; part: "entered" | "invited" }>();

  if (!player) return null;
  const placing = state.standings.find((each) => each.player.id === player.id);
  const isInvited = state.invited.some(({ id }) => id === player.id);
  if (placing || isInvited) was.current = { player: player.id, part: placing ? "entered" : "invited" };
  const game = !state.settings.all_at_once && ownLiveBoard(state)?.game;
  if (game)
    return (
      <a class="button primary large" href={gamePath(game)}>
        {t("tournament.go_to_board")}
      </a>
    );
  if (placing && !placing.withdrawn) {
    return (
      <div class="prompt">
        <p>
          {sentences(
            t("tournament.you_are_in"),
            !state.settings.over_the_board &&
              t(isSlow(state.settings.terms) ? "tournament.no_need_to_stay" : "tournament.stay_here"),
          )}
        </p>
        <button type="button" onClick={() => onWithdraw(player)}>
          {t("tournament.withdraw_self")}
        </button>
      </div>
    );
  }
  if (isInvited) {
    return (
      <>
        <Consent state={state} player={player} />
        <form class="prompt" onSubmit={onSubmit}>
          <p>{rich("tournament.invites_you", { name: <bdi>{shownName(state.director)}</bdi> })}</p>
          <button type="submit" class="primary">
            {t("button.accept")}
          </button>
          <button type="button" onClick={() => request({ type: "withdraw", tournament: state.tournament })}>
            {t("button.decline")}
          </button>
        </form>
        {problem}
      </>
    );
  }

  const part = was.current?.player === player.id && was.current.part;
  const change = part && (
    <p class="note" role="status">
      {part === "invited" ? t("tournament.invitation_over") : t("tournament.you_are_withdrawn")}
    </p>
  );
  if (!state.entries_open) {
    return (
      <>
        {change}
        {player.id !== state.director.id && (
          <p class="muted">
            {rich("tournament.entries_closed", { name: <bdi>{shownName(state.director)}</bdi> })}
          </p>
        )}
      </>
    );
  }
  return (
    <>
      {change}
      <EntryForm state={state} player={player} />
    </>
  );
}
