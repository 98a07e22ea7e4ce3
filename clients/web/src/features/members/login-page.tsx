import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { gap, t } from "../../i18n/t";
import { codesIn } from "../../lib/codes";
import { beforeDetour, isLoginPath } from "../../lib/paths";
import { navigate, path, useParam } from "../../lib/router";
import { tabStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { storedIdentity } from "../../net/identity";
import { signIn } from "../../shared/player/switching";
import { TextField } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { focusPage, useTitle } from "../../ui/page";
import { useSubmission } from "../../ui/submission";
import { showRecoveryCodes } from "./recovery-codes";
import { RecoveryForm } from "./recovery-form";
import { useFragment } from "./use-fragment";

/** Logs in or registers. A members-only server shows it in place of other pages until the login. */
export function LoginPage({ register }: { register: boolean }): JSX.Element {
  const chosen = connection.session.value.player;
  const hasChosen = register && chosen && !chosen.member && !/^Guest \d+$/.test(chosen.name);
  const [name, setName] = useState(hasChosen ? chosen.name : "");
  const hasForgotten = useParam("forgot") !== null && path.value === "/login";
  if (hasForgotten) return <RecoveryForm name={name} setName={setName} />;
  return <LoginForm register={register} name={name} setName={setName} />;
}

interface LoginFormProps {
  register: boolean;
  name: string;
  setName: (name: string) => void;
}

function LoginForm({ register, name, setName }: LoginFormProps): JSX.Element {
  const action = register ? t("site.register") : t("site.log_in");
  useTitle(action);
  const { status, site } = useStore(connection.session);
  const closed = status === "closed" || site?.closed;
  const [password, setPassword] = useState("");
  // Kept by the tab, so that it outlasts a reload and a look at the other form.
  const [invitation, setInvitation] = useState(tabStorage.read<string>("invitation") ?? "");
  useFragment((secret) => {
    tabStorage.write("invitation", secret);
    setInvitation(secret);
  }, isLoginPath(path.value));

  const { onSubmit, problem } = useSubmission(async () => {
    const stored = storedIdentity();
    const token = stored?.guest === undefined ? stored?.token : undefined;
    const who = { name: name.trim(), password };
    const code = codesIn(invitation.split("#").at(-1) ?? "", 4)[0] ?? invitation.trim();
    const reply = await signIn(register ? { ...who, register, token, invitation: code || null } : who);
    if (reply?.type !== "welcome") return reply;
    tabStorage.write("invitation", null);
    const { player, recovery_codes: codes } = reply;
    if (codes) showRecoveryCodes({ player, codes, occasion: "registered" });
    showToast(t("members.logged_in", { name: player.name }));
    if (isLoginPath(path.value)) navigate(beforeDetour(), { replace: true });
    return null;
  });

  return (
    <form class="card stack narrow" onSubmit={onSubmit}>
      <h1>{action}</h1>
      {closed && <p class="note">{t("members.closed")}</p>}
      {register && <p>{t("members.why_register")}</p>}
      <TextField label={t("field.name")} autocomplete="username" value={name} onChange={setName} />
      <TextField
        label={register ? t("members.choose_password") : t("members.password")}
        autocomplete={register ? "new-password" : "current-password"}
        value={password}
        onChange={setPassword}
      />
      {register && closed && (
        <TextField label={t("members.invitation")} value={invitation} onChange={setInvitation} />
      )}
      {problem}
      <button type="submit" class="primary large">
        {action}
      </button>
      {!register && (
        <a href="/login?forgot=1" onClick={focusPage}>
          {t("recovery.forgot")}
        </a>
      )}
      <p class="muted">
        {t("members.no_email")}
        {gap()}
        {register ? (
          <a href="/login">{t("members.log_in_instead")}</a>
        ) : (
          <a href="/register">{t("members.register_instead")}</a>
        )}
      </p>
    </form>
  );
}
