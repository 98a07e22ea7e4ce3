import type { JSX } from "preact";
import { formatAge } from "../../i18n/format";
import { facts, rich, t } from "../../i18n/t";
import { studyPath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { keptBoards } from "../../shared/study/kept-boards";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { useOwnStudies } from "./own-studies";
import "../../shared/study/study.lazy.css";
import "./practice.lazy.css";

const PLACES = [
  ["analysis", "/analysis"],
  ["explorer", "/analysis?first=black&tab=explorer"],
  ["library", "/library"],
  ["open", "/replay"],
  ["puzzles", "/puzzles"],
  ["daily", "/puzzles?kind=daily"],
  ["drills", "/drills"],
  ["statistics", "/statistics"],
] as const;

/** The way to everything that one can study, and a member's studies. */
export function StudyHome(): JSX.Element {
  const { player, site } = useStore(connection.session);
  const [studies, problem] = useOwnStudies();
  const kept = keptBoards().filter((board) => (board.player ?? player?.id) === player?.id);
  useTitle(t("site.study"));
  return (
    <div class="stack study-page">
      <div class="hero">
        <h1>{t("site.study")}</h1>
      </div>
      <div class="menu places">
        {PLACES.filter(([, path]) => site?.review !== false || !path.startsWith("/puzzles")).map(
          ([name, path]) => (
            <a key={name} class="button card" href={path}>
              {t(`study.place.${name}`)} <small>{t(`study.place.${name}_detail`)}</small>
            </a>
          ),
        )}
      </div>
      <section class="card stack" aria-label={t("study.yours")}>
        <h2>{t("study.yours")}</h2>
        {player && !player.member && (
          <p>{rich("study.for_members", { login: "/login", register: "/register" })}</p>
        )}
        {studies?.length === 0 && <p class="empty">{t("study.none")}</p>}
        <ProblemNote problem={problem ?? null} />
        <ul class="rows">
          {studies?.map(({ study, name, shared, updated_at }) => (
            <li key={study}>
              <p class="who">
                <a href={studyPath(study)}>
                  <bdi>{name}</bdi>
                </a>{" "}
                <small>{facts(t(shared ? "study.by_link" : "study.private"), formatAge(updated_at))}</small>
              </p>
            </li>
          ))}
        </ul>
      </section>
      {kept.length > 0 && (
        <section class="card stack" aria-label={t("study.kept")}>
          <h2>{t("study.kept")}</h2>
          <ul class="rows">
            {kept.map(({ key, path, name, moves, at }) => (
              <li key={key}>
                <p class="who">
                  <a href={path}>
                    <bdi>{name || t("study.place.analysis")}</bdi>
                  </a>{" "}
                  <small>{facts(moves, formatAge(at))}</small>
                </p>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
