import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player } from "../../net/messages";
import { leaveMember, logOut } from "../../shared/player/switching";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { useSubmission } from "../../ui/submission";
import { Bots } from "./bots";

export function AccountPage(): JSX.Element {
  const { player } = useStore(connection.session);
  if (!player) return <Loading>Connecting…</Loading>;
  if (player.member) return <Account player={player} />;
  return (
    <MessagePage title="You are a guest">
      <a href="/login">Log in</a> or <a href="/register">register</a> first.
    </MessagePage>
  );
}

function Account({ player }: { player: Player }): JSX.Element {
  useTitle("Your account");
  const [deleting, setDeleting] = useState(false);
  return (
    <div class="stack sheet">
      <h1>Your account</h1>
      <ChangePassword name={player.name} />
      <Bots />
      <section class="card menu" aria-label="Leaving">
        <button type="button" onClick={() => logOut(true)}>
          Log out everywhere <small>On this and all your other devices</small>
        </button>
        <button type="button" aria-haspopup="dialog" onClick={() => setDeleting(true)}>
          Delete account <small>Your games stay, without your name</small>
        </button>
      </section>
      {deleting && <DeleteDialog onClose={() => setDeleting(false)} />}
    </div>
  );
}

function ChangePassword({ name }: { name: string }): JSX.Element {
  const [password, setPassword] = useState("");
  const [next, setNext] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.ask({ type: "change_password", password, new_password: next });
    if (reply.type === "error") return reply;
    setPassword("");
    setNext("");
    showToast("Your password is changed, and your other devices are logged out.");
    return null;
  });
  return (
    <form class="card stack" aria-label="Password" onSubmit={onSubmit}>
      <h2>Password</h2>
      {/* Tells a password manager whose it is. */}
      <input hidden readOnly autocomplete="username" value={name} />
      <TextField
        label="Present password"
        autocomplete="current-password"
        value={password}
        onChange={setPassword}
      />
      <TextField
        label="New password (8 characters or more)"
        autocomplete="new-password"
        value={next}
        onChange={setNext}
      />
      {problem}
      <button type="submit">Change password</button>
    </form>
  );
}

function DeleteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [password, setPassword] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.ask({ type: "delete_account", password });
    if (reply.type === "error") return reply;
    leaveMember();
    showToast("Your account is deleted.");
    return null;
  });
  return (
    <Dialog title="Delete your account?" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p>Your name, profile and bots go for good. Your games stay, as those of “Anonymous”.</p>
        <TextField label="Password" autocomplete="current-password" value={password} onChange={setPassword} />
        {problem}
        <button type="submit" class="danger">
          Delete for good
        </button>
      </form>
    </Dialog>
  );
}
