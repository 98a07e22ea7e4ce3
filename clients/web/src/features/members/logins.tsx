import type { JSX } from "preact";
import { formatDate, formatInstant } from "../../i18n/format";
import { facts, rich, t } from "../../i18n/t";
import type { Refusal } from "../../net/connection";
import type { Login, LoginsMessage } from "../../net/messages";
import { logOut } from "../../shared/player/switching";
import { confirm } from "../../ui/confirm";
import { request, showToast } from "../../ui/notices";
import { ProblemNote } from "../../ui/submission";

const deviceName = ({ device }: Login): string =>
  device === "othello" ? t("logins.terminal") : device || t("logins.unknown");

function history({ first_seen, last_seen, current }: Login): string {
  return facts(
    current && t("logins.current"),
    !current &&
      (last_seen === null ? t("logins.unused") : t("logins.last", { time: formatInstant(last_seen) })),
    first_seen !== null && t("logins.since", { date: formatDate(first_seen) }),
  );
}

interface LoginsProps {
  list: LoginsMessage | Refusal | null;
  onChange: () => void;
}

export function Logins({ list, onChange }: LoginsProps): JSX.Element {
  async function end(login: Login): Promise<void> {
    if (login.current) return logOut(false);
    const text = rich("logins.end_text", { device: <bdi>{deviceName(login)}</bdi> });
    if (!(await confirm({ title: t("logins.end_question"), text, action: t("logins.end") }))) return;
    if (await request({ type: "log_out", login: login.login })) showToast(t("logins.ended"));
    onChange();
  }

  return (
    <section class="card stack" aria-label={t("logins.heading")}>
      <h2>{t("logins.heading")}</h2>
      {list?.type === "error" && <ProblemNote problem={list} />}
      <ul class="rows">
        {list?.type === "logins" &&
          list.logins.map((login) => (
            <li key={login.login}>
              <p class="who" id={`login-${login.login}`}>
                <bdi>{deviceName(login)}</bdi> <small>{history(login)}</small>
              </p>
              <button type="button" aria-describedby={`login-${login.login}`} onClick={() => end(login)}>
                {t("logins.end")}
              </button>
            </li>
          ))}
      </ul>
    </section>
  );
}
