import { useLayoutEffect, useState } from "preact/hooks";
import { read, write } from "../keeping/storage";
import { Icon } from "./icon";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Follows the system until the user chooses. */
export function ThemeSwitch() {
  const [chosen, setChosen] = useState(() => read("theme"));
  const [isSystemDark, setSystemDark] = useState(systemIsDark.matches);
  const isDark = chosen === null ? isSystemDark : chosen === "dark";

  useLayoutEffect(() => {
    systemIsDark.onchange = ({ matches }) => setSystemDark(matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  }, [isDark]);

  function toggle() {
    const theme = isDark ? "light" : "dark";
    setChosen(theme);
    write("theme", theme);
  }

  return (
    <button class="quiet" aria-label="Dark theme" title="Dark theme" aria-pressed={isDark} onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}
