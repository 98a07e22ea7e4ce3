import type { JSX } from "preact";
import { ProfilePage } from "../../features/members/profile-page";
import { ChallengeButton } from "../../features/pairing/challenge-button";

export const Profile = ({ name }: { name: string }): JSX.Element => (
  <ProfilePage name={name} ChallengeButton={ChallengeButton} />
);
