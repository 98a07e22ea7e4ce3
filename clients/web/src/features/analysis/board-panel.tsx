import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { MIRROR, TRANSPOSE, UPSIDE_DOWN } from "../../shared/study/symmetry";
import { Switch } from "../../ui/fields";
import { lazy } from "../../ui/lazy";
import { EditorDialog } from "./editor-dialog";
import { PictureDialog } from "./picture-dialog";
import { AID_NAMES, preferences } from "./preferences";
import { openTurned } from "./turning";
import type { Analysis } from "./use-analysis";
import "./panels.lazy.css";

const PasteDialog = lazy(async () => (await import("./paste-dialog")).PasteDialog, "records", "encoding");

const TURNS = [
  ["half", MIRROR + UPSIDE_DOWN],
  ["quarter", UPSIDE_DOWN + TRANSPOSE],
  ["a1h8", TRANSPOSE],
  ["a8h1", MIRROR + UPSIDE_DOWN + TRANSPOSE],
  ["colors", MIRROR],
] as const;

const DIALOGS = ["edit", "paste", "picture"] as const;

/** The aids, and the ways to get a position onto the board and off it. */
export function BoardPanel({ analysis }: { analysis: Analysis }): JSX.Element {
  const wanted = useStore(preferences);
  const [dialog, setDialog] = useState<(typeof DIALOGS)[number] | null>(null);
  const onClose = (): void => setDialog(null);
  return (
    <section class="card panel" aria-label={t("analysis.tab.board")}>
      {AID_NAMES.map((name) => (
        <Switch
          key={name}
          label={t(`tools.aid.${name}`)}
          detail={t(`tools.aid.${name}_detail`)}
          on={wanted[name] ?? false}
          onChange={(on) => preferences.patch({ [name]: on })}
        />
      ))}
      <div class="buttons">
        {DIALOGS.map((name) => (
          <button key={name} type="button" aria-haspopup="dialog" onClick={() => setDialog(name)}>
            {t(`tools.open.${name}`)}
          </button>
        ))}
      </div>
      <fieldset>
        <legend>{t("tools.turn")}</legend>
        <div class="buttons">
          {TURNS.map(([name, way]) => (
            <button key={name} type="button" onClick={() => openTurned(analysis, way, name === "colors")}>
              {t(`tools.turn.${name}`)}
            </button>
          ))}
        </div>
      </fieldset>
      {dialog === "edit" && <EditorDialog from={analysis.shown} onClose={onClose} />}
      {dialog === "paste" && <PasteDialog onClose={onClose} />}
      {dialog === "picture" && <PictureDialog analysis={analysis} onClose={onClose} />}
    </section>
  );
}
