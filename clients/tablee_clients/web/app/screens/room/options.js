/** @import { Member } from "../../session/member.js" */
/** @import { Options } from "../usual-options.js" */
import { asRefusal } from "../../session/session.js";
import { inOwnWords, rememberOptions, usualOptions, withUsualOptions } from "../usual-options.js";

/** Sends the host's changes of game and options one after the other, so that none undoes another. */
export class OptionsEditor {
  /** Ends once every change has been answered. @type {Promise<unknown>} */
  settled = Promise.resolve();
  /** The latest options of each game at this table. @type {Map<string, Options>} */
  #latest = new Map();

  /** @param {Wire.RoomPush} room */
  hear({ game, options }) {
    this.#latest.set(game, options);
  }

  /** @param {Member} host @param {string} game */
  changeGame(host, game) {
    const configure = (/** @type {Options} */ options) => host.ask("configure", { game, options });
    return this.#inTurn(() => {
      const latest = this.#latest.get(game);
      return latest ? configure(latest) : withUsualOptions(game, {}, configure);
    });
  }

  /** Only what differs from the form as it was drawn is changed.
   * @param {Member} host @param {string} game @param {Options} drawn @param {Options} wanted */
  change(host, game, drawn, wanted) {
    const changed = Object.keys({ ...drawn, ...wanted }).filter(
      (name) => JSON.stringify(drawn[name]) !== JSON.stringify(wanted[name]),
    );
    return this.#inTurn(async () => {
      const options = { ...this.#latest.get(game), ...only(wanted, changed) };
      await host.ask("configure", { game, options }).catch((error) => {
        throw inOwnWords(game, asRefusal(error));
      });
      this.#latest.set(game, options);
      // The rest may have been chosen by "Play now" or by another host. Switches are remembered
      // together all the same, since one may need another.
      const own = Object.keys(options).filter((name) => typeof options[name] === "boolean");
      rememberOptions(game, { ...usualOptions(game), ...only(options, [...own, ...changed]) });
    });
  }

  /** @param {() => Promise<unknown>} request */
  #inTurn(request) {
    const answered = this.settled.then(request);
    this.settled = answered.catch(() => {});
    // A promise of its own, so that a refusal which nobody catches is still shown.
    return answered.then(() => {});
  }
}

/** Those that it lacks are undefined, which is their default.
 * @param {Options} options @param {string[]} names */
function only(options, names) {
  return Object.fromEntries(names.map((name) => [name, options[name]]));
}
