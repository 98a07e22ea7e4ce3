// The tour's stops at reports, the administrators' log, bans, recovery codes and logins.
import { connect } from "../support/client.mjs";
import { PASSWORD, register } from "../support/members.mjs";

const DAY_MS = 86_400_000;

/** The guide's browser is that of `root`. */
export async function moderating(guide, { t, server, root, friend, names }) {
  const { page, go, stop, press, field, dialog } = guide;
  const rude = await connect(t, server, { name: `${names.entrants[0].slice(0, 20)} 1` });
  const player = rude.welcome.player.id;
  const text = names.event;
  const { game } = await friend.must({ type: "create", color: "white" });
  await rude.must({ type: "join", game });
  await friend.must({ type: "move", game, square: "e3" });
  await go(`/g/${game}`, "play.report");
  await dialog("play.report", "report.whom");
  await friend.must({ type: "resign", game });
  await rude.must({ type: "chat", game, text });
  await go(`/g/${game}`, "chat.messages");
  await page.locator("button.from").press("Enter");
  await stop("chat.report");
  await press("chat.report");
  await stop("report.sends_game");
  await press("report.send");
  await stop("report.sent");
  await guide.close();

  await friend.must({ type: "report", kind: "chat", player, game, text: "1 2 3", comment: text });
  await rude.must({ type: "rename", name: `${names.entrants[0].slice(0, 20)} 2` });
  await root.must({ type: "moderate", player, muted: true, duration_ms: DAY_MS, note: text });
  await go("/admin?view=reports", "queue.unproven");
  await dialog("admin.ban", "admin.ban_for_a_time");
  await press("queue.close");
  await stop("queue.close_text");
  await field("admin.note").press("Enter");
  await guide.see("queue.is_closed");
  await go("/admin?view=reports&closed=1", "queue.closed_at");
  await go("/admin?view=log", "audit.on_server");
  await go(`/admin?view=log&player=${player}`, "audit.mute_until");
}

/** The guide's browser is a new one, and is banned at the end. */
export async function recovering(guide, { t, server, root, names }) {
  const { page, go, stop, press, field, dialog } = guide;
  const name = `${names.entrants[1].slice(0, 20)} 3`;
  const { welcome } = await register(t, server, name);
  await go("/login?forgot=1", "recovery.forgot_text");
  await field("field.name").fill(name);
  await field("recovery.code").fill(welcome.recovery_codes[0]);
  await field("members.new_password").fill(PASSWORD);
  await press("recovery.submit");
  await guide.see("recovery.done");
  await connect(t, server, { name, password: PASSWORD });
  await go("/account", "logins.last");
  await dialog("logins.end", "logins.end_text");
  await press("recovery.make");
  await stop("recovery.make_text");
  await page.locator("dialog [type=password]").fill(PASSWORD);
  await press("recovery.make");
  await stop("recovery.keep");
  await root.must({ type: "moderate", player: welcome.player.id, banned: true, duration_ms: DAY_MS });
  await press("recovery.saved");
  await stop("ban.until");
}
