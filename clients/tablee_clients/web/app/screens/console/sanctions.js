// Bans, mutes and blocked words, and the log of what operators have done.

/** @import { ConsoleModel, Tab } from "./model.js" */
import { t, wordFor } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { h } from "../../ui/dom.js";
import { button, field, form, panel, submitButton, toggle } from "../../ui/widgets.js";
import { list, row } from "./list.js";
import { liftButton, nameButton, openSanction } from "./remedies.js";
import { when } from "./words.js";

/** So that a command fits in a frame. */
const WORDS_AT_ONCE = 20;
const WORDS_SHOWN = 100;

/** The form's switch, and what is typed in it, which also filters the list. */
const blocking = { wholeName: false, typed: "" };

/** @type {Tab} */
export const sanctionsTab = {
  name: "sanctions",
  picture: "away",
  lists: () =>
    Object.fromEntries(["bans", "mutes", "blocked", "log"].map((kind) => [kind, { kind }])),
  draw: (model) =>
    h(
      ".columns",
      h(
        ".stack",
        panel(
          t("console.bans"),
          sanctions(model, "bans", "unban"),
          button(t("console.banAddress"), () => openSanction(model, "ban", null)),
        ),
        panel(t("console.mutes"), sanctions(model, "mutes", "unmute")),
        panel(t("console.blocked"), blockForm(model), blocked(model)),
      ),
      panel(t("console.log"), list(model, "log", model.lists.log, logRow)),
    ),
};

/** @param {ConsoleModel} model @param {string} key @param {"unban" | "unmute"} lift */
function sanctions(model, key, lift) {
  return list(model, key, model.lists[key], ({ target, name, until, reason, note }) =>
    row(
      target,
      name ? nameButton(model, { id: target, name }) : target,
      [
        until ? t("console.until", { when: when(until) }) : t("console.units.ever"),
        reason,
        note && t("console.told", { note }),
      ],
      liftButton(model, lift, target),
    ),
  );
}

/** @param {ConsoleModel} model */
function blockForm(model) {
  /** @param {Record<string, string>} typed @param {HTMLFormElement} element */
  async function block({ text }, element) {
    const words = text.split(/[,;]/).flatMap((word) => word.trim() || []);
    const commands = [];
    for (let start = 0; start < words.length; start += WORDS_AT_ONCE) {
      const some = words.slice(start, start + WORDS_AT_ONCE);
      commands.push({ kind: "block", words: some, whole_name: blocking.wholeName });
    }
    await model.order(t("console.blockedNow", { count: words.length }), ...commands);
    element.reset();
    blocking.typed = "";
  }
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    blocking.typed = target.value.trim().toLowerCase();
    redraw();
  }
  return form(
    block,
    "stack",
    h(
      ".inline",
      field(t.wording("console.words"), "text", { required: true, autocapitalize: "off", oninput }),
      submitButton(t("console.block")),
    ),
    toggle(t.wording("console.wholeName"), blocking.wholeName, (on) => {
      blocking.wholeName = on;
      redraw();
    }),
  );
}

/** @param {ConsoleModel} model */
function blocked(model) {
  /** @type {{words: string[], names: string[], held: any[], reserved: string[]} | undefined} */
  const found = model.lists.blocked;
  if (!found) return null;
  const entries = [
    ...found.held.map(({ text, until }) => [text, t("console.heldUntil", { when: when(until) })]),
    ...found.names.map((text) => [text, t("console.asAName")]),
    ...found.words.map((text) => [text, ""]),
  ].filter(([text]) => text.toLowerCase().includes(blocking.typed));
  const rows = entries
    .slice(0, WORDS_SHOWN)
    .map(([text, note]) =>
      row(
        text + note,
        h("bdi", text),
        [note],
        liftButton(model, "unblock", text, { whole_name: !!note }),
      ),
    );
  return [
    h("ul.rows", rows),
    entries.length > WORDS_SHOWN &&
      h("p.quiet", t("console.typeToFind", { total: entries.length })),
    h("p.quiet", t("console.reserved", { names: found.reserved })),
  ];
}

/** @param {{made: number, address: string, action: string, target: string, details: any}} entry */
function logRow({ made, address, action, target, details }) {
  const { player, name, words, text, duration, message, reason, on } = details;
  const what = wordFor("console.actions", on === false ? "maintenanceOff" : action);
  const subject = player ?? words?.join(", ") ?? text ?? target;
  return row(
    `${made} ${action} ${target}`,
    [what, " ", h("bdi", subject), name && [" → ", h("bdi", name)]],
    [when(made), duration, reason, message && t("console.told", { note: message }), address],
  );
}
