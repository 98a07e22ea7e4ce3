import { render } from "preact";
import { connection } from "../net/connection";
import { followPairings } from "../shared/pairings";
import { followTheme } from "../ui/options";
import { enableSoundOnFirstGesture } from "../ui/sound";
import { App } from "./app";

followTheme();
enableSoundOnFirstGesture();
followPairings();
connection.start();
render(<App />, document.getElementById("app") as HTMLElement);
