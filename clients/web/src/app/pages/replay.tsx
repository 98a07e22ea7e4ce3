import type { JSX } from "preact";
import { ReplayPage } from "../../features/records/replay-page";
import { lazy } from "../../ui/lazy";

const RecordReview = lazy(
  async () => (await import("../../features/review/record-review")).RecordReview,
  "review",
);

export const Replay = (): JSX.Element => <ReplayPage Review={RecordReview} />;
