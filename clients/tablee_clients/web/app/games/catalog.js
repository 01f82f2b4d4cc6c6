// Loads a game's folder when it is needed, and fills in what it lacks from the generic board.

/** @import { Game } from "../table/api.js" */
/** @import { FullGame } from "../table/board.js" */
import { t } from "../i18n/language.js";
import { contents, DownloadError, fetchText, importModule } from "../platform/loader.js";
import { redraw } from "../platform/redraw.js";
import { filesOf, loadAssets } from "../table/assets.js";
import { notify } from "../ui/notices.js";
import { genericGame, UNDESCRIBED } from "./generic/game.js";

/** @type {Map<string, Promise<unknown>>} */
const presenting = new Map();
/** @type {Map<string, Promise<FullGame>>} */
const loading = new Map();
/** @type {Map<string, FullGame>} */
const loaded = new Map();

/** Its words, art and styles: enough to present it. @param {string} id */
function loadPresentation(id) {
  const files = filesOf(id);
  if (files && !presenting.has(id)) presenting.set(id, loadAssets(files));
  return presenting.get(id);
}

/** One game that fails to load must not keep people from the others. */
export function loadPresentations() {
  return Promise.allSettled(Object.keys(contents.games).map(loadPresentation));
}

/** All of it. This never fails: at worst, the game is shown plainly. @param {string} id */
export function loadGame(id) {
  const game = loading.get(id) ?? load(id);
  loading.set(id, game);
  return game;
}

/** @param {string} id @returns {FullGame | undefined} None until it is loaded. */
export function gameOf(id) {
  return loaded.get(id);
}

/** @param {string} id */
async function load(id) {
  const files = filesOf(id);
  /** @type {Game} */
  let own = {};
  let description = UNDESCRIBED;
  const describe = async () => {
    if (files) description = JSON.parse(await fetchText(`games/${encodeURIComponent(id)}.json`));
  };
  try {
    const script = files?.board && importModule(`games/${files.folder}/game.js`);
    const [module] = await Promise.all([script || describe(), loadPresentation(id)]);
    if (script && !module.default) throw new Error("game.js has no default export.");
    if (script) own = module.default;
    if (script && !(own.board && own.options && own.summary)) await describe();
  } catch (error) {
    if (error instanceof DownloadError) await recovery();
    complain(id, error);
    await describe().catch(() => {});
  }
  const game = combined(id, own, genericGame(id, description));
  loaded.set(id, game);
  redraw();
  return game;
}

/** Ends only if reloading the page has not helped. */
function recovery() {
  return new Promise((giveUp) =>
    window.recover((cause) => (cause === "broken" ? giveUp(cause) : notify(t(`boot.${cause}`)))),
  );
}

/** @param {string} id @param {unknown} error */
function complain(id, error) {
  console.error(`In the scripts of the game ${id}:`, error);
  notify(t("errors.no_board"));
}

/** A part that throws gives way to the generic one, so that the match can go on.
 * @param {string} id @param {Game} own @param {FullGame} generic @returns {FullGame} */
function combined(id, own, generic) {
  /** @type {any} */
  const game = { ...generic, ...own };
  for (const [name, part] of Object.entries(own)) {
    if (typeof part !== "function") continue;
    const fallback = Reflect.get(generic, name) ?? (() => false);
    /** @param {any[]} given */
    game[name] = (...given) => {
      /** @param {unknown} error */
      function giveWay(error) {
        complain(id, error);
        return (game[name] = fallback)(...given);
      }
      // A game that does not say how to hide its secrets is shown none.
      if (given[0]?.view === null) return fallback(...given);
      try {
        const result = Reflect.apply(part, own, given);
        return result instanceof Promise ? result.catch(giveWay) : result;
      } catch (error) {
        return giveWay(error);
      }
    };
  }
  return game;
}
