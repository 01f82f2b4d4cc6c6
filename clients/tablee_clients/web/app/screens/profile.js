// What the server remembers of a player, and what they can do about it.

/** @import { Connection } from "../connection/connection.js" */
/** @import { Screen } from "./frame.js" */
import { linkTo } from "../connection/about.js";
import { me } from "../connection/identity.js";
import { infoOf } from "../games/catalog.js";
import { go } from "../page/address.js";
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { notify } from "../page/notices.js";
import { copyable, qrCode } from "../page/share.js";
import { confirmFirst, openSheet } from "../page/sheet.js";
import { button, field, form, link, panel, submitButton } from "../page/widgets.js";
import { language, t } from "../phrases/language.js";
import { LOADING } from "./frame.js";
import { gameRow } from "./lobby.js";

/** @param {Connection} connection @param {AbortSignal} until */
export function followHistory(connection, until) {
  /** @type {Wire.History | null} */
  let history = null;
  connection.listen(async ({ type }) => {
    if (type === "welcome") history = await connection.request("history", {}).catch(() => history);
  }, until);
  return () => history;
}

/** @param {Connection} connection @param {Wire.OwnRoom[]} rooms */
export function ownRooms(connection, rooms) {
  return h(
    "ul.rows",
    rooms.map((own) =>
      gameRow(
        connection,
        own.room,
        own,
        [t.home.status[own.status]],
        link(t.home.resume, own.room, "primary"),
      ),
    ),
  );
}

/** @type {Screen} */
export function profile(connection, _, until) {
  const history = followHistory(connection, until);
  return () => {
    const [known, { welcome }] = [history(), connection];
    if (!known || !welcome) return LOADING;
    const words = t.profile;
    /** @param {Record<string, string>} typed */
    function rename({ name }) {
      me.wanted = name;
      connection.renew();
    }
    async function forget() {
      await connection.request("forget", {});
      me.forget();
      notify(t.errors.forgotten);
      go("");
    }
    const ratings = known.ratings.map(({ game, rating, matches }) =>
      h("p", h("b", infoOf(connection, game).title), " ", words.rating(rating, matches)),
    );
    return {
      title: words.title,
      content: h(
        ".columns",
        h(
          ".stack",
          panel(
            welcome.name,
            ratings,
            form(
              rename,
              "inline",
              field(words.rename, "name", { required: true, value: welcome.name }),
              submitButton(t.page.save),
            ),
            button(words.move, () => openMove(connection, welcome.token)),
            button(
              words.forget,
              () => confirmFirst(words.forget, words.forgetMeans, forget),
              "danger",
            ),
          ),
          known.rooms.length > 0 && panel(t.home.yourTables, ownRooms(connection, known.rooms)),
        ),
        panel(
          words.matches,
          known.matches.length
            ? h(
                "ul.rows",
                known.matches.map((match) => pastMatch(connection, match)),
              )
            : h("p.quiet", words.noMatches),
        ),
      ),
    };
  };
}

/** @param {Connection} connection @param {Wire.PastMatch} match */
function pastMatch(connection, match) {
  const { match_id, result, seat, at, rating_change: change } = match;
  const words = t.profile;
  const outcome =
    result.ended === "abandoned"
      ? words.abandoned
      : result.winners.includes(seat)
        ? words.won
        : words.lost;
  const notes = [
    outcome,
    change !== null && change.toLocaleString(language, { signDisplay: "always" }),
    new Date(at).toLocaleDateString(language, { day: "numeric", month: "short" }),
  ];
  const replay = h(
    "a.icon-button",
    { href: `#replay/${match_id}`, "aria-label": t.result.replay, title: t.result.replay },
    icon("replay"),
  );
  return gameRow(connection, match_id, match, notes, replay);
}

/** @param {Connection} connection @param {string} token */
function openMove(connection, token) {
  const url = linkTo(`me/${encodeURIComponent(token)}`);
  openSheet(() => ({
    title: t.profile.move,
    content: h(
      ".invitation",
      qrCode(connection, url),
      h("p", t.profile.moveMeans),
      copyable(t.profile.secretLink, url),
    ),
  }));
}
