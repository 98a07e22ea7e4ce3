import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TrayButton } from "../features/pairing/tray";
import { shownName } from "../i18n/names";
import { t } from "../i18n/t";
import { useStore } from "../lib/store";
import { connection } from "../net/connection";
import { site, siteName } from "../net/site";
import { PlayerDialog } from "../shared/player/dialogs";
import { Icon } from "../ui/icon";
import { LanguageSwitch } from "../ui/language-switch";
import { lazy } from "../ui/lazy";
import { places } from "./places";

export const MenuDialog = lazy(async () => (await import("./menu-dialog")).MenuDialog, "menu");
export const OptionsDialog = lazy(async () => (await import("./options-dialog")).OptionsDialog, "options");

export function Header(): JSX.Element {
  const { player } = useStore(connection.session);
  const [dialog, setDialog] = useState<"player" | "options" | "menu" | null>(null);
  const [logo, setLogo] = useState(site.value.logo);
  const close = (): void => setDialog(null);
  return (
    <header class="site-header">
      <TrayButton />
      <a class="brand" href="/" aria-label={siteName()}>
        {logo ? <img src={logo} alt="" onError={() => setLogo(null)} /> : <i class="chip random" />}
        <span dir="auto">{siteName()}</span>
      </a>
      <nav aria-label={t("site.navigation")}>
        {places().map((place) => (
          <a key={place} class="button quiet roomy" href={`/${place}`}>
            {t(`site.${place}`)}
          </a>
        ))}
        {player && !player.member && (
          <a class="button quiet roomy" href="/login">
            {t("site.log_in")}
          </a>
        )}
        {player && (
          <button
            type="button"
            class="quiet whoami"
            aria-label={t("site.playing_as", { name: shownName(player) })}
            aria-haspopup="dialog"
            onClick={() => setDialog("player")}
          >
            <Icon name="person" />
            <bdi>{shownName(player)}</bdi>
          </button>
        )}
        <LanguageSwitch />
        <button
          type="button"
          class="quiet"
          aria-label={t("site.options")}
          aria-haspopup="dialog"
          onClick={() => setDialog("options")}
        >
          <Icon name="sliders" />
        </button>
        <button
          type="button"
          class="quiet menu-button"
          aria-label={t("site.menu")}
          aria-haspopup="dialog"
          onClick={() => setDialog("menu")}
        >
          <Icon name="menu" />
        </button>
      </nav>
      {dialog === "player" && player && <PlayerDialog player={player} onClose={close} />}
      {dialog === "menu" && <MenuDialog onClose={close} />}
      {dialog === "options" && <OptionsDialog onClose={close} />}
    </header>
  );
}
