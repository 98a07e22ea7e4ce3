import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../../board/board";
import { Diagram } from "../../board/diagram";
import { countDiscs, legalMoves, type Position, play, replay, START } from "../../board/rules";
import { colorName, countsInWords, moveInWords, passInWords } from "../../board/words";
import { beforeDetour } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, Square } from "../../net/messages";
import { afterTap } from "../../shared/game-view/tap";
import { useTitle } from "../../ui/page";

const drawn = (...rows: string[]): string => rows.join("").replaceAll(".", "-");

const BEFORE_FLIP = drawn(
  "........",
  "........",
  "..O..O..",
  "..X.X...",
  "..XXO...",
  "...XXOX.",
  "..X.....",
  "........",
);
const AFTER_FLIP = play(BEFORE_FLIP, "white", "c6");
const STUCK = replay({ first: "white", position: null }, "e3f3g3g2c5h3h1f1").at(-1) as Position;
const FULL = drawn(
  "OOOOOOOX",
  "OOXXXOXX",
  "OXOOOXOX",
  "OXOOXOOX",
  "OXOXOXOX",
  "OOXOXOXX",
  "OXOOOXOX",
  "XXXXXOOO",
);

function Rule({
  title,
  pictures,
  children,
}: {
  title: string;
  pictures: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card rule">
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
      <div class="pictures">{pictures}</div>
    </section>
  );
}

export function RulesPage(): JSX.Element {
  useTitle("Rules");
  const first = useStore(connection.session).site?.first ?? "white";
  const openings = legalMoves(START, first);
  const from = beforeDetour();
  const wayBack = /^\/[gt]\//.test(from) && `Back to the ${from.startsWith("/g/") ? "game" : "tournament"}`;
  return (
    <div class="rules stack">
      <div class="hero">
        <h1>How to play Othello</h1>
        <p>
          Trap your opponent’s discs to turn them over. Whoever has more discs at the end wins.{" "}
          {wayBack && <a href={from}>{wayBack}</a>}
        </p>
      </div>
      <Rule
        title="1. The start"
        pictures={
          <Diagram
            board={START}
            hints={openings}
            label={`White on d4 and e5, Black on d5 and e4, dots on ${openings.join(", ")}`}
          />
        }
      >
        <p>
          Each disc is white on one side and black on the other. Four begin in the middle, and the players
          take turns to add one with their own colour up.
        </p>
        <p>
          Here {colorName(first)} moves first, to one of the four dots, unless the game’s creator chooses
          otherwise. In tournament Othello, Black moves first.
        </p>
      </Rule>
      <Rule
        title="2. Trap and flip"
        pictures={
          <>
            <Diagram board={BEFORE_FLIP} hints={["c6"]} label="Before: White is about to play c6" />
            <Diagram
              board={AFTER_FLIP.board}
              last="c6"
              flipped={AFTER_FLIP.last?.flipped}
              label={`After: ${AFTER_FLIP.last?.flipped.join(", ")} have turned white`}
            />
          </>
        }
      >
        <p>
          Place your disc so that an unbroken line of your opponent’s lies between it and another of yours:
          across, up and down, or diagonally. Every line that you trap flips to your colour.
        </p>
        <p>
          White plays on the dot and flips three lines at once. Only the new disc traps: flipped discs flip
          nothing further. A move that flips nothing is not allowed.
        </p>
      </Rule>
      <Rule
        title="3. No move? You pass"
        pictures={
          <Diagram
            board={STUCK.board}
            hints={legalMoves(STUCK.board, "black")}
            label="White has no legal move; Black can play c6 or d3"
          />
        }
      >
        <p>
          If you cannot trap anything, your turn is skipped for you and your opponent plays again. If you can
          move, you must.
        </p>
        <p>Here White has nowhere to play, so Black goes again, on one of the dots.</p>
      </Rule>
      <Rule title="4. The end" pictures={<Diagram board={FULL} />}>
        <p>
          The game ends when neither player can move, usually because the board is full. More discs wins, and
          equal numbers draw. This one ended {countsInWords(countDiscs(FULL))}.
        </p>
        <p>
          In the official score, empty squares go to the winner. With a clock, you also lose if your time runs
          out.
        </p>
      </Rule>
      <Practice key={first} first={first} />
      <a class="button primary large" href={wayBack ? from : "/"}>
        {wayBack || "Start a game"}
      </a>
    </div>
  );
}

function Practice({ first }: { first: Color }): JSX.Element {
  const start: Position = { board: START, last: null, passed: null, turn: first };
  const [position, setPosition] = useState(start);
  const { board, last, passed, turn } = position;
  const legal = turn ? legalMoves(board, turn) : [];

  function onSelect(square: Square): void {
    setPosition(afterTap(position, square) ?? position);
  }

  return (
    <Rule
      title="Try it"
      pictures={<Board board={board} last={last?.square} hints={legal} mover={turn} onSelect={onSelect} />}
    >
      <p>Play both sides here. A tip: a corner can never be flipped, and an early lead counts for little.</p>
      <p role="status">
        {last && <span class="unseen">{moveInWords(last)} </span>}
        {passed && `${passInWords(passed, null)} `}
        <b>{turn ? `${colorName(turn)}’s turn.` : "Game over."}</b> {countsInWords(countDiscs(board))}.
      </p>
      <button type="button" onClick={() => setPosition(start)}>
        Start again
      </button>
    </Rule>
  );
}
