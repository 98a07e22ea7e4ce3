import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { facts, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { ChatLine, Seat } from "../../net/messages";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import type { Game } from "../../shared/game";
import { OpeningName } from "../../shared/game-view/opening-name";
import { TransferDialog } from "../../shared/player/dialogs";
import { isReportable } from "../../shared/reportable";
import { timeControlInFull, timeControlName } from "../../shared/words";
import { Icon } from "../../ui/icon";
import { lazy } from "../../ui/lazy";
import { ReportDialog } from "./report-dialog";
import { useOpening } from "./use-opening";

const ShareDialog = lazy(async () => (await import("./share-dialog")).ShareDialog, "share");

interface GameInfoProps {
  game: Game;
  chat: ChatLine[];
  ply: number;
}

export function GameInfo({ game: { room, state, me }, chat, ply }: GameInfoProps): JSX.Element {
  const opening = useOpening(state, ply);
  const [dialog, setDialog] = useState<"share" | "transfer" | "report" | null>(null);
  const close = (): void => setDialog(null);
  const { clock, public: listed } = room.settings;
  const others = Object.values(room.players).filter((seat): seat is Seat => !!seat && isReportable(seat));
  return (
    <section class="card game-info" aria-label={t("game.about")}>
      <p>
        <b title={timeControlInFull(clock)}>{timeControlName(clock)}</b> ·{" "}
        {facts(
          room.settings.rated
            ? t("terms.rated_label")
            : listed
              ? t("terms.public")
              : !room.settings.tournament && t("terms.private"),
          room.settings.balanced && t("terms.balanced_label"),
        )}
      </p>
      <p class="muted">
        <Icon name="eye" /> {t("play.spectators", { count: room.spectators })}
      </p>
      <OpeningName name={opening} />
      <div class="links">
        <button type="button" class="link" onClick={() => setDialog("share")}>
          {t("button.share")}
        </button>
        <ExportButton
          look="link"
          name={`othello-${room.game}`}
          scope="one"
          drawn={room.settings.balanced}
          turnable={room.settings.first === "white" && !room.settings.position}
          write={(style) => fetchExport(`games/${room.game}`, style)}
        >
          {t("game.export")}
        </ExportButton>
        {state.turn && me && (
          <button type="button" class="link" onClick={() => setDialog("transfer")}>
            {t("play.switch_device")}
          </button>
        )}
        {room.settings.tournament && (
          <a href={tournamentPath(room.settings.tournament)}>{t("play.tournament")}</a>
        )}
        {state.turn && !me && <a href="/continue">{t("play.is_it_yours")}</a>}
        {others.length > 0 && (
          <button type="button" class="link muted" onClick={() => setDialog("report")}>
            {t("play.report")}
          </button>
        )}
      </div>
      {dialog === "report" && <ReportDialog players={others} game={room.game} chat={chat} onClose={close} />}
      {dialog === "transfer" && <TransferDialog onClose={close} />}
      {dialog === "share" && <ShareDialog room={room} onClose={close} />}
    </section>
  );
}
