// The organiser's form for a new tournament.

/** @import { Screen, Session } from "../../session/session.js" */
/** @import { Options } from "../usual-options.js" */
import { gameOf, loadGame } from "../../games/catalog.js";
import { cover, credit, offeredGames } from "../../games/presentation.js";
import { duration, t } from "../../i18n/language.js";
import { fetchText } from "../../platform/loader.js";
import { go } from "../../platform/navigation.js";
import { redraw } from "../../platform/redraw.js";
import { preferences } from "../../platform/storage.js";
import { asRefusal } from "../../session/session.js";
import { times } from "../../table/pieces.js";
import { h } from "../../ui/dom.js";
import { LOADING } from "../../ui/frame.js";
import { saveTextInputs } from "../../ui/text-input.js";
import { button, choice, field, toggle } from "../../ui/widgets.js";
import { inOwnWords } from "../usual-options.js";

const MOST_STAGES = 20;
const TITLE_LENGTH = 60;
/** Longer than this, what is said of an option explains it, and is not its value. */
const BRIEF = 30;
const CLOCKS = [10, 20, 30, 60, 120, 300];

/** What is chosen for one game. */
class GameChoices {
  /** Null for the usual one. @type {number | null} */
  tableSize = null;
  /** Where the organiser has departed from the game's short match. @type {Options} */
  #changed = {};
  /** @type {Options} */
  #defaults = {};
  /** @type {Options} */
  #short = {};

  /** @param {string} game */
  constructor(game) {
    loadGame(game);
    // Without them the form is less exact, and the server still applies them.
    this.#describe(game).catch(console.warn);
  }

  get options() {
    return { ...this.#defaults, ...this.#short, ...this.#changed };
  }

  /** As an editor gives them: undefined is the game's own default, and not its short match's. */
  set options(wanted) {
    const before = this.options;
    for (const name of Object.keys({ ...before, ...wanted })) {
      if (JSON.stringify(before[name]) === JSON.stringify(wanted[name])) continue;
      this.#changed[name] = wanted[name] === undefined ? this.#defaults[name] : wanted[name];
    }
  }

  get changed() {
    return this.#changed;
  }

  /** @param {string} game */
  async #describe(game) {
    const described = JSON.parse(await fetchText(`games/${encodeURIComponent(game)}.json`));
    for (const [name, schema] of Object.entries(described.options.properties ?? {}))
      if ("default" in schema) this.#defaults[name] = schema.default;
    this.#short = described.short_options ?? {};
    redraw();
  }
}

/** @type {Screen} */
export function formScreen(session, _, until) {
  const chosen = {
    game: preferences.game,
    title: "",
    stages: 3,
    turn_seconds: 30,
    duplicate: false,
    automatic: false,
    watch: false,
  };
  /** @type {Map<string, GameChoices>} */
  const byGame = new Map();
  session.listen((message) => {
    if (message.type !== "welcome") return;
    for (const { id } of message.games) if (!byGame.has(id)) byGame.set(id, new GameChoices(id));
  }, until);
  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    redraw();
  }

  return () => {
    const games = offeredGames(session);
    const info = games.find(({ id }) => id === chosen.game) ?? games[0];
    const [game, own] = [gameOf(info?.id), byGame.get(info?.id)];
    if (!game || !own) return LOADING;
    const sizes = times(info.max_seats - info.min_seats + 1, (index) => info.min_seats + index);
    const table_size = own.tableSize ?? sizes.find((size) => size > 1) ?? 1;
    const open = async () =>
      (await saveTextInputs()) &&
      create(session, { ...chosen, game: info.id, table_size, options: own.changed });
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => choose({ title: target.value });
    const settings = [
      choice(
        t.wording("tournament.form.game"),
        games.map(({ id, title }) => [id, title]),
        info.id,
        (game) => choose({ game }),
      ),
      field(t.wording("tournament.form.title"), "title", { maxlength: TITLE_LENGTH, oninput }),
      choice(
        t.wording("tournament.form.stages"),
        times(MOST_STAGES, (index) => [index + 1, String(index + 1)]),
        chosen.stages,
        (stages) => choose({ stages }),
      ),
      sizes.length > 1 &&
        choice(
          t.wording("tournament.form.tableSize"),
          sizes.map((size) => [size, String(size)]),
          table_size,
          (size) => {
            own.tableSize = size;
            redraw();
          },
        ),
      choice(
        t.wording("room.settings.clock"),
        CLOCKS.map((seconds) => [seconds, duration(seconds)]),
        chosen.turn_seconds,
        (turn_seconds) => choose({ turn_seconds }),
      ),
      toggle(t.wording("tournament.form.play"), !chosen.watch, (play) => choose({ watch: !play })),
      toggle(t.wording("tournament.form.duplicate"), chosen.duplicate, (duplicate) =>
        choose({ duplicate }),
      ),
      toggle(t.wording("tournament.form.automatic"), chosen.automatic, (automatic) =>
        choose({ automatic }),
      ),
    ];
    const inBrief = game
      .summary(own.options)
      .map(({ label, help }) =>
        help && help.length <= BRIEF ? t("tournament.form.option", { label, help }) : label,
      );
    const options = h(
      "details",
      { key: info.id },
      h(
        "summary",
        h("span.explained", t("tournament.form.options"), h("small", inBrief.join(" · "))),
      ),
      h(
        ".settings",
        game.options(own.options, (options) => {
          own.options = options;
          redraw();
        }),
      ),
    );
    return {
      title: t("tournament.form.heading"),
      look: "tournament seated",
      content: [
        h(
          "section.panel.stack.alone.setup",
          cover(info),
          h("p", t("tournament.form.pitch")),
          h(".settings", settings, options),
          credit(info),
        ),
        h(".next", button(t("tournament.form.create"), open, "primary")),
      ],
    };
  };
}

/** @param {Session} session @param {Omit<Wire.CreateTournament, "type">} fields */
async function create(session, fields) {
  const { tournament } = await session
    .request("create_tournament", { ...fields, title: fields.title?.trim() || null })
    .catch((error) => {
      throw inOwnWords(fields.game, asRefusal(error));
    });
  await go(`tournament/${tournament}`, { replace: true });
}
