/** Each by its own name. A language is a line here, and a file in catalogues/. */
export const LANGUAGES = {
  en: "English",
  ja: "日本語",
  fr: "Français",
  de: "Deutsch",
};

export type Language = keyof typeof LANGUAGES;
