// What can be done about a player or an address, each in a dialog.

/** @import { Command, ConsoleModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button, field, form, submitButton, toggle } from "../../ui/widgets.js";
import { DurationField } from "./duration.js";
import { dotted } from "./list.js";
import { when } from "./words.js";

const USUAL = { mute: { count: 1, unit: "h" }, ban: { count: 7, unit: "d" } };
const LINE = { maxlength: 300 };

/** @typedef {{id: string, name: string}} Person */

/** @param {ConsoleModel} model @param {Person} person */
export function remedies(model, person) {
  return [
    button(t("console.mute"), () => openSanction(model, "mute", person)),
    button(t("console.rename"), () => openRename(model, person)),
    button(t("console.ban"), () => openSanction(model, "ban", person), "danger"),
  ];
}

/** A name that leads to its player. @param {ConsoleModel} model @param {Person} person */
export function nameButton(model, person) {
  // A bot has a seat, and no identity.
  if (person.id.startsWith("bot-")) return h("span.bot", person.name);
  const onclick = () => openPerson(model, person);
  return h("button.text-button.person", { type: "button", onclick }, h("bdi", person.name));
}

/** Undefined if they are deleted. @param {ConsoleModel} model @param {string} id */
async function lookUp(model, id) {
  const [found] = await model.connection.ask({ kind: "players", text: id, limit: 1 });
  return found?.id === id ? found : undefined;
}

/** Their address, and how many it would keep out. @param {ConsoleModel} model @param {string} id */
async function reachOfAddress(model, id) {
  const address = (await lookUp(model, id))?.address;
  const online =
    address && (await model.connection.ask({ kind: "online", text: address, limit: 1 }));
  return online && t("console.onlineFrom", { address, count: online.total });
}

/** @param {ConsoleModel} model @param {Person} person */
async function openPerson(model, { id }) {
  const known = await lookUp(model, id);
  openDialog(() => ({
    title: known?.name ?? id,
    content: known
      ? [
          dotted([id, known.address, t("console.seen", { when: when(known.seen) })]),
          h(".row", remedies(model, known)),
          known.muted && liftButton(model, "unmute", id),
          known.banned && liftButton(model, "unban", id),
        ]
      : h("p", t("console.errors.no_such_player")),
  }));
}

/** @param {ConsoleModel} model @param {"unban" | "unmute" | "unblock"} kind
 * @param {string} target @param {object} [more] */
export function liftButton(model, kind, target, more = {}) {
  return button(t(`console.lift.${kind}`), () =>
    model.order(t("console.lifted"), { kind, target, ...more }),
  );
}

/** @param {ConsoleModel} model @param {string} room */
export function closeButton(model, room) {
  const title = t("console.closeTable");
  const close = () => model.order(t("console.tableClosed", { room }), { kind: "close", room });
  return button(title, () => confirmFirst(title, t("console.closeMeans", { room }), close));
}

/** @param {ConsoleModel} model @param {Person} person */
function openRename(model, { id, name }) {
  const value = neutralName(id);
  /** @param {Record<string, string>} typed */
  const rename = (typed) =>
    model.order(t("console.renamed", typed), { kind: "rename", target: id, name: typed.name });
  openDialog(() => ({
    title: t("console.renameOf", { name }),
    content: form(
      rename,
      "stack",
      field(t.wording("console.newName"), "name", { required: true, value }),
      submitButton(t("console.rename"), "primary"),
    ),
  }));
}

/** @param {ConsoleModel} model @param {"mute" | "ban"} kind
 * @param {Person | null} person Null for an address, which is then asked for. */
export function openSanction(model, kind, person) {
  const duration = new DurationField(USUAL[kind], true);
  const also = { rename: false, address: false };
  const newName = person && neutralName(person.id);
  /** @type {{rename?: string, address?: string}} */
  const help = {};
  /** @param {"rename" | "address"} what */
  const option = (what) =>
    toggle(
      { label: t(`console.also.${what}`, { name: newName }), help: help[what] },
      also[what],
      (on) => {
        also[what] = on;
        redraw();
      },
    );
  if (person && kind === "ban")
    reachOfAddress(model, person.id).then(
      (reach) => (help.address = reach),
      () => {},
    );
  /** @param {Record<string, string>} typed */
  function submit({ address, count, message, reason }) {
    const target = person?.id ?? address;
    const terms = { message: message.trim() || null, reason: reason.trim() || null };
    /** @type {Command[]} */
    const commands = [{ kind, target, duration: duration.text(count), ...terms }];
    if (also.address) commands[0].with_address = true;
    if (also.rename) commands.push({ kind: "rename", target, name: newName });
    return model.order(t(`console.done.${kind}`, { name: person?.name ?? address }), ...commands);
  }
  openDialog(() => ({
    title: person ? t(`console.of.${kind}`, person) : t("console.banAddress"),
    content: form(
      submit,
      "stack",
      !person && field(t.wording("console.address"), "address", { required: true }),
      duration.draw(t("console.duration")),
      person && option("rename"),
      person && kind === "ban" && option("address"),
      field(t.wording("console.message"), "message", LINE),
      field(t.wording("console.reason"), "reason", LINE),
      submitButton(t(`console.${kind}`), "primary"),
    ),
  }));
}

/** The same for a player each time. @param {string} id */
function neutralName(id) {
  return t("console.neutralName", { number: 1000 + (parseInt(id.slice(-6), 16) % 9000 || 0) });
}
