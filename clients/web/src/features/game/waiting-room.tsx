import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { tabsLanguage } from "../../i18n/language";
import { shownName } from "../../i18n/names";
import { asSentence, gap, rich, sentences, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { isSecondGuest } from "../../net/identity";
import type { Board, Color, GameCode, RoomMessage } from "../../net/messages";
import { wasCreatedHere } from "../../shared/new-game/created-here";
import { PlayerDialog } from "../../shared/player/dialogs";
import { Badge } from "../../shared/player/nameplate";
import { rename } from "../../shared/player/rename";
import { playAsSecondGuest } from "../../shared/player/second-guest";
import { isSlow } from "../../shared/slow";
import { timeControlInFull } from "../../shared/words";
import { Chip } from "../../ui/fields";
import { request } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { useSubmission } from "../../ui/submission";
import "./waiting-room.lazy.css";

interface WaitingRoomProps {
  room: RoomMessage;
  board: Board;
  me: Color | null;
}

/** A game with one seat free, as its creator or a visitor sees it. */
export function WaitingRoom({ room, board, me }: WaitingRoomProps): JSX.Element {
  const free: Color = room.players.white ? "black" : "white";
  const { settings } = room;
  return (
    <div class="waiting-room">
      <div class="card stack">
        {me ? (
          <Host
            game={room.game}
            guestsWelcome={!settings.rated && !connection.session.value.site?.closed}
            free={free}
            slow={isSlow(settings)}
            listed={settings.public}
          />
        ) : (
          <Visitor room={room} free={free} />
        )}
      </div>
      <section class="card stack" aria-label={t("invite.game")}>
        <Diagram board={board} label={t("invite.position")} />
        <dl class="facts">
          <div>
            <dt>{t("invite.your_color")}</dt>
            <dd>
              <Chip color={me ?? free} /> {colorName(me ?? free)}
            </dd>
          </div>
          <div>
            <dt>{t("terms.first_move")}</dt>
            <dd>
              <Chip color={settings.first} /> {colorName(settings.first)}
            </dd>
          </div>
          <div>
            <dt>{t("terms.clock")}</dt>
            <dd>{timeControlInFull(settings.clock)}</dd>
          </div>
          {settings.balanced && (
            <div>
              <dt>{t("invite.opening")}</dt>
              <dd>{t("invite.balanced")}</dd>
            </div>
          )}
          {settings.rated && (
            <div>
              <dt>{t("terms.rated_label")}</dt>
              <dd>{t("invite.rated")}</dd>
            </div>
          )}
          <div>
            <dt>{t("invite.open_to")}</dt>
            <dd>{settings.public ? t("invite.anyone") : t("invite.by_link")}</dd>
          </div>
        </dl>
      </section>
    </div>
  );
}

function Host({
  game,
  free,
  guestsWelcome,
  slow,
  listed,
}: {
  game: GameCode;
  guestsWelcome: boolean;
  free: Color;
  slow: boolean;
  listed: boolean;
}): JSX.Element {
  useTitle(t("invite.waiting"));
  const createdHere = wasCreatedHere(game);
  const language = tabsLanguage();

  function takeOtherSeat(): void {
    playAsSecondGuest(!isSecondGuest());
    request({ type: "join", game });
  }

  async function cancel(): Promise<void> {
    if (await request({ type: "abort", game })) navigate("/", { replace: true });
  }

  return (
    <>
      <h1>{t(slow && listed ? "invite.waiting" : "invite.heading")}</h1>
      {!createdHere && guestsWelcome && (
        <div class="prompt own-invite">
          <p>{t("invite.own")}</p>
          <button type="button" class="primary" onClick={takeOtherSeat}>
            {t("invite.play_here", { color: colorName(free) })}
          </button>
        </div>
      )}
      <p class="muted">
        {slow ? (
          t(listed ? "invite.listed_slow" : "invite.waiting_slow")
        ) : (
          <>
            <i class="spinner" /> {t("invite.waiting_text")}
          </>
        )}
      </p>
      <ShareLink link={siteAddress() + gamePath(game)} label={t("invite.link")} code={game}>
        {t("share.where")}
      </ShareLink>
      <HostName />
      <div class="buttons">
        {createdHere && guestsWelcome && (
          <a
            class="button"
            href={gamePath(game) + (language ? `?lang=${language}` : "")}
            target="_blank"
            rel="noopener"
          >
            {t("invite.second_tab")}
          </a>
        )}
        <button type="button" onClick={cancel}>
          {t("invite.cancel")}
        </button>
      </div>
    </>
  );
}

function HostName(): JSX.Element | null {
  const { player } = useStore(connection.session);
  const [isNaming, setNaming] = useState(false);
  if (!player || player.member) return null;
  return (
    <>
      <p class="muted">
        {rich("invite.seen_as", { name: <bdi>{shownName(player)}</bdi> })}
        {gap()}
        <button type="button" class="link" onClick={() => setNaming(true)}>
          {t("invite.rename")}
        </button>
      </p>
      {isNaming && <PlayerDialog player={player} onClose={() => setNaming(false)} />}
    </>
  );
}

function Visitor({ room, free }: { room: RoomMessage; free: Color }): JSX.Element {
  useTitle(t("invite.invited"));
  const { player } = useStore(connection.session);
  const [name, setName] = useState("");
  const host = room.players[opponent(free)];
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await rename(name);
    if (!refusal) await request({ type: "join", game: room.game });
    return refusal;
  });
  return (
    <form class="stack" onSubmit={onSubmit}>
      <h1>
        {rich("invite.invites_you", {
          name: host && (
            <>
              <bdi>{shownName(host)}</bdi>
              {host.member && " "}
              <Badge player={host} slow={isSlow(room.settings)} />
            </>
          ),
        })}
      </h1>
      <p class="muted">
        {sentences(
          asSentence(timeControlInFull(room.settings.clock)),
          t(room.settings.first === free ? "invite.you_begin" : "invite.host_begins"),
          isSlow(room.settings) ? t("invite.slow") : !host?.connected && t("invite.host_away"),
        )}
      </p>
      {room.settings.rated && player && !player.member && (
        <p class="note">{rich("invite.rated_text", { login: "/login", register: "/register" })}</p>
      )}
      {!player?.member && !room.settings.rated && (
        <label class="field">
          {t("invite.your_name")}
          <input
            value={name}
            placeholder={player ? shownName(player) : undefined}
            autocomplete="nickname"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
      )}
      {problem}
      <button type="submit" class="primary large">
        <Chip color={free} /> {t("invite.play_as", { color: colorName(free) })}
      </button>
      <p class="muted">{rich("invite.only_watching", { rules: "/rules" })}</p>
    </form>
  );
}
