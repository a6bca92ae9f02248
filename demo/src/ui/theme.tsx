// The theme is the reader's own preference, so it stays in the browser and out of links.
import { useLayoutEffect, useState } from 'preact/hooks';
import { withStorage } from '../common/storage.js';

const THEMES = ['auto', 'light', 'dark'] as const;
const STORAGE_KEY = 'splitbase-demo-theme';

export function ThemeButton() {
  const [theme, setTheme] = useState(() => {
    const saved = withStorage((storage) => storage.getItem(STORAGE_KEY));
    return THEMES.find((name) => name === saved) ?? 'auto';
  });
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  function cycle(): void {
    const next = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length]!;
    withStorage((storage) => storage.setItem(STORAGE_KEY, next));
    setTheme(next);
  }
  return (
    <button type="button" id="theme" onClick={cycle}>
      Theme: {theme}
    </button>
  );
}
