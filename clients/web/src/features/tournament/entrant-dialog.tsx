import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Placing, TournamentMessage } from "../../net/messages";
import { changedIn } from "../../shared/changed";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { request } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { DetailsFields, detailsFormOf, detailsOf } from "./details-fields";
import { roundInWords } from "./words";
import "./desk.lazy.css";

interface EntrantDialogProps {
  state: TournamentMessage;
  player: string;
  onClose: () => void;
}

export function EntrantDialog({ state, player, onClose }: EntrantDialogProps): JSX.Element | null {
  const placing = state.standings.find((each) => each.player.id === player);
  return placing ? <Details state={state} placing={placing} onClose={onClose} /> : null;
}

function Details({
  state,
  placing,
  onClose,
}: Omit<EntrantDialogProps, "player"> & { placing: Placing }): JSX.Element {
  const { tournament, settings, status, round } = state;
  const about = { type: "edit_entrant", tournament, player: placing.player.id } as const;
  const [opened] = useState({ name: placing.player.name, form: detailsFormOf(placing) });
  const [name, setName] = useState(opened.name);
  const [form, setForm] = useState(opened.form);
  const { onSubmit, problem } = useSubmission(async () => {
    const changes = changedIn({ name: opened.name, ...detailsOf(opened.form) }, { name, ...detailsOf(form) });
    // An id that is rubbed out leaves a newcomer.
    const refusal = await connection.attempt({
      ...about,
      ...changes,
      ...(changes.wof_id === null && { wof_id: 0 }),
    });
    if (!refusal) onClose();
    return refusal;
  });
  const isOn = (status === "waiting" || status === "playing") && !settings.all_at_once && !placing.withdrawn;
  const last = settings.rounds + (settings.finals && settings.rounds ? 1 : 0);
  const ahead = Array.from(
    { length: isOn ? Math.min(last - round, 31) : 0 },
    (_, index) => round + 1 + index,
  );

  return (
    <Dialog title={shownName(placing.player)} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        {placing.in_person && <TextField label={t("entrant.shown_name")} value={name} onChange={setName} />}
        <DetailsFields form={form} onChange={setForm} />
        {problem}
        <button type="submit" class="primary">
          {t("director.save")}
        </button>
      </form>
      {ahead.length > 0 && (
        <fieldset>
          <legend>{t("entrant.sits_out")}</legend>
          <div class="buttons toggles">
            {ahead.map((each) => {
              const isOut = placing.sits_out?.includes(each) ?? false;
              return (
                <button
                  type="button"
                  key={each}
                  aria-pressed={isOut}
                  aria-label={roundInWords(state, each)}
                  onClick={() => request({ ...about, [isOut ? "sit_in" : "sit_out"]: each })}
                >
                  {each > settings.rounds ? t("tournament.finals") : each}
                </button>
              );
            })}
          </div>
        </fieldset>
      )}
    </Dialog>
  );
}
