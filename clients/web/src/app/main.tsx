import { render } from "preact";
import { isInUse, wakeDevice } from "../features/device/device";
import { followSite } from "../features/site/site";
import { loadParts } from "../i18n/catalogue";
import { path } from "../lib/router";
import { connection } from "../net/connection";
import { followPairings } from "../shared/pairings";

import { followTheme } from "../ui/options";
import { enableSoundOnFirstGesture } from "../ui/sound";
import { watchFields } from "../ui/typing";
import { App } from "./app";
import { preloadPage } from "./routes";
import { stockUpSoon } from "./stock-up";
// Most pages need these, which take fewer bytes here than in files of their own.
import "../lib/styles";
import "../net/http";
import "../net/use-query";
import "../ui/fields";
import "../ui/submission";

const RETRY_MS = 3000;

const root = document.getElementById("app") as HTMLElement;

/** Nothing is drawn or said before there are words for it. */
async function start(): Promise<void> {
  preloadPage(path.value);
  try {
    await loadParts();
  } catch {
    setTimeout(start, RETRY_MS);
    render(
      <button type="button" class="reload" onClick={() => location.reload()}>
        ↻
      </button>,
      root,
    );
    return;
  }
  followPairings();
  connection.start();
  render(<App />, root);
  stockUpSoon();
  if (isInUse()) wakeDevice();
}

followTheme();
followSite();
enableSoundOnFirstGesture();
watchFields();
start();
