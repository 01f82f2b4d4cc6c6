/** @import { Phrases } from "../grammar.js" */
import { counter } from "../grammar.js";

const count = counter("en");

/** @satisfies {Phrases} */
export const devine = {
  pitch:
    "Higher or lower? Crack the vault card by card, and bank your loot before your luck runs out.",
  actions: { higher: "Higher", lower: "Lower", bank: "Bank", pass: "Pass" },
  stealFrom: (name) => `Rob ${name}`,
  ask: (card) => `Higher or lower than ${card}?`,
  askForced: (card) => `You must guess against the ${card}.`,
  askSteal: "You have the Revolver. Whom do you rob?",
  noLoot: "Nothing to bank",
  pile: (cards) => (cards ? `${cards} left` : "empty"),
  toWin: (cards) => `${count(cards, "card")} to win`,
  tableCard: "Card on the table:",
  passes: (passes) => count(passes, "pass", "passes"),
  banked: (cards) => `${count(cards, "card")} banked`,
  diamonds: (diamonds) => count(diamonds, "diamond"),
  diamondsLeft: (diamonds) => `${count(diamonds, "diamond")} left`,
  faceUp: (cards) => (cards.length ? `Face up: ${cards.join(", ")}` : "No card face up"),
  inSack: (cards) => `Banked: ${cards.join(", ")}`,
  lives: (lives) => count(lives, "life", "lives"),
  glove: "Holds the Glove: played first",
  revolver: "Holds the Revolver",
  inPile: "In the pile",
  pileOrder: "Next cards",
  onTable: "On the table",
  outOfGame: "Out",
  shouts: {
    higher: "Higher!",
    lower: "Lower!",
    right: "Got it!",
    wrong: "Missed!",
    pass: "Pass",
    ruined: "Busted!",
    stole: "Hands up!",
    ended: "The heist is over",
  },
  events: {
    started: (name, card) => `The vault opens on ${card}. ${name} has the Glove and starts.`,
    guessed: (name, higher, against, card, right) =>
      `${name} says ${higher ? "higher" : "lower"} than ${against} and draws ${card}: ${right ? "right!" : card === against ? "equal, so wrong." : "wrong."}`,
    took: (cards) => `${count(cards, "card")} won.`,
    returned: (cards) => `${count(cards, "card")} back in the pile.`,
    discarded: (cards) => `${count(cards, "card")} out of the game.`,
    lifeLost: (lives) => (lives ? `${count(lives, "life", "lives")} left.` : "No life left!"),
    ruined: (points) => (points ? `${count(points, "point")} lost.` : "A fresh start."),
    armed: (name) => `${name} gets the Revolver.`,
    banked: (name, cards) => `${name} banks ${count(cards, "card")}.`,
    traded: (name, cards) =>
      `${name} puts ${count(cards, "card")} back in the pile, for ${count(cards, "diamond")}.`,
    passed: (name) => `${name} passes.`,
    forced: (name) => `All have passed: ${name} must guess.`,
    stole: (name, victim, points) => `${name} robs ${victim} of ${count(points, "point")}.`,
    ended: {
      pile_empty: "The pile is empty.",
      diamonds_paid: "The last diamond is gone.",
      move_limit: "Time is up: 1,000 moves were played.",
    },
  },
  tips: {
    guess: "Guess the next card of the pile. If you are right, you take the cards on the table.",
    bank: "Your face-up cards only count once you bank them. Miss first, and you lose them.",
    last: "The pile is nearly empty. Cards that aren’t banked by then are worth nothing.",
    life: "Last life! One more miss costs all that you have banked.",
    memory: "Remember the cards that you have seen: they are no longer in the pile.",
    pass: "Not sure? You may pass. If everyone does, the first to pass must guess.",
  },
  rules: {
    guess: {
      label: "Higher or lower?",
      help: "On your turn, say how the next card compares with the one on the table, and draw it. The usual deck runs from 1 to 15.",
    },
    right: {
      label: "Right",
      help: "You take all the cards on the table, face up. The card that you drew is the new table.",
    },
    wrong: {
      label: "Wrong, or equal",
      help: "The card covers the table, and your face-up cards are shuffled back into the pile.",
    },
    bank: {
      label: "Or bank",
      help: "Instead of guessing, put your face-up cards in your sack. Only those count.",
    },
    pass: {
      label: "Or pass",
      help: "If everyone passes in a row, the first to have passed must guess. The Glove shows who started the match.",
    },
    end: {
      label: "The end",
      help: "When the pile is empty, the fullest sack wins. There is no last chance to bank, so remember what has gone!",
    },
  },
  options: {
    memory_aid: {
      label: "Memory aid",
      help: "Shows which cards are still in the pile. Good for a first match.",
    },
    lives: {
      label: "Variant: lives",
      help: "Each miss costs one of three lives. The third costs all you have, and you start again.",
    },
    revolver: {
      label: "Variant: the Revolver",
      help: "Whoever last lost a third life steals 2 points at the end. Played with lives.",
    },
    diamonds: {
      label: "Variant: diamonds",
      help: "Banked cards go back into the pile for a diamond each; missed ones leave the game. It also ends with the last diamond.",
    },
    more: "Deck and first player",
    first: {
      label: "The Glove",
      help: "Who starts the first match. It moves on a seat with each match.",
    },
    deck: {
      label: "Deck",
      help: "5 to 40 values, such as those of your own box. Empty for 1 to 15.",
    },
  },
};
