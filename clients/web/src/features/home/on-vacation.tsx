import type { JSX } from "preact";
import { formatMoment } from "../../i18n/format";
import { rich } from "../../i18n/t";
import { MINUTE_MS } from "../../lib/time";
import { useQuery } from "../../net/use-query";

/** Reminds a member that their vacation is being used up. */
export function OnVacation(): JSX.Element | null {
  const [vacation] = useQuery({ type: "vacation" }, "vacation", MINUTE_MS);
  if (vacation?.type !== "vacation" || !vacation.until) return null;
  return (
    <div class="note wide">
      <p>{rich("home.on_vacation", { date: formatMoment(vacation.until), account: "/account" })}</p>
    </div>
  );
}
