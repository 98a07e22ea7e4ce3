import type { JSX } from "preact";
import { rich, sentences, t } from "../../i18n/t";
import type { Refusal } from "../../net/connection";
import type { GameCode } from "../../net/messages";
import { explain } from "../../net/problems";
import { Loading, MessagePage } from "../../ui/page";

/** Stands in for a game that has not arrived, and says why if the server has. */
export function GameToCome({ code, refusal }: { code: GameCode; refusal: Refusal | null }): JSX.Element {
  if (!refusal) return <Loading>{t("game.loading")}</Loading>;
  if (refusal.code === "no_such_game") {
    return <MessagePage title={t("game.no_such")}>{rich("game.no_such_text", { game: code })}</MessagePage>;
  }
  return (
    <MessagePage title={t("game.not_yet")}>
      {sentences(explain(refusal), refusal.retry_after_ms !== undefined && t("site.trying_again"))}
    </MessagePage>
  );
}
