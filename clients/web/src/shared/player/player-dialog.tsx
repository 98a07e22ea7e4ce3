import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { profilePath } from "../../lib/paths";
import { connection } from "../../net/connection";
import { isSecondGuest, secondGuest } from "../../net/identity";
import type { Player } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { useSubmission } from "../../ui/submission";
import { rename } from "./rename";
import { forgetPlayer, logOut, playAsSecondGuest } from "./switching";
import { TransferDialog } from "./transfer-dialog";

export function PlayerDialog({ player, onClose }: { player: Player; onClose: () => void }): JSX.Element {
  const [isTransferring, setTransferring] = useState(false);
  const [name, setName] = useState(player.name);
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await rename(name);
    if (!refusal) onClose();
    return refusal;
  });

  /** The dialog gives way to what it leads to. */
  const closeAnd = (action: () => void) => (): void => {
    onClose();
    action();
  };

  if (isTransferring) return <TransferDialog onClose={onClose} />;

  const link = (href: string, label: string, detail: string): JSX.Element => (
    <a class="button" href={href} onClick={onClose}>
      {label} <small>{detail}</small>
    </a>
  );
  const otherGuest = secondGuest() && (
    <button type="button" onClick={closeAnd(() => playAsSecondGuest(!isSecondGuest()))}>
      {isSecondGuest() ? (
        <>
          Stop being a second guest <small>Play as your other tabs do; you can come back</small>
        </>
      ) : (
        <>
          Play as your second guest <small>In this tab, with the games that they have</small>
        </>
      )}
    </button>
  );

  if (player.member) {
    return (
      <Dialog title={player.name} onClose={onClose}>
        <div class="menu">
          {link(profilePath(player.name), "Profile", "Your rating and games")}
          {link("/leaderboard", "Leaderboard", "The members by rating")}
          {link("/tournaments", "Tournaments", "Enter one, or direct your own")}
          {link("/account", "Account", "Password, bots and devices")}
          {connection.session.value.account?.admin && link("/admin", "Administration", "Players and access")}
          {otherGuest}
          <button type="button" onClick={closeAnd(() => logOut(false))}>
            Log out <small>On this device</small>
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title="You" onClose={onClose}>
      <form class="inline-form" onSubmit={onSubmit}>
        <label class="field">
          Your name
          <input
            value={name}
            required
            autocomplete="nickname"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          Save
        </button>
      </form>
      {problem}
      <div class="menu">
        {link("/register", "Register", "Keep your name and games, and get a rating")}
        {link("/login", "Log in", "If you are a member already")}
        <button type="button" onClick={() => setTransferring(true)}>
          Continue on another device <small>Get a one-use code for your name and games</small>
        </button>
        {link("/continue", "Enter a code", "Pick up here what you began elsewhere")}
        {otherGuest}
        <button type="button" onClick={closeAnd(() => forgetPlayer(player))}>
          Not me <small>Clear this player from a shared computer</small>
        </button>
      </div>
    </Dialog>
  );
}
