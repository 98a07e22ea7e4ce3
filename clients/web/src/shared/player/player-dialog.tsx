import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { profilePath } from "../../lib/paths";
import { connection } from "../../net/connection";
import { isSecondGuest, secondGuest } from "../../net/identity";
import type { Player } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { useSubmission } from "../../ui/submission";
import { DownloadOwnData } from "./own-data";
import { rename } from "./rename";
import { playAsSecondGuest } from "./second-guest";
import { forgetPlayer, logOut } from "./switching";
import { TransferDialog } from "./transfer-dialog";

export function PlayerDialog({ player, onClose }: { player: Player; onClose: () => void }): JSX.Element {
  const [isTransferring, setTransferring] = useState(false);
  const [name, setName] = useState(shownName(player));
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await rename(name);
    if (!refusal) onClose();
    return refusal;
  });

  /** The dialog gives way to what it leads to. */
  const closeAnd = (action: () => void) => (): void => {
    onClose();
    action();
  };

  if (isTransferring) return <TransferDialog onClose={onClose} />;

  const link = (href: string, label: string, detail: string): JSX.Element => (
    <a class="button" href={href} onClick={onClose}>
      {label} <small>{detail}</small>
    </a>
  );
  const transfer = (
    <button type="button" onClick={() => setTransferring(true)}>
      {t("player.transfer")} <small>{t("player.transfer_detail")}</small>
    </button>
  );
  const otherGuest = secondGuest() && (
    <button type="button" onClick={closeAnd(() => playAsSecondGuest(!isSecondGuest()))}>
      {isSecondGuest() ? (
        <>
          {t("player.stop_second")} <small>{t("player.stop_second_detail")}</small>
        </>
      ) : (
        <>
          {t("player.be_second")} <small>{t("player.be_second_detail")}</small>
        </>
      )}
    </button>
  );

  if (player.member) {
    return (
      <Dialog title={player.name} onClose={onClose}>
        <div class="menu">
          {link(profilePath(player.name), t("player.profile"), t("player.profile_detail"))}
          {link("/account", t("player.account"), t("player.account_detail"))}
          {connection.session.value.account?.admin &&
            link("/admin", t("player.administration"), t("player.administration_detail"))}
          {transfer}
          {otherGuest}
          <button type="button" onClick={closeAnd(() => logOut(false))}>
            {t("player.log_out")} <small>{t("player.log_out_detail")}</small>
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("player.you")} onClose={onClose}>
      <form class="inline-form" onSubmit={onSubmit}>
        <label class="field">
          {t("player.your_name")}
          <input
            value={name}
            required
            autocomplete="nickname"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          {t("player.save")}
        </button>
      </form>
      {problem}
      <div class="menu">
        {link("/register", t("site.register"), t("player.register_detail"))}
        {link("/login", t("site.log_in"), t("player.log_in_detail"))}
        {transfer}
        {link("/continue", t("player.enter_code"), t("player.enter_code_detail"))}
        {otherGuest}
        <DownloadOwnData />
        <button type="button" onClick={closeAnd(() => forgetPlayer(player))}>
          {t("player.not_me")} <small>{t("player.not_me_detail")}</small>
        </button>
      </div>
    </Dialog>
  );
}
