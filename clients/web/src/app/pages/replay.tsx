import type { JSX } from "preact";
import { ReplayPage } from "../../features/records/replay-page";
import { RecordReview } from "../../features/review/record-review";

export const Replay = (): JSX.Element => <ReplayPage Review={RecordReview} />;
