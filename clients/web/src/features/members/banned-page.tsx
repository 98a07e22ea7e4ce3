import type { JSX } from "preact";
import { formatInstant } from "../../i18n/format";
import { gap, rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { DownloadOwnData } from "../../shared/player/own-data";
import { MessagePage } from "../../ui/page";

/** Takes the place of any page. The connection keeps trying, so that page is back when the ban is over. */
export function BannedPage(): JSX.Element {
  const until = useStore(connection.session).exclusion?.args.time;
  return (
    <div class="stack narrow">
      <MessagePage title={t("ban.heading")}>
        {rich("ban.text", { login: "/login" })}
        {until && gap() + t("ban.until", { time: formatInstant(Date.parse(`${until}`)) })}
      </MessagePage>
      <div class="card menu">
        <DownloadOwnData />
      </div>
    </div>
  );
}
