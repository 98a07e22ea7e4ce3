// The real server behind docker/Caddyfile, or behind docker/nginx.conf if OTHELLO_TEST_NGINX names that program.
// Only addresses, certificates and nginx's timeout are replaced. Everything stays on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { after, test } from "node:test";
import { certificate, newAuthority } from "../support/certificates.mjs";
import { Client, open } from "../support/client.mjs";
import {
  freePort,
  PATIENCE_MS,
  Program,
  root,
  scratchFolder,
  startCli,
  startServer,
} from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";
import { closeChromium, LAN_HOST, newBrowser } from "../web/browser.mjs";
import { button, chooseColor, codeOf, hear, play, seeHeading, squaresOf, WIPEOUT } from "../web/screen.mjs";

after(closeChromium);

const NGINX = process.env.OTHELLO_TEST_NGINX;

const authority = newAuthority("Test authority");
const ours = certificate("localhost", `subjectAltName=DNS:localhost,DNS:${LAN_HOST}`, authority);
const ca = readFileSync(authority.file);

function runCaddy({ port, server, served }) {
  const home = scratchFolder();
  const env = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
  const adapted = execFileSync("caddy", ["adapt", "--config", join(root, "docker/Caddyfile")], {
    env: { ...process.env, ...env, DOMAIN: `localhost, ${LAN_HOST}`, PORT: server.port },
    stdio: "pipe",
  });
  const config = JSON.parse(adapted);
  // Automatic HTTPS would ask an authority for a certificate, or install one of its own on this computer.
  Object.assign(config.apps.http.servers.srv0, {
    listen: [`127.0.0.1:${port}`],
    protocols: ["h1", "h2"],
    automatic_https: { disable: true },
    tls_connection_policies: [{ certificate_selection: { any_tag: ["test"] } }],
  });
  config.apps.tls = {
    certificates: { load_files: [{ certificate: served.file, key: served.key, tags: ["test"] }] },
  };
  writeFileSync(join(home, "caddy.json"), JSON.stringify(config));
  return new Program("caddy", ["run", "--config", join(home, "caddy.json")], { env });
}

function runNginx({ port, plainPort, server, served }) {
  const home = scratchFolder();
  let site = readFileSync(join(root, "docker/nginx.conf"), "utf8");
  for (const [shipped, here] of [
    [/listen \[::\].*/g, ""],
    [/listen 80/, `listen 127.0.0.1:${plainPort}`],
    [/listen 443/, `listen 127.0.0.1:${port}`],
    [/127\.0\.0\.1:8080/, `127.0.0.1:${server.port}`],
    [/\S+fullchain\.pem/, served.file],
    [/\S+privkey\.pem/, served.key],
    [/proxy_read_timeout 60s/, "proxy_read_timeout 3s"],
  ]) {
    assert.match(site, shipped);
    site = site.replace(shipped, here);
  }
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  writeFileSync(
    join(home, "nginx.conf"),
    `daemon off; pid pid; error_log stderr notice; events {} http { access_log off; ${folders.join(" ")}\n${site}}`,
  );
  return new Program(NGINX, ["-e", "stderr", "-p", home, "-c", "nginx.conf"]);
}

/** A server set up as docker/compose.https.yaml does it, and the proxy in front. */
async function startSite(t, { args = [], served = ours, trusted = "127.0.0.1" } = {}) {
  const port = await freePort();
  const url = `https://localhost:${port}`;
  const env = { OTHELLO_PUBLIC_URL: url, OTHELLO_TRUSTED_PROXIES: trusted };
  const server = await startServer(t, { args, env });
  const site = { server, served, port, url, socketUrl: `wss://localhost:${port}/ws` };
  if (NGINX) site.plainPort = await freePort();
  const proxy = NGINX ? runNginx(site) : runCaddy(site);
  atEnd(t, () => proxy.stop());
  await proxy.waitFor(/serving initial configuration|start worker process/, "stderr");
  return site;
}

async function player(t, site) {
  const client = await open(t, site, { ca, family: 4 });
  await client.must({ type: "hello", protocol: 1 });
  return client;
}

/** The HTTP status of a WebSocket handshake from `localAddress`. An accepted socket stays open. */
function knock(t, { socketUrl }, localAddress, claimed) {
  const headers = claimed ? { "X-Forwarded-For": claimed } : {};
  const { socket } = new Client(socketUrl, { ca, family: 4, localAddress, headers });
  atEnd(t, () => socket.terminate());
  return new Promise((resolve, reject) => {
    socket.on("open", () => resolve(101)).on("error", reject);
    socket.on("unexpected-response", (_, response) => resolve(response.statusCode));
  });
}

async function responseTo(request) {
  const [response] = await once(request, "response", { signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.resume();
}

const get = (url) => https.get(url, { ca, family: 4, agent: false });

test("a browser and the terminal client play a game over wss, across a restart", async (t) => {
  const site = await startSite(t);
  const page = await newBrowser(t, { ignoreHTTPSErrors: true });
  const sockets = new Set();
  page.on("websocket", (socket) => sockets.add(socket.url()));
  await page.goto(`https://${LAN_HOST}:${site.port}`);
  await chooseColor(page, "White");
  await button(page, "Create game").click();
  await seeHeading(page, "Invite a friend");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy").click();
  await button(page, "Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${site.url}/g/${codeOf(page)}`);

  const cli = startCli(t, ["--ca-file", authority.file, "join", link]);
  for (const [ply, square] of squaresOf(WIPEOUT).entries()) {
    if (ply === 4) await site.server.restart();
    if (ply % 2 === 0) {
      await play(page, square);
      await cli.waitFor(new RegExp(`White plays ${square}`));
    } else {
      cli.type(square);
      await hear(page, `Black plays ${square}`);
    }
  }
  await cli.waitFor(/White wins 13-0/);
  assert.deepEqual([...sockets], [`wss://${LAN_HOST}:${site.port}/ws`]);
});

test("the terminal client's invite has the public address, however it connected", async (t) => {
  const site = await startSite(t);
  for (const address of [site.socketUrl, site.server.url]) {
    const cli = startCli(t, ["--server", address, "new"], { env: { OTHELLO_CA_FILE: authority.file } });
    const [, link] = await cli.waitFor(/Invite link: +(\S+)\/g\/\w{8}\n/);
    assert.equal(link, site.url);
  }
});

test("the terminal client refuses a certificate that it has no reason to trust", async (t) => {
  const site = await startSite(t);
  for (const trust of [[], ["--ca-file", newAuthority("Another authority").file]]) {
    const cli = startCli(t, ["--server", site.url, ...trust, "new"]);
    assert.equal(await cli.ended(), 1);
    assert.match(cli.stderr, /certificate is not trusted.*--ca-file/);
    assert.equal(cli.stdout, "");
  }
});

test("--ca-file adds to the system's trust, and does not replace it", async (t) => {
  const site = await startSite(t);
  const args = ["--server", site.url, "--ca-file", newAuthority("Another authority").file, "new"];
  await startCli(t, args, { env: { SSL_CERT_FILE: authority.file } }).waitFor(/Game code/);
});

test("the terminal client refuses a trusted certificate for another name or address", async (t) => {
  const served = certificate("other.example", "subjectAltName=DNS:other.example,IP:127.0.0.9", authority);
  const site = await startSite(t, { served });
  for (const host of ["localhost", "127.0.0.1"]) {
    const cli = startCli(t, ["--server", `https://${host}:${site.port}`, "--ca-file", authority.file, "new"]);
    assert.equal(await cli.ended(), 1);
    assert.match(cli.stderr, /certificate is for another name/);
    assert.equal(cli.stdout, "");
  }
});

const ONE_EACH = ["--max-connections-per-address", "1"];

test("behind a trusted proxy each visitor has their own limits, whatever address they claim", async (t) => {
  const site = await startSite(t, { args: ONE_EACH });
  assert.equal(await knock(t, site, "127.0.0.2"), 101);
  assert.equal(await knock(t, site, "127.0.0.2"), 429);
  assert.equal(await knock(t, site, "127.0.0.2", "192.0.2.1"), 429);
  assert.equal(await knock(t, site.server, "127.0.0.2", "192.0.2.2"), 429);
  assert.equal(await knock(t, site, "127.0.0.3", "127.0.0.2"), 101);
});

test("a proxy that is not configured is not believed, so its visitors count as one", async (t) => {
  const site = await startSite(t, { args: ONE_EACH, trusted: "" });
  assert.equal(await knock(t, site, "127.0.0.2"), 101);
  assert.equal(await knock(t, site, "127.0.0.3"), 429);
});

test("pings keep an idle socket open for longer than the server or the proxy bears silence", async (t) => {
  // The server then pings every 2 seconds.
  const site = await startSite(t, { args: ["--silence-seconds", "4"] });
  const client = await player(t, site);
  let pings = 0;
  for await (const _ of on(client.socket, "ping", { signal: AbortSignal.timeout(PATIENCE_MS) })) {
    if (++pings === 5) break;
  }
  await client.must({ type: "create" });
});

test("the notice of a restart reaches the client", async (t) => {
  const site = await startSite(t);
  const client = await player(t, site);
  await site.server.stop();
  assert.equal(await client.closed(), 1012);
});

test("pages ask for HTTPS from then on, and may open a socket to the site's own address", async (t) => {
  const site = await startSite(t);
  const { statusCode, headers } = await responseTo(get(site.url));
  assert.equal(statusCode, 200);
  assert.equal(headers["strict-transport-security"], "max-age=31536000");
  assert.ok(headers["content-security-policy"].includes(`wss://localhost:${site.port}`));
});

test("another site may frame a game's embed, and no other page", async (t) => {
  const site = await startSite(t);
  const { game } = await (await player(t, site)).must({ type: "create" });
  const framing = async (path) => {
    const { statusCode, headers } = await responseTo(get(site.url + path));
    const [, ancestors] = headers["content-security-policy"].match(/frame-ancestors ([^;]*)/);
    return [statusCode, ancestors, headers["x-frame-options"]];
  };
  assert.deepEqual(await framing(`/g/${game}/embed`), [200, "*", undefined]);
  assert.deepEqual(await framing(`/g/${game}`), [200, "'none'", "DENY"]);
});

if (NGINX) {
  test("plain HTTP is sent to HTTPS", async (t) => {
    const site = await startSite(t);
    const { statusCode, headers } = await responseTo(
      http.get(`http://127.0.0.1:${site.plainPort}/g/7KQ2M9XD`),
    );
    assert.deepEqual([statusCode, headers.location], [308, "https://127.0.0.1/g/7KQ2M9XD"]);
  });
} else {
  test("a visitor who comes during a restart waits for the page", async (t) => {
    const site = await startSite(t);
    await site.server.stop();
    const request = get(site.url);
    const response = responseTo(request);
    await once(request, "finish");
    await site.server.start();
    assert.equal((await response).statusCode, 200);
  });
}
