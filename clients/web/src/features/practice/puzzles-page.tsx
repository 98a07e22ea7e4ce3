import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { countDiscs, type Position, replay, START } from "../../board/rules";
import { colorName } from "../../board/words";
import { facts, rich, sentences, t } from "../../i18n/t";
import { navigate, setParams, useParam } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { signed } from "../../lib/text";
import { connection, type Refusal } from "../../net/connection";
import { insist } from "../../net/insist";
import type { ListedGame, PuzzleMessage, PuzzleResultMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { PuzzleView } from "../../shared/game-view/puzzle-view";
import { eventAndYear, listedName } from "../../shared/study/listed-game";
import { listedGamePath } from "../../shared/study/record-address";
import { ratingText } from "../../shared/words";
import { Loading, useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import "../../shared/study/study.lazy.css";

const KINDS = ["next", "daily", "failed"] as const;
type Kind = (typeof KINDS)[number];

/** A guest has no rating, so the browser keeps one by which their puzzles are chosen. */
const guestLevel = (): number => browserStorage.read<number>("puzzle-level") ?? 1200;
const moveGuestLevel = (isSolved: boolean): boolean =>
  browserStorage.write("puzzle-level", Math.min(Math.max(guestLevel() + (isSolved ? 50 : -75), 1000), 2200));

/** The address holds the `kind` of puzzle that is wanted, and the `puzzle` that is shown. */
export function PuzzlesPage(): JSX.Element {
  const { player } = useStore(connection.session);
  const [asked, chosen] = [useParam("kind"), useParam("puzzle")];
  const kind = KINDS.find((each) => each === asked) ?? "next";
  const [shown, setShown] = useState<{ answer: PuzzleMessage | Refusal; player: string; round: number }>();
  const last = shown?.answer.type === "puzzle" ? shown.answer.puzzle : undefined;
  const isCurrent = chosen !== null && chosen === last && shown?.player === player?.id;
  const [isWaiting, setWaiting] = useState(false);

  useEffect(() => {
    if (!player || isCurrent) return;
    setWaiting(true);
    const wanted = chosen
      ? { puzzle: chosen }
      : { kind, after: last, rating: player.member ? null : guestLevel() };
    return insist({ type: "puzzle", ...wanted }, "puzzle", (answer) => {
      setShown({ answer, player: player.id, round: (shown?.round ?? 0) + 1 });
      setWaiting(false);
      if (answer.type === "puzzle") setParams({ puzzle: answer.puzzle });
    });
  }, [kind, chosen, player?.id]);

  if (!shown || (isWaiting && !isCurrent)) return <Loading>{t("puzzle.finding")}</Loading>;
  if (shown.answer.type === "error") return <NoPuzzle kind={kind} refusal={shown.answer} />;
  return <Puzzle key={shown.round} puzzle={shown.answer} kind={kind} />;
}

function Kinds({ kind, waiting }: { kind: Kind; waiting?: number }): JSX.Element {
  const { player } = useStore(connection.session);
  return (
    <nav class="tabs" aria-label={t("puzzle.title")}>
      {KINDS.filter((each) => each !== "failed" || player?.member).map((each) => (
        <a
          key={each}
          class="button quiet"
          aria-current={each === kind || undefined}
          href={`/puzzles?kind=${each}`}
        >
          {facts(t(`puzzle.kind.${each}`), each === "failed" && waiting ? `${waiting}` : null)}
        </a>
      ))}
    </nav>
  );
}

function NoPuzzle({ kind, refusal }: { kind: Kind; refusal: Refusal }): JSX.Element {
  useTitle(t("puzzle.title"));
  return (
    <div class="card stack narrow">
      <h1>{t("puzzle.title")}</h1>
      <p>{explain(refusal)}</p>
      <Kinds kind={kind} />
    </div>
  );
}

function Origin({
  game,
  number,
  isOver,
}: {
  game: ListedGame;
  number: number;
  isOver: boolean;
}): JSX.Element {
  return (
    <p class="origin">
      {rich("puzzle.origin", {
        number,
        black: <bdi>{listedName(game, "black") ?? colorName("black")}</bdi>,
        white: <bdi>{listedName(game, "white") ?? colorName("white")}</bdi>,
      })}{" "}
      <small>
        <bdi>{eventAndYear(game)}</bdi>
      </small>{" "}
      {isOver && <a href={listedGamePath(game, number - 1)}>{t("puzzle.see_game")}</a>}
    </p>
  );
}

const discsOn = (board: string): number => countDiscs(board).black + countDiscs(board).white;

function Puzzle({ puzzle, kind }: { puzzle: PuzzleMessage; kind: Kind }): JSX.Element {
  const { position, origin, rating, status, daily } = puzzle;
  const start = useMemo(
    () => replay({ position, first: position.endsWith("X") ? "black" : "white" }, "")[0] as Position,
    [],
  );
  const [isOver, setOver] = useState(false);
  const [answer, setAnswer] = useState<PuzzleResultMessage | Refusal>();
  const result = answer?.type === "puzzle_result" ? answer : undefined;
  const record = result?.record ?? puzzle.record;
  const number = discsOn(start.board) - discsOn(origin?.position?.slice(0, 64) ?? START) + 1;

  /** The first hint or slip fails it, and what follows is practice. The result is sent also if the page is left. */
  function onEvent(event: string, moves: string): void {
    if (isOver) return;
    setOver(true);
    if (!puzzle.record) moveGuestLevel(event === "solved");
    else insist({ type: "finish_puzzle", puzzle: puzzle.puzzle, moves }, "puzzle_result", setAnswer);
  }

  return (
    <PuzzleView
      {...{ start, number, onEvent }}
      goal="win"
      title={t(daily ? "puzzle.daily_title" : "puzzle.title")}
      introduction={sentences(
        t(rating === null ? "puzzle.own_mistake" : "puzzle.one_move"),
        status !== "untried" && t(status === "solved" ? "puzzle.solved_before" : "puzzle.failed_before"),
      )}
      onNext={() => navigate(kind === "failed" ? "/puzzles?kind=failed" : "/puzzles")}
    >
      <Kinds kind={kind} waiting={record?.waiting} />
      <section class="card game-info" aria-label={t("puzzle.about_puzzle")}>
        {record ? (
          <p class="origin" role="status">
            <b>{t("puzzle.your_rating", { rating: ratingText(record) })}</b>{" "}
            {result?.change && <b>({signed(result.change.after - result.change.before)})</b>}
            <br />
            {sentences(
              t("puzzle.tally", { solved: record.solved, failed: record.failed }),
              result && !result.solved && t("puzzle.comes_back"),
            )}
          </p>
        ) : (
          <p class="origin">{rich("puzzle.for_members", { register: "/register" })}</p>
        )}
        <ProblemNote problem={answer?.type === "error" ? answer : null} />
        {rating !== null && (
          <p class="muted origin">
            {facts(daily && t("puzzle.daily_title"), t("puzzle.rated", { number: puzzle.puzzle, rating }))}
          </p>
        )}
        {origin && <Origin game={origin} number={number} isOver={isOver} />}
        <div class="links">
          {isOver && <a href={`/analysis?position=${position.replace(" ", "")}`}>{t("puzzle.analyse")}</a>}
          <a href="/study">{t("site.study")}</a>
        </div>
      </section>
    </PuzzleView>
  );
}
