import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { byName, shownName, storedName } from "../../i18n/names";
import { facts, rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Dossier, ModerateRequest, Player, WelcomeMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { Nameplate } from "../../shared/player/nameplate";
import { confirm } from "../../ui/confirm";
import { Switch, TextField } from "../../ui/fields";
import { request, showError, showToast } from "../../ui/notices";
import { NumberField } from "../../ui/number-field";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { siteAddress } from "../../ui/share-link";
import { ProblemNote, useSubmission } from "../../ui/submission";
import { type Secret, SecretDialog } from "./secret";

const DAY_MS = 86_400_000;
const REFRESH_MS = 5000;

export function AdminPage(): JSX.Element {
  const { account, site } = useStore(connection.session);
  const [secret, setSecret] = useState<Secret | null>(null);
  if (!account || !site) return <Loading>{t("site.connecting")}</Loading>;
  if (!account.admin) {
    return <MessagePage title={t("admin.only")}>{rich("admin.first_one")}</MessagePage>;
  }
  return (
    <div class="stack sheet">
      <h1>{t("admin.heading")}</h1>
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
          title: t("admin.close_question"),
          action: t("admin.close"),
          text: t("admin.close_text"),
        }
      : {
          title: t("admin.open_question"),
          action: t("admin.open"),
          text: t("admin.open_text"),
        };
    if (await confirm(question)) request({ type: "set_access", closed });
  }

  async function revoke(): Promise<void> {
    const text = t("admin.revoke_text");
    if (
      (await confirm({ title: t("admin.revoke_question"), text, action: t("admin.revoke") })) &&
      (await request({ type: "set_access" }))
    )
      showToast(t("admin.revoked"));
  }

  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.query({ type: "create_invitation", uses: Number(uses) }, "invitation");
    if (reply.type === "error") return reply;
    reveal({
      title: t("members.invitation"),
      value: `${siteAddress()}/register#${reply.code}`,
      advice: t("admin.invitation_advice", { count: reply.uses, days: reply.expires_in_ms / DAY_MS }),
    });
    return null;
  });
  return (
    <section class="card stack" aria-label={t("admin.access")}>
      <h2>{t("admin.access")}</h2>
      <Switch
        label={t("admin.members_only")}
        detail={t("admin.members_only_detail")}
        on={site.closed}
        onChange={setClosed}
      />
      {site.closed && (
        <form class="inline-form" onSubmit={onSubmit}>
          <NumberField label={t("admin.invite_count")} range={[1, 1000]} value={uses} onChange={setUses} />
          <button type="submit">{t("admin.invite")}</button>
          <button type="button" onClick={revoke}>
            {t("admin.revoke_all")}
          </button>
        </form>
      )}
      {problem}
    </section>
  );
}

/** The actions that ask first. */
const GRAVE = ["ban", "promote", "demote"] as const;
type Action = (typeof GRAVE)[number] | "mute" | "unmute" | "unban";

function Players({ reveal }: { reveal: (secret: Secret) => void }): JSX.Element {
  useTitle(t("admin.heading"));
  const [name, setName] = useState("");
  const [found, reload] = useQuery(
    { type: "find_players", name: storedName(name.trim()) || null },
    "players",
    REFRESH_MS,
  );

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

  function row({ player, admin, muted, banned, online }: Dossier): JSX.Element {
    const person = player.member && !player.member.bot;

    function set(action: Action, change: Omit<ModerateRequest, "type" | "player">): JSX.Element {
      async function apply(): Promise<void> {
        const grave = GRAVE.find((each) => each === action);
        const question = grave && {
          title: t(`admin.${grave}_question`),
          text: rich(`admin.${grave}_text`, { name: <bdi>{shownName(player)}</bdi> }),
          action: t(`admin.${grave}`),
        };
        if (question && !(await confirm(question))) return;
        await request({ type: "moderate", player: player.id, ...change });
        reload();
      }
      return (
        <button type="button" onClick={apply}>
          {t(`admin.${action}`)}
        </button>
      );
    }

    const marks = [
      !player.member && t("admin.is_guest"),
      admin && t("admin.is_administrator"),
      muted && t("admin.is_muted"),
      banned && t("members.banned"),
      online && t("members.online"),
    ];
    return (
      <li key={player.id}>
        <p class="who">
          <Nameplate player={player} /> <small>{facts(...marks)}</small>
        </p>
        {player.id !== connection.session.value.player?.id && (
          <div class="buttons">
            {!admin && set(muted ? "unmute" : "mute", { muted: !muted })}
            {!admin && set(banned ? "unban" : "ban", { banned: !banned })}
            {person && set(admin ? "demote" : "promote", { admin: !admin })}
            {person && !admin && (
              <button type="button" onClick={() => reset(player)}>
                {t("admin.reset_password")}
              </button>
            )}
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
          <p class="muted">{t("admin.none_found")}</p>
        ))}
    </section>
  );
}
