// A tournament's state and numbers in words, for a phone and a TV alike.

/** @import { TournamentModel } from "./model.js" */
import { duration, language, t } from "../../i18n/language.js";

/** @param {number} points */
export function decimal(points) {
  return points.toLocaleString(language, { maximumFractionDigits: 2 });
}

/** @param {number} count */
export function inPoints(count) {
  return t("tournament.points", { count, points: decimal(count) });
}

/** @param {Wire.TournamentStanding} standing */
export function scoreOf({ points, percent }) {
  if (percent === null) return decimal(points);
  return (percent / 100).toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });
}

/** @param {Wire.TournamentPush} tournament */
export function stageLine({ status, stage, stages }) {
  return t(`tournament.status.${status}`, { stage, stages });
}

/** @param {TournamentModel} model @param {boolean} [withStages] */
export function facts({ info, tournament }, withStages = true) {
  const { stages, duplicate, turn_seconds } = tournament;
  const all = [
    info.title,
    withStages && t("tournament.stages", { count: stages }),
    duplicate && t("tournament.form.duplicate.label"),
    t("tournament.perTurn", { time: duration(turn_seconds) }),
  ];
  return all.filter(Boolean).join(" · ");
}

/** What everyone is waiting for. @param {TournamentModel} model */
export function whatIsNext({ tournament, secondsLeft, organises }) {
  const { status, stage, tables, closing } = tournament;
  const time =
    secondsLeft !== null &&
    `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, "0")}`;
  if (status === "waiting")
    return organises ? t("tournament.next.yourStart") : t("tournament.next.start");
  if (status === "between_stages") {
    if (time) return t("tournament.next.stageIn", { stage: stage + 1, time });
    return organises
      ? t("tournament.next.yourStage", { stage: stage + 1 })
      : t("tournament.next.stage", { stage: stage + 1 });
  }
  if (closing) return t("tournament.next.closing");
  const count = tables.filter(({ finished }) => !finished).length;
  const playing = t("tournament.next.tables", { count });
  return time ? `${playing} ${t("tournament.next.closesIn", { time })}` : playing;
}
