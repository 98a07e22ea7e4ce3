// The part of the options that is about this device: notifications and installing.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { sentences, t } from "../../i18n/t";
import { onReturn } from "../../lib/lifecycle";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { pushChoice } from "../../net/push";
import { Switch } from "../../ui/fields";
import { ProblemNote } from "../../ui/submission";
import { installPrompt, isInstalled } from "./install";
import { isIos, type Obstacle, obstacle } from "./obstacle";
import { GROUPS, progress, switchKinds, switchOff, switchOn } from "./subscription";

/** Draws again when the player may have changed the permission in the browser's settings. */
function followPermission(): () => void {
  const stop = new AbortController();
  const redraw = (): void => progress.patch({});
  navigator.permissions
    ?.query({ name: "notifications" })
    .then((status) => {
      status.addEventListener("change", redraw, { signal: stop.signal });
      // It may have changed since the first drawing.
      redraw();
    })
    .catch(() => {});
  stop.signal.onabort = onReturn(redraw);
  return () => stop.abort();
}

const Fact = ({ label, text }: { label: string; text: string }): JSX.Element => (
  <p>
    <b>{label}</b> <small class="explanation">{text}</small>
  </p>
);

const whyNot = (reason: Obstacle): string =>
  sentences(t(`device.obstacle.${reason}`), reason === "home_screen" && t("device.install.ios_player"));

function Switches(): JSX.Element {
  const choice = useStore(pushChoice);
  const { isBusy, problem } = useStore(progress);
  return (
    <>
      <Switch
        label={t("device.notifications")}
        detail={isBusy ? t("device.switching_on") : t("device.notifications_detail")}
        on={isBusy || choice !== null}
        onChange={(on) => (on ? switchOn() : switchOff())}
      />
      <ProblemNote problem={problem} />
      {choice && !isBusy && (
        <fieldset class="stack push-kinds" aria-label={t("device.kinds")}>
          {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((group) => (
            <Switch
              key={group}
              label={t(`device.kind.${group}`)}
              detail={t(`device.kind.${group}_detail`)}
              on={!GROUPS[group].some((kind) => choice.muted.includes(kind))}
              onChange={(on) => switchKinds(GROUPS[group], on)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

function Installing({ reason }: { reason: Obstacle | null }): JSX.Element | null {
  const prompt = useStore(installPrompt);
  function install(): void {
    // It works only once. If the player declines, the browser sends another.
    installPrompt.set(null);
    prompt?.prompt().catch(() => {});
  }
  if (prompt) {
    return (
      <button type="button" onClick={install}>
        {t("device.install.label")}
      </button>
    );
  }
  if (!isIos() || isInstalled() || reason === "home_screen" || !isSecureContext) return null;
  const text = sentences(t("device.install.ios"), t("device.install.ios_player"));
  return <Fact label={t("device.install.label")} text={text} />;
}

export function Settings(): JSX.Element {
  useStore(connection.session);
  useStore(progress);
  useEffect(followPermission, []);
  const reason = obstacle();
  return (
    <>
      {reason ? <Fact label={t("device.notifications")} text={whyNot(reason)} /> : <Switches />}
      <Installing reason={reason} />
    </>
  );
}
