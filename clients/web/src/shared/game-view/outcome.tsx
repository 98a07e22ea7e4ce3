import type { JSX } from "preact";
import { opponent } from "../../board/rules";
import { asSentence, sentences, t } from "../../i18n/t";
import type { Counts, Result } from "../../net/messages";
import { Chip } from "../../ui/fields";
import { reasonInWords } from "../words";

export function Outcome({
  title,
  result,
  discs,
}: {
  title: string;
  result: Result;
  discs: Counts;
}): JSX.Element {
  const ahead = result.winner ?? "white";
  const officialDiffers = result.score.white !== discs.white || result.score.black !== discs.black;
  const pair = (counts: Counts): string => `${counts[ahead]}–${counts[opponent(ahead)]}`;
  return (
    <div class="outcome">
      <h2>{title}</h2>
      <p class="final">
        <span class="unseen">{t("result.discs", discs)}</span>
        <span aria-hidden="true">
          <Chip color={ahead} /> {pair(discs)} <Chip color={opponent(ahead)} />
        </span>
      </p>
      <p>
        {sentences(asSentence(reasonInWords(result)), officialDiffers && t("result.official", result.score))}
      </p>
    </div>
  );
}
