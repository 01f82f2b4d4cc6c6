// The navigation between the screens that are not a table.

import { t } from "../i18n/language.js";
import { currentTarget } from "../platform/navigation.js";
import { h, icon } from "../ui/dom.js";

export function tabs() {
  const { screen } = currentTarget();
  const all = [
    { path: "", picture: "cards", label: t("home.games") },
    { path: "leaderboard", picture: "ranking", label: t("ranking.title") },
    { path: "screen", picture: "screen", label: t("screen.title") },
    { path: "me", picture: "person", label: t("profile.title") },
  ];
  return h(
    "nav.tabs",
    all.map(({ path, picture, label }) =>
      h(
        "a",
        { href: `#${path}`, "aria-current": (path || "home") === screen ? "page" : null },
        icon(picture),
        label,
      ),
    ),
  );
}
