// Clubs from the terminal, and a closed one from outside.
import assert from "node:assert/strict";
import test from "node:test";
import { assertValid, connect, schema } from "../support/client.mjs";
import { BLITZ, botToken, PASSWORD, register } from "../support/members.mjs";
import { startServer, terminalUser } from "../support/programs.mjs";

const SECRET = /Secret|Insider/;
const NOTHING = "ZZZZZZZZ";
const requestsWith = (field) =>
  schema.$defs.ClientMessage.oneOf
    .map(({ $ref }) => schema.$defs[$ref.split("/").at(-1)])
    .filter(({ required }) => required.includes(field));

/** A request of that type with only the fields that it needs, so that a new type is tried without a word here. */
function smallest({ properties, required }, given) {
  const type = properties.type.const;
  const values = {
    type,
    round: 1,
    board: 1,
    season: 1,
    score: { black: 32, white: 32 },
    entrants: [{ name: "Cy" }],
    action: type === "draft" ? "publish" : "finish",
    name: "Cy",
    text: "a",
    moves: "f5",
    role: "none",
    key: "ZZZZZZZZZZZZ",
    ...given,
  };
  return Object.fromEntries(
    [...required, ...(type === "set_season" ? ["season"] : [])].map((name) => [name, values[name]]),
  );
}

async function closedClub(t, server, access) {
  const owner = await register(t, server, "Insider");
  const member = await register(t, server, "Insider two");
  await owner.must({ type: "create_club", name: access === "link" ? "Secret club" : "Discs", access });
  const { club, page } = await owner.latest("club");
  await member.must({ type: "join_club", club, key: page.key });
  await owner.must({ type: "change_club", club, notice: "Secret notice" });
  await owner.must({ type: "set_season", club, name: "Secret season" });
  const events = [];
  for (const format of [{ rounds: 1 }, { system: "arena", duration_ms: 600_000 }]) {
    await owner.must({
      type: "create_tournament",
      name: "Secret event",
      clock: BLITZ,
      club,
      club_only: true,
      season: 1,
      ...format,
    });
    const { tournament } = await owner.latest("tournament");
    await owner.must({
      type: "add_entrants",
      tournament,
      entrants: [{ name: "@Insider" }, { name: "@Insider two" }],
    });
    await owner.must({ type: "direct_tournament", tournament, action: "start" });
    await member.next("game_started", (started) => started.tournament === tournament);
    events.push(tournament);
  }
  return { owner, member, club, key: page.key, events };
}

async function outsidersOf(t, server, { owner, club, key, events }, access) {
  const outsiders = { guest: await connect(t, server), member: await register(t, server, "Ann") };
  outsiders.bot = await connect(t, server, { token: await botToken(outsiders.member, "Annbot") });
  for (const role of ["none", "barred"]) {
    const former = await register(t, server, `Former ${role}`);
    await former.must({ type: "join_club", club, key });
    await former.must({ type: "enter", tournament: events[1] });
    await former.must({ type: "withdraw", tournament: events[1] });
    await owner.must({ type: "set_club_role", club, player: former.welcome.player.id, role });
    outsiders[role] = await connect(t, server, { token: former.welcome.token });
  }
  if (access === "request") {
    outsiders.applicant = await register(t, server, "Keen");
    await outsiders.applicant.must({ type: "join_club", club });
  }
  return outsiders;
}

for (const access of ["link", "request"]) {
  test(`a club by ${access} gives an outsider nothing, by any message or route`, async (t) => {
    const server = await startServer(t, { args: ["--no-rate-limits"] });
    const inside = await closedClub(t, server, access);
    const { owner, member, club, events } = inside;
    const outsiders = await outsidersOf(t, server, inside, access);
    const get = async (route, client) => {
      const headers = client ? { Authorization: `Bearer ${client.welcome.token}` } : {};
      const response = await fetch(`${server.url}/api/v1/${route}`, { headers });
      return { status: response.status, body: await response.text() };
    };
    const eventRoutes = events.flatMap((code) =>
      ["", ".csv", ".pgn", ".json", ".elo"].map((ending) => `tournaments/${code}${ending}`),
    );
    const given = { player: member.welcome.player.id, series: events[0] };

    for (const [who, client] of Object.entries(outsiders)) {
      const reasonFor = async (definition, about) =>
        (await client.ask(smallest(definition, { ...given, ...about }))).reason;
      for (const definition of requestsWith("tournament")) {
        for (const tournament of events)
          assert.equal(
            await reasonFor(definition, { tournament }),
            "no_such_tournament",
            `${who}: ${definition.properties.type.const}`,
          );
      }
      for (const definition of requestsWith("club")) {
        const type = definition.properties.type.const;
        const reason = await reasonFor(definition, { club });
        if (access === "link")
          assert.equal(reason, await reasonFor(definition, { club: NOTHING }), `${who}: ${type}`);
        if (access === "link" || !["club", "join_club", "leave_club"].includes(type))
          assert.ok(reason, `${who}: ${type}`);
      }
      assert.equal(
        (await client.ask({ type: "create_tournament", name: "Mine", clock: BLITZ, club })).type,
        "error",
      );
      for (const type of ["list_clubs", "list_tournaments", "watch_lobby"]) await client.must({ type });
      await client.must({ type: "list_games", public: true });
      assert.doesNotMatch(JSON.stringify(client.received), SECRET, who);
    }
    for (const client of [null, ...Object.values(outsiders)]) {
      for (const route of eventRoutes) assert.equal((await get(route, client)).status, 404, route);
      assert.equal((await get(`clubs/${club}`, client)).status, access === "link" ? 404 : 200);
      assert.equal((await get(`clubs/${club}/seasons/1`, client)).status, access === "link" ? 404 : 403);
      for (const route of [`clubs/${club}`, "clubs", "clubs?search=secret", "tournaments", "lobby"])
        assert.doesNotMatch((await get(route, client)).body, SECRET, route);
      assert.doesNotMatch(
        (await get("members/Insider", client)).body,
        new RegExp([club, ...events].join("|")),
      );
    }

    for (const route of [
      `clubs/${club}`,
      `clubs/${club}/seasons/1`,
      "tournaments",
      ...events.map((code) => `tournaments/${code}`),
    ]) {
      const { body } = await get(route, member);
      assert.match(body, SECRET, route);
      assertValid("ServerMessage", JSON.parse(body));
    }
    await owner.must({ type: "club", club });
    assert.deepEqual(
      (await owner.latest("club")).page.coming.map(({ status }) => status),
      ["playing", "playing"],
    );
  });
}

test("a club is founded and run from a terminal, through a crash", async (t) => {
  const server = await startServer(t);
  const [dee, ann, bob] = [0, 1, 2].map(() => terminalUser(t, server).run);
  await Promise.all([
    dee("register Dee", `${PASSWORD}\n`),
    ann("register Ann", `${PASSWORD}\n`),
    bob("register Bob", `${PASSWORD}\n`),
  ]);
  assert.match(await dee("club new Brighton --time-zone Mars/Base", "", 1), /not a time zone/);
  const [link] = (await dee("club new Brighton --time-zone asia/tokyo")).match(/http\S+#\w+/);
  assert.match(await ann(`club join ${link}`), /you are a member.*can enter you/s);
  assert.match(await bob("club join brighton"), /you have asked to join/);
  assert.match(await bob("club show Brighton"), /Only its members/);
  assert.match(await dee("club"), /1 waiting to join/);
  assert.match(await dee("club promote Brighton Bob", "", 1), /whose role is: applicant/);
  await dee("club accept Brighton @bob");
  await dee(["club", "set", "Brighton", "--notice", "Thursdays\nat seven"]);
  assert.match(await dee("club new-season Brighton Spring --points 10,6,3 --best 2"), /10, 6, 3 points/);

  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  const settings =
    "tournament new Night --club Brighton --club-only --weekly --season Spring --over-the-board --rounds 1 --json";
  const event = JSON.parse(await dee([...settings.split(" "), "--starts", `${day} 19:00`]));
  assert.equal(event.settings.starts_at, Date.parse(`${day}T10:00Z`));
  const on = (command, rest = "") => dee(`tournament ${command} ${event.tournament} ${rest}`.trim());
  assert.match(await on("add", "--whole-club"), /@Dee.*@Ann.*@Bob/s);
  await on("withdraw", "Bob");
  await on("start");
  await on("result", "1 40-24");
  await on("watch");
  await server.restart("SIGKILL");
  assert.match(await ann("club season Brighton"), /1 +10 {2}@Dee: 10\n +2 +6 {2}@Ann: 6\n/);
  assert.match(
    await bob("club show Brighton"),
    /Notice\n {2}Thursdays\n {2}at seven\n.*Every week.*Night.*won by @Dee/s,
  );
  await dee("club stop-weekly Brighton Night");
  assert.match(await dee("club delete Brighton", "", 1), /nothing is deleted/);
  await dee("club delete Brighton --yes");
  assert.match(await ann("club"), /Yours: 0\nListed: 0/);
});
