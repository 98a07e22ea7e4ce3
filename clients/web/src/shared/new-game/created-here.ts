// Tells the tab that created a game from a second tab that opens its invite.

import { tabStorage } from "../../lib/storage";
import type { GameCode } from "../../net/messages";

export const rememberCreatedHere = (game: GameCode): void => void tabStorage.write("created", game);

export const wasCreatedHere = (game: GameCode): boolean => tabStorage.read<GameCode>("created") === game;
