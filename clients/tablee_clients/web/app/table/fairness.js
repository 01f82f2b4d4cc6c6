// The server seals each match's seed before the first move and reveals it after the last.

import { t } from "../i18n/language.js";
import { recall, remember } from "../platform/storage.js";
import { h, icon } from "../ui/dom.js";
import { sha256 } from "./sha256.js";

const KEPT = 100;

/** The commitments seen during play, by match id. @returns {Map<string, string>} */
function witnessed() {
  return new Map(recall("commitments", []));
}

/** Whether this device followed the match. @param {string} matchId */
export function wasWitnessed(matchId) {
  return witnessed().has(matchId);
}

/** Only the first one seen counts, or a server could swap it during the match.
 * @param {Wire.RoomPush} room */
export function witness({ status, match_id, commitment }) {
  const seen = witnessed();
  if (status !== "playing" || !match_id || seen.has(match_id)) return;
  remember("commitments", [...seen, [match_id, commitment]].slice(-KEPT));
}

/** @param {string} matchId @param {Wire.Record} record */
export function fairness(matchId, record) {
  const seen = witnessed().get(matchId);
  const seed = Uint8Array.from(record.seed.match(/../g) ?? [], (byte) => parseInt(byte, 16));
  const holds = sha256(seed) === (seen ?? record.commitment);
  const verdict = !holds ? "broken" : seen ? "checked" : "unseen";
  return h(
    "details.fairness",
    { class: verdict },
    h("summary", icon(holds ? "seal" : "close"), t(`fairness.${verdict}.label`)),
    h("p", t(`fairness.${verdict}.help`)),
    h("p", t("fairness.limits")),
    h(
      "dl",
      h("dt", t("fairness.seal")),
      h("dd", seen ?? record.commitment),
      h("dt", t("fairness.seed")),
      h("dd", record.seed),
    ),
  );
}
