// A stage does not wait for someone who is looking at another screen, so it fetches them.

/** @import { Session } from "../../session/session.js" */
import { atATable } from "../../../sdk/links.js";
import { t } from "../../i18n/language.js";
import { currentTarget, go } from "../../platform/navigation.js";
import { buzz } from "../../platform/sound.js";
import { notify } from "../../ui/notices.js";
import { TournamentModel } from "./model.js";

/** Each table once, so that whoever steps away from theirs is not pulled back.
 * @param {Session} session @param {import("../../platform/entry.js").Entry} entry
 * @param {AbortSignal} until */
export function follow(session, { code, room }, until) {
  const back = `tournament/${code}`;
  /** @param {TournamentModel} model */
  function onChange({ table }) {
    if (!table || table === room) return;
    room = table;
    const { screen, argument } = currentTarget();
    // One of the tournament's own rooms finds its way back.
    if (argument === table || history.state?.back === back) return;
    buzz();
    // Other people may be waiting for them there. A room with a way back is the daily deal.
    if (atATable(screen) && !history.state?.back) notify(t("tournament.called"), { lasting: true });
    else go(table, { notes: { back } });
  }
  new TournamentModel(session, code, "follower", onChange, until);
}
