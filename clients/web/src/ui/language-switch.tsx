import type { JSX } from "preact";
import { catalogue, chooseLanguage } from "../i18n/catalogue";
import { languageOf } from "../i18n/language";
import { LANGUAGES } from "../i18n/languages";
import { t } from "../i18n/t";
import type { Problem } from "../net/problems";
import { Icon } from "./icon";
import { showError } from "./notices";

export const LanguageOptions = (): JSX.Element => (
  <>
    {Object.entries(LANGUAGES).map(([tag, name]) => (
      <option key={tag} value={tag} lang={tag}>
        {name}
      </option>
    ))}
  </>
);

/** Any `tag` that is no language leaves it to the browser. Resolves with the problem, if there is one. */
export const switchTo = (tag: string): Promise<Problem | null> =>
  chooseLanguage(languageOf(tag)).then(
    () => null,
    () => {
      // That puts the menu back.
      catalogue.patch({});
      return { words: () => t("language.not_loaded") };
    },
  );

/** A globe, which someone who cannot read the page will still find. */
export const LanguageSwitch = (): JSX.Element => (
  <span class="button quiet language-switch">
    <Icon name="globe" />
    <select
      aria-label={t("language.label")}
      value={catalogue.value.language}
      onChange={(event) => switchTo(event.currentTarget.value).then(showError)}
    >
      <LanguageOptions />
    </select>
  </span>
);
