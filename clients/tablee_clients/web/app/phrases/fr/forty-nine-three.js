import { counter } from "../grammar.js";

const count = counter("fr");

/** @type {typeof import("../en/forty-nine-three.js").parliament} */
export const parliament = {
  pitch:
    "Un contre deux dans l’hémicycle. La minorité doit finir sur 9 ; la majorité doit l’en empêcher.",
  sides: { majority: "Majorité", minority: "Minorité" },
  aims: { majority: "tout sauf 9", minority: "9 pile" },
  round: (round) => `Manche ${round}`,
  level: (level) => `Le niveau est à ${level}`,
  kings: (kings) => count(kings, "roi"),
  spareKings: (kings) => `${count(kings, "roi")} en réserve`,
  plays: (plays, held) =>
    `A joué : ${plays.join(", ") || "rien encore"}. Tient ${count(held, "carte")}.`,
  holds: (cards) => `Main : ${cards.join(", ")}`,
  undealt: "Au talon",
  hand: "Votre main",
  bonus: (value) => `Bonus ${value}`,
  double: "Deux cartes",
  askCard: "Choisissez une carte.",
  askTwo: "Choisissez deux cartes.",
  askSign: "Monter ou descendre ?",
  askKing: "Manche gagnée : prenez un roi.",
  playTo: (cards, level) => `Jouer ${cards} : le niveau passe à ${level}`,
  takeKing: { pile: "Dans la réserve", opponent: "À l’autre camp" },
  evening: (played) =>
    played && played % 3 === 0
      ? "Chacun a eu son tour dans la minorité. Encore trois ?"
      : `La minorité a l’avantage : jouez trois parties, pour que chacun y passe. À suivre : ${(played % 3) + 1} sur 3.`,
  shouts: { minority: "Neuf ! La minorité l’emporte", majority: "La majorité l’emporte" },
  events: {
    dealt: (round, name) => `Manche ${round} : ${name} commence.`,
    played: (name, cards, bonus, from, bounces, to) =>
      `${name} joue ${cards}${bonus && ` avec le bonus ${bonus}`} : de ${from} à ${to}${bounces.length ? `, en rebondissant sur ${bounces.join(" et ")}` : ""}.`,
    roundEnded: (minority, level) =>
      `La manche finit sur ${level} : la ${minority ? "minorité" : "majorité"} l’emporte.`,
    kingTaken: (name, minority, fromPile) =>
      `${name} prend un roi pour la ${minority ? "minorité" : "majorité"}, ${fromPile ? "dans la réserve" : "à l’autre camp"}.`,
  },
  tips: {
    minority: "Vous êtes la minorité, et jouez en dernier. Votre septième carte doit tomber sur 9.",
    majority:
      "Vous êtes de la majorité : la septième carte de la minorité ne doit pas tomber sur 9.",
    bounce: "L’aiguille rebondit sur 0 et 19. Seul le dernier coup décide de la manche.",
    double:
      "Une fois par manche, vous pouvez jouer deux cartes ensemble : touchez « Deux cartes ».",
    bonus:
      "Dernier tour ! Ajoutez le 3 doré, le 4 doré ou les deux à votre carte pour atteindre 9.",
    block: "Dernière carte ! Laissez un niveau d’où la minorité aura du mal à atteindre 9.",
    king: "Le premier camp qui réunit les quatre rois gagne la partie.",
  },
  rules: {
    aim: {
      label: "Un contre deux",
      help: "Le niveau part de 9. Après sept tours chacun, la minorité gagne la manche s’il vaut 9 pile. Sinon, c’est la majorité.",
    },
    turn: {
      label: "Votre tour",
      help: "Jouez une carte, en plus ou en moins : le niveau bouge d’autant. La minorité joue en dernier. Même entre alliés, les mains restent cachées.",
    },
    bounce: {
      label: "Le rebond",
      help: "L’aiguille rebondit sur 0 et sur 19. Depuis 3, jouer −8 descend à 0 et remonte à 5.",
    },
    powers: {
      label: "Les armes de la minorité",
      help: "Elle tient neuf cartes. Une fois dans ses six premiers tours, elle peut en jouer deux ensemble. À la septième, elle peut ajouter le bonus 3, le bonus 4 ou les deux, du même signe.",
    },
    kings: {
      label: "Quatre rois",
      help: "Qui gagne la manche prend un roi, dans la réserve ou à l’autre camp. Le premier camp à avoir les quatre gagne.",
    },
  },
  options: {
    minority: { label: "Première minorité", help: "Le rôle avance d’une place à chaque partie." },
    mixed_signs: {
      label: "Signes mêlés",
      help: "Les cartes jouées ensemble ont chacune leur signe. La minorité peut alors forcer la victoire dans 99 % des donnes.",
    },
  },
};
