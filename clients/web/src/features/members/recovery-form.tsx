import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { beforeDetour, isLoginPath } from "../../lib/paths";
import { navigate, path } from "../../lib/router";
import { signIn } from "../../shared/player/switching";
import { TextField } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { useSubmission } from "../../ui/submission";

interface RecoveryFormProps {
  name: string;
  setName: (name: string) => void;
}

/** Sets a new password with a recovery code, and logs in. */
export function RecoveryForm({ name, setName }: RecoveryFormProps): JSX.Element {
  useTitle(t("recovery.forgot"));
  const [code, setCode] = useState("");
  const [password, setPassword] = useState("");

  const { onSubmit, problem } = useSubmission(async () => {
    // A Japanese keyboard types full-width letters, and a dash of its own.
    const plain = code.normalize("NFKC").replace(/[^0-9a-z]/gi, "");
    const reply = await signIn({ name: name.trim(), recovery_code: plain || code, password });
    // The code may be used up, so trying it again could mislead.
    if (reply?.type === "error" && reply.code === "disconnected")
      return { words: () => t("recovery.unsure") };
    if (reply?.type !== "welcome") return reply;
    showToast(t("recovery.done"));
    if (isLoginPath(path.value)) navigate(beforeDetour(), { replace: true });
    return null;
  });

  return (
    <form class="card stack narrow" onSubmit={onSubmit}>
      <h1>{t("recovery.forgot")}</h1>
      <p>{t("recovery.forgot_text")}</p>
      <TextField label={t("field.name")} autocomplete="username" value={name} onChange={setName} />
      <TextField label={t("recovery.code")} value={code} onChange={setCode} />
      <TextField
        label={t("members.new_password")}
        autocomplete="new-password"
        value={password}
        onChange={setPassword}
      />
      {problem}
      <button type="submit" class="primary large">
        {t("recovery.submit")}
      </button>
      <p class="muted">{t("recovery.no_code")}</p>
      <a href="/login">{t("members.log_in_instead")}</a>
    </form>
  );
}
