import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatDate, formatMoment } from "../../i18n/format";
import { rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, ProfileMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { hasLeague } from "../../net/site";
import { useLaterPages, useQuery } from "../../net/use-query";
import { GameCards } from "../../shared/player/game-cards";
import { Nameplate } from "../../shared/player/nameplate";
import { isReportable } from "../../shared/reportable";
import { ratingIn, ratingText } from "../../shared/words";
import { lazy } from "../../ui/lazy";
import { request, showError } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { RatingGraph } from "./rating-graph";
import "./members.lazy.css";

const ReportDialog = lazy(
  async () => (await import("../../shared/report/report-dialog")).ReportDialog,
  "report",
);

/** Often, since whether the member is online decides which clocks a challenge can have. */
const REFRESH_MS = 5000;

interface ProfilePageProps {
  name: string;
  /** Shown unless the member is the viewer, or is banned. */
  ChallengeButton: ComponentType<{ opponent: Player; online: boolean }>;
}

export function ProfilePage({ name, ChallengeButton }: ProfilePageProps): JSX.Element {
  const [profile] = useQuery({ type: "profile", name }, "profile", REFRESH_MS);
  if (!profile) return <Loading>{t("members.profile_loading")}</Loading>;
  if (profile.type === "error")
    return <MessagePage title={t("members.no_profile")}>{explain(profile)}</MessagePage>;
  return <Profile profile={profile} ChallengeButton={ChallengeButton} />;
}

interface ProfileProps extends Pick<ProfilePageProps, "ChallengeButton"> {
  profile: ProfileMessage;
}

function Profile({ profile, ChallengeButton }: ProfileProps): JSX.Element {
  const { player, owner, online, banned } = profile;
  useTitle(player.name);
  const [isReporting, setReporting] = useState(false);
  const date = formatDate(profile.joined_at);
  const { player: me, account } = useStore(connection.session);
  const [games, more] = useLaterPages({ type: "profile", name: player.name }, profile);

  return (
    <div class="stack sheet">
      <section class="card stack" aria-label={t("members.profile")}>
        <div class="profile-head">
          <div>
            <h1>
              <bdi>{player.name}</bdi>
            </h1>
            <p class="muted">
              {owner
                ? rich("members.bot_since", { owner: <Nameplate player={owner} />, date })
                : t("members.member_since", { date })}
              {" · "}
              {t(banned ? "members.banned" : online ? "members.online" : "members.offline")}
            </p>
          </div>
          {!banned && me && me.id !== player.id && <ChallengeButton opponent={player} online={online} />}
          {account?.hidden.includes(player.id) && (
            <button
              type="button"
              onClick={() => request({ type: "hide_chat", player: player.id, hidden: false })}
            >
              {t("members.show_chat")}
            </button>
          )}
        </div>
        {owner && hasLeague() && <p>{rich("members.league", { league: "/league" })}</p>}
        {profile.vacation_until && (
          <p class="note">{t("members.on_vacation", { date: formatMoment(profile.vacation_until) })}</p>
        )}
        {(profile.slow || profile.over_the_board) && <h2>{t("members.live_games")}</h2>}
        <Record player={player} record={profile} />
        {profile.slow && (
          <>
            <h2>{t("members.slow_games")}</h2>
            <Record player={player} record={profile.slow} slow />
          </>
        )}
        {profile.over_the_board && (
          <>
            <h2>{t("members.real_boards")}</h2>
            <Record player={player} record={profile.over_the_board} own={profile.over_the_board} />
          </>
        )}
        {isReportable(player) && (
          <button
            type="button"
            class="link report-name"
            aria-haspopup="dialog"
            onClick={() => setReporting(true)}
          >
            {t("members.report_name")}
          </button>
        )}
        {isReporting && <ReportDialog players={[player]} onClose={() => setReporting(false)} />}
      </section>
      <section class="wide" aria-label={t("members.games")}>
        <h2>{t("members.games_heading")}</h2>
        {games.length > 0 ? (
          <GameCards games={games} player={player} />
        ) : (
          <p class="empty">{t("members.no_games")}</p>
        )}
        {more && (
          <button type="button" onClick={() => more().then(showError)}>
            {t("button.older_games")}
          </button>
        )}
      </section>
    </div>
  );
}

interface RecordProps {
  player: Player;
  record: Pick<ProfileMessage, "tally" | "history">;
  slow?: boolean;
  /** The rating, if it is not one that comes with the player. */
  own?: { rating: number; provisional: boolean };
}

/** One of a member's ratings, with the games that made it. */
function Record({ player: { member }, record: { tally, history }, slow, own }: RecordProps): JSX.Element {
  const rating = own ?? (member && ratingIn(member, slow));
  return (
    <>
      <dl class="figures">
        {[
          [rating?.provisional ? t("members.provisional") : t("name.rating"), rating && ratingText(rating)],
          [t("members.wins"), tally.wins],
          [t("members.draws"), tally.draws],
          [t("members.losses"), tally.losses],
        ].map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <RatingGraph history={history} />
    </>
  );
}
