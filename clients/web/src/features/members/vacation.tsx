import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatMoment } from "../../i18n/format";
import { sentences, t } from "../../i18n/t";
import { DAY_MS, MINUTE_MS } from "../../lib/time";
import { connection } from "../../net/connection";
import { useQuery } from "../../net/use-query";
import { confirm } from "../../ui/confirm";
import { NumberField } from "../../ui/number-field";
import { ProblemNote, useSubmission } from "../../ui/submission";

const USUAL_DAYS = 7;

/** Starts and ends the vacation that stops a member's slow clocks. */
export function Vacation(): JSX.Element {
  const [answer, reload] = useQuery({ type: "vacation" }, "vacation", MINUTE_MS);
  const [typed, setTyped] = useState<string | null>(null);
  const vacation = answer?.type === "vacation" ? answer : null;
  const left = vacation?.days_left ?? 0;
  const wanted = typed ?? `${Math.min(USUAL_DAYS, left)}`;

  const { onSubmit, problem } = useSubmission(async () => {
    const days = vacation?.until ? 0 : Number(wanted);
    const step = days > 0 ? "start" : "end";
    const date = formatMoment(Date.now() + days * DAY_MS);
    const text = days > 0 ? t("vacation.start_text", { date }) : t("vacation.end_text");
    if (!(await confirm({ title: t(`vacation.${step}_question`), text, action: t(`vacation.${step}`) })))
      return null;
    const refusal = await connection.attempt({ type: "vacation", days });
    if (!refusal) setTyped(null);
    reload();
    return refusal;
  });

  return (
    <form class="card stack" aria-label={t("vacation.heading")} onSubmit={onSubmit}>
      <h2>{t("vacation.heading")}</h2>
      <p class="muted">{t("vacation.text")}</p>
      {answer?.type === "error" && <ProblemNote problem={answer} />}
      {vacation && (
        <p class={vacation.until ? "note" : undefined} role="status">
          {sentences(
            vacation.until !== null && t("vacation.until", { date: formatMoment(vacation.until) }),
            t("vacation.days_left", { count: left }),
          )}
        </p>
      )}
      {(vacation?.until || left > 0) && (
        <div class="inline-form">
          {!vacation?.until && (
            <NumberField label={t("vacation.days")} range={[1, left]} value={wanted} onChange={setTyped} />
          )}
          <button type="submit" aria-haspopup="dialog">
            {t(vacation?.until ? "vacation.end" : "vacation.start")}
          </button>
        </div>
      )}
      {problem}
    </form>
  );
}
