// What the operator has made of the site. The server writes it into the page, so it needs no connection.
import { t } from "../i18n/t";
import { Store } from "../lib/store";
import type { SiteDocument } from "./messages";

export const DEFAULT_NAME = "Othello";

const written = document.querySelector<HTMLMetaElement>("meta[name=othello-site]")?.content;

export const site = new Store<SiteDocument>(JSON.parse(written ?? `{"name":"${DEFAULT_NAME}","pages":[]}`));

/** What the operator can switch off. */
export type Feature = "chat" | "lobby" | "review" | "computer" | "tournaments" | "clubs" | "study";

export const isOn = (feature: Feature): boolean => site.value[feature] !== false;

export const hasLeague = (): boolean => isOn("lobby") && isOn("tournaments");

/** Only the default is translated. */
export const siteName = (): string => (site.value.name === DEFAULT_NAME ? t("site.name") : site.value.name);
