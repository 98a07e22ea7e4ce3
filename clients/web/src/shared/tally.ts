import type { Tally } from "../net/messages";

export const tallyText = ({ wins, draws, losses }: Tally): string => `${wins}–${draws}–${losses}`;
