import { byId } from "./dom.ts";
import { recall, remember } from "./preferences.ts";

/** Follows the system until the person chooses. `onChange` is also called at once. */
export function watchTheme(onChange: () => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = byId("theme");
  let chosen = recall("theme");
  const isDark = (): boolean => (chosen ? chosen === "dark" : system.matches);
  const show = (): void => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    toggle.ariaPressed = `${isDark()}`;
    onChange();
  };
  toggle.onclick = () => {
    chosen = isDark() ? "light" : "dark";
    remember("theme", chosen);
    show();
  };
  system.onchange = show;
  show();
}
