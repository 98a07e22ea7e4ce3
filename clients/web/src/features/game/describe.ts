// A game's situation in words, for the status line, the tab's title and screen readers.

import { colorName, countsInWords } from "../../board/words";
import { formatClock, formatDuration } from "../../i18n/format";
import { asSentence, sentences, t } from "../../i18n/t";
import { HOUR_MS, MINUTE_MS, msSince } from "../../lib/time";
import type { Color } from "../../net/messages";
import { type Game, offerTo, opponentName, playerName } from "../../shared/game";
import { isSlow } from "../../shared/slow";
import { reasonInWords, verdict } from "../../shared/words";

/** Whose turn it is, or how the game ended. */
export function headline({ state, me }: Game): string {
  if (state.result) return verdict(state.result, me);
  if (!state.turn) return t("result.aborted");
  return state.turn === me ? t("game.your_turn") : t("game.turn_of", { color: colorName(state.turn) });
}

/** Why an aborted game has no result. */
export function abortInWords(game: Game): string {
  const { room, me } = game;
  const by = room.aborted_by;
  const wasJoined = room.players.black && room.players.white;
  const deed = wasJoined ? "aborted" : "cancelled";
  if (by) return by === me ? t(`play.you_${deed}`) : t(`play.${deed}_by`, { name: playerName(game, by) });
  if (!wasJoined) return t("play.expired");
  return room.settings.tournament ? t("play.not_begun") : t("play.not_played");
}

/** A dot marks a tab that waits for its player. */
export function tabTitle(game: Game): string {
  const { state, me } = game;
  const offered = offerTo(game);
  if (me && state.turn === me) return `● ${headline(game)}`;
  return offered ? `● ${t(`offer.title.${offered}`, { name: opponentName(game) })}` : headline(game);
}

export function situation(game: Game): string {
  const { result, discs, status } = game.state;
  return sentences(
    asSentence(headline(game)),
    result && asSentence(reasonInWords(result)),
    status === "aborted" && abortInWords(game),
    asSentence(countsInWords(discs)),
  );
}

export function clocksInWords({ room, state: { clock }, stateAt }: Game): string {
  if (!clock) return "";
  const left = (color: Color): string => {
    const ms = Math.max(0, clock[`${color}_ms`] - (clock.running === color ? msSince(stateAt) : 0));
    return isSlow(room.settings) && ms >= HOUR_MS ? formatDuration(ms - (ms % MINUTE_MS)) : formatClock(ms);
  };
  return t("play.clocks", { white: left("white"), black: left("black") });
}
