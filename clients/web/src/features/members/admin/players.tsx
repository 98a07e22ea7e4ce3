import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { byName, shownName, storedName } from "../../../i18n/names";
import { rich, t } from "../../../i18n/t";
import { connection } from "../../../net/connection";
import type { Dossier, Player } from "../../../net/messages";
import { useQuery } from "../../../net/use-query";
import { confirm } from "../../../ui/confirm";
import { TextField } from "../../../ui/fields";
import { request, showError } from "../../../ui/notices";
import { ProblemNote } from "../../../ui/submission";
import type { Secret } from "../secret";
import { logPath, Who } from "./dossier";
import { useSanctions } from "./sanctions";

const REFRESH_MS = 5000;

export function Players({ reveal }: { reveal: (secret: Secret) => void }): JSX.Element {
  const [name, setName] = useState("");
  const [found, reload] = useQuery(
    { type: "find_players", name: storedName(name.trim()) || null },
    "players",
    REFRESH_MS,
  );
  const sanctions = useSanctions(reload);

  async function reset({ id, name: whose }: Player): Promise<void> {
    const text = rich("admin.reset_text", { name: <bdi>{whose}</bdi> });
    if (!(await confirm({ title: t("admin.reset_question"), text, action: t("admin.reset") }))) return;
    const reply = await connection.query({ type: "reset_password", player: id }, "new_password");
    if (reply.type === "error") showError(reply);
    else
      reveal({
        title: t("admin.password_of", { name: reply.player.name }),
        value: reply.password,
        advice: t("admin.password_advice"),
      });
  }

  async function setAdmin(player: Player, admin: boolean): Promise<void> {
    const deed = admin ? "promote" : "demote";
    const text = rich(`admin.${deed}_text`, { name: <bdi>{shownName(player)}</bdi> });
    if (!(await confirm({ title: t(`admin.${deed}_question`), text, action: t(`admin.${deed}`) }))) return;
    await request({ type: "moderate", player: player.id, admin });
    reload();
  }

  function row(dossier: Dossier): JSX.Element {
    const { player, admin } = dossier;
    const person = player.member && !player.member.bot;
    return (
      <li key={player.id}>
        <Who dossier={dossier} />
        {player.id !== connection.session.value.player?.id && (
          <div class="buttons">
            {sanctions.buttons(dossier)}
            {person && (
              <button type="button" onClick={() => setAdmin(player, !admin)}>
                {t(admin ? "admin.demote" : "admin.promote")}
              </button>
            )}
            {person && !admin && (
              <button type="button" onClick={() => reset(player)}>
                {t("admin.reset_password")}
              </button>
            )}
            <a class="button" href={logPath(player)}>
              {t("admin.history")}
            </a>
          </div>
        )}
      </li>
    );
  }

  return (
    <section class="card stack" aria-label={t("admin.players")}>
      <h2>{t("admin.players")}</h2>
      <TextField label={t("admin.find")} optional value={name} onChange={setName} />
      {found?.type === "error" && <ProblemNote problem={found} />}
      {found?.type === "players" &&
        (found.players.length > 0 ? (
          <ul class="rows">{byName(found.players, ({ player }) => player).map(row)}</ul>
        ) : (
          <p class="empty">{t("admin.none_found")}</p>
        ))}
      {sanctions.dialog}
    </section>
  );
}
