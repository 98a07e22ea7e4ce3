// The tour's stops at clubs, arenas and the league.
import { createArena, direct, foundClub, nextGame, playArena, playInLeague } from "./events.mjs";

/** The guide's browser is that of `root`. */
export async function inClubs(guide, { t, server, root, friend, names }) {
  const { page, go, stop, press, field, dialog } = guide;
  const { club } = await foundClub(root, { name: names.event, time_zone: "Pacific/Chatham" });
  const path = `/c/${club}`;
  await root.must({ type: "change_club", club, notice: names.entrants.join("\n") });
  await friend.must({ type: "join_club", club });
  const foreign = await foundClub(friend, { name: names.entrants[0] });
  await go(`/c/${foreign.club}`, "club.consent");
  await go("/clubs", "club.requests");
  await go(path, "club.requests");
  await page.locator(".club .rows .primary").press("Enter");
  await guide.see("tournament.edit_name");
  await dialog("tournament.edit_name", "club.hand_over_detail");
  await dialog("club.invite", "club.link_text");
  await dialog("club.settings", "club.time_zone");

  const past = await createArena(root, { name: names.event, club, rated: true });
  await playArena(root, past, friend, root);
  await go(`/t/${past}`, "arena.podium");
  await page.locator(".entrant").first().press("Enter");
  await stop("arena.tally");
  await root.must({ type: "set_season", club, name: names.event, add: [past] });
  const { season } = await root.latest("season");
  const weekly = { club, club_only: true, weekly: true, starts_at: Date.now() + 86_400_000, season };
  const tournament = await createArena(root, { name: names.event, games_per_pairing: 2, ...weekly });
  await go(path, "club.end_series");
  await go(`${path}/seasons/${season}`, "season.points_text");
  await dialog("season.edit", "season.later_events");
  await go(`${path}/new`, "club.counts_for");
  await field("tournament.system.arena").press("Space");
  await field("when.start").fill("2030-01-01T12:00");
  await stop("club.weekly_detail");
  await go(`/t/${tournament}`, "when.starts");
  await dialog("director.enter_members", "club.tick_all");

  await press("tournament.enter");
  await direct(root, tournament, "start");
  await stop("place.waiting");
  await friend.must({ type: "enter", tournament });
  const game = await nextGame(friend, tournament);
  await page.locator(".arena-bar").waitFor();
  await stop("place.rank");
  await go(`/t/${tournament}`, "place.game_is_on");
  await go(`/t/${tournament}/wall`, "tournament.board");
  await direct(root, tournament, "finish");
  await friend.ask({ type: "resign", game });

  const bots = await playInLeague(t, server, root, [`${names.bot} 1`, `${names.bot} 2`], "1 2 3");
  await go("/league", "league.head_to_head_text");
  await go(`/account?losses=${bots[1].welcome.player.id}`, "loss.cause.crash");
}
