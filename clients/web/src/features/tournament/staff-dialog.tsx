import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { TournamentMessage } from "../../net/messages";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Switch, TextField } from "../../ui/fields";
import { request } from "../../ui/notices";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { useSubmission } from "../../ui/submission";
import { useStaff } from "./use-staff";

interface NamingProps {
  label: string;
  action: string;
  onName: (name: string) => ReturnType<typeof connection.attempt>;
}

function Naming({ label, action, onName }: NamingProps): JSX.Element {
  const [name, setName] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await onName(name.trim().replace(/^[@＠]/, ""));
    if (!refusal) setName("");
    return refusal;
  });
  return (
    <>
      <form class="inline-form" onSubmit={onSubmit}>
        <TextField label={label} value={name} onChange={setName} />
        <button type="submit">{action}</button>
      </form>
      {problem}
    </>
  );
}

async function remove({ tournament }: TournamentMessage, name: string, text: string): Promise<void> {
  if (await confirm({ title: t("staff.remove_question", { name }), text, action: t("staff.remove") }))
    request({ type: "set_staff", tournament, name, remove: true });
}

export function StaffDialog({
  state,
  onClose,
}: {
  state: TournamentMessage;
  onClose: () => void;
}): JSX.Element {
  const { player, account } = useStore(connection.session);
  const about = { type: "set_staff", tournament: state.tournament } as const;
  const isHead = player?.id === state.director.id || account?.admin;

  return (
    <Dialog title={t("director.staff")} onClose={onClose}>
      <h3>{t("staff.co_directors")}</h3>
      <p class="muted">{t("staff.co_directors_text")}</p>
      <ul class="rows">
        {state.co_directors?.map((each) => (
          <li key={each.id}>
            <p class="who">
              <bdi>{shownName(each)}</bdi>
            </p>
            {(isHead || each.id === player?.id) && (
              <button
                type="button"
                onClick={() => remove(state, `@${each.name}`, t("staff.remove_director_text"))}
              >
                {t("staff.remove")}
              </button>
            )}
          </li>
        ))}
      </ul>
      {isHead && (
        <Naming
          label={t("staff.member")}
          action={t("staff.add_director")}
          onName={(name) => connection.attempt({ ...about, name: `@${name}` })}
        />
      )}
      {!state.arena && <Scorers state={state} />}
    </Dialog>
  );
}

function Scorers({ state }: { state: TournamentMessage }): JSX.Element {
  const { scorers = [] } = useStaff(state) ?? {};
  const [newest, setNewest] = useState("");
  const about = { type: "set_staff", tournament: state.tournament } as const;
  return (
    <>
      <h3>{t("staff.scorers")}</h3>
      <p class="muted">{t("staff.scorers_text")}</p>
      {scorers.map(({ name, key, relays }) => (
        <details key={key} open={name === newest}>
          <summary>
            <bdi>{name}</bdi>
          </summary>
          <div class="stack">
            <ShareLink
              link={`${siteAddress()}${tournamentPath(state.tournament)}/score#${key}`}
              label={t("staff.link_of", { name })}
            >
              {t("staff.keep_secret")}
            </ShareLink>
            <Switch
              label={t("staff.relays")}
              detail={t("staff.relays_detail")}
              on={relays}
              onChange={(on) => request({ ...about, name, relays: on })}
            />
            <button type="button" onClick={() => remove(state, name, t("staff.remove_scorer_text"))}>
              {t("staff.remove")}
            </button>
          </div>
        </details>
      ))}
      <Naming
        label={t("staff.scorer")}
        action={t("staff.add_scorer")}
        onName={(name) => {
          setNewest(name);
          return connection.attempt({ ...about, name });
        }}
      />
    </>
  );
}
