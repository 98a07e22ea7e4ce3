import type { ComponentType, JSX } from "preact";
import { useStore } from "../../lib/store";
import { formatDate } from "../../lib/time";
import { connection } from "../../net/connection";
import type { Player, ProfileMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { useLaterPages, useQuery } from "../../net/use-query";
import { GameCards } from "../../shared/player/game-cards";
import { Nameplate } from "../../shared/player/nameplate";
import { ratingText } from "../../shared/words";
import { request, showError } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { RatingGraph } from "./rating-graph";

/** Often, since whether the member is online decides whether they can be challenged. */
const REFRESH_MS = 5000;

interface ProfilePageProps {
  name: string;
  /** Shown when the member is online, and is not the viewer. */
  ChallengeButton: ComponentType<{ opponent: Player }>;
}

export function ProfilePage({ name, ChallengeButton }: ProfilePageProps): JSX.Element {
  const [profile] = useQuery({ type: "profile", name }, "profile", REFRESH_MS);
  if (!profile) return <Loading>Opening the profile…</Loading>;
  if (profile.type === "error") return <MessagePage title="No profile">{explain(profile)}</MessagePage>;
  return <Profile profile={profile} ChallengeButton={ChallengeButton} />;
}

interface ProfileProps extends Pick<ProfilePageProps, "ChallengeButton"> {
  profile: ProfileMessage;
}

function Profile({ profile, ChallengeButton }: ProfileProps): JSX.Element {
  const { player, owner, tally, online, banned } = profile;
  useTitle(player.name);
  const { player: me, account } = useStore(connection.session);
  const [games, more] = useLaterPages({ type: "profile", name: player.name }, profile);

  return (
    <div class="stack sheet">
      <section class="card stack" aria-label="Profile">
        <div class="profile-head">
          <div>
            <h1>
              <bdi>{player.name}</bdi>
            </h1>
            <p class="muted">
              {owner ? (
                <>
                  A bot run by <Nameplate player={owner} />
                </>
              ) : (
                "Member"
              )}{" "}
              since {formatDate(profile.joined_at)} · {banned ? "banned" : online ? "online" : "offline"}
            </p>
          </div>
          {online && me && me.id !== player.id && <ChallengeButton opponent={player} />}
          {account?.hidden.includes(player.id) && (
            <button
              type="button"
              onClick={() => request({ type: "hide_chat", player: player.id, hidden: false })}
            >
              Show their chat again
            </button>
          )}
        </div>
        <dl class="figures">
          {[
            [
              player.member?.provisional ? "Provisional" : "Rating",
              player.member && ratingText(player.member),
            ],
            ["Won", tally.wins],
            ["Drawn", tally.draws],
            ["Lost", tally.losses],
          ].map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <RatingGraph history={profile.history} />
      </section>
      <section class="wide" aria-label="Games">
        <h2>Rated and public games</h2>
        {games.length > 0 ? <GameCards games={games} player={player} /> : <p class="muted">None yet.</p>}
        {more && (
          <button type="button" onClick={() => more().then(showError)}>
            Show older games
          </button>
        )}
      </section>
    </div>
  );
}
