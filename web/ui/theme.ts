export type Theme = "system" | "light" | "dark";

/** Every colour in `theme.css` has a light and a dark value, which the root's colour scheme chooses between. */
export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}
