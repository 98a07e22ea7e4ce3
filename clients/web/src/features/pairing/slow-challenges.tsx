import type { JSX } from "preact";
import { formatDate } from "../../i18n/format";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { challengeNews, challenges, isMine } from "../../shared/pairings";
import { keepRefusal, refusedChallenges } from "../../shared/refused-challenges";
import { isSlow } from "../../shared/slow";
import { ChallengeCard } from "./tray-cards";

/** The challenges that can wait for days, those to the viewer first, and the viewer's own that came to nothing. */
export function SlowChallenges(): JSX.Element | null {
  useStore(connection.session);
  const open = useStore(challenges)
    .filter(({ terms }) => isSlow(terms))
    .sort((a, b) => Number(isMine(a)) - Number(isMine(b)));
  const refused = useStore(refusedChallenges).filter(isMine);
  if (open.length + refused.length === 0) return null;
  return (
    <section class="card wide" aria-label={t("home.challenges")}>
      <h2>{t("home.challenges")}</h2>
      <ul class="rows">
        {open.map((message) => (
          <li key={message.challenge} class="tray-card">
            <ChallengeCard
              message={message}
              remark={t("home.open_until", { date: formatDate(message.endsAt) })}
            />
          </li>
        ))}
        {refused.map((message) => (
          <li key={message.challenge} class="tray-card">
            <p>{challengeNews(message)}</p>
            <button type="button" onClick={() => keepRefusal(message.challenge, null)}>
              {t("button.dismiss")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
