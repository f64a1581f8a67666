// Light or dark: the system's choice, until the reader makes their own.

import { byId } from "player/dom.js";
import { settings } from "player/settings.js";

/** Calls `onChange` with the palette, now and whenever it changes. */
export function followTheme(onChange) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    const palette = settings.palettes[root.dataset.theme];
    for (const [name, color] of Object.entries(palette)) root.style.setProperty(`--${name}`, color);
    onChange(palette);
  };
  system.addEventListener("change", () => use(system.matches));
  byId("theme").addEventListener("click", () => use(root.dataset.theme === "light"));
  use(system.matches);
}
