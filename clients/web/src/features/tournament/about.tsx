import { type ComponentChildren, Fragment, type JSX } from "preact";
import { rich, t } from "../../i18n/t";
import { Nameplate } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
import { lazy } from "../../ui/lazy";
import type { Followed } from "./use-tournament";
import { settingsInWords } from "./words";

const Occasion = lazy(async () => (await import("./occasion")).Occasion, "when");

/** The card at the top of a tournament's page. */
export function About({
  followed,
  children,
}: {
  followed: Followed;
  children: ComponentChildren;
}): JSX.Element {
  const { state } = followed;
  return (
    <section class="card stack" aria-label={t("tournament.about")}>
      <div>
        <h1>
          <bdi>{state.name}</bdi>
        </h1>
        <p class="muted">
          {settingsInWords(state.settings)} ·{" "}
          {rich("tournament.directed_by", {
            name: <Nameplate player={state.director} slow={isSlow(state.settings.terms)} />,
          })}
          {state.co_directors?.map((each) => (
            <Fragment key={each.id}>
              , <Nameplate player={each} />
            </Fragment>
          ))}
        </p>
      </div>
      {(state.settings.club || state.settings.starts_at) && <Occasion followed={followed} />}
      {children}
    </section>
  );
}
