import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { ClubMember, ClubRole } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { change, type KnownClub, mayActAsOwner } from "./known-club";
import { askFirst } from "./questions";

interface RoleDialogProps {
  known: KnownClub;
  member: ClubMember;
  onClose: () => void;
}

/** What an organiser can do about one member. */
export function RoleDialog({ known, member: { player, role }, onClose }: RoleDialogProps): JSX.Element {
  const isOwner = mayActAsOwner(known);
  // An organiser can step down, and leaves as any member does.
  const isOwn = player.id === connection.session.value.player?.id;

  async function setRole(wanted: ClubRole): Promise<void> {
    if (
      await change(known, { type: "set_club_role", club: known.club.club, player: player.id, role: wanted })
    )
      onClose();
  }

  const grave = (action: Parameters<typeof askFirst>[0], wanted: ClubRole): JSX.Element => (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={async () => (await askFirst(action, player)) && setRole(wanted)}
    >
      {t(`club.${action}`)} <small>{t(`club.${action}_detail`)}</small>
    </button>
  );

  return (
    <Dialog title={player.name} onClose={onClose}>
      <div class="menu">
        {isOwner && role === "member" && (
          <button type="button" onClick={() => setRole("organiser")}>
            {t("club.promote")} <small>{t("club.promote_detail")}</small>
          </button>
        )}
        {role === "organiser" && (
          <button type="button" onClick={() => setRole("member")}>
            {t("club.demote")} <small>{t("club.demote_detail")}</small>
          </button>
        )}
        {!isOwn && grave("remove", "none")}
        {!isOwn && grave("bar", "barred")}
        {isOwner && grave("hand_over", "owner")}
      </div>
    </Dialog>
  );
}
