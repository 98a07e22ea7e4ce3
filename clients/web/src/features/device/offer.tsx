// The offer of notifications. It takes room of its own, so it covers nothing, and it never moves a board.
import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { hasDeclined, pushChoice } from "../../net/push";
import { gameOnScreen, ownGames } from "../../shared/followed-games";
import { showError, showToast } from "../../ui/notices";
import { pageKind } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { ignoreAnyTap } from "../../ui/tap-shield";
import { obstacle } from "./obstacle";
import { occasion } from "./occasion";
import { progress, switchOff, switchOn } from "./subscription";

async function accept(): Promise<void> {
  if (progress.value.isBusy) return;
  if (await switchOn()) showToast(t("device.offer.accepted"));
  else if (obstacle() === "denied") showToast(t("device.obstacle.denied"));
  // The player has gone on to another page, and the offer that would have said it is gone.
  else if (!occasion.value) showError(progress.value.problem);
}

function decline(): void {
  switchOff();
  showToast(t("device.offer.declined"));
}

function Card({ awaited }: { awaited: "move" | "start" }): JSX.Element {
  const { isBusy, problem } = useStore(progress);
  const needsInstalling = obstacle() === "home_screen";
  return (
    <section class="prompt push-offer" aria-label={t("device.notifications")}>
      <p>{needsInstalling ? t("device.obstacle.home_screen") : t(`device.offer.${awaited}`)}</p>
      <div class="buttons">
        {!needsInstalling && (
          <button type="button" class="primary" aria-disabled={isBusy} onClick={accept}>
            {isBusy && <i class="spinner" />}
            {t("device.offer.accept")}
          </button>
        )}
        <button type="button" onClick={decline}>
          {t("device.offer.decline")}
        </button>
      </div>
      <ProblemNote problem={problem} />
    </section>
  );
}

/** Draws `children` at the top of a game's side panels, which never decide where the board is. */
function BesideBoard({ children }: { children: JSX.Element }): null {
  const [host] = useState(() => document.createElement("div"));
  useStore(ownGames);
  useLayoutEffect(() => {
    if (!host.isConnected) document.querySelector(".game > .side")?.prepend(host);
    render(children, host);
  });
  useLayoutEffect(
    () => () => {
      render(null, host);
      host.remove();
    },
    [],
  );
  return null;
}

/** It pushes the page down, so a tap that is on its way would miss. */
function AbovePage({ children }: { children: JSX.Element }): JSX.Element {
  useLayoutEffect(ignoreAnyTap, []);
  return <div class="sheet">{children}</div>;
}

export function Offer(): JSX.Element | null {
  useStore(connection.session);
  const awaited = useStore(occasion);
  const { isBusy } = useStore(progress);
  const isOn = useStore(pushChoice) !== null && !isBusy;
  const game = useStore(gameOnScreen);
  const kind = useStore(pageKind);
  if (!awaited || isOn || hasDeclined() || ![null, "home_screen"].includes(obstacle())) return null;
  if (game && awaited === "move") {
    return (
      <BesideBoard>
        <Card awaited={awaited} />
      </BesideBoard>
    );
  }
  if (kind) return null;
  return (
    <AbovePage>
      <Card awaited={awaited} />
    </AbovePage>
  );
}
