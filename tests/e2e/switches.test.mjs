// What an operator switches off is refused everywhere, loses nothing, and leaves the rest alone.
import assert from "node:assert/strict";
import test from "node:test";
import { connect } from "../support/client.mjs";
import { BLITZ, botToken, dataOf, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";

const OFF = ["--no-computer", "--no-tournaments", "--no-study"];

test("each switch refuses its own requests and routes, and no others", async (t) => {
  const FEATURES = {
    computer: [[{ type: "create", computer: 1 }], []],
    tournaments: [[{ type: "create_tournament", name: "Cup", clock: BLITZ }], []],
    clubs: [[{ type: "create_club", name: "Discs" }, { type: "list_clubs" }], ["clubs"]],
    study: [
      [{ type: "explore" }, { type: "search_library" }, { type: "puzzle" }, { type: "statistics" }],
      ["explorer", "library", "openings", "studies"],
    ],
  };
  for (const switched of Object.keys(FEATURES)) {
    const server = await startServer(t, { args: [`--no-${switched}`] });
    const ann = await register(t, server, "Ann");
    const get = async (route) =>
      (
        await fetch(`${server.url}/api/v1/${route}`, { headers: { "Othello-Token": ann.welcome.token } })
      ).json();
    for (const [feature, [requests, routes]] of Object.entries(FEATURES)) {
      const isOff = feature === switched || (feature === "clubs" && switched === "tournaments");
      const reason = isOff ? `${feature}_off` : undefined;
      assert.deepEqual([ann.welcome.site[feature], (await get("site"))[feature]], [!isOff, !isOff]);
      for (const request of requests) assert.equal((await ann.ask(request)).reason, reason, request.type);
      for (const route of routes) assert.equal((await get(route)).reason, reason, route);
    }
  }
});

test("what was under way is played out, and all is back when the switches are", async (t) => {
  const server = await startServer(t);
  const first = await register(t, server, "Ann");
  const { token } = first.welcome;
  const { game } = await first.must({ type: "create", computer: 1, color: "white" });
  await first.must({ type: "create_club", name: "Discs" });
  await first.must({ type: "create_tournament", name: "Cup", clock: BLITZ, public: true });
  const { tournament } = await first.latest("tournament");
  const bot = await botToken(first, "Annbot");
  const saved = { method: "POST", headers: { "Othello-Token": token }, body: "f5d6" };
  assert.ok((await fetch(`${server.url}/api/v1/studies?name=Tiger`, saved)).ok);

  server.args = OFF;
  const ann = await connect(t, await server.restart(), { token });
  await ann.must({ type: "move", game, square: "e3" });
  await ann.must({ type: "resign", game });
  assert.equal((await ann.ask({ type: "offer", game, kind: "rematch" })).reason, "computer_off");
  await ann.must({ type: "enter", tournament });
  await ann.must({ type: "list_tournaments" });
  assert.deepEqual((await ann.latest("tournaments")).public, []);
  const program = await connect(t, server, { token: bot });
  assert.equal((await program.ask({ type: "enter", tournament: "B0TSB0TS" })).reason, "tournaments_off");
  assert.equal((await dataOf(server, ann)).studies[0].name, "Tiger");

  server.args = [];
  const back = await connect(t, await server.restart(), { token });
  await back.must({ type: "list_clubs" });
  assert.equal((await back.latest("clubs")).own[0].name, "Discs");
});
