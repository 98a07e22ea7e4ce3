import type { JSX } from "preact";
import { t } from "../i18n/t";
import { Dialog } from "../ui/dialog";
import { places } from "./places";

export const MenuDialog = ({ onClose }: { onClose: () => void }): JSX.Element => (
  <Dialog title={t("site.menu")} onClose={onClose}>
    <div class="menu">
      {places().map((place) => (
        <a key={place} class="button" href={`/${place}`} onClick={onClose}>
          {t(`site.${place}`)} <small>{t(`menu.${place}`)}</small>
        </a>
      ))}
    </div>
  </Dialog>
);
