import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import type { DraftRequest, TournamentMessage } from "../../net/messages";
import { Chip, Choice } from "../../ui/fields";
import { request } from "../../ui/notices";
import { ignoreSecondTap } from "../../ui/tap-shield";
import { focusIfFree } from "./focus";
import { namesIn } from "./names";
import { useStaff } from "./use-staff";
import { halves, roundInWords } from "./words";
import "./desk.lazy.css";
import "./draft.lazy.css";

/** The next round, as its directors can change it until they publish it. */
export function Draft({ state }: { state: TournamentMessage }): JSX.Element | null {
  const draft = useStaff(state)?.draft;
  const [mode, setMode] = useState<"swap" | "pair">("swap");
  const [chosen, setChosen] = useState<string | null>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  // Not the button, or one Enter too many after the last result would publish the round.
  useEffect(() => focusIfFree(heading.current), [!draft]);
  if (!draft) return null;

  const { round, revision, pairings } = draft;
  const nameOf = namesIn(state);
  const points = new Map(state.standings.map((each) => [each.player.id, each.points]));
  const isFinal = round > state.settings.rounds;
  const isSwiss = !isFinal && state.settings.system === "swiss";

  function edit(action: DraftRequest["action"], ...players: string[]): void {
    setChosen(null);
    if (action === "publish") ignoreSecondTap();
    request({ type: "draft", tournament: state.tournament, action, players, revision });
  }

  function tap(player: string): void {
    if (chosen && chosen !== player) edit(isSwiss ? mode : "swap", chosen, player);
    else setChosen(chosen ? null : player);
  }

  const seat = (player: string, color?: "black" | "white"): JSX.Element => (
    <button
      type="button"
      class="seat"
      disabled={isFinal}
      aria-pressed={chosen === player}
      onClick={() => tap(player)}
    >
      {color && <Chip color={color} />}
      {color && <span class="unseen">{t(`color.${color}`)}</span>} <bdi>{nameOf(player)}</bdi>
      {round > 1 && <small>{halves(points.get(player) ?? 0)}</small>}
    </button>
  );
  const release = (player: string): JSX.Element => (
    <button type="button" class="link" onClick={() => edit("release", player)}>
      {t("draft.release")}
    </button>
  );

  return (
    <section class="card stack across" aria-label={t("draft.label")}>
      <h2 ref={heading} tabIndex={-1}>
        {t("draft.heading", { round: roundInWords(state, round) })}
      </h2>
      <div class="buttons">
        <button type="button" class="primary" disabled={draft.being_paired} onClick={() => edit("publish")}>
          {t("draft.publish")}
        </button>
        {isSwiss && chosen && pairings.byes.length > 0 && (
          <button type="button" onClick={() => edit("bye", chosen)}>
            {t("draft.give_bye", { name: nameOf(chosen) })}
          </button>
        )}
      </div>
      <p class="muted">
        {t(isFinal ? "draft.finals_text" : isSwiss ? "draft.text" : "draft.round_robin_text")}
      </p>
      {isSwiss && (
        <Choice
          legend={t("draft.mode")}
          value={mode}
          choices={[
            ["swap", t("draft.swap")],
            ["pair", t("draft.pair")],
          ]}
          onChange={setMode}
        />
      )}
      <ol class="draft" aria-busy={draft.being_paired}>
        {pairings.boards.map(({ board, black, white, fixed, repeat, draw_goes_to }) => (
          <li key={board}>
            <b>{board}</b>
            {seat(black, "black")}
            {seat(white, "white")}
            <small>
              {repeat && <strong>{t("draft.repeat")} </strong>}
              {draw_goes_to && t(`tournament.draw_to.${draw_goes_to}`)}
              {fixed && release(black)}
            </small>
          </li>
        ))}
        {pairings.byes.map((player) => (
          <li key={player}>
            <span />
            {seat(player)}
            <span>{t("draft.bye")}</span>
            <small>{draft.bye_fixed && release(player)}</small>
          </li>
        ))}
      </ol>
    </section>
  );
}
