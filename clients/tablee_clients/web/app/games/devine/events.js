// Each event of Devine in words, and in motion.

/** @import { Shape } from "../../page/dom.js" */
/** @import { Stage } from "../game.js" */
import { art } from "../../page/art.js";
import { animate, fly, pause } from "../../page/motion.js";
import { t } from "../../phrases/language.js";
import { card, cardBack, times } from "../pieces.js";
import { scoreOf } from "./board.js";

const FLIGHT_MS = 520;
const STAGGER_MS = 70;
const MOST_FLYERS = 8;
const SHAKE = [0, -7, 7, -5, 5, 0].map((x) => ({ transform: `translateX(${x}px)` }));
const SHUFFLE = [0, -9, 9, -6, 6, 0].map((angle) => ({ transform: `rotate(${angle}deg)` }));
const FLIP = [{ transform: "scaleX(0) scaleY(1.15)" }, { transform: "none" }];

/** @param {Wire.DevineEvent} event @param {string[]} names */
export function narrate(event, names) {
  const say = t.devine.events;
  if (event.kind === "play_ended") return say.ended[event.reason];
  const who = names[event.seat];
  switch (event.kind) {
    case "started":
      return say.started(who, event.card);
    case "guessed":
      return say.guessed(who, event.call === "higher", event.against, event.card, event.right);
    case "took":
      return say.took(event.cards.length);
    case "returned":
      return say.returned(event.cards.length + event.banked);
    case "discarded":
      return say.discarded(event.cards.length);
    case "life_lost":
      return say.lifeLost(event.lives);
    case "ruined":
      return say.ruined(event.points);
    case "armed":
      return say.armed(who);
    case "banked":
      return say.banked(who, event.cards.length);
    case "traded":
      return say.traded(who, event.cards.length);
    case "passed":
      return say.passed(who);
    case "forced":
      return say.forced(who);
    case "stole":
      return say.stole(who, names[event.victim], event.points);
  }
}

/** @param {Wire.DevineEvent} event @param {Stage<Wire.DevineView>} stage */
export async function perform(event, stage) {
  const { view, next, show, paced, proclaim } = stage;
  const { shouts } = t.devine;
  if (event.kind === "play_ended") return proclaim(shouts.ended, "grand");

  const { seat } = event;
  const [loot, score] = [`loot-${seat}`, `score-${seat}`];
  const coin = () => art(scoreOf(1, view).drawing);
  /** @param {Partial<Wire.DevineThief>} changes */
  const showThief = (changes) =>
    show({
      seats: view.seats.map((thief, index) => (index === seat ? { ...thief, ...changes } : thief)),
    });
  /** @param {Shape[]} things @param {string} from @param {string} to */
  const send = (things, from, to) =>
    Promise.all(
      things.slice(0, MOST_FLYERS).map(async (thing, index) => {
        await pause(paced(index * STAGGER_MS));
        await fly(thing, from, to, paced(FLIGHT_MS));
      }),
    );
  const faces = "cards" in event ? event.cards.map((value) => card(value)) : [];

  switch (event.kind) {
    case "guessed":
      proclaim(shouts[event.call], "good");
      await pause(paced(300));
      await send([cardBack({}, art("keyhole"))], "pile", "table");
      show({ table_top: event.card, passes: 0 });
      await animate("table", FLIP, paced(220));
      proclaim(event.right ? shouts.right : shouts.wrong, event.right ? "good" : "bad");
      stage.sound(event.right ? "good" : "bad");
      return event.right ? undefined : animate("table", SHAKE, paced(380));
    case "took":
      show({ table_size: next.table_size, pile_size: next.pile_size });
      await pause(paced(250));
      return send(faces, "table", loot);
    case "returned":
      showThief({ face_up: [] });
      await Promise.all([
        send(faces, loot, "pile"),
        send(
          times(event.banked, () => cardBack()),
          score,
          "pile",
        ),
      ]);
      show({ pile_size: next.pile_size });
      return animate("pile", SHUFFLE, paced(400));
    case "discarded":
      await animate(`seat-${seat}`, SHAKE, paced(300));
      showThief({ face_up: [] });
      return send(faces, loot, "away");
    case "life_lost":
      showThief({ lives: event.lives });
      return send([art("heart")], `lives-${seat}`, "away");
    case "ruined":
      proclaim(shouts.ruined, "bad");
      showThief({ score: next.seats[seat].score });
      return animate(`seat-${seat}`, SHAKE, paced(600));
    case "armed":
      return send(
        [art("revolver")],
        view.revolver === null ? "table" : `lives-${view.revolver}`,
        `lives-${seat}`,
      );
    case "banked":
      showThief({ face_up: [] });
      await send(faces, loot, score);
      return stage.sound("good");
    case "traded":
      showThief({ face_up: [] });
      await send(faces, loot, "pile");
      await Promise.all([
        animate("pile", SHUFFLE, paced(400)),
        send(faces.map(coin), "diamonds", score),
      ]);
      return stage.sound("good");
    case "passed":
      proclaim(shouts.pass, "good");
      stage.sound("knock");
      return pause(paced(350));
    case "stole":
      proclaim(shouts.stole, "grand");
      await animate(`seat-${event.victim}`, SHAKE, paced(700));
      return send(times(event.points, coin), `score-${event.victim}`, score);
  }
}
