import { lazy } from "../../ui/lazy";

export const PlayerDialog = lazy(
  async () => (await import("./player-dialog")).PlayerDialog,
  "player",
  "share",
);

export const TransferDialog = lazy(
  async () => (await import("./transfer-dialog")).TransferDialog,
  "player",
  "share",
);
