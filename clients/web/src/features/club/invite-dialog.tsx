import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { change, type KnownClub } from "./known-club";

export function InviteDialog({ known, onClose }: { known: KnownClub; onClose: () => void }): JSX.Element {
  const { club, access } = known.club;
  // An open club's plain address lets anyone in, and cannot go out of date.
  const needsKey = access !== "open";

  async function renew(): Promise<void> {
    if (
      await confirm({
        title: t("club.new_link_question"),
        text: t("club.new_link_text"),
        action: t("club.new_link"),
      })
    )
      change(known, { type: "change_club", club, new_key: true });
  }

  return (
    <Dialog title={t("club.invite")} onClose={onClose}>
      <ShareLink
        link={siteAddress() + clubPath(club) + (needsKey ? `#${known.page.key}` : "")}
        label={t("club.link")}
      >
        {t("club.link_text")}
      </ShareLink>
      {needsKey && (
        <button type="button" aria-haspopup="dialog" onClick={renew}>
          {t("club.new_link")}
        </button>
      )}
    </Dialog>
  );
}
