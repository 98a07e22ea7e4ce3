// Pictures that stand by themselves in a file, and so have all of their style in attributes.
import type { JSX, Ref } from "preact";
import { COLUMNS, columnOf, discAt, rowOf, SQUARES } from "../../board/rules";
import type { Board, Color, Square } from "../../net/messages";

const CELL = 50;
const RIM = 28;
const LINE = 22;
const WIDTH = 8 * CELL + 2 * RIM;

const INK: Record<Color, string> = { black: "#141618", white: "#ffffff" };
const centre = (index: number): number => RIM + CELL * (index + 0.5);
const GRID = [0, 1, 2, 3, 4, 5, 6, 7, 8]
  .map((line) => `M${RIM + line * CELL} ${RIM}v${8 * CELL}M${RIM} ${RIM + line * CELL}h${8 * CELL}`)
  .join("");

export interface PictureProps {
  board: Board;
  last?: Square;
  /** A score sheet's moves, which are numbered in the colour of whoever made them. It is drawn for paper. */
  moves?: { square: Square; color: Color }[];
  captions: string[];
}

export function Picture({
  board,
  last,
  moves,
  captions,
  svg,
}: PictureProps & { svg: Ref<SVGSVGElement> }): JSX.Element {
  const height = WIDTH + LINE * captions.length;
  function disc(square: Square): JSX.Element | null {
    const ply = moves?.findIndex((move) => move.square === square) ?? -1;
    const color = moves?.[ply]?.color ?? discAt(board, square);
    const [x, y] = [centre(columnOf(square)), centre(rowOf(square))];
    return (
      color && (
        <g key={square}>
          <circle cx={x} cy={y} r="21" fill={INK[color]} stroke={INK.black} />
          {square === last && <circle cx={x} cy={y} r="5" fill="#f0532d" />}
          {ply >= 0 && (
            <text x={x} y={y + 7} font-size="20" fill={INK[color === "black" ? "white" : "black"]}>
              {ply + 1}
            </text>
          )}
        </g>
      )
    );
  }
  return (
    <svg
      ref={svg}
      width={WIDTH}
      height={height}
      viewBox={`0 0 ${WIDTH} ${height}`}
      role="img"
      aria-label={captions.join(", ")}
      font-family="sans-serif"
      font-size="15"
      text-anchor="middle"
      fill={INK.black}
    >
      <rect width={WIDTH} height={height} fill={INK.white} />
      <rect x={RIM} y={RIM} width={8 * CELL} height={8 * CELL} fill={moves ? INK.white : "#238a5a"} />
      <path d={GRID} stroke={INK.black} />
      {[...COLUMNS].map((letter, index) => (
        <g key={letter}>
          <text x={centre(index)} y={RIM - 8}>
            {letter}
          </text>
          <text x={RIM / 2} y={centre(index) + 5}>
            {index + 1}
          </text>
        </g>
      ))}
      {SQUARES.map(disc)}
      {captions.map((caption, index) => (
        // A long one is set smaller, on the guess that a letter is as wide as it is high where it is not Latin.
        <text
          key={index}
          x={WIDTH / 2}
          y={WIDTH - 4 + LINE * index}
          font-size={Math.min(15, (1.7 * WIDTH) / caption.replace(/[^ -ɏ]/g, "..").length)}
        >
          {caption}
        </text>
      ))}
    </svg>
  );
}
