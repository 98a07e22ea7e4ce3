import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { connection, type Refusal } from "../../net/connection";
import type { ClientMessage, Player } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { Nameplate } from "../../shared/player/nameplate";
import { confirm } from "../../ui/confirm";
import { TextField } from "../../ui/fields";
import { request, showError } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { type Secret, SecretDialog } from "./secret";

export function Bots(): JSX.Element {
  const [list, reload] = useQuery({ type: "list_bots" }, "bots");
  const [name, setName] = useState("");
  const [secret, setSecret] = useState<Secret | null>(null);

  async function issue(message: ClientMessage): Promise<Refusal | null> {
    const reply = await connection.query(message, "bot_token");
    if (reply.type === "error") return reply;
    setSecret({
      title: `Token of ${reply.bot.name}`,
      value: reply.token,
      advice: (
        <>
          Give it in <code>hello</code>, or to <code>othello bot</code> in <code>OTHELLO_TOKEN</code>. No
          earlier token works.
        </>
      ),
    });
    setName("");
    reload();
    return null;
  }
  async function renew(bot: Player): Promise<void> {
    const text = (
      <>
        <bdi>{bot.name}</bdi> is disconnected, and its present token stops working.
      </>
    );
    if (await confirm({ title: "Replace this token?", text, action: "Replace" }))
      showError(await issue({ type: "renew_bot_token", bot: bot.id }));
  }

  async function remove(bot: Player): Promise<void> {
    const text = (
      <>
        The games of <bdi>{bot.name}</bdi> stay, without its name.
      </>
    );
    if (await confirm({ title: "Delete this bot?", text, action: "Delete" }))
      request({ type: "delete_bot", bot: bot.id }).then(reload);
  }

  const { onSubmit, problem } = useSubmission(() => issue({ type: "create_bot", name: name.trim() }));

  return (
    <section class="card stack" aria-label="Your bots">
      <h2>Your bots</h2>
      <p class="muted">
        A bot is an account for a program. It is marked as one, and has a token in place of a password.
      </p>
      <ul class="rows">
        {list?.type === "bots" &&
          list.bots.map((bot) => (
            <li key={bot.id}>
              <Nameplate player={bot} />
              <div class="buttons">
                <button type="button" onClick={() => renew(bot)}>
                  New token
                </button>
                <button type="button" onClick={() => remove(bot)}>
                  Delete
                </button>
              </div>
            </li>
          ))}
      </ul>
      <form class="inline-form" onSubmit={onSubmit}>
        <TextField label="A new bot’s name" value={name} onChange={setName} />
        <button type="submit">Add bot</button>
      </form>
      {problem}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </section>
  );
}
