// A made-up list of the federation's players.
import { register } from "./members.mjs";

const SYLLABLES = "ba de fi go ku la me ni po ru sa te vi wo zu".split(" ");
const COUNTRIES = { FRA: 50_000, DEU: 70_000, GBR: 100_000, JPN: 10_000, NLD: 120_000 };

const wordOf = (number, length) =>
  Array.from({ length }, (_, place) => SYLLABLES[Math.floor(number / 15 ** place) % 15]).join("");

/** No two of the first 50,625 have the same family name. */
export function listedPlayer(number) {
  const [country, first] = Object.entries(COUNTRIES)[number % 5];
  const given = wordOf(number * 7, 3);
  return {
    wof_id: first + Math.floor(number / 5),
    country,
    family_name: wordOf(number, 4).toUpperCase(),
    given_name: given[0].toUpperCase() + given.slice(1),
    rating: 2400 - (number % 1500),
  };
}

/** As joueurs.txt has them. */
export function playerList(count) {
  const players = Array.from({ length: count }, (_, number) => listedPlayer(number));
  const line = ({ wof_id, family_name, given_name, rating }) =>
    `${`${wof_id}`.padStart(6)} ${`${family_name}, ${given_name}`.padEnd(36)} %_<${rating}>\n`;
  return Object.keys(COUNTRIES)
    .map(
      (code) =>
        `\npays = ${code}\n\n${players
          .filter(({ country }) => country === code)
          .map(line)
          .join("")}`,
    )
    .join("");
}

/** Black wins 64-0. */
export const SHORTEST_GAME = "f5d6c5f4e7f6g5e6e3";

/** A tournament on real boards with the first of those players, and its director's `ask(type, fields)`. */
export async function realEvent(t, server, players, settings, given) {
  const director = given ?? (await register(t, server, "Dee"));
  await director.must({
    type: "create_tournament",
    name: "Open",
    over_the_board: true,
    break_ms: 0,
    ...settings,
  });
  const { tournament } = await director.latest("tournament");
  const ask = (type, fields) => director.must({ type, tournament, ...fields });
  for (let number = 0; number < players; number++) {
    const player = listedPlayer(number);
    await ask("add_entrants", {
      entrants: [{ name: `${player.given_name} ${player.family_name}`, ...player }],
    });
  }
  async function news() {
    await ask("watch_tournament");
    return director.received.findLast(
      (message) => message.type === "tournament" && message.tournament === tournament,
    );
  }
  /** Black wins every board of the present round. */
  async function playRound() {
    const { round, pairings } = await news();
    for (const { board } of pairings.boards)
      await ask("set_result", { round, board, score: { black: 32 + board, white: 32 - board } });
  }
  return { director, tournament, ask, news, playRound, url: `${server.url}/t/${tournament}` };
}
