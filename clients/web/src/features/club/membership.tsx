import type { JSX } from "preact";
import { rich, t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { ClubMessage } from "../../net/messages";
import { belongsTo } from "../../shared/use-club";
import { confirm } from "../../ui/confirm";
import { announce, request } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { change } from "./known-club";

interface MembershipProps {
  club: ClubMessage;
  linkKey: string | null;
  reload: () => void;
}

/** The viewer's own part in a club: joining it, waiting to be let in, leaving. */
export function Membership({ club, linkKey, reload }: MembershipProps): JSX.Element | null {
  const { player } = useStore(connection.session);
  const leaving = { type: "leave_club", club: club.club } as const;
  const isAtOnce = club.access === "open" || linkKey !== null;

  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.query({ type: "join_club", club: club.club, key: linkKey }, "club");
    // A key that has been used is not for passing on with the address, and one that is out of date is in the way of asking.
    if (reply.type === "club" || reply.reason === "wrong_club_key")
      navigate(clubPath(club.club), { replace: true });
    reload();
    if (reply.type === "error") return reply;
    announce(t(belongsTo(reply) ? "club.joined" : "club.asked"));
    return null;
  });

  async function leave(): Promise<void> {
    const text = t(`club.leave_text.${club.access}`);
    if (!(await confirm({ title: t("club.leave_question"), text, action: t("club.leave") }))) return;
    if (await request(leaving)) navigate("/clubs");
  }

  if (!player || club.role === "owner") return null;
  if (belongsTo(club)) {
    return (
      <div class="links">
        <button type="button" class="link" aria-haspopup="dialog" onClick={leave}>
          {t("club.leave")}
        </button>
      </div>
    );
  }
  if (club.role === "barred") return <p class="note">{t("club.barred_text")}</p>;
  if (!player.member)
    return (
      <p class="note">
        {rich(linkKey ? "club.link_needs_account" : "club.needs_account", {
          register: "/register",
          login: "/login",
        })}
      </p>
    );
  if (player.member.bot) return <p class="note">{t("club.no_bots")}</p>;
  if (club.role === "applicant" && !isAtOnce) {
    return (
      <div class="prompt">
        <p>{t("club.asked")}</p>
        <button type="button" onClick={() => change({ reload }, leaving)}>
          {t("club.take_back")}
        </button>
      </div>
    );
  }
  return (
    <form class="stack club-joining" onSubmit={onSubmit}>
      <p>{t("club.consent")}</p>
      {problem}
      <button type="submit" class="primary large">
        {t(isAtOnce ? "club.join" : "club.ask")}
      </button>
    </form>
  );
}
