import { browserStorage } from "../lib/storage";
import { Store } from "../lib/store";

export interface Options {
  theme: "system" | "light" | "dark";
  hints: boolean;
  sound: boolean;
  premove: boolean;
  confirmTap: boolean;
  /** Confirms moves in slow games, also without `confirmTap`. */
  confirmSlow: boolean;
}

const DEFAULTS: Options = {
  theme: "system",
  hints: true,
  sound: true,
  premove: false,
  confirmTap: false,
  confirmSlow: true,
};

const stored = (): Options => ({ ...DEFAULTS, ...browserStorage.read<Options>("options") });

export const options = new Store<Options>(stored());
addEventListener("storage", () => options.set(stored()));

export function changeOptions(change: Partial<Options>): void {
  options.patch(change);
  browserStorage.write("options", options.value);
}

export function followTheme(): void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const { theme } = options.value;
    const system = prefersDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "system" ? system : theme;
  };
  prefersDark.addEventListener("change", apply);
  options.subscribe(apply);
  apply();
}
