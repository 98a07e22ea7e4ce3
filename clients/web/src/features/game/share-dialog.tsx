import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import type { GameCode } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { ShareLink, siteAddress } from "../../ui/share-link";

export const ShareDialog = ({ game, onClose }: { game: GameCode; onClose: () => void }): JSX.Element => (
  <Dialog title={t("play.share")} onClose={onClose}>
    <ShareLink link={siteAddress() + gamePath(game)} label={t("play.link")} code={game}>
      {t("play.link_remark")}
    </ShareLink>
  </Dialog>
);
