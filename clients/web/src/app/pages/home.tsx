import type { JSX } from "preact";
import { HomePage } from "../../features/home/home-page";
import { QuickPairing } from "../../features/pairing/quick-pairing";
import { SlowChallenges } from "../../features/pairing/slow-challenges";
import { OwnInvitations } from "../../features/tournament/own-invitations";

export const Home = (): JSX.Element => (
  <HomePage Challenges={SlowChallenges} Invitations={OwnInvitations} QuickPairing={QuickPairing} />
);
