// The script of the offline page, which stands at the address of the page that did not come.
import { browsersLanguage, chosenLanguage } from "../i18n/language";
import { facts, t } from "../i18n/t";
import { browserStorage } from "../lib/storage";
import { followTheme } from "../ui/options";
import { speak } from "./catalogue";

const RETRY_MS = 5000;

const element = (tag: string, properties: Partial<HTMLElement>): HTMLElement =>
  Object.assign(document.createElement(tag), properties);

async function reloadIfBack(): Promise<void> {
  if (document.hidden) return;
  const signal = AbortSignal.timeout?.(RETRY_MS);
  const response = await fetch("/", { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  if (response && response.status < 500) location.reload();
}

followTheme();
document.documentElement.lang = speak(chosenLanguage(), browsersLanguage());
document.title = facts(t("device.offline.title"), browserStorage.read<string>("site-name") ?? t("site.name"));
document.querySelector("main")?.append(
  element("i", { className: "chip" }),
  element("h1", { textContent: t("device.offline.title") }),
  element("p", { textContent: t("device.offline.text") }),
  element("button", {
    className: "primary",
    textContent: t("device.offline.retry"),
    onclick: () => location.reload(),
  }),
);

setInterval(reloadIfBack, RETRY_MS);
addEventListener("online", reloadIfBack);
document.addEventListener("visibilitychange", reloadIfBack);
