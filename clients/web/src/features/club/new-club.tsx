import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { connection } from "../../net/connection";
import type { ClubAccess } from "../../net/messages";
import { TextField } from "../../ui/fields";
import { useSubmission } from "../../ui/submission";
import { AccessField } from "./access-field";

export function NewClub(): JSX.Element {
  const [name, setName] = useState("");
  const [access, setAccess] = useState<ClubAccess>("request");
  const { onSubmit, problem } = useSubmission(async () => {
    const found = (time_zone: string | null) =>
      connection.query({ type: "create_club", name: name.trim(), access, time_zone }, "club");
    let reply = await found(new Intl.DateTimeFormat().resolvedOptions().timeZone ?? null);
    // The form has no field for it, and it can be set later.
    if (reply.type === "error" && reply.reason === "unknown_time_zone") reply = await found(null);
    if (reply.type === "error") return reply;
    navigate(clubPath(reply.club));
    return null;
  });
  return (
    <form class="card stack" aria-label={t("club.new")} onSubmit={onSubmit}>
      <h2>{t("club.new")}</h2>
      <TextField label={t("club.name")} value={name} onChange={setName} />
      <AccessField value={access} onChange={setAccess} />
      {problem}
      <button type="submit" class="primary large">
        {t("club.create")}
      </button>
    </form>
  );
}
