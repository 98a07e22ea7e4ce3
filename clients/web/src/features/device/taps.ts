// This window's part in opening a notification that was tapped.
import { t } from "../../i18n/t";
import { navigate } from "../../lib/router";
import { isSecondGuest } from "../../net/identity";
import { confirm } from "../../ui/confirm";
import { pageKind } from "../../ui/page";
import { ignoreAnyTap } from "../../ui/tap-shield";
import { isInstalled } from "./install";
import { hasUnfinishedInput, isPressing, ownGameOnScreen, shownPath } from "./place";
import { onWorkerMessage } from "./registration";
import type { WindowState } from "./worker-messages";

function isPlaying(): boolean {
  const game = ownGameOnScreen();
  return !!game && isPressing(game);
}

const isFree = (): boolean => !isPlaying() && !hasUnfinishedInput() && pageKind.value !== "wall";

function state(): WindowState {
  if (isSecondGuest()) return { path: null, isFree: false, isInstalled: false };
  return { path: shownPath(), isFree: isFree(), isInstalled: isInstalled() };
}

const mayLeave = (): Promise<boolean> =>
  confirm({
    title: t("device.leave.question"),
    text: isPlaying() ? t("device.leave.game") : t("device.leave.page"),
    action: t("device.leave.go"),
    otherwise: t("device.leave.stay"),
  });

async function open(path: string): Promise<void> {
  if (path === shownPath() || !(isFree() || (await mayLeave()))) return;
  ignoreAnyTap();
  navigate(path);
}

export function answerTaps(): void {
  onWorkerMessage((message, reply) => {
    if (message.type === "describe") reply?.postMessage(state());
    else if (message.type === "open") open(message.path);
  });
}
