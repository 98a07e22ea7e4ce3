// Sets up clubs, arenas and the league over the protocol.
import { connect } from "../support/client.mjs";
import { BLITZ, botToken } from "../support/members.mjs";

export const LEAGUE = "B0TSB0TS";

/** Resolves with the club's code and key, once `members` have joined. */
export async function foundClub(owner, settings, members = []) {
  await owner.must({ type: "create_club", ...settings });
  const { club, page } = await owner.latest("club");
  for (const member of members) await member.must({ type: "join_club", club, key: page.key });
  return { club, key: page.key };
}

export async function createEvent(director, settings) {
  await director.must({ type: "create_tournament", name: "Cup", clock: BLITZ, ...settings });
  return (await director.latest("tournament")).tournament;
}

export const createArena = (director, settings) =>
  createEvent(director, { system: "arena", duration_ms: 3_600_000, ...settings });

export const direct = (director, tournament, action) =>
  director.must({ type: "direct_tournament", tournament, action });

/** Resolves with the code of the player's next game in that tournament, once they sit at it. */
export async function nextGame(player, tournament) {
  const { game } = await player.next("game_started", (started) => started.tournament === tournament);
  await player.must({ type: "join", game });
  return game;
}

/** Plays an arena that has not started to its end: one game, which `loser` resigns. */
export async function playArena(director, tournament, winner, loser) {
  await director.must({ type: "watch_tournament", tournament });
  for (const player of [winner, loser]) await player.must({ type: "enter", tournament });
  await direct(director, tournament, "start");
  const game = await nextGame(loser, tournament);
  await direct(director, tournament, "pause");
  await loser.must({ type: "resign", game });
  await director.next(
    "tournament",
    (state) => state.tournament === tournament && state.standings[0]?.points > 0,
  );
  await direct(director, tournament, "finish");
}

/** Two bots of `owner` play one pairing in the league. The second crashes in both games, saying `detail`. */
export async function playInLeague(t, server, owner, names, detail) {
  const bots = [];
  for (const name of names) bots.push(await connect(t, server, { token: await botToken(owner, name) }));
  for (const bot of bots)
    for (const type of ["watch_tournament", "enter"]) await bot.must({ type, tournament: LEAGUE });
  const [winner, loser] = bots;
  const crash = (game) => loser.must({ type: "resign", game, fault: "crash", detail });
  await crash(await nextGame(loser, LEAGUE));
  const second = await nextGame(loser, LEAGUE);
  await winner.must({ type: "withdraw", tournament: LEAGUE });
  await crash(second);
  return bots;
}
