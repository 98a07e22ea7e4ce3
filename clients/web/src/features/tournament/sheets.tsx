import type { JSX } from "preact";
import { COLUMNS, discAt, SQUARES, START } from "../../board/rules";
import { shownName } from "../../i18n/names";
import { facts, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { Pairing, Pairings, TournamentMessage } from "../../net/messages";
import { QrCode } from "../../ui/qr-code";
import { siteAddress } from "../../ui/share-link";
import { inOrderOfNames, listedName, namesIn } from "./names";
import { firstGames, inPairs } from "./paired";
import { useStaff } from "./use-staff";
import { halves, roundInWords, scoreInWords } from "./words";

interface RoundProps {
  state: TournamentMessage;
  pairings: Pairings;
}

/** The columns in `figures`, counted from 0, are narrow and centred. */
function Sheet({
  titles,
  figures,
  rows,
}: {
  titles: string[];
  figures: number[];
  rows: (string | number)[][];
}): JSX.Element {
  const kind = (column: number): string | undefined => (figures.includes(column) ? "figure" : undefined);
  return (
    <table>
      <thead>
        <tr>
          {titles.map((title, column) => (
            <th key={column} scope="col" class={kind(column)}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {row.map((cell, column) => (
              <td key={column} class={kind(column)}>
                <bdi>{cell}</bdi>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ByBoard({ state, pairings: { boards, byes } }: RoundProps): JSX.Element {
  const nameOf = namesIn(state);
  return (
    <Sheet
      titles={[t("paper.board"), t("color.black"), t("paper.result"), t("color.white")]}
      figures={[0, 2]}
      rows={[
        ...inPairs(boards).map(({ board, black, white, score, no_discs }) => [
          board,
          nameOf(black),
          score ? scoreInWords(score, no_discs) : "____ – ____",
          nameOf(white),
        ]),
        ...byes.map((player) => ["", nameOf(player), t("paper.bye"), ""]),
      ]}
    />
  );
}

export function ByName({ state, pairings: { boards, byes } }: RoundProps): JSX.Element {
  const nameOf = namesIn(state);
  const places = new Map<string, (string | number)[]>(
    byes.map((player) => [player, [t("paper.bye"), "", ""]]),
  );
  for (const { board, black, white } of firstGames(boards)) {
    places.set(black, [board, t("color.black"), nameOf(white)]);
    places.set(white, [board, t("color.white"), nameOf(black)]);
  }
  const rows = inOrderOfNames(state).flatMap((placing) => {
    const place = places.get(placing.player.id);
    return place ? [[listedName(placing), ...place]] : [];
  });
  return (
    <Sheet
      titles={[t("field.name"), t("paper.board"), t("paper.color"), t("paper.opponent")]}
      figures={[1, 2]}
      rows={rows}
    />
  );
}

export function PrintedStandings({ state }: { state: TournamentMessage }): JSX.Element {
  const titles = ["#", t("field.name"), t("paper.country")];
  if (state.round === 0) {
    const rows = inOrderOfNames(state).map((each, index) => [
      index + 1,
      listedName(each),
      each.country ?? "",
      each.wof_id || "",
      each.rating ?? "",
    ]);
    return (
      <Sheet
        titles={[...titles, t("paper.id"), t("name.rating_column")]}
        figures={[0, 2, 3, 4]}
        rows={rows}
      />
    );
  }
  return (
    <Sheet
      titles={[...titles, t("tournament.points"), t("tournament.quotient"), t("tournament.discs")]}
      figures={[0, 2, 3, 4, 5]}
      rows={state.standings.map(({ rank, player, withdrawn, country = "", points, quotient, discs }) => [
        rank,
        facts(shownName(player), withdrawn && t("tournament.withdrawn")),
        country,
        halves(points),
        halves(quotient),
        discs,
      ])}
    />
  );
}

/** Four to a page. A board that is null gets one without names. */
export function ScoreSheets({
  state,
  round,
  boards,
}: {
  state: TournamentMessage;
  round?: number;
  boards: (Pairing | null)[];
}): JSX.Element {
  const nameOf = namesIn(state);
  const gap = "_____";
  return (
    <div class="slips">
      {boards.map((pairing, index) => (
        <div class="score-sheet" key={index}>
          <h2>
            <bdi>{state.name}</bdi>
          </h2>
          <p>
            {facts(
              round ? roundInWords(state, round, pairing?.board) : t("tournament.round", { round: gap }),
              t("tournament.board", { board: pairing?.board ?? gap }),
              pairing?.draw_goes_to && t(`tournament.draw_to.${pairing.draw_goes_to}`),
            )}
          </p>
          {(["black", "white"] as const).map((color) => (
            <p class="name-line" key={color}>
              <small>{t(`color.${color}`)}</small>
              <bdi>{pairing && nameOf(pairing[color])}</bdi>
              <small>{t("tournament.discs")}</small>
              <i />
            </p>
          ))}
          <svg viewBox="-6 -6 87 87" aria-hidden="true">
            {[...COLUMNS].map((letter, at) => (
              <g key={letter}>
                <text x={at * 10 + 5} y={-2}>
                  {letter}
                </text>
                <text x={-3} y={at * 10 + 6.2}>
                  {at + 1}
                </text>
              </g>
            ))}
            {SQUARES.map((square, at) => {
              const [x, y, disc] = [(at % 8) * 10, Math.floor(at / 8) * 10, discAt(START, square)];
              return (
                <g key={square}>
                  <rect x={x} y={y} width={10} height={10} />
                  {disc && <circle cx={x + 5} cy={y + 5} r={4} class={disc} />}
                </g>
              );
            })}
          </svg>
          <p class="signatures">
            <small>{t("paper.signed", { color: t("color.black") })}</small>
            <small>{t("paper.signed", { color: t("color.white") })}</small>
          </p>
        </div>
      ))}
    </div>
  );
}

export function PlayerCards({ state }: { state: TournamentMessage }): JSX.Element {
  const keys = new Map(useStaff(state)?.keys.map(({ player, key }) => [player, key]));
  return (
    <div class="slips">
      {inOrderOfNames(state).map((placing) => {
        const key = keys.get(placing.player.id);
        const link = `${siteAddress()}${tournamentPath(state.tournament)}/report#${key}`;
        return (
          key && (
            <div class="player-card" key={key}>
              <QrCode text={link} />
              <div>
                <h2>
                  <bdi>{listedName(placing)}</bdi>
                </h2>
                <p>{t("paper.card_text")}</p>
                <small>{link}</small>
              </div>
            </div>
          )
        );
      })}
    </div>
  );
}
