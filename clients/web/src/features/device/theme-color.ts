import { options } from "../../ui/options";

/** Has the window's frame follow a theme chosen in the options. index.html has it follow the system's. */
export function followThemeColor(): void {
  const dark = document.querySelector("meta[name=theme-color][media]");
  const system = dark?.getAttribute("media") ?? "";
  const apply = (): void =>
    dark?.setAttribute("media", { system, dark: "all", light: "not all" }[options.value.theme]);
  options.subscribe(apply);
  apply();
}
