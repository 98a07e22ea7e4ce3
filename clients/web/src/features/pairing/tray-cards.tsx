import type { JSX } from "preact";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { formatClock } from "../../i18n/format";
import { facts, rich, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useCountdown } from "../../lib/time";
import { connection } from "../../net/connection";
import type { ChallengeMessage, SeekingMessage, Terms } from "../../net/messages";
import { missedEnding } from "../../shared/followed-games";
import { endingInBrief, type Game, offerTo, opponentName } from "../../shared/game";
import { expectGame } from "../../shared/pairings";
import { Nameplate } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
import { agreeToSlowGame } from "../../shared/slow-starts";
import { termsInWords } from "../../shared/words";
import { Icon } from "../../ui/icon";
import { request, showError } from "../../ui/notices";

/** The player's own time: for the first move if that is timed, or else on their clock. */
export function OwnTime({ game: { room, roomAt, state, stateAt, me } }: { game: Game }): JSX.Element {
  const deadline = room.first_move?.by === me ? room.first_move : null;
  const ms = deadline?.in_ms ?? state.clock?.[`${me ?? "white"}_ms`];
  const left = useCountdown(
    ms ?? 0,
    deadline ? roomAt : stateAt,
    deadline !== null || state.clock?.running === me,
  );
  return <span class="own-time">{ms !== undefined && formatClock(left)}</span>;
}

function headline(game: Game): JSX.Element | string {
  const { turn, clock } = game.state;
  const offered = offerTo(game);
  if (!turn) return endingInBrief(game);
  return (
    <>
      {rich(turn === game.me ? "tray.your_turn" : clock ? "tray.their_turn_timed" : "tray.their_turn", {
        time: <OwnTime game={game} />,
      })}
      {offered && ` · ${t(`tray.offered.${offered}`)}`}
    </>
  );
}

export const GameCard = ({ game }: { game: Game }): JSX.Element => (
  <>
    <p class="who">
      <b>{headline(game)}</b>{" "}
      <small>
        {rich(game.room.settings.tournament ? "tray.against_in_tournament" : "tray.against", {
          name: <bdi>{opponentName(game)}</bdi>,
        })}
      </small>
    </p>
    <a class="button primary" href={gamePath(game.room.game)}>
      {t("tray.go_to_game")}
    </a>
    {!game.state.turn && (
      <button
        type="button"
        class="quiet"
        aria-label={t("button.dismiss")}
        onClick={() => missedEnding.set(null)}
      >
        <Icon name="close" />
      </button>
    )}
  </>
);

/** The buttons of an offer or a challenge. */
function Answers({ accept, decline }: { accept: (() => void) | null; decline: () => void }): JSX.Element {
  return (
    <div class="buttons">
      {accept && (
        <button type="button" class="primary" onClick={accept}>
          {t("button.accept")}
        </button>
      )}
      <button type="button" onClick={decline}>
        {accept ? t("button.decline") : t("button.withdraw")}
      </button>
    </div>
  );
}

export function RematchCard({ game }: { game: Game }): JSX.Element {
  const mine = game.room.offers.rematch === game.me;
  const name = <bdi>{opponentName(game)}</bdi>;
  const offer = { game: game.room.game, kind: "rematch" } as const;
  function accept(): void {
    const message = { type: "accept", ...offer } as const;
    if (!isSlow(game.room.settings)) request(message);
    else agreeToSlowGame(message, game.room.players[opponent(game.me ?? "white")]?.id).then(showError);
  }
  return (
    <>
      <p>{rich(mine ? "tray.you_offered_rematch" : "offer.made.rematch", { name })}</p>
      <Answers accept={mine ? null : accept} decline={() => request({ type: "decline", ...offer })} />
    </>
  );
}

export function SeekCard({
  seek: { window, computer },
  terms,
}: {
  seek: SeekingMessage;
  terms: Terms;
}): JSX.Element {
  async function playComputer(): Promise<void> {
    const reply = await connection.ask({ type: "create", ...terms, rated: false, computer });
    if (reply.type === "joined") navigate(gamePath(reply.game));
    else if (reply.type === "error") showError(reply);
  }

  return (
    <>
      <p>
        <span role="status">
          <i class="spinner" /> <b>{computer ? t("tray.still_looking") : t("tray.looking")}</b>
        </span>
        <small>
          {facts(
            termsInWords(terms),
            window === null ? t("tray.any_rating") : t("tray.rating_window", { count: window }),
          )}
        </small>
      </p>
      <div class="buttons">
        {computer && (
          <button type="button" class="primary" onClick={playComputer}>
            {t("tray.play_computer", { level: computer })}
          </button>
        )}
        <button type="button" onClick={() => request({ type: "cancel_seek" })}>
          {t("button.cancel")}
        </button>
      </div>
    </>
  );
}

export function ChallengeCard({
  message: { challenge, from, to, color, terms },
  remark,
}: {
  message: ChallengeMessage;
  remark?: string;
}): JSX.Element {
  const mine = from.id === connection.session.value.player?.id;
  const slow = isSlow(terms);
  function accept(): void {
    const message = { type: "accept_challenge", challenge } as const;
    (slow ? agreeToSlowGame(message, from.id) : expectGame(message)).then(showError);
  }
  return (
    <>
      <p>
        {mine ? (
          <>
            {!slow && <i class="spinner" />}{" "}
            {rich("tray.waiting_for", { name: <Nameplate player={to} slow={slow} /> })}
          </>
        ) : (
          rich("tray.challenges_you", { name: <Nameplate player={from} slow={slow} /> })
        )}
        <small>
          {facts(
            termsInWords(terms),
            color !== "random" && t("tray.you_play", { color: colorName(mine ? color : opponent(color)) }),
            remark,
          )}
        </small>
      </p>
      <Answers
        accept={mine ? null : accept}
        decline={() => request({ type: "decline_challenge", challenge })}
      />
    </>
  );
}
