import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, legalMoves, opponent, type Position, replay } from "../../board/rules";
import { colorName } from "../../board/words";
import { formatClock } from "../../i18n/format";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, RecordDocument, Result, Square } from "../../net/messages";
import { ExportButton } from "../../shared/export/export-button";
import { useHistory, useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { OpeningName } from "../../shared/game-view/opening-name";
import { Outcome } from "../../shared/game-view/outcome";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { afterTap } from "../../shared/game-view/tap";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { timeControlName, verdict } from "../../shared/words";
import { showToast } from "../../ui/notices";
import { options } from "../../ui/options";
import { useTitle } from "../../ui/page";
import { exportRecord } from "./api";
import { whereAndWhen } from "./record-list";

interface ReplayViewProps {
  record: RecordDocument;
  /** The address of its review. */
  review: string;
  /** What there is to say about its import. */
  children: ComponentChildren;
}

/** A game that was played elsewhere, laid out like one that is played here. */
export function ReplayView({ record, review, children }: ReplayViewProps): JSX.Element {
  const positions = useMemo(() => replay(record, record.moves), [record]);
  const history = useHistory(positions);
  const { hints } = useStore(options);
  const { site } = useStore(connection.session);
  const { ply } = history;
  const shown = positions[ply] as Position;
  const discs = countDiscs(shown.board);
  const result = history.past ? null : (record.result as Result | null);
  const title = t("records.against", {
    black: record.black ?? colorName("black"),
    white: record.white ?? colorName("white"),
  });
  useTitle(title);
  useHistoryKeys(history);

  function onSelect(square: Square): void {
    if (square === positions[ply + 1]?.last?.square) history.show(ply + 1);
    else if (afterTap(shown, square)) showToast(t("records.not_played", { square }));
  }

  function side(color: Color, place: "top" | "bottom"): JSX.Element {
    const lastOwn = positions.slice(0, ply + 1).findLastIndex(({ last }) => last?.color === color);
    const hasFallen = result?.reason === "timeout" && result.winner !== color;
    const left =
      record.time_left_ms.length > 0 &&
      (hasFallen ? 0 : (record.time_left_ms[lastOwn - 1] ?? record.clock?.initial_ms));
    return (
      <StaticPlayer
        position={shown}
        color={color}
        place={place}
        name={record[color]}
        note={record.ratings[color] ? `${Math.round(record.ratings[color])}` : undefined}
        over={result !== null}
      >
        {typeof left === "number" && <p class="clock">{formatClock(left)}</p>}
      </StaticPlayer>
    );
  }

  return (
    <GameLayout>
      <h1 class="unseen">{title}</h1>
      {side(opponent(record.first), "top")}
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={hints && shown.turn && !result ? legalMoves(shown.board, shown.turn) : []}
          onSelect={onSelect}
        />
      </div>
      {side(record.first, "bottom")}
      <section class="status" aria-label={t("game.status")}>
        {result ? (
          <Outcome title={verdict(result, null)} result={result} discs={discs} />
        ) : (
          <div class="turn">
            <div>
              <h2>{t("game.turn_of", { color: colorName(shown.turn ?? record.first) })}</h2>
              <p>
                {history.past
                  ? t("records.after_move", { number: ply, total: positions.length - 1 })
                  : t("records.ends_here")}
              </p>
            </div>
          </div>
        )}
        <div class="buttons">
          {site?.review && (
            <a class="button primary" href={review}>
              {t("game.review")}
            </a>
          )}
          <PlayFromHere position={shown} />
          <ExportButton
            name="othello-game"
            scope="one"
            drawn={record.opening_plies > 0}
            turnable={record.first === "white" && !record.position}
            write={(style) => exportRecord(record, style)}
          >
            {t("game.export")}
          </ExportButton>
        </div>
      </section>
      <MoveList positions={positions} first={record.first} history={history} />
      <div class="side">
        <section class="card game-info" aria-label={t("game.about")}>
          <p>
            <b>{t("records.imported")}</b>
            {record.clock && ` · ${timeControlName(record.clock)}`}
          </p>
          {whereAndWhen(record) && (
            <p class="muted origin">
              <bdi>{whereAndWhen(record)}</bdi>
            </p>
          )}
          <OpeningName name={record.openings.findLast((opening) => opening.ply <= ply)?.name} />
          {children}
          <div class="links">
            <a href="/replay">{t("records.open_another")}</a>
          </div>
        </section>
      </div>
    </GameLayout>
  );
}
