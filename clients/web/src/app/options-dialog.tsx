import type { JSX } from "preact";
import { useStore } from "../lib/store";
import { Dialog } from "../ui/dialog";
import { Choice, Switch } from "../ui/fields";
import { changeOptions, type Options, options } from "../ui/options";

const SWITCHES: [Exclude<keyof Options, "theme">, string, string][] = [
  ["hints", "Show legal moves", "A dot on every square where you can play"],
  ["sound", "Sounds", "Moves, passes, low time and the result"],
  ["confirmTap", "Confirm each move", "Tap a square once to choose it, again to play"],
  ["premove", "Premove", "Choose a square on your opponent’s turn; it is played if legal"],
];

const KEYS: [string, string][] = [
  ["← ↑ → ↓", "On the board: go to the next square"],
  ["a–h, 1–8", "On the board: go to that column or row"],
  ["n, p", "On the board: next or previous legal move"],
  ["Enter, Space", "Play the square"],
  ["s", "On the board: say the turn, discs and clocks"],
  [", .", "On the board: one move back or forward"],
  ["← →", "Off the board: one move back or forward"],
  ["Home, End", "Off the board: first or latest position"],
  ["Esc", "Cancel a chosen square or premove"],
];

export function OptionsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const current = useStore(options);
  return (
    <Dialog title="Options" onClose={onClose}>
      <Choice
        legend="Theme"
        value={current.theme}
        choices={[
          ["system", "System"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        onChange={(theme) => changeOptions({ theme })}
      />
      {SWITCHES.map(([key, label, detail]) => (
        <Switch
          key={key}
          label={label}
          detail={detail}
          on={current[key]}
          onChange={(on) => changeOptions({ [key]: on })}
        />
      ))}
      <details>
        <summary>Keyboard</summary>
        <dl class="facts">
          {KEYS.map(([keys, effect]) => (
            <div key={effect}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Dialog>
  );
}
