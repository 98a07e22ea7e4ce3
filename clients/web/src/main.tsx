import { render } from "preact";
import { connection } from "./net/connection";
import { followPairings } from "./pairing/waiting";
import { App } from "./shell/app";
import { followTheme } from "./shell/options";
import { enableSoundOnFirstGesture } from "./ui/sound";

followTheme();
enableSoundOnFirstGesture();
followPairings();
connection.start();
render(<App />, document.getElementById("app") as HTMLElement);
