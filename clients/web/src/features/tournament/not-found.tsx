import type { JSX } from "preact";
import { gap, rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection, type Refusal } from "../../net/connection";
import { explain } from "../../net/problems";
import { MessagePage } from "../../ui/page";

/** An outsider cannot tell a closed club's event from one that does not exist. */
export function NotFound({ refusal }: { refusal: Refusal }): JSX.Element {
  const { player } = useStore(connection.session);
  return (
    <MessagePage title={t("tournament.cannot_open")}>
      {explain(refusal)}
      {gap()}
      {player?.member
        ? rich("when.maybe_join", { clubs: "/clubs" })
        : rich("when.maybe_log_in", { login: "/login" })}
    </MessagePage>
  );
}
