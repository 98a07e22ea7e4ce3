import type { JSX } from "preact";
import { opponent } from "../../board/rules";
import { formatAge } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { facts, rich, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import type { BotLoss, Player } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { colorOf } from "../../shared/player/game-cards";
import { timeControlName } from "../../shared/words";
import { Dialog } from "../../ui/dialog";
import { ProblemNote } from "../../ui/submission";
import "./losses.lazy.css";

const CAUSES = ["time", "illegal_move", "crash", "resignation", "ruling", "outplayed"] as const;

function Loss({ bot, loss: { game, cause, detail } }: { bot: Player; loss: BotLoss }): JSX.Element {
  const own = colorOf(bot, game);
  const winner = game.players[opponent(own)];
  return (
    <li>
      <div class="bot-loss">
        <p>
          {/* A newer server may know more causes. */}
          <b>{t(CAUSES.includes(cause) ? `loss.cause.${cause}` : "loss.lost")}</b>
          {" · "}
          {rich("loss.against", {
            game: gamePath(game.game),
            name: <bdi>{winner && shownName(winner)}</bdi>,
          })}
        </p>
        {detail && <code>{detail}</code>}
        <small>
          {facts(
            cause === "outplayed"
              ? `${game.discs[own]}–${game.discs[opponent(own)]}`
              : t("loss.after", { count: game.ply }),
            timeControlName(game.settings.clock),
            formatAge(game.updated_at),
          )}
        </small>
      </div>
    </li>
  );
}

/** A bot's last losses and their causes, for its owner. */
export function LossesDialog({ bot, onClose }: { bot: Player; onClose: () => void }): JSX.Element {
  const [found] = useQuery({ type: "bot_losses", bot: bot.id }, "bot_losses");
  const losses = found?.type === "bot_losses" ? found.losses : null;
  return (
    <Dialog title={t("loss.title", { name: bot.name })} onClose={onClose}>
      {found?.type === "error" && <ProblemNote problem={found} />}
      {losses?.length === 0 && <p class="empty">{t("loss.none")}</p>}
      <ul class="rows">
        {losses?.map((loss) => (
          <Loss key={loss.game.game} bot={bot} loss={loss} />
        ))}
      </ul>
    </Dialog>
  );
}
