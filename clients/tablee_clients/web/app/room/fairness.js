// The server seals each match's seed before the first move and reveals it after the last.

import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { recall, remember } from "../page/stored.js";
import { t } from "../phrases/language.js";
import { sha256 } from "./sha256.js";

const KEPT = 100;

/** The commitments seen during play, by match id. @returns {Map<string, string>} */
function witnessed() {
  return new Map(recall("commitments", []));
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
  const words = t.fairness;
  return h(
    "details.fairness",
    { class: verdict },
    h("summary", icon(holds ? "seal" : "close"), words[verdict].label),
    h("p", words[verdict].help),
    h("p", words.limits),
    h(
      "dl",
      h("dt", words.seal),
      h("dd", seen ?? record.commitment),
      h("dt", words.seed),
      h("dd", record.seed),
    ),
  );
}
