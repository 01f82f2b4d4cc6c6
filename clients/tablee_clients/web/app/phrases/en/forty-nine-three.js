/** @import { Phrases } from "../grammar.js" */
import { counter } from "../grammar.js";

const count = counter("en");

/** @satisfies {Phrases} */
export const parliament = {
  pitch:
    "One against two in parliament. The minority must land the needle on 9; the majority must stop it.",
  sides: { majority: "Majority", minority: "Minority" },
  aims: { majority: "anything but 9", minority: "exactly 9" },
  round: (round) => `Round ${round}`,
  level: (level) => `The level is ${level}`,
  kings: (kings) => count(kings, "king"),
  spareKings: (kings) => `${count(kings, "king")} in the pile`,
  plays: (plays, held) =>
    `Played: ${plays.join(", ") || "nothing yet"}. Holds ${count(held, "card")}.`,
  holds: (cards) => `Hand: ${cards.join(", ")}`,
  undealt: "Not dealt",
  hand: "Your hand",
  bonus: (value) => `Bonus ${value}`,
  double: "Two cards",
  askCard: "Pick a card.",
  askTwo: "Pick two cards.",
  askSign: "Up or down?",
  askKing: "Your side won: take a king.",
  playTo: (cards, level) => `Play ${cards}: the level goes to ${level}`,
  takeKing: { pile: "From the pile", opponent: "From the other side" },
  evening: (played) =>
    played && played % 3 === 0
      ? "Everyone has had their turn as the minority. Three more?"
      : `The minority has the edge, so play three matches: each of you gets it once. Next: ${(played % 3) + 1} of 3.`,
  shouts: {
    minority: "Nine! The minority wins the round",
    majority: "The majority wins the round",
  },
  events: {
    dealt: (round, name) => `Round ${round}: ${name} starts.`,
    played: (name, cards, bonus, from, bounces, to) =>
      `${name} plays ${cards}${bonus && ` with bonus ${bonus}`}: from ${from} to ${to}${bounces.length ? `, bouncing off ${bounces.join(" and ")}` : ""}.`,
    roundEnded: (minority, level) =>
      `The round ends on ${level}: the ${minority ? "minority" : "majority"} wins it.`,
    kingTaken: (name, minority, fromPile) =>
      `${name} takes a king for the ${minority ? "minority" : "majority"}, from ${fromPile ? "the pile" : "the other side"}.`,
  },
  tips: {
    minority: "You are the minority, and play last. Your seventh card must land on exactly 9.",
    majority: "You are in the majority: keep the minority’s seventh card from landing on 9.",
    bounce: "The needle bounces off 0 and 19. Only the last play of the round decides it.",
    double: "Once a round, you may play two cards together: tap “Two cards”.",
    bonus: "Last turn! Add the gold 3, the gold 4 or both to your card to reach 9.",
    block: "Your last card! Leave the level where the minority will find 9 hard to reach.",
    king: "The first side to hold all four kings wins the match.",
  },
  rules: {
    aim: {
      label: "One against two",
      help: "The level starts at 9. After seven turns each, the minority wins the round if it is exactly 9. Otherwise the majority does.",
    },
    turn: {
      label: "Your turn",
      help: "Play one card, up or down: the level moves by that much. The minority plays last. Not even partners see each other’s hands.",
    },
    bounce: {
      label: "The bounce",
      help: "The needle bounces off 0 and 19. From 3, playing −8 goes down to 0 and back up to 5.",
    },
    powers: {
      label: "The minority’s powers",
      help: "It holds nine cards. Once in its first six turns it may play two together. To its seventh it may add the bonus 3, the bonus 4 or both, with the same sign.",
    },
    kings: {
      label: "Four kings",
      help: "The round’s winners take a king, from the pile or from the other side. The first side with all four wins.",
    },
  },
  options: {
    minority: { label: "First minority", help: "The role moves on a seat with each match." },
    mixed_signs: {
      label: "Mixed signs",
      help: "Cards played together each get their own sign. The minority can then force a win in 99% of deals.",
    },
  },
};
