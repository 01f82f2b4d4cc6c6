// Each event of 49.3 in words, and in motion.

/** @import { Stage } from "../game.js" */
import { art } from "../../page/art.js";
import { animate, fly, pause } from "../../page/motion.js";
import { t } from "../../phrases/language.js";
import { card } from "../pieces.js";
import { angleOf } from "./gauge.js";
import { signed } from "./picks.js";

const BUMP = [{ scale: "1" }, { scale: "1.6" }, { scale: "1" }];

/** @param {Wire.FortyNineThreeEvent} event @param {string[]} names */
export function narrate(event, names) {
  const say = t.parliament.events;
  switch (event.kind) {
    case "dealt":
      return say.dealt(event.round, names[event.seat]);
    case "played": {
      const { seat, cards, bonus, path } = event;
      const [hand, extra] = [cards, bonus].map((values) => values.map(signed).join(" "));
      return say.played(
        names[seat],
        hand,
        extra,
        path[0],
        path.slice(1, -1),
        path[path.length - 1],
      );
    }
    case "round_ended":
      return say.roundEnded(event.side === "minority", event.level);
    case "king_taken":
      return say.kingTaken(names[event.seat], event.side === "minority", event.source === "pile");
  }
}

/** @param {Wire.FortyNineThreeEvent} event @param {Stage<Wire.FortyNineThreeView>} stage */
export async function perform(event, stage) {
  const { next, show, paced } = stage;
  switch (event.kind) {
    case "played": {
      const face = card([...event.cards, ...event.bonus].map(signed).join(""));
      const flight = fly(face, `next-${event.seat}`, "tribune", paced(420));
      show({ hand: next.hand, plays: next.plays });
      await flight;
      return swing(event.path, stage);
    }
    case "round_ended":
      stage.proclaim(t.parliament.shouts[event.side], "grand");
      stage.sound("fanfare");
      return pause(paced(1500));
    case "king_taken": {
      const rival = event.side === "minority" ? "majority" : "minority";
      await fly(
        art("king"),
        `kings-${event.source === "pile" ? "pile" : rival}`,
        `kings-${event.side}`,
        paced(800),
      );
      show({ kings: event.kings });
      stage.sound("good");
      return pause(paced(400));
    }
    case "dealt":
      return swing([stage.view.level, event.level], stage);
  }
}

/** @param {number[]} path @param {Stage<Wire.FortyNineThreeView>} stage */
async function swing(path, { show, paced, sound }) {
  for (let leg = 1; leg < path.length; leg++) {
    const ends = [path[leg - 1], path[leg]];
    const bounces = leg < path.length - 1;
    const frames = ends.map((level) => ({ rotate: `${angleOf(level)}deg` }));
    const ms = paced(200 + 35 * Math.abs(ends[1] - ends[0]));
    show({ level: ends[1] });
    await animate("needle", frames, ms, bounces ? "ease-in" : "cubic-bezier(.2, .9, .4, 1.12)");
    if (!bounces) return;
    sound("knock");
    animate(`end-${ends[1]}`, BUMP, paced(300));
  }
}
