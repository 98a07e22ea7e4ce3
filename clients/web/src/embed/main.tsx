// A game inside another site's page. That site is not trusted, so nothing here acts as a player or touches storage.
import { render } from "preact";
import { facts, t } from "../i18n/t";
import { siteName } from "../net/site";
import { speak } from "../worker/catalogue";
import { Follower } from "./follower";
import { Embed } from "./view";

const root = document.documentElement;
root.lang = speak(new URLSearchParams(location.search).get("lang"), ...navigator.languages);
document.title = facts(t("share.embed_title"), siteName());

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
function applyTheme(): void {
  root.dataset.theme = prefersDark.matches ? "dark" : "light";
}
prefersDark.addEventListener("change", applyTheme);
applyTheme();

const follower = new Follower(location.pathname.match(/^\/g\/([0-9a-z-]+)\/embed\/?$/i)?.[1] ?? null);
follower.start();
render(<Embed view={follower.view} />, document.getElementById("app") as HTMLElement);
