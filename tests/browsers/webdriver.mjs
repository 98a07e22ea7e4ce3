// Drives the system's Firefox and WebKitGTK, which Playwright cannot: it needs builds of its own.
// Each function resolves with `{ visit, evaluate, act, resize, screenshot }`, and ends the browser with test `t`.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import WebSocket from "ws";
import { freePort, PATIENCE_MS, Program, scratchFolder, until } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";

/** By WebDriver BiDi, which Firefox speaks without a driver. */
export async function firefox(t) {
  const profile = scratchFolder();
  // Its calls home go to a closed port. Loopback is never proxied.
  const settings = { type: 1, http: "127.0.0.1", http_port: 9, ssl: "127.0.0.1", ssl_port: 9 };
  writeFileSync(
    join(profile, "user.js"),
    Object.entries(settings)
      .map(([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`)
      .join(""),
  );
  const program = new Program(
    process.env.FIREFOX ?? "firefox-esr",
    ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
    { env: { HOME: profile } },
  );
  atEnd(t, () => program.stop());
  const [address] = await program.waitFor(/ws:\/\/127\.0\.0\.1:\d+(?=\s)/, "stderr");
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");

  const replies = new Map();
  const changes = new EventEmitter();
  socket.on("error", () => {});
  socket.on("message", (text) => {
    const reply = JSON.parse(text);
    replies.set(reply.id, reply);
    changes.emit("change");
  });
  let lastId = 0;
  async function ask(method, params) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const reply = await until(
      changes,
      () => replies.get(id),
      () => method,
    );
    assert.equal(reply.type, "success", `${method}: ${reply.message}`);
    return reply.result;
  }

  t.diagnostic(`Firefox ${(await ask("session.new", { capabilities: {} })).capabilities.browserVersion}`);
  const { context } = await ask("browsingContext.create", { type: "tab" });
  return {
    visit: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression) {
      const outcome = await ask("script.evaluate", { expression, target: { context }, awaitPromise: true });
      assert.equal(outcome.type, "success", outcome.exceptionDetails?.text);
      return outcome.result.value;
    },
    act: (actions) => ask("input.performActions", { context, actions }),
    resize: (viewport) => ask("browsingContext.setViewport", { context, viewport }),
    screenshot: async () => (await ask("browsingContext.captureScreenshot", { context })).data,
  };
}

/** By classic WebDriver. It has no headless mode, so it gets an X server of its own. */
export async function webkit(t) {
  const screen = new Program("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]);
  const [, display] = await screen.waitFor(/(\d+)\n/);
  const port = await freePort();
  const driver = new Program("WebKitWebDriver", [`--port=${port}`], {
    env: { DISPLAY: `:${display}`, GDK_BACKEND: "x11", HOME: scratchFolder() },
  });
  let base = `http://127.0.0.1:${port}`;
  async function ask(method, path, body) {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.message}\n${driver.stderr}`);
    return value;
  }
  atEnd(t, async () => {
    await ask("DELETE", "").catch(() => {});
    await driver.stop();
    await screen.stop();
  });

  // The driver does not say when it listens.
  const signal = AbortSignal.timeout(PATIENCE_MS);
  while (!(await ask("GET", "/status").catch(() => null))) await setTimeout(50, null, { signal });
  const { sessionId, capabilities } = await ask("POST", "/session", {
    capabilities: { alwaysMatch: { timeouts: { script: PATIENCE_MS } } },
  });
  t.diagnostic(`WebKitGTK ${capabilities.browserVersion}`);
  base += `/session/${sessionId}`;
  return {
    visit: (url) => ask("POST", "/url", { url }),
    evaluate: (expression) => ask("POST", "/execute/sync", { script: `return ${expression}`, args: [] }),
    act: (actions) => ask("POST", "/actions", { actions }),
    resize: (size) => ask("POST", "/window/rect", size),
    screenshot: () => ask("GET", "/screenshot"),
  };
}
