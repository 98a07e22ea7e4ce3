import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { counted } from "../../lib/text";
import { connection } from "../../net/connection";
import type { Dossier, ModerateRequest, Player, WelcomeMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { Nameplate } from "../../shared/player/nameplate";
import { confirm } from "../../ui/confirm";
import { NumberField, Switch, TextField } from "../../ui/fields";
import { request, showError, showToast } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { siteAddress } from "../../ui/share-link";
import { ProblemNote, useSubmission } from "../../ui/submission";
import { type Secret, SecretDialog } from "./secret";

const DAY_MS = 86_400_000;
const REFRESH_MS = 5000;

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

  async function setClosed(closed: boolean): Promise<void> {
    const question = closed
      ? {
          title: "Close the server?",
          action: "Close it",
          text: "Guests are disconnected at once, also in the middle of a game. All present members stay.",
        }
      : {
          title: "Open the server?",
          action: "Open it",
          text: "Anyone can then play, watch and register, and no invitation works any more.",
        };
    if (await confirm(question)) request({ type: "set_access", closed });
  }

  async function revoke(): Promise<void> {
    const text = "Whoever has not used theirs yet will need a new one.";
    if (
      (await confirm({ title: "Revoke all invitations?", text, action: "Revoke" })) &&
      (await request({ type: "set_access" }))
    )
      showToast("No earlier invitation works now.");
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
        on={site.closed}
        onChange={setClosed}
      />
      {site.closed && (
        <form class="inline-form" onSubmit={onSubmit}>
          <NumberField label="New members to invite" range={[1, 1000]} value={uses} onChange={setUses} />
          <button type="submit">Invite</button>
          <button type="button" onClick={revoke}>
            Revoke all
          </button>
        </form>
      )}
      {problem}
    </section>
  );
}

/** Of the actions that ask first. */
const CONSEQUENCES: Record<string, string> = {
  Ban: "is disconnected at once, loses the games under way, and leaves all tournaments.",
  Promote: "can then ban players, reset passwords, close the server and demote you.",
  Demote: "is then an ordinary member.",
};

function Players({ reveal }: { reveal: (secret: Secret) => void }): JSX.Element {
  useTitle("Administration");
  const [name, setName] = useState("");
  const [found, reload] = useQuery(
    { type: "find_players", name: name.trim() || null },
    "players",
    REFRESH_MS,
  );

  async function reset({ id, name: whose }: Player): Promise<void> {
    const text = (
      <>
        <bdi>{whose}</bdi> is logged out everywhere, and you get a new password to pass on.
      </>
    );
    if (!(await confirm({ title: "Reset this password?", text, action: "Reset" }))) return;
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

    function set(label: string, change: Omit<ModerateRequest, "type" | "player">): JSX.Element {
      async function apply(): Promise<void> {
        const consequence = CONSEQUENCES[label];
        const text = (
          <>
            <bdi>{player.name}</bdi> {consequence}
          </>
        );
        if (consequence && !(await confirm({ title: `${label} this player?`, text, action: label }))) return;
        await request({ type: "moderate", player: player.id, ...change });
        reload();
      }
      return (
        <button type="button" onClick={apply}>
          {label}
        </button>
      );
    }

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
              <button type="button" onClick={() => reset(player)}>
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
      {found?.type === "error" && <ProblemNote problem={found} />}
      {found?.type === "players" &&
        (found.players.length > 0 ? (
          <ul class="rows">{found.players.map(row)}</ul>
        ) : (
          <p class="muted">Nobody’s name begins like that.</p>
        ))}
    </section>
  );
}
