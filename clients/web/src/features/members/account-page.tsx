import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { DownloadOwnData } from "../../shared/player/own-data";
import { leaveMember, logOut } from "../../shared/player/switching";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { useSubmission } from "../../ui/submission";
import { Bots } from "./bots";
import { Logins } from "./logins";
import { RecoveryCard } from "./recovery-card";
import { showRecoveryCodes } from "./recovery-codes";
import { Vacation } from "./vacation";

export function AccountPage(): JSX.Element {
  const { player } = useStore(connection.session);
  if (!player) return <Loading>{t("site.connecting")}</Loading>;
  if (player.member) return <Account key={player.id} player={player} />;
  return (
    <MessagePage title={t("members.guest")}>
      {rich("members.log_in_first", { login: "/login", register: "/register" })}
    </MessagePage>
  );
}

function Account({ player }: { player: Player }): JSX.Element {
  useTitle(t("members.account"));
  const [deleting, setDeleting] = useState(false);
  const isPerson = !player.member?.bot;
  const [logins, reload] = useQuery(isPerson ? { type: "list_logins" } : null, "logins");
  return (
    <div class="stack sheet">
      <h1>{t("members.account")}</h1>
      {isPerson && <Vacation />}
      <ChangePassword player={player} onChange={reload} />
      {isPerson && (
        <>
          <RecoveryCard
            player={player}
            left={logins?.type === "logins" ? logins.recovery_codes_left : undefined}
            onChange={reload}
          />
          <Logins list={logins} onChange={reload} />
        </>
      )}
      <Bots />
      <section class="card menu" aria-label={t("members.leaving")}>
        <DownloadOwnData />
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

function ChangePassword({ player, onChange }: { player: Player; onChange: () => void }): JSX.Element {
  const [password, setPassword] = useState("");
  const [next, setNext] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.query(
      { type: "change_password", password, new_password: next },
      "recovery_codes",
    );
    if (reply.type === "error") return reply;
    setPassword("");
    setNext("");
    showRecoveryCodes({ player, codes: reply.codes, occasion: "password_changed" });
    onChange();
    return null;
  });
  return (
    <form class="card stack" aria-label={t("members.password")} onSubmit={onSubmit}>
      <h2>{t("members.password")}</h2>
      {/* Tells a password manager whose it is. */}
      <input hidden readOnly autocomplete="username" value={player.name} />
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
