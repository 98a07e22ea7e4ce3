import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { countDiscs, START } from "../../board/rules";
import { shownName } from "../../i18n/names";
import { facts, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { useHolding, useStore } from "../../lib/store";
import type { GameCode, Pairing, StateMessage, TournamentMessage } from "../../net/messages";
import { useGameClient } from "../../shared/followed-games";
import { Chip } from "../../ui/fields";
import { LanguageSwitch } from "../../ui/language-switch";
import { lazy } from "../../ui/lazy";
import { pageKind } from "../../ui/page";
import { QrCode } from "../../ui/qr-code";
import { siteAddress } from "../../ui/share-link";
import { useWakeLock } from "../../ui/wake-lock";
import { Byes, namesIn } from "./names";
import { positionsOf } from "./real-game";
import { Standings } from "./standings";
import { useScreenfuls } from "./use-screenfuls";
import { type Followed, usePairings } from "./use-tournament";
import { TournamentProgress } from "./words";
import "./wall.lazy.css";

const MOST_BOARDS = 24;
const MOST_PLACES = 40;
const MOST_ROWS = 3;
/** Two screenfuls. */
const ROUND_MS = 30_000;
/** A longer name takes two lines. */
const LETTERS_A_LINE = 20;

/** In Latin letters, of which an East Asian one takes two. */
const widthOf = (name: string): number => name.replace(/[\u2e80-\ud7ff\uff01-\uff60]/g, "xx").length;

const Bracket = lazy(async () => (await import("./bracket")).Bracket, "finals");

/** The present round, or each in turn where all are played at once. */
function useRound({ round, settings }: TournamentMessage): number {
  const [turns, setTurns] = useState(0);
  const rotates = settings.all_at_once && round > 0;
  useEffect(() => {
    if (!rotates) return;
    const timer = setInterval(() => setTurns((count) => count + 1), ROUND_MS);
    return () => clearInterval(timer);
  }, [rotates]);
  return rotates ? (turns % round) + 1 : round;
}

/** A full-window view for a projector. It pages through boards and standings by itself. */
export function Wall({ followed }: { followed: Followed }): JSX.Element {
  useHolding(pageKind, "wall");
  useWakeLock(true);
  const { state } = followed;
  const round = useRound(state);
  const { boards = [], byes = [] } = usePairings(state, round) ?? {};
  const [places, range] = useScreenfuls<HTMLDivElement>(state.standings.length, MOST_PLACES, "tbody tr");
  const link = siteAddress() + tournamentPath(state.tournament);

  return (
    <div class="wall">
      <div class="wall-head">
        <h1>
          <a href={tournamentPath(state.tournament)}>
            <bdi>{state.name}</bdi>
          </a>
        </h1>
        <TournamentProgress followed={followed} />
        {state.settings.all_at_once && round > 0 && <p>{t("tournament.round", { round })}</p>}
        <LanguageSwitch />
      </div>
      {state.bracket ? (
        <div class="wall-finals">
          <Bracket state={state} />
          {round > state.settings.rounds && state.status === "playing" && (
            <Boards key={round} state={state} boards={boards} />
          )}
        </div>
      ) : state.pairings.boards.length > 0 ? (
        <Boards key={round} state={state} boards={boards} />
      ) : (
        <div class="wall-invite">
          <div class="qr">
            <QrCode text={link} />
          </div>
          <p>{link}</p>
        </div>
      )}
      <section class="card" aria-label={t("tournament.standings")}>
        <div ref={places}>
          <Standings state={state} range={range} />
        </div>
        <Byes names={byes.map(namesIn(state))} />
      </section>
    </div>
  );
}

function Boards({ state, boards }: { state: TournamentMessage; boards: Pairing[] }): JSX.Element {
  const [list, range] = useScreenfuls<HTMLUListElement>(boards.length, MOST_BOARDS, "li");
  const nameOf = namesIn(state);
  const rows = Math.min(Math.max(1, Math.round(Math.sqrt(boards.length / 1.6))), MOST_ROWS);
  const letters = Math.min(
    Math.max(...state.standings.map(({ player }) => widthOf(shownName(player)))),
    LETTERS_A_LINE,
  );
  return (
    <ul
      class="wall-boards"
      ref={list}
      style={{ "--rows": rows, "--columns": Math.ceil(boards.length / rows), "--letters": letters }}
    >
      {boards
        .slice(...range)
        .map((pairing) =>
          pairing.game ? (
            <OnlineBoard key={pairing.game} game={pairing.game} pairing={pairing} nameOf={nameOf} />
          ) : (
            <RelayedBoard key={pairing.board} pairing={pairing} nameOf={nameOf} />
          ),
        )}
    </ul>
  );
}

interface WallBoardProps {
  pairing: Pairing;
  nameOf: (id: string) => string;
}

function OnlineBoard({ game, ...props }: WallBoardProps & { game: GameCode }): JSX.Element {
  return <WallBoard {...props} state={useStore(useGameClient(game).view).game?.state} />;
}

function RelayedBoard(props: WallBoardProps): JSX.Element {
  const { moves } = props.pairing;
  const position = useMemo(() => (moves ? positionsOf(moves).at(-1) : undefined), [moves]);
  return <WallBoard {...props} state={position && { ...position, discs: countDiscs(position.board) }} />;
}

type Shown = Pick<StateMessage, "board" | "last" | "turn" | "discs">;

function WallBoard({ pairing, nameOf, state }: WallBoardProps & { state?: Shown }): JSX.Element {
  const { board, score } = pairing;
  const game = pairing.game ?? pairing.moves;
  return (
    <li class={`${score ? "over" : ""} ${game ? "" : "names-only"}`}>
      <small>
        {facts(
          t("tournament.board", { board }),
          !score && pairing.draw_goes_to && t(`tournament.draw_to.${pairing.draw_goes_to}`),
          score && t(pairing.forfeit ? "tournament.forfeit" : "tournament.final"),
        )}
      </small>
      {game && <Diagram board={state?.board ?? START} last={state?.last?.square} />}
      {(["black", "white"] as const).map((color) => (
        <p key={color} class={state?.turn === color ? "on-move" : undefined}>
          <Chip color={color} /> <bdi>{nameOf(pairing[color])}</bdi> <b>{(score ?? state?.discs)?.[color]}</b>
        </p>
      ))}
    </li>
  );
}
