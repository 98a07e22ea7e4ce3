import type { JSX } from "preact";
import { Chat, type ChatProps } from "./chat";
import { GameInfo } from "./game-info";

/** What play does not wait for. */
export const SidePanels = ({ ply, ...chat }: ChatProps & { ply: number }): JSX.Element => (
  <>
    <GameInfo game={chat.game} ply={ply} />
    <Chat {...chat} />
  </>
);
