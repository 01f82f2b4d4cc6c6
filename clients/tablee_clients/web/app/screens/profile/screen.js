// What the server remembers of a player, and what they can do about it.

/** @import { Screen, Session } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadPresentations } from "../../games/catalog.js";
import { infoOf } from "../../games/presentation.js";
import { language, t, wordFor } from "../../i18n/language.js";
import { download } from "../../platform/download.js";
import { me } from "../../platform/identity.js";
import { go } from "../../platform/navigation.js";
import { asRefusal } from "../../session/session.js";
import { signed } from "../../table/podium.js";
import { confirmFirst } from "../../ui/dialog.js";
import { h, icon } from "../../ui/dom.js";
import { LOADING } from "../../ui/frame.js";
import { notify } from "../../ui/notices.js";
import { button, field, form, panel, submitButton } from "../../ui/widgets.js";
import { followHistory, gameRow, ownRoom, ownTournament } from "../lists.js";
import { keepAdvice, replaceButton, showButton } from "../secret-link.js";
import { tabs } from "../tabs.js";

export const prepare = loadPresentations;

/** @type {Screen} */
export function screen(session, _, until) {
  const history = followHistory(session, until);
  /** The latest of the pages that were asked for, with the matches of them all.
   * @type {{after: string, matches: Wire.PastMatch[], next: string | null} | null} */
  let older = null;
  return () => {
    const [known, { welcome }] = [history(), session];
    if (!known || !welcome) return { ...LOADING, navigation: tabs() };
    const more = older?.after === known.next ? older : null;
    const [matches, next] = [[...known.matches, ...(more?.matches ?? [])], (more ?? known).next];
    async function showOlder() {
      const page = await session.request("history", { before: next });
      const all = [...(more?.matches ?? []), ...page.matches];
      older = { after: known?.next ?? "", matches: all, next: page.next };
    }
    /** @param {Record<string, string>} typed */
    function rename({ name }) {
      me.wanted = name;
      session.renew();
    }
    async function forget() {
      await session.request("forget", {});
      if (me.holds(welcome?.token)) me.forget();
      notify(t("errors.forgotten"));
      go("");
    }
    const ratings = known.ratings.map(({ game, rating, matches, opponents_needed }) =>
      h(
        "p",
        h("b", infoOf(session, game).title),
        " ",
        t("profile.rating", { rating, count: matches }),
        !!opponents_needed && [
          h("br"),
          h("small", t("profile.unranked", { count: opponents_needed })),
        ],
      ),
    );
    return {
      title: t("profile.title"),
      navigation: tabs(),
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
              field(t.wording("profile.rename"), "name", { required: true, value: welcome.name }),
              submitButton(t("page.save")),
            ),
            welcome.features?.includes("export") &&
              button([icon("download"), t("profile.download")], () => downloadData(session)),
            button(
              t("profile.forget"),
              () => confirmFirst(t("profile.forget"), t("profile.forgetMeans"), forget),
              "danger",
            ),
          ),
          panel(
            t("profile.secretLink"),
            known.ratings.length ? keepAdvice() : h("p.quiet", t("profile.linkUse")),
            showButton(session, until),
            replaceButton(session),
          ),
          !!known.tournaments?.length &&
            panel(
              t("profile.tournaments"),
              h(
                "ul.rows",
                known.tournaments.map((own) => ownTournament(session, own)),
              ),
            ),
          known.rooms.length > 0 &&
            panel(
              t("home.yourTables"),
              h(
                "ul.rows",
                known.rooms.map((room) => ownRoom(session, room)),
              ),
            ),
        ),
        panel(
          t("profile.matches"),
          matches.length
            ? h(
                "ul.rows",
                matches.map((match) => pastMatch(session, match)),
              )
            : h("p.quiet", t("profile.noMatches")),
          next && button(t("profile.older"), showOlder),
        ),
      ),
    };
  };
}

/** @param {Session} session */
async function downloadData({ client }) {
  if (!client?.online) throw new Refusal("offline");
  const data = await client.export().catch((error) => Promise.reject(asRefusal(error)));
  download(`tablee-${data.player}.json`, "application/json", JSON.stringify(data));
}

/** @param {Session} session @param {Wire.PastMatch} match */
function pastMatch(session, match) {
  const { match_id, outcome, stand_in, at, rating_change: change } = match;
  const notes = [
    outcome && wordFor("profile.outcomes", outcome),
    stand_in && outcome !== "forfeit" && t("room.stoodIn"),
    change !== null && signed(change),
    new Date(at).toLocaleDateString(language, { day: "numeric", month: "short" }),
  ];
  const replay = h(
    "a.icon-button",
    { href: `#replay/${match_id}`, "aria-label": t("result.replay"), title: t("result.replay") },
    icon("replay"),
  );
  return gameRow(session, match_id, match, notes, replay);
}
