import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, legalMoves, START } from "../../board/rules";
import { facts, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { useParam } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Problem } from "../../net/problems";
import { fragmentOf } from "../../shared/study/record-address";
import { Chip } from "../../ui/fields";
import { lazy } from "../../ui/lazy";
import { request } from "../../ui/notices";
import { Loading, MessagePage } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { useWakeLock } from "../../ui/wake-lock";
import { namesIn } from "./names";
import { firstOf, officialScore, positionsOf, type RealBoardProps } from "./real-game";
import { useLinkKey } from "./use-staff";
import { type Followed, isDirector, usePairings, useShownRound } from "./use-tournament";
import { roundInWords, scoreInWords } from "./words";
import "./board-page.lazy.css";

const AttachDialog = lazy(async () => (await import("./attach-dialog")).AttachDialog, "cause");

/** A real board's game, for spectators, and for the staff who relay or attach its moves. */
export function BoardPage({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const directs = isDirector(followed, useStore(connection.session));
  const round = useShownRound(state);
  const number = Number(useParam("board"));
  const isPaired = Number(useParam("round")) === round;
  const pairings = usePairings(state, round);
  const pairing = pairings?.boards.find(({ board, game }) => board === number && !game);
  if (isPaired && pairing)
    return (
      <RealBoard key={`${round} ${number}`} state={state} round={round} pairing={pairing} directs={directs} />
    );
  if (!pairings) return <Loading>{t("tournament.loading")}</Loading>;
  return (
    <MessagePage title={t("relay.no_board")}>
      <a href={tournamentPath(state.tournament)}>{state.name}</a>
    </MessagePage>
  );
}

/** The moves as the relayer has entered them, which may be ahead of the server's. */
function useRelay(
  { state, round, pairing }: RealBoardProps,
  key: string | null,
): [string, (moves: string) => void, Problem | null] {
  const [ahead, setAhead] = useState<string | null>(null);
  const [failure, setFailure] = useState<Problem | null>(null);
  const unanswered = useRef(0);
  const stored = pairing.moves ?? "";
  useEffect(() => void (unanswered.current === 0 && setAhead(null)), [pairing]);

  async function send(moves: string): Promise<void> {
    setAhead(moves);
    unanswered.current++;
    const refusal = await connection.attempt({
      type: "set_moves",
      tournament: state.tournament,
      round,
      board: pairing.board,
      moves,
      seen: ahead ?? stored,
      key,
    });
    unanswered.current--;
    setFailure(refusal);
    if (refusal) setAhead(null);
  }
  return [ahead ?? stored, send, failure];
}

function RealBoard(props: RealBoardProps & { directs: boolean }): JSX.Element {
  const { state, round, pairing, directs } = props;
  const { tournament } = state;
  const { board, score } = pairing;
  const [key, holder] = useLinkKey(state);
  const isScorer = holder?.type === "tournament_key" && holder.relays;
  const isStaff = directs || isScorer;
  const linkKey = isScorer ? key : null;
  // A game that is settled is not changed by a stray tap.
  const [relays, setRelays] = useState(!score);
  const [isAttaching, setAttaching] = useState(false);
  const [moves, send, failure] = useRelay(props, linkKey);
  useWakeLock(!score);
  const nameOf = namesIn(state);
  const position = positionsOf(moves).at(-1) ?? { board: START, last: null, passed: null, turn: null };
  const { turn } = position;
  const mover = isStaff && relays ? turn : null;
  const sides = moves ? [turn] : (["black", "white"] as const);
  const hints = mover ? sides.flatMap((side) => (side ? legalMoves(position.board, side) : [])) : [];
  const ending = turn ? null : officialScore(position);
  const about = {
    black: nameOf(pairing.black),
    white: nameOf(pairing.white),
    event: state.name,
    round: `${round}`,
  };
  const isRuled =
    score && score.black + score.white === 64 && !pairing.no_discs && score.black !== ending?.black;
  const result = isRuled ? { score, reason: "adjudication" as const, winner: null } : null;
  const record = fragmentOf({ first: firstOf(moves), position: null, moves, result, ...about });

  return (
    <div class="real-board">
      <div class="stack">
        <h1>{facts(roundInWords(state, round, board), t("tournament.board", { board }))}</h1>
        {(["black", "white"] as const).map((color) => (
          <p key={color} class={moves && turn === color ? "at-board on-move" : "at-board"}>
            <Chip color={color} /> <bdi>{nameOf(pairing[color])}</bdi>{" "}
            <b>{countDiscs(position.board)[color]}</b>
          </p>
        ))}
      </div>
      <Board
        board={position.board}
        last={position.last?.square}
        hints={hints}
        mover={mover}
        onSelect={(square) => hints.includes(square) && send(moves + square)}
      />
      <div class="stack">
        <p role="status">
          {facts(
            !moves && t(mover ? "relay.first_move" : "relay.no_moves"),
            moves && t("relay.count", { count: moves.length / 2 }),
            position.passed && t(`relay.passes.${position.passed}`),
            score && t("relay.result", { score: scoreInWords(score, pairing.no_discs) }),
          )}
        </p>
        <ProblemNote problem={failure ?? (holder?.type === "error" ? holder : null)} />
        <div class="buttons">
          {isStaff && relays && (
            <button type="button" disabled={!moves} onClick={() => send(moves.slice(0, -2))}>
              {t("relay.undo")}
            </button>
          )}
          {isStaff && ending && !score && (
            <button
              type="button"
              class="primary"
              onClick={() =>
                request({
                  type: "set_result",
                  tournament,
                  round,
                  board,
                  score: ending,
                  seen: {},
                  key: linkKey,
                })
              }
            >
              {t("relay.save_result", { score: scoreInWords(ending) })}
            </button>
          )}
          {isStaff && !relays && (
            <button type="button" onClick={() => setRelays(true)}>
              {t("relay.enter_moves")}
            </button>
          )}
          {isStaff && (
            <button type="button" aria-haspopup="dialog" onClick={() => setAttaching(true)}>
              {t("relay.attach")}
            </button>
          )}
          {moves && score && (
            <>
              <a class="button" href={`/replay#${record}`}>
                {t("relay.replay")}
              </a>
              {connection.session.value.site?.review && (
                <a class="button" href={`/replay?review=1#${record}`}>
                  {t("relay.review")}
                </a>
              )}
            </>
          )}
        </div>
        <a href={tournamentPath(tournament) + (linkKey ? `/score#${linkKey}` : "")}>
          <bdi>{state.name}</bdi>
        </a>
      </div>
      {isAttaching && <AttachDialog {...props} linkKey={linkKey} onClose={() => setAttaching(false)} />}
    </div>
  );
}
