import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { isSecondGuest } from "../../net/identity";
import type { Board, Color, GameCode, RoomMessage } from "../../net/messages";
import { wasCreatedHere } from "../../shared/new-game/created-here";
import { Badge } from "../../shared/player/nameplate";
import { PlayerDialog } from "../../shared/player/player-dialog";
import { rename } from "../../shared/player/rename";
import { playAsSecondGuest } from "../../shared/player/switching";
import { timeControlInFull } from "../../shared/words";
import { Chip } from "../../ui/fields";
import { request } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { useSubmission } from "../../ui/submission";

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
          />
        ) : (
          <Visitor room={room} free={free} />
        )}
      </div>
      <section class="card stack" aria-label="The game">
        <Diagram board={board} label="The starting position" />
        <dl class="facts">
          <div>
            <dt>You play</dt>
            <dd>
              <Chip color={me ?? free} /> {colorName(me ?? free)}
            </dd>
          </div>
          <div>
            <dt>First move</dt>
            <dd>
              <Chip color={settings.first} /> {colorName(settings.first)}
            </dd>
          </div>
          <div>
            <dt>Clock</dt>
            <dd>{timeControlInFull(settings.clock)}</dd>
          </div>
          {settings.balanced && (
            <div>
              <dt>Opening</dt>
              <dd>Balanced, drawn at the start</dd>
            </div>
          )}
          {settings.rated && (
            <div>
              <dt>Rated</dt>
              <dd>Yes, so for members only</dd>
            </div>
          )}
          <div>
            <dt>Open to</dt>
            <dd>{settings.public ? "Anyone on this server" : "Anyone with the link"}</dd>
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
}: {
  game: GameCode;
  guestsWelcome: boolean;
  free: Color;
}): JSX.Element {
  useTitle("Waiting for an opponent");
  const createdHere = wasCreatedHere(game);

  function takeOtherSeat(): void {
    playAsSecondGuest(!isSecondGuest());
    request({ type: "join", game });
  }

  async function cancel(): Promise<void> {
    if (await request({ type: "abort", game })) navigate("/", { replace: true });
  }

  return (
    <>
      <h1>Invite a friend</h1>
      {!createdHere && guestsWelcome && (
        <div class="prompt own-invite">
          <p>This is your own invite. To try a game alone, take the other seat here.</p>
          <button type="button" class="primary" onClick={takeOtherSeat}>
            Play as {colorName(free)} in this tab
          </button>
        </div>
      )}
      <p class="muted">
        <i class="spinner" /> Waiting for someone to take the other seat. You can look around this site
        meanwhile.
      </p>
      <ShareLink link={siteAddress() + gamePath(game)} label="Invite link" code={game}>
        under “Join a game” on the home page
      </ShareLink>
      <HostName />
      <div class="buttons">
        {createdHere && guestsWelcome && (
          <a class="button" href={gamePath(game)} target="_blank" rel="noopener">
            Try it in a second tab
          </a>
        )}
        <button type="button" onClick={cancel}>
          Cancel game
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
        Your friend will see you as <bdi>{player.name}</bdi>.{" "}
        <button type="button" class="link" onClick={() => setNaming(true)}>
          Change it
        </button>
      </p>
      {isNaming && <PlayerDialog player={player} onClose={() => setNaming(false)} />}
    </>
  );
}

function Visitor({ room, free }: { room: RoomMessage; free: Color }): JSX.Element {
  useTitle("You are invited");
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
        <bdi>{host?.name}</bdi> {host && <Badge player={host} />} invites you to play
      </h1>
      <p class="muted">
        {timeControlInFull(room.settings.clock)}. {room.settings.first === free ? "You move" : "They move"}{" "}
        first.
        {!host?.connected && " They are not here just now, but you can take your seat."}
      </p>
      {room.settings.rated && player && !player.member && (
        <p class="note">
          This game is rated. <a href="/login">Log in</a> or <a href="/register">register</a> to play it.
        </p>
      )}
      {!player?.member && !room.settings.rated && (
        <label class="field">
          Your name (optional)
          <input
            value={name}
            placeholder={player?.name}
            autocomplete="nickname"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
      )}
      {problem}
      <button type="submit" class="primary large">
        <Chip color={free} /> Play as {colorName(free)}
      </button>
      <p class="muted">
        Only watching? Stay here: the board appears when the game starts. New to Othello?{" "}
        <a href="/rules">Read the rules</a>.
      </p>
    </form>
  );
}
