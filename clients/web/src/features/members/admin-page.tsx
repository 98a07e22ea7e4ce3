import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { counted, sentence } from "../../lib/text";
import { connection } from "../../net/connection";
import type { Dossier, ModerateRequest, Player, WelcomeMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { Nameplate } from "../../shared/player/nameplate";
import { Confirm } from "../../ui/dialog";
import { NumberField, Switch, TextField, useSubmission } from "../../ui/fields";
import { request, showError, showToast } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { siteAddress } from "../../ui/share-link";
import { type Secret, SecretDialog } from "./secret";

const DAY_MS = 86_400_000;

export function AdminPage(): JSX.Element {
  const { account, site } = useStore(connection.session);
  const [secret, setSecret] = useState<Secret | null>(null);
  if (!account || !site) return <Loading>Connecting…</Loading>;
  if (!account.admin) {
    return (
      <MessagePage title="For administrators">
        Whoever runs this server makes the first one, with <code>othello-server admin NAME</code>.
      </MessagePage>
    );
  }
  return (
    <div class="stack sheet">
      <h1>Administration</h1>
      <Players reveal={setSecret} />
      <Access site={site} reveal={setSecret} />
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </div>
  );
}

function Access({
  site,
  reveal,
}: {
  site: WelcomeMessage["site"];
  reveal: (secret: Secret) => void;
}): JSX.Element {
  const [uses, setUses] = useState("1");
  const [closing, setClosing] = useState(false);
  async function setClosed(closed: boolean): Promise<void> {
    if (await request({ type: "set_access", closed }))
      connection.session.patch({ site: { ...site, closed } });
  }
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.query({ type: "create_invitation", uses: Number(uses) }, "invitation");
    if (reply.type === "error") return reply;
    reveal({
      title: "Invitation",
      value: `${siteAddress()}/register#${reply.code}`,
      advice: `It admits ${counted(reply.uses, "new member")} within ${reply.expires_in_ms / DAY_MS} days.`,
    });
    return null;
  });
  return (
    <section class="card stack" aria-label="Access">
      <h2>Access</h2>
      <Switch
        label="Members only"
        detail="No guests or spectators from outside, and registering takes an invitation"
        on={site.closed || closing}
        onChange={(closed) => (closed ? setClosing(true) : setClosed(false))}
      />
      {site.closed && (
        <form class="inline-form" onSubmit={onSubmit}>
          <NumberField label="New members to invite" range={[1, 1000]} value={uses} onChange={setUses} />
          <button type="submit">Invite</button>
          <button
            type="button"
            onClick={() => setClosed(true).then(() => showToast("No earlier invitation works now."))}
          >
            Revoke all
          </button>
        </form>
      )}
      {problem}
      {closing && (
        <Confirm
          title="Close the server?"
          action="Close it"
          onConfirm={() => setClosed(true)}
          onClose={() => setClosing(false)}
        >
          Guests are disconnected at once, also in the middle of a game. All present members stay.
        </Confirm>
      )}
    </section>
  );
}

function Players({ reveal }: { reveal: (secret: Secret) => void }): JSX.Element {
  useTitle("Administration");
  const [name, setName] = useState("");
  const [resetting, setResetting] = useState<Player | null>(null);
  const [found, reload] = useQuery({ type: "find_players", name: name.trim() || null }, "players");

  async function reset({ id }: Player): Promise<void> {
    const reply = await connection.query({ type: "reset_password", player: id }, "new_password");
    if (reply.type === "error") showError(reply);
    else
      reveal({
        title: `Password of ${reply.player.name}`,
        value: reply.password,
        advice: "Pass it on, and ask them to change it.",
      });
  }

  function row({ player, admin, muted, banned, online }: Dossier): JSX.Element {
    const person = player.member && !player.member.bot;
    const set = (label: string, change: Omit<ModerateRequest, "type" | "player">): JSX.Element => (
      <button
        type="button"
        onClick={() => request({ type: "moderate", player: player.id, ...change }).then(reload)}
      >
        {label}
      </button>
    );
    const marks = [
      !player.member && "guest",
      admin && "administrator",
      muted && "muted",
      banned && "banned",
      online && "online",
    ];
    return (
      <li key={player.id}>
        <p class="who">
          <Nameplate player={player} /> <small>{marks.filter(Boolean).join(" · ")}</small>
        </p>
        {player.id !== connection.session.value.player?.id && (
          <div class="buttons">
            {!admin && set(muted ? "Unmute" : "Mute", { muted: !muted })}
            {!admin && set(banned ? "Unban" : "Ban", { banned: !banned })}
            {person && set(admin ? "Demote" : "Promote", { admin: !admin })}
            {person && !admin && (
              <button type="button" onClick={() => setResetting(player)}>
                Reset password
              </button>
            )}
          </div>
        )}
      </li>
    );
  }

  return (
    <section class="card stack" aria-label="Players">
      <h2>Players</h2>
      <TextField label="Find a member, or a guest who is online" optional value={name} onChange={setName} />
      {found?.type === "error" && <p class="problem">{sentence(found.message)}</p>}
      {found?.type === "players" &&
        (found.players.length > 0 ? (
          <ul class="rows">{found.players.map(row)}</ul>
        ) : (
          <p class="muted">Nobody’s name begins like that.</p>
        ))}
      {resetting && (
        <Confirm
          title="Reset this password?"
          action="Reset"
          onConfirm={() => reset(resetting)}
          onClose={() => setResetting(null)}
        >
          <bdi>{resetting.name}</bdi> is logged out everywhere, and you get a new password to pass on.
        </Confirm>
      )}
    </section>
  );
}
