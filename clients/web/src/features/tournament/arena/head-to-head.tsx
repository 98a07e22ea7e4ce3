import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import type { Placing } from "../../../net/messages";
import { tallyText } from "../../../shared/tally";

function Cell({ own, other }: { own: Placing; other: Placing }): JSX.Element {
  if (own === other) return <td class="same" />;
  const { tally, unrated } = own.arena?.versus?.find(({ player }) => player === other.player.id) ?? {};
  if (tally && unrated) return <td class="behind">({tallyText(tally)})</td>;
  const lead = tally ? tally.wins - tally.losses : 0;
  return (
    <td class={lead > 0 ? "ahead" : lead < 0 ? "behind" : undefined}>{tally ? tallyText(tally) : "·"}</td>
  );
}

/** How each bot of a page of the standings has done against each other one. */
export function HeadToHead({ standings }: { standings: Placing[] }): JSX.Element | null {
  const bots = standings.filter(({ arena }) => arena?.versus?.length);
  if (bots.length < 2) return null;
  return (
    <div class="card stack">
      <h2>{t("league.head_to_head")}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard can do only with the focus */}
      <section class="table matrix" aria-label={t("league.head_to_head")} tabIndex={0}>
        <table class="ranking">
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">{t("field.name")}</th>
              {bots.map(({ player }, index) => (
                <th scope="col" key={player.id} title={player.name}>
                  {index + 1} <span class="unseen">{player.name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {bots.map((own, index) => (
              <tr key={own.player.id}>
                <td>{index + 1}</td>
                <th scope="row">
                  <bdi>{own.player.name}</bdi>
                </th>
                {bots.map((other) => (
                  <Cell key={other.player.id} own={own} other={other} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <small>{t("league.head_to_head_text")}</small>
      {bots.some(({ arena }) => arena?.versus?.some(({ unrated }) => unrated)) && (
        <small>{t("league.brackets_text")}</small>
      )}
    </div>
  );
}
