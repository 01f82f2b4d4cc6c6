// Each event of Devine in words, and in motion.

/** @import { Child, Stage } from "../../table/api.js" */
import { assets, card, cardBack, times } from "../../table/api.js";
import { scoreOf } from "./board.js";

const { art, t } = assets("devine");

const FLIGHT_MS = 520;
const LAST_LOOK_MS = 1200;
const STAGGER_MS = 70;
const MOST_FLYERS = 8;
const SHAKE = [0, -7, 7, -5, 5, 0].map((x) => ({ transform: `translateX(${x}px)` }));
const SHUFFLE = [0, -9, 9, -6, 6, 0].map((angle) => ({ transform: `rotate(${angle}deg)` }));
const FLIP = [{ transform: "scaleX(0) scaleY(1.15)" }, { transform: "none" }];

/** @param {Wire.DevineEvent} event @param {string[]} names */
export function narrate(event, names) {
  if (event.kind === "play_ended") return t(`events.ended.${event.reason}`);
  const who = names[event.seat];
  switch (event.kind) {
    case "started":
      return t("events.started", { name: who, card: event.card });
    case "guessed": {
      const { call, against, card, right } = event;
      const verdict = t(`events.guessed.${right ? "right" : card === against ? "equal" : "wrong"}`);
      return t(`events.guessed.${call}`, { name: who, against, card, verdict });
    }
    case "took":
      return t("events.took", { count: event.cards.length });
    case "returned":
      return t("events.returned", { count: event.cards.length + event.banked });
    case "discarded":
      return t("events.discarded", { count: event.cards.length });
    case "life_lost":
      return event.lives ? t("events.lifeLost", { count: event.lives }) : t("events.lastLifeLost");
    case "ruined":
      return event.points
        ? t("events.ruined", { count: event.points })
        : t("events.ruinedOfNothing");
    case "armed":
      return t("events.armed", { name: who });
    case "banked":
      return t("events.banked", { name: who, count: event.cards.length });
    case "traded":
      return t("events.traded", { name: who, count: event.cards.length });
    case "passed":
      return t("events.passed", { name: who });
    case "forced":
      return t("events.forced", { name: who });
    case "stole":
      return t("events.stole", { name: who, victim: names[event.victim], count: event.points });
  }
}

/** @param {Wire.DevineEvent} event @param {Stage<Wire.DevineView>} stage */
export async function perform(event, stage) {
  const { view, next, show, fly, animate, pause, proclaim } = stage;
  if (event.kind === "play_ended") {
    show(next);
    proclaim(t("shouts.ended"), "grand");
    return pause(next.seats.some(({ face_up }) => face_up.length) ? LAST_LOOK_MS : 0);
  }

  const { seat } = event;
  const [loot, score] = [`loot-${seat}`, `score-${seat}`];
  const coin = () => scoreOf(1, view).picture;
  /** @param {Partial<Wire.DevineThief>} changes */
  const showThief = (changes) =>
    show({
      seats: view.seats.map((thief, index) => (index === seat ? { ...thief, ...changes } : thief)),
    });
  /** @param {Child[]} things @param {string} from @param {string} to */
  const send = (things, from, to) =>
    Promise.all(
      things.slice(0, MOST_FLYERS).map(async (thing, index) => {
        await pause(index * STAGGER_MS);
        await fly(thing, from, to, FLIGHT_MS);
      }),
    );
  const faces = "cards" in event ? event.cards.map((value) => card(value)) : [];

  switch (event.kind) {
    case "guessed":
      proclaim(t(`shouts.${event.call}`), "good");
      await pause(300);
      await send([cardBack({}, art("keyhole"))], "pile", "table");
      show({ table_top: event.card, passes: 0 });
      await animate("table", FLIP, 220);
      proclaim(event.right ? t("shouts.right") : t("shouts.wrong"), event.right ? "good" : "bad");
      stage.sound(event.right ? "good" : "bad");
      return event.right ? undefined : animate("table", SHAKE, 380);
    case "took":
      show({ table_size: next.table_size, pile_size: next.pile_size });
      await pause(250);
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
      return animate("pile", SHUFFLE, 400);
    case "discarded":
      await animate(`seat-${seat}`, SHAKE, 300);
      showThief({ face_up: [] });
      return send(faces, loot, "away");
    case "life_lost":
      showThief({ lives: event.lives });
      return send([art("heart")], `lives-${seat}`, "away");
    case "ruined":
      proclaim(t("shouts.ruined"), "bad");
      showThief({ score: next.seats[seat].score });
      return animate(`seat-${seat}`, SHAKE, 600);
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
      await Promise.all([animate("pile", SHUFFLE, 400), send(faces.map(coin), "diamonds", score)]);
      return stage.sound("good");
    case "passed":
      proclaim(t("shouts.pass"), "good");
      stage.sound("knock");
      return pause(350);
    case "stole":
      proclaim(t("shouts.stole"), "grand");
      await animate(`seat-${event.victim}`, SHAKE, 700);
      return send(times(event.points, coin), `score-${event.victim}`, score);
  }
}
