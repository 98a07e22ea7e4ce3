import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { byName } from "../../i18n/names";
import { gap, rich, t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import { connection, type Refusal } from "../../net/connection";
import type { ClientMessage, Player } from "../../net/messages";
import { hasLeague } from "../../net/site";
import { useQuery } from "../../net/use-query";
import { Nameplate } from "../../shared/player/nameplate";
import { confirm } from "../../ui/confirm";
import { TextField } from "../../ui/fields";
import { lazy } from "../../ui/lazy";
import { request, showError } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { type Secret, SecretDialog } from "./secret";

const LossesDialog = lazy(async () => (await import("./losses-dialog")).LossesDialog, "loss");

export function Bots(): JSX.Element {
  const [list, reload] = useQuery({ type: "list_bots" }, "bots");
  const [name, setName] = useState("");
  const [secret, setSecret] = useState<Secret | null>(null);
  const shown = useParam("losses");
  const loser = list?.type === "bots" && list.bots.find(({ id }) => id === shown);

  async function issue(message: ClientMessage): Promise<Refusal | null> {
    const reply = await connection.query(message, "bot_token");
    if (reply.type === "error") return reply;
    setSecret({
      title: t("members.token_of", { name: reply.bot.name }),
      value: reply.token,
      advice: rich("members.token_advice"),
    });
    setName("");
    reload();
    return null;
  }
  async function renew(bot: Player): Promise<void> {
    const text = rich("members.replace_token_text", { name: <bdi>{bot.name}</bdi> });
    if (await confirm({ title: t("members.replace_token_question"), text, action: t("members.replace") }))
      showError(await issue({ type: "renew_bot_token", bot: bot.id }));
  }

  async function remove(bot: Player): Promise<void> {
    const text = rich("members.delete_bot_text", { name: <bdi>{bot.name}</bdi> });
    if (await confirm({ title: t("members.delete_bot_question"), text, action: t("members.delete") }))
      request({ type: "delete_bot", bot: bot.id }).then(reload);
  }

  const { onSubmit, problem } = useSubmission(() => issue({ type: "create_bot", name: name.trim() }));

  return (
    <section class="card stack" aria-label={t("members.your_bots")}>
      <h2>{t("members.your_bots")}</h2>
      <p class="muted">
        {t("members.bots_text")}
        {gap()}
        {hasLeague() && rich("members.league", { league: "/league" })}
      </p>
      <ul class="rows">
        {list?.type === "bots" &&
          byName(list.bots, (bot) => bot).map((bot) => (
            <li key={bot.id}>
              <Nameplate player={bot} />
              <div class="buttons">
                <button type="button" aria-haspopup="dialog" onClick={() => setParams({ losses: bot.id })}>
                  {t("members.bot_losses")}
                </button>
                <button type="button" onClick={() => renew(bot)}>
                  {t("members.new_token")}
                </button>
                <button type="button" onClick={() => remove(bot)}>
                  {t("members.delete")}
                </button>
              </div>
            </li>
          ))}
      </ul>
      <form class="inline-form" onSubmit={onSubmit}>
        <TextField label={t("members.bot_name")} value={name} onChange={setName} />
        <button type="submit">{t("members.add_bot")}</button>
      </form>
      {problem}
      {loser && <LossesDialog bot={loser} onClose={() => setParams({ losses: null })} />}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </section>
  );
}
