import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { RoomMessage } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { EmbedSnippet } from "./embed-snippet";

export function ShareDialog({ room, onClose }: { room: RoomMessage; onClose: () => void }): JSX.Element {
  const { site } = useStore(connection.session);
  const link = siteAddress() + gamePath(room.game);
  const hasStarted = room.players.black && room.players.white;
  return (
    <Dialog title={t("play.share")} onClose={onClose}>
      <ShareLink link={link} label={t("play.link")} code={room.game}>
        {t("play.link_remark")}
      </ShareLink>
      {hasStarted && site?.closed === false && <EmbedSnippet link={link} isPublic={room.settings.public} />}
    </Dialog>
  );
}
