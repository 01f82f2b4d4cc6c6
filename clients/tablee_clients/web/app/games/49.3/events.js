// Each event of 49.3 in words, and in motion.

/** @import { Stage } from "../../table/api.js" */
import { assets, card } from "../../table/api.js";
import { angleOf } from "./gauge.js";
import { signed } from "./picks.js";

const { art, t } = assets("49.3");

const BUMP = [{ scale: "1" }, { scale: "1.6" }, { scale: "1" }];

/** @param {Wire.FortyNineThreeEvent} event @param {string[]} names */
export function narrate(event, names) {
  switch (event.kind) {
    case "dealt":
      return t("events.dealt", { round: event.round, name: names[event.seat] });
    case "played": {
      const { seat, cards, bonus, path } = event;
      const [hand, extra] = [cards, bonus].map((values) => values.map(signed).join(" "));
      return t(path.length > 2 ? "events.bounced" : "events.played", {
        name: names[seat],
        cards: extra ? t("events.withBonus", { cards: hand, bonus: extra }) : hand,
        from: path[0],
        ends: path.slice(1, -1),
        to: path.at(-1),
      });
    }
    case "round_ended":
      return t(`events.roundEnded.${event.side}`, { level: event.level });
    case "king_taken":
      return t(`events.kingTaken.${event.side}.${event.source}`, { name: names[event.seat] });
  }
}

/** @param {Wire.FortyNineThreeEvent} event @param {Stage<Wire.FortyNineThreeView>} stage */
export async function perform(event, stage) {
  const { view, next, show, fly, pause } = stage;
  switch (event.kind) {
    case "played": {
      const face = card([...event.cards, ...event.bonus].map(signed).join(""));
      const flight = fly(face, `next-${event.seat}`, "tribune", 420);
      const { seat, cards, bonus, path } = event;
      // In the short form, the next view may be the next round's.
      const hand = next.round === view.round ? next.hand : view.hand && [];
      show({ hand, plays: [...view.plays, { seat, cards, bonus, level: path[path.length - 1] }] });
      await flight;
      return swing(event.path, stage);
    }
    case "round_ended":
      stage.proclaim(t(`shouts.${event.side}`), "grand");
      stage.sound("fanfare");
      show({ kings: next.kings });
      return pause(1500);
    case "king_taken": {
      const rival = event.side === "minority" ? "majority" : "minority";
      await fly(
        art("king"),
        `kings-${event.source === "pile" ? "pile" : rival}`,
        `kings-${event.side}`,
        800,
      );
      show({ kings: event.kings });
      stage.sound("good");
      return pause(400);
    }
    case "dealt":
      return swing([stage.view.level, event.level], stage);
  }
}

/** @param {number[]} path @param {Stage<Wire.FortyNineThreeView>} stage */
async function swing(path, { show, animate, sound }) {
  for (let leg = 1; leg < path.length; leg++) {
    const ends = [path[leg - 1], path[leg]];
    const bounces = leg < path.length - 1;
    const frames = ends.map((level) => ({ rotate: `${angleOf(level)}deg` }));
    const ms = 200 + 35 * Math.abs(ends[1] - ends[0]);
    show({ level: ends[1] });
    await animate("needle", frames, ms, bounces ? "ease-in" : "cubic-bezier(.2, .9, .4, 1.12)");
    if (!bounces) return;
    sound("knock");
    animate(`end-${ends[1]}`, BUMP, 300);
  }
}
