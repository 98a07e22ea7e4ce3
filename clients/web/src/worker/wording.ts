// What a notification says.
import { shownName } from "../i18n/names";
import { facts, t } from "../i18n/t";
import type { NotificationDocument } from "../net/messages";
import { outcomeFor, reasonInWords, verdict, withHow } from "../shared/words";

export type Words = [title: string, body: string];

export const generalWords = (): Words => [t("site.name"), t("device.push.news")];

function ending({ result, color }: NotificationDocument): string {
  if (!result) return t("result.aborted");
  if (!color) return t("result.over");
  // With empty squares left, the score is not the count of discs that the game's page shows.
  if (result.reason === "wipeout" || result.reason === "blocked")
    return facts(verdict(result, color), reasonInWords(result));
  return withHow(outcomeFor(result, color), result, result.score, color);
}

function start({ title, round, my_turn }: NotificationDocument, name: string | undefined): Words | null {
  if (name) {
    const turn = my_turn ? t("device.push.your_move") : t("device.push.their_move");
    return [t("device.push.begun", { name }), facts(title, turn)];
  }
  if (!title) return null;
  return [title, round ? t("device.push.round_begun", { round }) : t("device.push.tournament_begun")];
}

/** Null for a kind that only a newer server knows, or if something is missing. */
export function wordsFor(news: NotificationDocument): Words | null {
  const { kind, opponent, square, title } = news;
  const name = opponent && shownName(opponent);
  if (kind === "start") return start(news, name);
  if (kind === "invitation") return title ? [title, t("device.push.invitation")] : null;
  if (kind === "end")
    return [ending(news), name ? t("device.push.ended", { name }) : t("device.push.nobody_joined")];
  if (!name) return null;
  switch (kind) {
    case "move":
      return [
        t("device.push.your_move"),
        square ? t("device.push.played", { name, square }) : t("device.push.waiting", { name }),
      ];
    case "day_left":
    case "hour_left":
      return [t(`device.push.${kind}`), t("device.push.waiting", { name })];
    case "challenge":
      return [t("device.push.challenge"), t("device.push.challenged", { name })];
    default:
      return null;
  }
}
