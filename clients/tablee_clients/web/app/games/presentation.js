// How a game is presented: its title, its cover and its rules.

/** @import { Session } from "../session/session.js" */
import { initial, t } from "../i18n/language.js";
import { assets, classOf, symbolOf } from "../table/assets.js";
import { openDialog } from "../ui/dialog.js";
import { drawing, h } from "../ui/dom.js";
import { gameOf, loadGame } from "./catalog.js";

/** @param {Session} session @param {string} id @returns {Wire.GameInfo} */
export function infoOf(session, id) {
  const offered = session.welcome?.games.find((info) => info.id === id);
  const info = offered ?? { id, title: id, credit: null, min_seats: 1, max_seats: 0 };
  return t.has(`titles.${id}`) ? { ...info, title: t(`titles.${id}`) } : info;
}

/** @param {Session} session */
export function offeredGames(session) {
  return session.welcome?.games.map(({ id }) => infoOf(session, id)) ?? [];
}

/** @param {string} id @param {"cover" | "emblem"} name */
export function picture(id, name) {
  return drawing(name, symbolOf(id, name) ?? `#art-generic-${name}`);
}

/** @param {Wire.GameInfo} info */
export function cover({ id, title }) {
  return h(".cover", { class: classOf(id) }, picture(id, "cover"), h("h2", title));
}

/** @param {string} id */
export function emblem(id) {
  return h("span.emblem", { class: classOf(id) }, picture(id, "emblem"));
}

/** @param {string} id */
export function pitch(id) {
  const words = assets(id).t;
  return h("p", words.has("pitch") ? words("pitch") : t("home.otherGame"));
}

/** @param {Wire.GameInfo} info */
export function credit(info) {
  return info.credit && h("p.credit", info.credit);
}

/** @param {string} id */
export function hasRules(id) {
  return assets(id).t.keys("rules").length > 0 || Boolean(gameOf(id)?.rules().length);
}

/** @param {Wire.GameInfo} info */
export function rulesTitle({ title }) {
  return t("room.rulesOf", { game: title, context: initial(title) });
}

/** @param {Wire.GameInfo} info @param {() => object} [options] Those of a table. */
export function openRules(info, options) {
  loadGame(info.id);
  const steps = () =>
    gameOf(info.id)
      ?.rules(options?.())
      .map(({ picture, label, help }) =>
        h(
          "li",
          picture && h(".picture", { "aria-hidden": true }, picture),
          h("div", h("h3", label), h("p", help)),
        ),
      );
  openDialog(() => ({
    title: rulesTitle(info),
    content: [h("ol.rules", { class: classOf(info.id) }, steps()), credit(info)],
  }));
}
