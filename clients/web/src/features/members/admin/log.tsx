import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatInstant } from "../../../i18n/format";
import { byName, shownName, storedName } from "../../../i18n/names";
import { rich, t } from "../../../i18n/t";
import { clubPath, tournamentPath } from "../../../lib/paths";
import { useParam } from "../../../lib/router";
import type { AdminLogEntry, Player } from "../../../net/messages";
import { useQuery } from "../../../net/use-query";
import { Nameplate } from "../../../shared/player/nameplate";
import { TextField } from "../../../ui/fields";
import { focusPage } from "../../../ui/page";
import { ProblemNote } from "../../../ui/submission";
import { logPath } from "./dossier";
import { Paging, usePageStart } from "./paging";

const MOST_SUGGESTIONS = 8;

export function Log(): JSX.Element {
  const player = useParam("player") || null;
  const before = usePageStart();
  return (
    <section class="card stack" aria-label={t("admin.log")}>
      <h2>{t("admin.log")}</h2>
      {!player && <Filter />}
      <Page key={`${player} ${before}`} player={player} before={before} />
    </section>
  );
}

function Filter(): JSX.Element {
  const [typed, setTyped] = useState("");
  const name = storedName(typed.trim());
  const [found] = useQuery(name ? { type: "find_players", name } : null, "players");
  const players = found?.type === "players" && byName(found.players, ({ player }) => player);
  return (
    <>
      <TextField label={t("audit.filter")} optional value={typed} onChange={setTyped} />
      {name && found?.type === "error" && <ProblemNote problem={found} />}
      {name && players && (
        <div class="buttons">
          {players.length === 0 && <p class="muted">{t("admin.none_found")}</p>}
          {players.slice(0, MOST_SUGGESTIONS).map(({ player }) => (
            <a key={player.id} class="button" href={logPath(player)} onClick={focusPage}>
              <Nameplate player={player} plain />
            </a>
          ))}
        </div>
      )}
    </>
  );
}

function Page({ player, before }: { player: string | null; before: number | null }): JSX.Element {
  const [page] = useQuery({ type: "admin_log", player, before }, "admin_log");
  const entries = page?.type === "admin_log" ? page.entries : [];
  const whose = entries.find((entry) => entry.player?.id === player)?.player;
  return (
    <>
      {player && (
        <div class="prompt">
          <p>{whose ? rich("audit.only", { name: <bdi>{shownName(whose)}</bdi> }) : t("audit.only_one")}</p>
          <a class="button" href="/admin?view=log" onClick={focusPage}>
            {t("audit.all")}
          </a>
        </div>
      )}
      {page?.type === "error" && <ProblemNote problem={page} />}
      {page?.type === "admin_log" && entries.length === 0 && <p class="empty">{t("audit.empty")}</p>}
      <ul class="rows admin-log">
        {entries.map((entry) => (
          <li key={entry.number}>
            <p>{deed(entry)}</p>
            {entry.note && (
              <blockquote>
                <bdi>{entry.note}</bdi>
              </blockquote>
            )}
            <small>
              {formatInstant(entry.at)} · {entry.by ? <bdi>{shownName(entry.by)}</bdi> : t("audit.on_server")}
            </small>
          </li>
        ))}
      </ul>
      {page?.type === "admin_log" && <Paging next={page.next} />}
    </>
  );
}

/** The name leads to that player's entries, which is the only way to those of a guest who has left. */
const nameOf = (player: Player | null): JSX.Element | string =>
  player ? (
    <a href={logPath(player)} onClick={focusPage}>
      <bdi>{shownName(player)}</bdi>
    </a>
  ) : (
    t("name.anonymous")
  );

function deed({ action, player, until, subject }: AdminLogEntry): JSX.Element {
  const name = nameOf(player);
  switch (action) {
    case "mute":
    case "ban":
      return until === null
        ? rich(`audit.${action}`, { name })
        : rich(`audit.${action}_until`, { name, time: formatInstant(until) });
    case "unmute":
    case "unban":
    case "promote":
    case "demote":
    case "reset_password":
    case "appoint":
      return rich(`audit.${action}`, { name });
    case "close_report":
      return player
        ? rich("audit.close_report_about", { number: subject, name })
        : rich("audit.close_report", { number: subject });
    case "invite":
    case "library_add":
      return rich(`audit.${action}`, { count: Number(subject) });
    case "manage_tournament":
      return rich("audit.manage_tournament", { link: tournamentPath(subject ?? "") });
    case "manage_club":
      return rich("audit.manage_club", { link: clubPath(subject ?? "") });
    default:
      return rich(`audit.${action}`);
  }
}
