import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n/t";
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
import { Vacation } from "./vacation";

export function AccountPage(): JSX.Element {
  const { player } = useStore(connection.session);
  if (!player) return <Loading>{t("site.connecting")}</Loading>;
  if (player.member) return <Account player={player} />;
  return (
    <MessagePage title={t("members.guest")}>
      {rich("members.log_in_first", { login: "/login", register: "/register" })}
    </MessagePage>
  );
}

function Account({ player }: { player: Player }): JSX.Element {
  useTitle(t("members.account"));
  const [deleting, setDeleting] = useState(false);
  return (
    <div class="stack sheet">
      <h1>{t("members.account")}</h1>
      {!player.member?.bot && <Vacation key={player.id} />}
      <ChangePassword name={player.name} />
      <Bots />
      <section class="card menu" aria-label={t("members.leaving")}>
        <button type="button" onClick={() => logOut(true)}>
          {t("members.log_out_everywhere")} <small>{t("members.log_out_everywhere_detail")}</small>
        </button>
        <button type="button" aria-haspopup="dialog" onClick={() => setDeleting(true)}>
          {t("members.delete_account")} <small>{t("members.delete_account_detail")}</small>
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
    showToast(t("members.password_changed"));
    return null;
  });
  return (
    <form class="card stack" aria-label={t("members.password")} onSubmit={onSubmit}>
      <h2>{t("members.password")}</h2>
      {/* Tells a password manager whose it is. */}
      <input hidden readOnly autocomplete="username" value={name} />
      <TextField
        label={t("members.present_password")}
        autocomplete="current-password"
        value={password}
        onChange={setPassword}
      />
      <TextField
        label={t("members.new_password")}
        autocomplete="new-password"
        value={next}
        onChange={setNext}
      />
      {problem}
      <button type="submit">{t("members.change_password")}</button>
    </form>
  );
}

function DeleteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [password, setPassword] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.ask({ type: "delete_account", password });
    if (reply.type === "error") return reply;
    leaveMember();
    showToast(t("members.deleted"));
    return null;
  });
  return (
    <Dialog title={t("members.delete_question")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p>{t("members.delete_text")}</p>
        <TextField
          label={t("members.password")}
          autocomplete="current-password"
          value={password}
          onChange={setPassword}
        />
        {problem}
        <button type="submit" class="danger">
          {t("members.delete_for_good")}
        </button>
      </form>
    </Dialog>
  );
}
