import { counter } from "../grammar.js";

const count = counter("fr");

/** @type {typeof import("../en/devine.js").devine} */
export const devine = {
  pitch:
    "Plus haut ou plus bas ? Videz le coffre carte par carte, et encaissez avant que la chance ne tourne.",
  actions: { higher: "Plus haut", lower: "Plus bas", bank: "Encaisser", pass: "Passer" },
  stealFrom: (name) => `Braquer ${name}`,
  ask: (card) => `Plus ou moins que ${card} ?`,
  askForced: (card) => `Vous devez parier contre le ${card}.`,
  askSteal: "Vous avez le Revolver. Qui braquer ?",
  noLoot: "Rien à encaisser",
  pile: (cards) => (cards ? `encore ${cards}` : "vide"),
  toWin: (cards) => `${count(cards, "carte")} à gagner`,
  tableCard: "Carte sur la table :",
  passes: (passes) => count(passes, "passe"),
  banked: (cards) => count(cards, "carte encaissée", "cartes encaissées"),
  diamonds: (diamonds) => count(diamonds, "diamant"),
  diamondsLeft: (diamonds) => `Il reste ${count(diamonds, "diamant")}`,
  faceUp: (cards) =>
    cards.length ? `Cartes visibles : ${cards.join(", ")}` : "Aucune carte visible",
  inSack: (cards) => `Dans le sac : ${cards.join(", ")}`,
  lives: (lives) => count(lives, "vie"),
  glove: "A le Gant : a joué en premier",
  revolver: "A le Revolver",
  inPile: "Dans la pioche",
  pileOrder: "À venir",
  onTable: "Sur la table",
  outOfGame: "Écartées",
  shouts: {
    higher: "Plus haut !",
    lower: "Plus bas !",
    right: "Gagné !",
    wrong: "Raté !",
    pass: "Je passe",
    ruined: "Tout est perdu !",
    stole: "Haut les mains !",
    ended: "Le casse est fini",
  },
  events: {
    started: (name, card) => `Le coffre s’ouvre sur un ${card}. ${name} a le Gant et commence.`,
    guessed: (name, higher, against, card, right) =>
      `${name} dit plus ${higher ? "haut" : "bas"} que ${against} et tire ${card} : ${right ? "gagné !" : card === against ? "égal, donc raté." : "raté."}`,
    took: (cards) => `${count(cards, "carte prise", "cartes prises")}.`,
    returned: (cards) => `${count(cards, "carte retourne", "cartes retournent")} à la pioche.`,
    discarded: (cards) => `${count(cards, "carte quitte", "cartes quittent")} le jeu.`,
    lifeLost: (lives) => (lives ? `Encore ${count(lives, "vie")}.` : "Plus de vie !"),
    ruined: (points) =>
      points ? `${count(points, "point perdu", "points perdus")}.` : "On repart de zéro.",
    armed: (name) => `${name} prend le Revolver.`,
    banked: (name, cards) => `${name} encaisse ${count(cards, "carte")}.`,
    traded: (name, cards) =>
      `${name} remet ${count(cards, "carte")} dans la pioche, contre ${count(cards, "diamant")}.`,
    passed: (name) => `${name} passe.`,
    forced: (name) => `Tout le monde a passé : ${name} doit parier.`,
    stole: (name, victim, points) => `${name} vole ${count(points, "point")} à ${victim}.`,
    ended: {
      pile_empty: "La pioche est vide.",
      diamonds_paid: "Le dernier diamant est parti.",
      move_limit: "C’est fini : 1 000 coups ont été joués.",
    },
  },
  tips: {
    guess: "Pariez sur la prochaine carte. Si c’est juste, vous prenez les cartes de la table.",
    bank: "Vos cartes ne comptent qu’une fois encaissées. Ratez avant, et vous les perdez.",
    last: "La pioche s’épuise. Ce qui n’est pas encaissé à la fin ne vaut rien.",
    life: "Dernière vie ! Un raté de plus vous coûte tout votre sac.",
    memory: "Retenez les cartes déjà vues : elles ne sont plus dans la pioche.",
    pass: "Un doute ? Passez. Si tout le monde passe, le premier doit parier.",
  },
  rules: {
    guess: {
      label: "Plus haut ou plus bas ?",
      help: "À votre tour, comparez d’avance la prochaine carte à celle de la table, puis tirez-la. Le paquet habituel va de 1 à 15.",
    },
    right: {
      label: "C’est juste",
      help: "Vous prenez toutes les cartes de la table, faces visibles. La carte tirée devient la table.",
    },
    wrong: {
      label: "C’est faux, ou égal",
      help: "La carte recouvre la table, et vos cartes visibles sont remélangées dans la pioche.",
    },
    bank: {
      label: "Ou encaissez",
      help: "Au lieu de parier, mettez vos cartes visibles dans votre sac. Elles seules comptent.",
    },
    pass: {
      label: "Ou passez",
      help: "Si tout le monde passe à la suite, le premier à avoir passé doit parier. Le Gant montre qui a commencé.",
    },
    end: {
      label: "La fin",
      help: "Quand la pioche est vide, le sac le plus plein gagne. Pas de dernier encaissement : retenez ce qui est sorti !",
    },
  },
  options: {
    memory_aid: {
      label: "Aide-mémoire",
      help: "Montre les cartes qui restent dans la pioche. Bien pour débuter.",
    },
    lives: {
      label: "Variante : les vies",
      help: "Chaque raté coûte une vie sur trois. À la troisième, on perd tout et on recommence.",
    },
    revolver: {
      label: "Variante : le Revolver",
      help: "Qui a perdu sa troisième vie en dernier vole 2 points à la fin. Se joue avec les vies.",
    },
    diamonds: {
      label: "Variante : les diamants",
      help: "Les cartes encaissées retournent à la pioche contre un diamant chacune ; les cartes perdues quittent le jeu. Le dernier diamant finit aussi la partie.",
    },
    more: "Paquet et premier joueur",
    first: {
      label: "Le Gant",
      help: "Qui commence la première partie. Il avance d’une place à chaque partie.",
    },
    deck: {
      label: "Paquet",
      help: "De 5 à 40 valeurs, par exemple celles de votre boîte. Vide pour 1 à 15.",
    },
  },
};
