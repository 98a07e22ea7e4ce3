import type { ComponentChildren, JSX } from "preact";
import { tournamentPath } from "../../lib/paths";
import { useHolding } from "../../lib/store";
import type { TournamentMessage } from "../../net/messages";
import { LanguageSwitch } from "../../ui/language-switch";
import { lazy } from "../../ui/lazy";
import { pageKind } from "../../ui/page";
import { QrCode } from "../../ui/qr-code";
import { siteAddress } from "../../ui/share-link";
import { useWakeLock } from "../../ui/wake-lock";
import type { Followed } from "./use-tournament";
import "./wall.lazy.css";

const StartTime = lazy(async () => (await import("./occasion")).StartTime, "when");

interface WallFrameProps {
  state: TournamentMessage;
  /** Beside the name. */
  progress: ComponentChildren;
  children: ComponentChildren;
}

/** A full-window view for a projector. */
export function WallFrame({ state, progress, children }: WallFrameProps): JSX.Element {
  useHolding(pageKind, "wall");
  useWakeLock(true);
  return (
    <div class="wall">
      <div class="wall-head">
        <h1>
          <a href={tournamentPath(state.tournament)}>
            <bdi>{state.name}</bdi>
          </a>
        </h1>
        {progress}
        <LanguageSwitch />
      </div>
      {children}
    </div>
  );
}

const linkOf = ({ tournament }: TournamentMessage): string => siteAddress() + tournamentPath(tournament);

/** For latecomers, below the standings. */
export const WallLink = ({
  state,
  children,
}: {
  state: TournamentMessage;
  children: string;
}): JSX.Element => (
  <footer class="wall-link">
    <div class="qr">
      <QrCode text={linkOf(state)} />
    </div>
    <p>
      <b>{children}</b> <small>{linkOf(state)}</small>
    </p>
  </footer>
);

export function WallInvite({ followed }: { followed: Followed }): JSX.Element {
  const link = linkOf(followed.state);
  return (
    <div class="wall-invite">
      <div class="qr">
        <QrCode text={link} />
      </div>
      <p>{link}</p>
      {followed.state.settings.starts_at && <StartTime followed={followed} />}
    </div>
  );
}
