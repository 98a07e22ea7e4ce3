// Browsers in front of docker/cluster.Caddyfile, of which only the address is replaced, and three real nodes.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startCluster } from "../support/cluster.mjs";
import { freePort, Program, root, scratchFolder } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";
import { closeChromium, visit } from "../web/browser.mjs";
import { button, chooseColor, codeOf, play, seeHeading, squaresOf, WIPEOUT } from "../web/screen.mjs";

after(closeChromium);

async function startBalancer(t, nodes) {
  const home = scratchFolder();
  const env = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
  const adapted = execFileSync(
    "caddy",
    ["adapt", "--adapter", "caddyfile", "--config", join(root, "docker/cluster.Caddyfile")],
    {
      env: { ...process.env, ...env, NODES: nodes.map(({ port }) => `127.0.0.1:${port}`).join(" ") },
      stdio: "pipe",
    },
  );
  const config = JSON.parse(adapted);
  const address = `127.0.0.1:${await freePort()}`;
  config.apps.http.servers.srv0.listen = [address];
  writeFileSync(join(home, "caddy.json"), JSON.stringify(config));
  const caddy = new Program("caddy", ["run", "--config", join(home, "caddy.json")], { env });
  atEnd(t, () => caddy.stop("SIGKILL"));
  await caddy.waitFor(/serving initial configuration/, "stderr");
  return `http://${address}`;
}

test("a game in two browsers outlasts every node that it began with", async (t) => {
  const cluster = await startCluster(t);
  const url = await startBalancer(t, cluster.nodes);
  const white = await visit(t, url);
  await chooseColor(white, "White");
  await button(white, "Create game").click();
  await seeHeading(white, "Invite a friend");
  const black = await visit(t, `${url}/g/${codeOf(white)}`);
  await button(black, "Play as Black").click();
  for (const [ply, square] of squaresOf(WIPEOUT).entries()) {
    await play([white, black][ply % 2], square);
    if (ply % 3 !== 1) continue;
    const node = cluster.nodes[Math.floor(ply / 3)];
    await node.stop(ply === 4 ? "SIGKILL" : "SIGTERM");
    await cluster.startNode(node);
    await cluster.balanced();
  }
  await seeHeading(white, "You win");
  await seeHeading(black, "You lose");
});
