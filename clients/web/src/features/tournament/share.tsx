import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { TournamentMessage } from "../../net/messages";
import { ShareLink, siteAddress } from "../../ui/share-link";

export const Share = ({ state: { tournament } }: { state: TournamentMessage }): JSX.Element => (
  <ShareLink link={siteAddress() + tournamentPath(tournament)} label={t("tournament.link")} code={tournament}>
    {t("share.where")}
  </ShareLink>
);
