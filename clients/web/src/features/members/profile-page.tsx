import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { sentence } from "../../lib/text";
import { formatDate } from "../../lib/time";
import { connection } from "../../net/connection";
import type { Player, ProfileMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { GameCards } from "../../shared/player/game-cards";
import { Nameplate } from "../../shared/player/nameplate";
import { ratingText } from "../../shared/words";
import { request, showError } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { RatingGraph } from "./rating-graph";

interface ProfilePageProps {
  name: string;
  /** Shown when the member is online, and is not the viewer. */
  ChallengeButton: ComponentType<{ opponent: Player }>;
}

export function ProfilePage({ name, ChallengeButton }: ProfilePageProps): JSX.Element {
  const [profile] = useQuery({ type: "profile", name }, "profile");
  if (!profile) return <Loading>Opening the profile…</Loading>;
  if (profile.type === "error")
    return <MessagePage title="No profile">{sentence(profile.message)}</MessagePage>;
  return <Profile key={profile.next} profile={profile} ChallengeButton={ChallengeButton} />;
}

interface ProfileProps extends Pick<ProfilePageProps, "ChallengeButton"> {
  profile: ProfileMessage;
}

function Profile({ profile, ChallengeButton }: ProfileProps): JSX.Element {
  const { player, owner, tally, online, banned } = profile;
  useTitle(player.name);
  const { player: me, account } = useStore(connection.session);
  const [older, setOlder] = useState<ProfileMessage[]>([]);
  const { next } = older.at(-1) ?? profile;
  const games = [profile, ...older].flatMap((page) => page.games);

  async function showOlder(): Promise<void> {
    const page = await connection.query({ type: "profile", name: player.name, before: next }, "profile");
    if (page.type === "error") showError(page);
    else setOlder([...older, page]);
  }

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
        {next && (
          <button type="button" onClick={showOlder}>
            Show older games
          </button>
        )}
      </section>
    </div>
  );
}
