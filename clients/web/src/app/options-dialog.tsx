import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DeviceSettings } from "../features/device/device";
import { browsersLanguage, chosenLanguage } from "../i18n/language";
import { LANGUAGES } from "../i18n/languages";
import { t } from "../i18n/t";
import { useStore } from "../lib/store";
import type { Problem } from "../net/problems";
import { Dialog } from "../ui/dialog";
import { Choice, Switch } from "../ui/fields";
import { LanguageOptions, switchTo } from "../ui/language-switch";
import { changeOptions, options } from "../ui/options";
import { ProblemNote } from "../ui/submission";

const SWITCHES = [
  ["hints", "hints"],
  ["sound", "sound"],
  ["confirmTap", "confirm"],
  ["confirmSlow", "confirm_slow"],
  ["premove", "premove"],
] as const;

const keyboard = (): [keys: string, effect: string][] => [
  ["← ↑ → ↓", t("options.key.arrows")],
  ["a–h, 1–8", t("options.key.coordinates")],
  ["n, p", t("options.key.legal")],
  [t("options.keys.play"), t("options.key.play")],
  ["s", t("options.key.say")],
  [", .", t("options.key.step")],
  ["← →", t("options.key.step_elsewhere")],
  [t("options.keys.ends"), t("options.key.ends")],
  [t("options.keys.cancel"), t("options.key.cancel")],
];

export function OptionsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const current = useStore(options);
  const [problem, setProblem] = useState<Problem | null>(null);
  return (
    <Dialog title={t("site.options")} onClose={onClose}>
      <label class="field">
        {t("language.label")}
        <select
          value={chosenLanguage() ?? ""}
          onChange={(event) => switchTo(event.currentTarget.value).then(setProblem)}
        >
          <option value="">
            {t("options.browsers_language", { language: LANGUAGES[browsersLanguage()] })}
          </option>
          <LanguageOptions />
        </select>
      </label>
      <ProblemNote problem={problem} />
      <Choice
        legend={t("options.theme")}
        value={current.theme}
        choices={[
          ["system", t("options.system")],
          ["light", t("options.light")],
          ["dark", t("options.dark")],
        ]}
        onChange={(theme) => changeOptions({ theme })}
      />
      {SWITCHES.map(([key, name]) => (
        <Switch
          key={key}
          label={t(`options.${name}`)}
          detail={t(`options.${name}_detail`)}
          on={current[key]}
          onChange={(on) => changeOptions({ [key]: on })}
        />
      ))}
      <DeviceSettings />
      <details>
        <summary>{t("options.keyboard")}</summary>
        <dl class="facts">
          {keyboard().map(([keys, effect]) => (
            <div key={effect}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Dialog>
  );
}
