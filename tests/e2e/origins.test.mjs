// Which names the server answers to, and which web pages may use it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import test from "node:test";
import { open } from "../support/client.mjs";
import { startServer } from "../support/programs.mjs";

async function ask(server, headers, { path = "/api/v1/leaderboard", method = "GET", body } = {}) {
  const [response] = await once(request(server.url + path, { method, headers }).end(body), "response");
  let text = "";
  for await (const piece of response) text += piece;
  return { status: response.statusCode, headers: response.headers, text };
}

test("only an address, a local name or the site's own name is answered", async (t) => {
  const server = await startServer(t, { args: ["--public-url", "https://othello.example.org"] });
  for (const host of [
    "192.168.1.9:8080",
    "[::1]:80",
    "localhost",
    "den",
    "pi.LOCAL:1",
    "Othello.Example.org.",
  ])
    assert.equal((await ask(server, { host })).status, 200, host);
  for (const host of ["evil.example", "127.0.0.1.evil.example:8080", "othello.example.org.evil.example"]) {
    const { status, text } = await ask(server, { host }, { path: "/" });
    assert.equal(status, 421, host);
    assert.match(text, /public-url/);
    await assert.rejects(open(t, server, { headers: { host }, origin: `http://${host}` }), /421/);
  }
  assert.equal((await ask(server, { host: "balancer.example" }, { path: "/readyz" })).status, 200);
});

test("another site's page is refused unless its origin is allowed", async (t) => {
  const club = "https://club.example.org";
  const server = await startServer(t, { args: ["--allowed-origins", `${club}:443/`] });
  for (const origin of ["https://evil.example", "null", "http://127.0.0.1:1", "http://club.example.org"]) {
    for (const how of [{}, { method: "OPTIONS" }, { path: "/api/v1/import", method: "POST", body: "f5" }]) {
      const { status, headers, text } = await ask(server, { origin }, how);
      assert.deepEqual([status, headers["access-control-allow-origin"]], [403, undefined]);
      assert.match(text, /allowed-origins/);
    }
    await assert.rejects(open(t, server, { origin }), /403/);
  }
  await server.program.waitFor(/refused: Pages from "https:\/\/evil.example"/, "stderr");
  for (const origin of [club, server.url]) {
    await open(t, server, { origin });
    for (const method of ["GET", "OPTIONS"]) {
      const { status, headers } = await ask(server, { origin }, { method });
      assert.deepEqual([status, headers["access-control-allow-origin"]], [200, origin]);
      if (method === "OPTIONS") assert.match(headers["access-control-allow-headers"], /Authorization/);
    }
  }
});

test("the identity cookie is for the site's own pages alone", async (t) => {
  const server = await startServer(t, { args: ["--allowed-origins", "*"] });
  const keep = (origin, body) => ask(server, { origin }, { path: "/identity", method: "POST", body });
  assert.equal((await ask(server, { origin: "https://any.example" })).status, 200);
  assert.equal((await keep("https://any.example", "token")).status, 403);
  assert.equal((await keep(server.url, "a; Path=/")).status, 400);
  const [cookie] = (await keep(server.url, "token")).headers["set-cookie"];
  assert.match(cookie, /^othello\d+=token; Path=\/identity; .*HttpOnly; SameSite=Strict$/);
  const kept = await ask(
    server,
    { cookie: `othello1=other; ${cookie.split(";")[0]}` },
    { path: "/identity" },
  );
  assert.equal(kept.text, "token");
});
