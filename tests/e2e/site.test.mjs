// What an operator makes of the site, and what crawlers, chat apps and other sites get of it.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertValid, connect, startGame } from "../support/client.mjs";
import { administrator, BLITZ, register } from "../support/members.mjs";
import { readPng } from "../support/png.mjs";
import { binary, Program, scratchFolder, startServer } from "../support/programs.mjs";
import { startBoard } from "../support/referee.mjs";

const UNKNOWN = "ZZZZZZZZ";
const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>';
const MARKUP = `"><b>&amp;'</title>$&{}`;

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const fileOf = (name, content) => join(folderOf({ [name]: content }), name);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const json = async (server, path) => (await fetch(`${server.url}/api/v1/${path}`)).json();
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", "#39": "'", "#x27": "'", "#34": '"' };
const unescaped = (html) => html.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]);

/** A page as a crawler reads it. */
async function visit(server, path, headers) {
  const response = await fetch(server.url + path, { headers });
  const html = await response.text();
  const tags = [...html.matchAll(/<meta (?:name|property)="([^"]+)" content="([^"]*)"/g)];
  const meta = Object.fromEntries(tags.map(([, name, content]) => [name, unescaped(content)]));
  assert.equal(
    Object.keys(meta).filter((name) => /^og:|^desc/.test(name)).length,
    html.match(/"(og:[\w:]+|description)"/g).length,
  );
  return {
    status: response.status,
    html,
    meta,
    title: unescaped(html.match(/<title>([^<]*)<\/title>/)[1]),
    isListed: response.headers.get("x-robots-tag") !== "noindex",
  };
}

async function close(t, server) {
  const root = await administrator(t, server);
  await root.must({ type: "set_access", closed: true });
  return root;
}

const ALL_ON = Object.fromEntries(
  ["chat", "lobby", "review", "computer", "tournaments", "clubs", "study"].map((feature) => [feature, true]),
);

test("without settings the site is Othello, with nothing of its own", async (t) => {
  const server = await startServer(t);
  assert.deepEqual(await json(server, "site"), {
    name: "Othello",
    notice: null,
    logo: null,
    pages: [],
    ...ALL_ON,
  });
  assert.equal((await visit(server, "/")).title, "Othello");
  const { site } = (await connect(t, server)).welcome;
  assert.deepEqual([site.name, "notice" in site], ["Othello", false]);
});

test("the name, notice, logo and pages reach everyone, also on a closed site", async (t) => {
  const [name, notice] = ["Cercle d'Othello 東京", "Thursdays at 19:00.\nBring a board."];
  const pages = folderOf({ "rules.md": "# House rules\n\nBe *kind*.\n" });
  const settings = { name, notice, logo: fileOf("Logo.SVG", LOGO), pages };
  const toml = Object.entries(settings).map(([key, value]) => `site-${key} = ${JSON.stringify(value)}\n`);
  const server = await startServer(t, { args: ["--config", fileOf("othello.toml", toml.join(""))] });
  const { welcome } = await close(t, server);
  assert.deepEqual([welcome.site.name, welcome.site.notice], [name, notice]);

  const site = await json(server, "site");
  assertValid("SiteDocument", site);
  assert.deepEqual(site, {
    name,
    notice,
    logo: site.logo,
    pages: [{ page: "rules", title: "House rules" }],
    ...ALL_ON,
  });
  for (const path of ["/", "/login", "/about/rules", `/g/${UNKNOWN}`, `/g/${UNKNOWN}/embed`]) {
    const { meta, title } = await visit(server, path);
    assert.deepEqual(JSON.parse(meta["othello-site"]), site, path);
    assert.ok(title.includes(name), title);
  }
  assert.equal((await (await fetch(`${server.url}/manifest.webmanifest`)).json()).name, name);
  const logo = await fetch(server.url + site.logo);
  assert.deepEqual([logo.headers.get("content-type"), await logo.text()], ["image/svg+xml", LOGO]);
  const page = await json(server, "site/pages/rules");
  assertValid("SitePageDocument", page);
  assert.deepEqual(page, { page: "rules", title: "House rules", html: "<p>Be <em>kind</em>.</p>\n" });
});

test("a bad setting stops the start, and the message names it or its file", async () => {
  const pages = (files) => ["--site-pages", folderOf(files)];
  const many = Object.fromEntries(Array.from({ length: 21 }, (_, index) => [`p${index}.md`, "# Page"]));
  for (const [args, named] of [
    [["--site-name", " "], /site-name/],
    [["--site-name", "é".repeat(61)], /site-name/],
    [["--site-name", "two\nlines"], /site-name/],
    [["--site-notice", "x".repeat(1001)], /site-notice/],
    [["--site-notice", "x\n".repeat(21)], /site-notice/],
    [["--site-logo", join(scratchFolder(), "missing.png")], /missing\.png/],
    [["--site-logo", fileOf("logo.bmp", "BM")], /logo\.bmp|site-logo/],
    [["--site-logo", fileOf("large.svg", LOGO.padEnd(256 * 1024 + 1))], /large\.svg/],
    [["--site-pages", join(scratchFolder(), "missing")], /missing/],
    [["--site-pages", fileOf("rules.md", "# Rules")], /rules\.md/],
    [pages({ "untitled.md": "Be kind.\n" }), /untitled\.md/],
    [pages({ "empty.md": "" }), /empty\.md/],
    [pages({ "house rules.md": "# Rules" }), /house rules\.md/],
    [pages({ "latin.md": Buffer.from("# Règles du café", "latin1") }), /latin\.md/],
    [pages({ "long.md": "# Long\n".padEnd(256 * 1024 + 1, "x") }), /long\.md/],
    [pages({ "1-rules.md": "# One", "2-rules.md": "# Two" }), /rules/],
    [pages(many), /20/],
    [["--report-days", "0"], /report-days/],
    [["--backups-kept", "0"], /backups-kept/],
  ]) {
    const base = ["--listen", "127.0.0.1:0", "--data", scratchFolder()];
    const program = new Program(binary("othello-server"), [...base, ...args]);
    await assert.rejects(program.waitFor(/http:/), /ended without/, `${args}`);
    assert.equal(await program.ended(), 2, program.stderr);
    assert.match(program.stderr, named);
  }
});

test("pages are read as editors save them, in their files' order", async (t) => {
  const text = "# Règles 規則\n\nCafé\n";
  const windows = text.replaceAll("\n", "\r\n");
  const folder = folderOf({
    "1-notepad.md": `\ufeff${windows}`,
    "2-powershell.md": utf16(windows),
    "10-Big_Endian.md": utf16(text).swap16(),
    "plain.md": text.trim(),
    "plain.md~": "an editor's copy",
    "notes.txt": "not a page",
    "._plain.md": Buffer.from([0, 5, 22, 7, 255]),
    ".DS_Store": Buffer.from([0, 0, 0, 1]),
  });
  mkdirSync(join(folder, "drafts"));
  const server = await startServer(t, { args: ["--site-pages", folder] });
  const names = ["notepad", "powershell", "big_endian", "plain"];
  const title = "Règles 規則";
  assert.deepEqual(
    (await json(server, "site")).pages,
    names.map((page) => ({ page, title })),
  );
  for (const page of names)
    assert.deepEqual(await json(server, `site/pages/${page}`), { page, title, html: "<p>Café</p>\n" });
  await server.program.waitFor(/notes\.txt/, "stderr");
  assert.doesNotMatch(server.program.stderr, /DS_Store|\._plain/);
  for (const page of ["notes", "1-notepad", "plain.md", "..%2Fplain"]) {
    const response = await fetch(`${server.url}/api/v1/site/pages/${page}`);
    assert.deepEqual([response.status, (await response.json()).reason], [404, "no_such_page"], page);
  }
});

test("HTML in names, the notice and pages stays text", async (t) => {
  const text = `# ${MARKUP}\n\n<script>alert(1)</script>\n\nA <img src=x onerror=alert(1)> b\n`;
  const args = ["--site-name", MARKUP, "--site-notice", MARKUP, "--site-pages", folderOf({ "a.md": text })];
  const server = await startServer(t, { args });
  const ann = await register(t, server, MARKUP);
  const { game } = await ann.must({ type: "create", public: true });
  await (await connect(t, server)).must({ type: "join", game });
  await ann.must({ type: "create_tournament", name: MARKUP, clock: BLITZ, public: true });
  await ann.must({ type: "create_club", name: MARKUP });
  for (const path of [
    "/",
    "/about/a",
    `/g/${game}`,
    `/g/${game}/embed`,
    `/t/${(await ann.latest("tournament")).tournament}`,
    `/c/${(await ann.latest("club")).club}`,
    `/?lang=${encodeURIComponent(MARKUP)}`,
  ]) {
    const { html, title, meta } = await visit(server, path);
    assert.doesNotMatch(html, /<b>/, path);
    assert.ok(title.includes(MARKUP) && meta["og:title"].includes(MARKUP), path);
    assert.equal(JSON.parse(meta["othello-site"]).notice, MARKUP);
  }
  assert.equal((await (await fetch(`${server.url}/manifest.webmanifest`)).json()).name, MARKUP);
  assert.doesNotMatch(await (await fetch(`${server.url}/api/v1/games/${game}.svg`)).text(), /<b>/);
  const { title, html } = await json(server, "site/pages/a");
  assert.equal(title, MARKUP);
  assert.deepEqual(new Set(html.match(/<\w+/g)), new Set(["<p"]));
  assert.ok(unescaped(html).includes("<script>alert(1)</script>"));
});

/** By RFC 9309: the longest rule that matches decides. */
async function crawler(server) {
  const text = await (await fetch(`${server.url}/robots.txt`)).text();
  assert.match(text, /^User-agent: \*$/m);
  const rules = [...text.matchAll(/^(Allow|Disallow): (.+)$/gm)].sort((a, b) => b[2].length - a[2].length);
  const fits = (pattern, path) =>
    new RegExp(`^${pattern.replace(/[.?]/g, "\\$&").replaceAll("*", ".*")}`).test(path);
  return (path) => rules.find(([, , pattern]) => fits(pattern, path))?.[1] !== "Disallow";
}

test("crawlers may fetch pages and pictures, and list only what is for everyone", async (t) => {
  const server = await startServer(t, { args: ["--site-pages", folderOf({ "rules.md": "# Rules" })] });
  await register(t, server, "Ann");
  const listed = "/ /rules /games /tournaments /clubs /leaderboard /league /puzzles /about/rules".split(" ");
  const unlisted = "/login /account /admin /u/Ann /analysis /nowhere /api/v1/members/Ann /readyz".split(" ");
  const pictures = ["/preview.png", `/api/v1/games/${UNKNOWN}.png`];
  const data = ["/ws", "/api/v1/lobby", `/api/v1/games/${UNKNOWN}`, `/api/v1/games/${UNKNOWN}.pgn`];
  async function whatIsListed() {
    const found = [];
    for (const path of [...listed, ...unlisted])
      if ((await fetch(server.url + path)).headers.get("x-robots-tag") !== "noindex") found.push(path);
    return found;
  }
  const all = [...listed, ...pictures, ...data];
  assert.deepEqual(all.filter(await crawler(server)), [...listed, ...pictures]);
  assert.deepEqual(await whatIsListed(), listed);
  const statusOf = async (name) => (await fetch(`${server.url}/about/${name}`)).status;
  assert.deepEqual([await statusOf("rules"), await statusOf("none")], [200, 404]);
  await close(t, server);
  assert.deepEqual(all.filter(await crawler(server)), []);
  assert.deepEqual(await whatIsListed(), []);
});

test("a preview names what is public; a private link, or a closed site's, looks like an unknown one", async (t) => {
  const server = await startServer(t, { args: ["--public-url", "https://othello.example.org"] });
  const ann = await register(t, server, "Annabel");
  async function make(kind, fields) {
    await ann.must({ type: `create_${kind}`, ...fields });
    return (await ann.latest(kind))[kind];
  }
  const event = (fields) => make("tournament", { name: "Spring Cup", clock: BLITZ, ...fields });
  const club = await make("club", { name: "Riverside" });
  const games = [await startGame(t, server, { public: true }), await startGame(t, server)].map(
    ({ game }) => game,
  );
  const open = [
    [`/g/${games[0]}`, /Wanda.*Boris|Boris.*Wanda/],
    [`/t/${await event({ public: true })}`, /Spring Cup/],
    [`/c/${club}`, /Riverside/],
  ];
  const secret = [
    `/g/${games[1]}`,
    `/t/${await event({})}`,
    `/t/${await event({ club, club_only: true })}`,
    `/c/${await make("club", { name: "Cellar", access: "link" })}`,
  ];
  async function assertLikeUnknown(path) {
    const [page, unknown] = [await visit(server, path), await visit(server, path.slice(0, 3) + UNKNOWN)];
    assert.equal(page.html.replaceAll(path.slice(3), UNKNOWN), unknown.html, path);
    assert.deepEqual([page.status, page.isListed, unknown.isListed], [unknown.status, false, false]);
    assert.equal(page.meta["og:image"], "https://othello.example.org/preview.png");
  }
  for (const [path, names] of open) {
    const { title, meta, isListed } = await visit(server, path);
    assert.match(title, names);
    assert.match(meta["og:title"], names);
    assert.ok(isListed, path);
  }
  const picture = new URL((await visit(server, open[0][0])).meta["og:image"]);
  assert.equal(picture.origin + picture.pathname, `https://othello.example.org/api/v1/games/${games[0]}.png`);
  const shown = await fetch(server.url + picture.pathname + picture.search);
  assert.deepEqual([shown.status, shown.headers.get("x-robots-tag")], [200, null]);
  const hidden = await fetch(`${server.url}/api/v1/games/${games[1]}.png`);
  assert.deepEqual([hidden.status, hidden.headers.get("x-robots-tag")], [200, "noindex"]);
  for (const path of secret) await assertLikeUnknown(path);

  await close(t, server);
  for (const [path] of open) await assertLikeUnknown(path);
});

test("the general preview is in the link's language, or else in the reader's", async (t) => {
  const server = await startServer(t);
  const sentence = async (query, language) =>
    (await visit(server, `/g/${UNKNOWN}${query}`, { "Accept-Language": language })).meta["og:description"];
  const [en, ja, fr, de] = await Promise.all(["en", "ja", "fr", "de"].map((each) => sentence("", each)));
  assert.equal(new Set([en, ja, fr, de]).size, 4);
  assert.match(ja, /\p{Script=Katakana}/u);
  assert.equal(await sentence("?lang=ja", "de"), ja);
  assert.equal(await sentence("", "pt-BR, fr-CA;q=0.8, en;q=0.5"), fr);
  assert.equal(await sentence("?lang=xx", "pt"), en);
});

/** The board is wherever the picture is green. Each square is looked at beside its centre, which may bear a mark. */
function boardInPng(bytes) {
  const { width, height, at } = readPng(bytes);
  const isGreen = ([red, green, blue]) => green > 80 && green > red + 40 && green > blue + 15;
  const [xs, ys] = [[], []];
  for (let y = 0; y < height; y += 3) {
    for (let x = 0; x < width; x += 3) {
      if (!isGreen(at(x, y))) continue;
      xs.push(x);
      ys.push(y);
    }
  }
  const [left, top, side] = [xs.reduce((a, b) => Math.min(a, b)), ys[0], (ys.at(-1) - ys[0]) / 8];
  return Array.from({ length: 64 }, (_, square) => {
    const color = at(
      Math.round(left + ((square % 8) + 0.75) * side),
      Math.round(top + ((square >> 3) + 0.5) * side),
    );
    return isGreen(color) ? "-" : color[0] > 128 ? "O" : "X";
  }).join("");
}

/** A disc is a circle that fills most of its square. */
function boardInSvg(svg) {
  const side = svg.match(/viewBox="0 0 (\d+)/)[1] / 8;
  const board = Array(64).fill("-");
  for (const [, x, y, radius, red] of svg.matchAll(/<circle cx="(\d+)" cy="(\d+)" r="(\d+)" fill="#(..)/g))
    if (radius > side / 3) board[Math.floor(x / side) + 8 * Math.floor(y / side)] = red > "80" ? "O" : "X";
  return board.join("");
}

test("pictures show the position as it stands", async (t) => {
  const server = await startServer(t);
  const { game, play } = await startGame(t, server);
  const get = (path) => fetch(`${server.url}/api/v1/games/${path}`);
  assert.equal(boardInPng(await bytesOf(await fetch(`${server.url}/preview.png`))), `${startBoard()}`);
  for (const moves of ["e3", "f3g3"]) {
    const { board } = await play(moves);
    const [png, svg] = [await get(`${game}.png`), await get(`${game.toLowerCase()}.svg`)];
    assert.equal(png.headers.get("content-type"), "image/png");
    assert.match(svg.headers.get("content-type"), /^image\/svg\+xml/);
    assert.equal(boardInPng(await bytesOf(png)), board);
    assert.equal(boardInSvg(await svg.text()), board);
  }
  for (const ending of ["png", "svg"]) assert.equal((await get(`${UNKNOWN}.${ending}`)).status, 404);
});

test("only a game's embed may be framed", async (t) => {
  const args = ["--site-logo", fileOf("logo.svg", LOGO), "--site-pages", folderOf({ "rules.md": "# Rules" })];
  const server = await startServer(t, { args });
  const { game } = await startGame(t, server, { public: true });
  const embed = await fetch(`${server.url}/g/${game}/embed`);
  assert.deepEqual([embed.status, embed.headers.get("x-frame-options")], [200, null]);
  assert.match(embed.headers.get("content-security-policy"), /frame-ancestors \*(;|$)/);
  const [, script] = (await embed.text()).match(/<script[^>]* src="(.*?)"/);
  const pages = `/ /rules /continue /study /analysis /replay /library /retry /puzzles /drills /statistics /games /login
    /register /account /admin /leaderboard /tournaments /league /clubs /about/rules /about/embed /u/embed /g/embed
    /index.html /embed.html /robots.txt /preview.png /manifest.webmanifest /worker.js /identity /healthz /readyz /ws /nowhere`;
  const api = `site site/pages/rules lobby me/data.json games/${game} games/${game}.svg games/${game}.png games/${game}/embed`;
  for (const path of [
    ...pages.split(/\s+/),
    ...["c", "g", "s", "t"].map((kind) => `/${kind}/${game}`),
    ...["c", "s", "t", "u"].map((kind) => `/${kind}/${game}/embed`),
    ...[`/g/${game}?/embed`, `/g/${game}/embed/more`, `/g/${game}/more/embed`],
    ...api.split(" ").map((route) => `/api/v1/${route}`),
    script,
    (await json(server, "site")).logo,
  ]) {
    const { headers } = await fetch(server.url + path);
    assert.equal(headers.get("x-frame-options"), "DENY", path);
    assert.doesNotMatch(headers.get("content-security-policy") ?? "", /frame-ancestors (?!'none')/, path);
  }
});
