import type { Color, GameCode, GameDocument, Turn } from "../../net/messages";
import { ownColor } from "../../shared/player/own-color";

/** A game to study: one that was played here, or an imported one. */
export interface ReviewedGame {
  game?: GameCode;
  first: Color;
  position: string | null;
  moves: string;
  names: Record<Color, string | null>;
  /** The viewer's colour, if they played. */
  me: Color | null;
}

export function reviewedGameOf({ room, state }: GameDocument): ReviewedGame {
  const { black, white } = room.players;
  return {
    game: room.game,
    first: room.settings.first,
    position: room.settings.position,
    moves: state.moves,
    names: { black: black?.name ?? null, white: white?.name ?? null },
    me: ownColor(room),
  };
}

/** The moves that threw a win or a draw away for certain: the viewer's own, or else both sides'. */
export const puzzlesOf = ({ me }: ReviewedGame, turns: readonly Turn[]): Turn[] =>
  turns.filter((turn) => turn.exact && turn.turning_point && (!me || turn.color === me));
