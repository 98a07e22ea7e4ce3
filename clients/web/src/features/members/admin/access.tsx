import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../../i18n/t";
import { DAY_MS } from "../../../lib/time";
import { connection } from "../../../net/connection";
import type { WelcomeMessage } from "../../../net/messages";
import { confirm } from "../../../ui/confirm";
import { Switch } from "../../../ui/fields";
import { request, showToast } from "../../../ui/notices";
import { NumberField } from "../../../ui/number-field";
import { siteAddress } from "../../../ui/share-link";
import { useSubmission } from "../../../ui/submission";
import type { Secret } from "../secret";

export function Access({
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
