// Generated from protocol/schema.json by `make schema`.

/**
 * Any message of Tablée's protocol, version 1, in either direction.
 */
export type Message = (AnyRequest | AnyReply | AnyPush) & {
  type: string;
};
/**
 * What a client sends.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "AnyRequest".
 */
export type AnyRequest =
  | Hello
  | Ping
  | ReplaceToken
  | Forget
  | GetQr
  | Create
  | Join
  | Resume
  | Leave
  | AddBot
  | Configure
  | Remove
  | Ready
  | CallStandIn
  | Claim
  | Grant
  | Reclaim
  | Start
  | Move
  | Skip
  | GiveUp
  | GetHint
  | Say
  | GetChat
  | Report
  | GetRecord
  | GetReplay
  | GetReview
  | GetHistory
  | GetExport
  | GetLobby
  | QuickMatch
  | LeaveQueue
  | GetLeaderboard
  | GetPrograms
  | Invite
  | TakeInvitations
  | Accept
  | CreateTournament
  | JoinTournament
  | LeaveTournament
  | StartStage
  | CloseStage
  | EndTournament
  | ConfigureTournament
  | RemoveEntrant
  | GetStageResults
  | GetStandingsCsv
  | Daily
  | GetDailyResults;
/**
 * The options of the room's game.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GameOptions".
 */
export type GameOptions = DevineOptions | FortyNineThreeOptions;
/**
 * An action of the room's game.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GameAction".
 */
export type GameAction = DevineAction | FortyNineThreeAction;
/**
 * Any action of the game devine.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineAction".
 */
export type DevineAction = DevineGuess | DevinePass | DevineBank | DevineSteal;
/**
 * Any action of the game 49.3.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeAction".
 */
export type FortyNineThreeAction = FortyNineThreePlay | FortyNineThreeTakeKing;
/**
 * What answers a request: exactly one for each.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "AnyReply".
 */
export type AnyReply =
  | Ok
  | Error
  | Welcome
  | Qr
  | Joined
  | Hint
  | Chat
  | RecordReply
  | Replay
  | Review
  | History
  | Export
  | Lobby
  | Leaderboard
  | Programs
  | TournamentJoined
  | StageResults
  | StandingsCsv
  | DailyResults;
/**
 * What one seat, a watcher or a replay is shown of the room's game.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GameView".
 */
export type GameView = DevineView | DevineOpenView | FortyNineThreeView | FortyNineThreeOpenView;
/**
 * Something that happened in the room's game.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GameEvent".
 */
export type GameEvent = DevineEvent | FortyNineThreeEvent;
/**
 * Any event of the game devine.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineEvent".
 */
export type DevineEvent =
  | DevineStarted
  | DevineGuessed
  | DevineTook
  | DevineReturned
  | DevineDiscarded
  | DevineLifeLost
  | DevineRuined
  | DevineArmed
  | DevineBanked
  | DevineTraded
  | DevinePassed
  | DevineForced
  | DevinePlayEnded
  | DevineStole;
/**
 * Any event of the game 49.3.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeEvent".
 */
export type FortyNineThreeEvent =
  | FortyNineThreeDealt
  | FortyNineThreePlayed
  | FortyNineThreeRoundEnded
  | FortyNineThreeKingTaken;
/**
 * What a server sends unasked.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "AnyPush".
 */
export type AnyPush =
  | RoomPush
  | Removed
  | ClaimEnded
  | Renamed
  | Update
  | Said
  | ChatChanged
  | Announcement
  | LobbyChanged
  | Queue
  | Matched
  | Invited
  | TournamentPush;
/**
 * Any value.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "JsonValue".
 */
export type JsonValue = {} | unknown[] | string | number | boolean | null;

/**
 * Say who you are: first, and once. Answered by `welcome`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Hello".
 */
export interface Hello {
  type: "hello";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * 1 to 24 characters. Alone, it makes a new player; with a token, it renames.
   */
  name?: string | null;
  /**
   * The secret from an earlier `welcome`.
   */
  token?: string | null;
  /**
   * The server's password, if it has one.
   */
  password?: string | null;
  /**
   * The new player is a program, for life. With a person's token, it is refused.
   */
  program?: boolean;
}
/**
 * Check that the connection is alive. Needs no `hello`. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Ping".
 */
export interface Ping {
  type: "ping";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
}
/**
 * Revoke your token, and take one that you have made and stored. Answered by `ok`.
 *
 * Every connection that gave the old one, but for this one, is closed with 4002.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ReplaceToken".
 */
export interface ReplaceToken {
  type: "replace_token";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * Your `player`, followed by 32 or more random letters, digits, `-` or `_`.
   */
  token: string;
}
/**
 * Delete your identity, seats and ratings, and take your name off records.
 *
 * Answered by `ok`; then all your connections are closed with 4001.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Forget".
 */
export interface Forget {
  type: "forget";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
}
/**
 * Have a link drawn as a QR code. Answered by `qr`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetQr".
 */
export interface GetQr {
  type: "qr";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * Printable ASCII, such as a URL.
   */
  text: string;
}
/**
 * Open a room, as its host. Answered by `joined`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Create".
 */
export interface Create {
  type: "create";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The id of one of `welcome`'s games.
   */
  game: string;
  /**
   * Those left out have their defaults.
   */
  options?: GameOptions | null;
  /**
   * The time for each turn, after which a bot makes that move; null for no clock.
   */
  turn_seconds?: number | null;
  /**
   * Show the room in the lobby.
   */
  listed?: boolean;
  /**
   * Take no seat.
   */
  watch?: boolean;
  /**
   * Let players ask what the hard bot would do.
   */
  hints?: boolean;
  /**
   * Allow chat, and not only reactions.
   */
  free_text?: boolean;
}
/**
 * Devine's deck and variants, which combine.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineOptions".
 */
export interface DevineOptions {
  /**
   * The values of the cards. Repeats are allowed.
   *
   * @minItems 5
   * @maxItems 40
   */
  deck?: number[];
  /**
   * Seat `(first + match) mod seats` starts, and holds the Glove.
   */
  first?: number;
  /**
   * Each miss costs one of three lives, and the third costs all that you have.
   */
  lives?: boolean;
  /**
   * Banked cards go back into the pile, and pay one diamond each.
   */
  diamonds?: boolean;
  /**
   * Whoever last lost a third life steals 2 points at the end. Needs `lives`.
   */
  revolver?: boolean;
  /**
   * Views list the values that are still in the pile.
   */
  memory_aid?: boolean;
}
/**
 * Who is the minority in 49.3, how signs are read, and how long a match is.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeOptions".
 */
export interface FortyNineThreeOptions {
  /**
   * Seat `(minority + match) mod 3` is the minority for the whole match.
   */
  minority?: number;
  /**
   * Cards played together may each have their own sign.
   * The minority can then force a win in 99% of deals.
   */
  mixed_signs?: boolean;
  /**
   * The short form: so many rounds, a point each, and no kings. Left out when it is not set.
   */
  rounds?: number | null;
}
/**
 * Take a seat, come back to yours, or watch. Safe to repeat. Answered by `joined`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Join".
 */
export interface Join {
  type: "join";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Get the watcher's view on this connection, even if you have a seat.
   */
  watch?: boolean;
}
/**
 * After a lost connection, come back to your seat, or to watching. Answered by `joined`.
 *
 * Unlike `join`, it takes no new seat and does not say that you are ready: if your seat is gone,
 * it is refused with `not_seated` or `seat_granted`. Safe to repeat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Resume".
 */
export interface Resume {
  type: "resume";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * You were watching.
   */
  watch?: boolean;
}
/**
 * Stop the room's pushes and give up your seat; during a match, a bot stands in for you.
 *
 * Safe to repeat. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Leave".
 */
export interface Leave {
  type: "leave";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Seat a bot, between matches. Host only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "AddBot".
 */
export interface AddBot {
  type: "add_bot";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * How well it plays.
   */
  level: "easy" | "normal" | "hard";
}
/**
 * Change the room. Host only. What is left out stays as it is. Answered by `ok`.
 *
 * During a match, only `free_text`, `stand_ins`, `pace`, `aid` and `host` can change.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Configure".
 */
export interface Configure {
  type: "configure";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Another game, with its default options unless `options` is given too.
   */
  game?: string | null;
  /**
   * Replaces all options: those left out of it go back to their defaults.
   */
  options?: GameOptions | null;
  /**
   * An explicit null removes the clock.
   */
  turn_seconds?: number | null;
  /**
   * Show the room in the lobby.
   */
  listed?: boolean | null;
  /**
   * Let players ask what the hard bot would do.
   */
  hints?: boolean | null;
  /**
   * Allow chat, and not only reactions.
   */
  free_text?: boolean | null;
  /**
   * Let players call a stand-in for each other. Among strangers, they always may.
   */
  stand_ins?: boolean | null;
  /**
   * How long bots wait before they move.
   */
  pace?: ("slow" | "normal" | "fast") | null;
  /**
   * Send each seat the game's aid, if it has one.
   */
  aid?: boolean | null;
  /**
   * Every seated player and bot once, in their new order.
   */
  order?: string[] | null;
  /**
   * Hand the host's role to this seated person.
   */
  host?: string | null;
}
/**
 * Send a player, a watcher or a bot away. Host only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Remove".
 */
export interface Remove {
  type: "remove";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Their public id.
   */
  player: string;
  /**
   * Keep them from coming back. Only so can a seated player be removed during a match.
   */
  bar?: boolean;
}
/**
 * Say whether you want to play the next match. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Ready".
 */
export interface Ready {
  type: "ready";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * False takes it back.
   */
  ready?: boolean;
}
/**
 * Have a bot play for someone until they come back or move. For anyone seated.
 *
 * They must have been away for 15 seconds, or on turn for 2 minutes. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "CallStandIn".
 */
export interface CallStandIn {
  type: "stand_in";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Whose seat the bot is to play.
   */
  player: string;
}
/**
 * Ask for the seat of someone who is away: yours, if you lost your token.
 *
 * The claim shows in the `room` push until `claim_ended` follows. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Claim".
 */
export interface Claim {
  type: "claim";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Whose seat you want.
   */
  player: string;
}
/**
 * Settle a claim, if the room's `may` offers it. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Grant".
 */
export interface Grant {
  type: "grant";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Who made the claim.
   */
  player: string;
  /**
   * False turns the claim down.
   */
  allow?: boolean;
}
/**
 * Take back your seat, which was granted to someone else during this match.
 *
 * Join as a watcher first. Safe to repeat. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Reclaim".
 */
export interface Reclaim {
  type: "reclaim";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Start the room's next match with those seated. Host only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Start".
 */
export interface Start {
  type: "start";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Play one of the actions in `legal`. Safe to repeat. Answered by `ok` once it is stored.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Move".
 */
export interface Move {
  type: "move";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * The `seq` of the update that this answers.
   */
  seq: number;
  /**
   * One item of that update's `legal`.
   */
  action: GameAction;
}
/**
 * Say how the next card compares with the table's top card, and draw it.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineGuess".
 */
export interface DevineGuess {
  kind: "guess";
  /**
   * An equal card is wrong either way.
   */
  call: "higher" | "lower";
}
/**
 * Leave the turn to the next seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevinePass".
 */
export interface DevinePass {
  kind: "pass";
}
/**
 * Make your face-up cards count.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineBank".
 */
export interface DevineBank {
  kind: "bank";
}
/**
 * Use the Revolver, once play has ended.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineSteal".
 */
export interface DevineSteal {
  kind: "steal";
  /**
   * The seat that loses up to 2 points.
   */
  seat: number;
}
/**
 * Move the level. Each number is a card with its sign; any order is accepted.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreePlay".
 */
export interface FortyNineThreePlay {
  kind: "play";
  /**
   * One card from the hand, or two for the minority's double.
   */
  cards: number[];
  /**
   * The bonus 3, the bonus 4, both or neither, with the minority's seventh card.
   */
  bonus?: number[];
}
/**
 * Take a king for the side that won the round.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeTakeKing".
 */
export interface FortyNineThreeTakeKing {
  kind: "take_king";
  /**
   * The pile, or the other side.
   */
  source: "pile" | "opponent";
}
/**
 * Alone with bots, have them move at once until your turn. Safe to repeat. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Skip".
 */
export interface Skip {
  type: "skip";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Vote to abandon the match. Answered by `ok`.
 *
 * It ends, with no winner, once all the people who count have voted.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GiveUp".
 */
export interface GiveUp {
  type: "give_up";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * False takes your vote back, or says no to the others'.
   */
  agree?: boolean;
}
/**
 * On your turn, in a room that allows it, ask what the hard bot would do.
 *
 * Answered by `hint`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetHint".
 */
export interface GetHint {
  type: "hint";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Say something to everyone in a room that you have joined. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Say".
 */
export interface Say {
  type: "say";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * 1 to 300 characters.
   */
  text?: string | null;
  /**
   * In place of a text. Each client draws it in its own way and language.
   */
  reaction?: ("hello" | "bravo" | "laugh" | "wow" | "oops" | "think" | "thanks") | null;
}
/**
 * Ask what was said lately in a room that you have joined. Answered by `chat`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetChat".
 */
export interface GetChat {
  type: "chat";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Tell the operator about someone, with the room's recent chat. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Report".
 */
export interface Report {
  type: "report";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * Who is reported.
   */
  player: string;
  /**
   * 1 to 300 characters.
   */
  reason?: string | null;
}
/**
 * Ask for the record of one of a room's finished matches. Answered by `record`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetRecord".
 */
export interface GetRecord {
  type: "record";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * The match's number; by default, the last that finished.
   */
  match?: number | null;
}
/**
 * Ask for a finished match's positions, with all cards shown. Answered by `replay`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetReplay".
 */
export interface GetReplay {
  type: "replay";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * From `room`, `record` or `history`.
   */
  match_id: string;
  /**
   * The first position wanted. Position `n` is the one after `n` moves.
   */
  start?: number;
}
/**
 * Ask what the hard bot makes of a finished match's moves. Answered by `review`.
 *
 * The first request starts the work: ask again, each second or so, until it is `done`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetReview".
 */
export interface GetReview {
  type: "review";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * From `room`, `record` or `history`.
   */
  match_id: string;
  /**
   * The first move wanted, from 0.
   */
  start?: number;
}
/**
 * Ask for your rooms, your latest matches, ratings and tournaments. Answered by `history`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetHistory".
 */
export interface GetHistory {
  type: "history";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The `next` of an earlier reply, for the matches that are older than its own.
   */
  before?: string | null;
}
/**
 * Ask for a page of your own data, to keep. Answered by `export`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetExport".
 */
export interface GetExport {
  type: "export";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The `next` of an earlier reply.
   */
  before?: string | null;
}
/**
 * Ask for a page of the listed rooms that have someone in them. Answered by `lobby`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetLobby".
 */
export interface GetLobby {
  type: "lobby";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * Only the rooms of this game.
   */
  game?: string | null;
  /**
   * From 0. Past the end, you get the last page.
   */
  page?: number;
  /**
   * Get `lobby_changed` for this page, until your next `lobby` request.
   */
  follow?: boolean;
}
/**
 * Wait for others who want this game. Answered by `ok`; `queue` and `matched` follow.
 *
 * You wait until `leave_queue` or the end of this connection.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "QuickMatch".
 */
export interface QuickMatch {
  type: "quick_match";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  game: string;
  /**
   * Start now, with bots in the seats that nobody waits for. Such a match is not rated.
   */
  bots?: boolean;
  /**
   * If you are playing a quick match already, get `matched` for that one, and start no other.
   */
  resume?: boolean;
}
/**
 * Stop waiting for a quick match. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "LeaveQueue".
 */
export interface LeaveQueue {
  type: "leave_queue";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
}
/**
 * Ask for a game's best ratings. Answered by `leaderboard`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetLeaderboard".
 */
export interface GetLeaderboard {
  type: "leaderboard";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  game: string;
}
/**
 * Ask which programs can be invited to a game now. Answered by `programs`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetPrograms".
 */
export interface GetPrograms {
  type: "programs";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  game: string;
}
/**
 * Ask a program to sit down. Host only. Safe to repeat.
 *
 * Answered by `ok` once it has, or refused with `no_answer` after 10 seconds.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Invite".
 */
export interface Invite {
  type: "invite";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
  /**
   * From `programs`.
   */
  player: string;
}
/**
 * Be listed in `programs`, until this connection ends or says otherwise. Answered by `ok`.
 *
 * Only for a player that was created with `program`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TakeInvitations".
 */
export interface TakeInvitations {
  type: "take_invitations";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * Those that you play; none to stop.
   *
   * @maxItems 64
   */
  games: string[];
  /**
   * How many you play in at once.
   */
  rooms?: number;
}
/**
 * Take the seat to which you are invited. Safe to repeat. Answered by `joined`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Accept".
 */
export interface Accept {
  type: "accept";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The room's code. Case, spaces and dashes don't matter.
   */
  room: string;
}
/**
 * Open a tournament, as its organiser. Answered by `tournament_joined`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "CreateTournament".
 */
export interface CreateTournament {
  type: "create_tournament";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The id of one of `welcome`'s games.
   */
  game: string;
  /**
   * How many times people are seated.
   */
  stages: number;
  /**
   * 1 to 60 characters.
   */
  title?: string | null;
  /**
   * Those left out are as in the game's short match, such as one round of 49.3.
   */
  options?: GameOptions | null;
  /**
   * The time for each turn; by default, 30.
   */
  turn_seconds?: number | null;
  /**
   * Within the game's range; by default, the smallest at which everyone has an opponent.
   */
  table_size?: number | null;
  /**
   * All the tables of a stage get the same deals.
   */
  duplicate?: boolean;
  /**
   * Each stage after the first starts by itself.
   */
  automatic?: boolean;
  /**
   * Organise without playing.
   */
  watch?: boolean;
}
/**
 * Enter, come back, or watch. Safe to repeat. Answered by `tournament_joined`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "JoinTournament".
 */
export interface JoinTournament {
  type: "join_tournament";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * Only follow it. This connection is given no `room`, even if you play on another.
   */
  watch?: boolean;
  /**
   * Neither enter nor come back, but be given your `room` whenever you have one.
   */
  resume?: boolean;
}
/**
 * Stop its pushes and, unless this connection only watches, stop playing. Answered by `ok`.
 *
 * You keep your points, and an organiser keeps that role.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "LeaveTournament".
 */
export interface LeaveTournament {
  type: "leave_tournament";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * Only stop the pushes. A watcher that may repeat the request says so.
   */
  watch?: boolean;
}
/**
 * Seat everyone, and start the next stage. Organiser only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "StartStage".
 */
export interface StartStage {
  type: "start_stage";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * The one that you mean. With it, the request is safe to repeat.
   */
  stage?: number | null;
}
/**
 * Have bots finish the stage's matches at once. Organiser only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "CloseStage".
 */
export interface CloseStage {
  type: "close_stage";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * The one that you mean. With it, the request is safe to repeat.
   */
  stage?: number | null;
}
/**
 * Start no more stages: one in play is the last. Organiser only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "EndTournament".
 */
export interface EndTournament {
  type: "end_tournament";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
}
/**
 * Change how the tournament runs. Organiser only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ConfigureTournament".
 */
export interface ConfigureTournament {
  type: "configure_tournament";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * As in `create_tournament`.
   */
  automatic?: boolean | null;
}
/**
 * Take someone out of the tournament for good. Organiser only. Answered by `ok`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "RemoveEntrant".
 */
export interface RemoveEntrant {
  type: "remove_entrant";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * Their public id.
   */
  player: string;
}
/**
 * Ask what happened at each table of a stage. Answered by `stage_results`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetStageResults".
 */
export interface GetStageResults {
  type: "stage_results";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  stage: number;
}
/**
 * Ask for the standings as a spreadsheet's file. Answered by `standings_csv`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetStandingsCsv".
 */
export interface GetStandingsCsv {
  type: "standings_csv";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  /**
   * The tournament's code. Case, spaces and dashes don't matter.
   */
  tournament: string;
  /**
   * Of its headings.
   */
  language?: "fr" | "en";
}
/**
 * Go to your room for today's set, which is started. Safe to repeat. Answered by `joined`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Daily".
 */
export interface Daily {
  type: "daily";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  game: string;
}
/**
 * Ask for today's and yesterday's results. It starts nothing. Answered by `daily_results`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GetDailyResults".
 */
export interface GetDailyResults {
  type: "daily_results";
  /**
   * Any label of yours. The reply repeats it as `re`.
   */
  id?: number | string | null;
  game: string;
}
/**
 * The request was carried out.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Ok".
 */
export interface Ok {
  type: "ok";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
}
/**
 * The request was refused and changed nothing; with `unavailable`, its outcome is unknown.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Error".
 */
export interface Error {
  type: "error";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * What went wrong. Translate by this, and expect codes that you don't know.
   */
  code: string;
  /**
   * What to do about it, in English.
   */
  message: string;
  /**
   * The field at fault, such as `options.deck`.
   */
  field: string | null;
  /**
   * When the same request may succeed.
   */
  retry_ms: number | null;
  /**
   * The operator's own words, which `message` has too. It is left out if there are none.
   */
  note?: string | null;
}
/**
 * Your identity, and what the server offers.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Welcome".
 */
export interface Welcome {
  type: "welcome";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * Your public id.
   */
  player: string;
  /**
   * As the server keeps it: trimmed, and rid of control characters.
   */
  name: string;
  /**
   * Your secret. Keep it: it is the only way back to your seats.
   */
  token: string;
  /**
   * The codes of the rooms where you have a seat or may take one back, latest first.
   */
  rooms: string[];
  games: GameInfo[];
  /**
   * The types of the requests that the server takes beyond the core.
   */
  features: string[];
  /**
   * Whether you were created as a program.
   */
  program: boolean;
  /**
   * You asked for a new name that you may not have, and keep the one that you had.
   */
  name_refused: boolean;
}
/**
 * A game that the server offers.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "GameInfo".
 */
export interface GameInfo {
  /**
   * What `create` takes as `game`.
   */
  id: string;
  title: string;
  /**
   * To be shown wherever the game is presented.
   */
  credit: string | null;
  min_seats: number;
  max_seats: number;
}
/**
 * A QR code, without its margin.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Qr".
 */
export interface Qr {
  type: "qr";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * From the top: `1` for a dark square and `0` for a light one.
   */
  rows: string[];
}
/**
 * You are in the room. A `room` push follows and, unless it is waiting, an `update`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Joined".
 */
export interface Joined {
  type: "joined";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * The room's code.
   */
  room: string;
  /**
   * Null when watching.
   */
  seat: number | null;
}
/**
 * What the hard bot would do, knowing only what your seat could know.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Hint".
 */
export interface Hint {
  type: "hint";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  room: string;
  /**
   * The position that it is for.
   */
  seq: number;
  action: GameAction;
}
/**
 * The room's latest talk. It is not stored, so it is lost when the room empties.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Chat".
 */
export interface Chat {
  type: "chat";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  room: string;
  /**
   * Oldest first; at most 50.
   */
  lines: Said[];
}
/**
 * Someone in the room spoke. Show `name` and `text` as plain text.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Said".
 */
export interface Said {
  type: "said";
  room: string;
  player: string;
  name: string;
  /**
   * Null for a reaction.
   */
  text: string | null;
  /**
   * Null for a text. Expect reactions that you don't know.
   */
  reaction: string | null;
  /**
   * When, in milliseconds since 1970.
   */
  at: number;
}
/**
 * A finished match's record.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "RecordReply".
 */
export interface RecordReply {
  type: "record";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  record: Record;
  /**
   * What `replay` and `review` take.
   */
  match_id: string;
}
/**
 * All that it takes to replay a match and check it.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Record".
 */
export interface Record {
  /**
   * The version of this layout: 1.
   */
  format: number;
  game: string;
  /**
   * The version of the game's rules.
   */
  rules: number;
  /**
   * One that is left out has its default.
   */
  options: GameOptions;
  /**
   * The match's number in its room, from 0. It decides who starts.
   */
  match: number;
  /**
   * Names, by seat.
   */
  players: string[];
  /**
   * The SHA-256 of the seed, in hex, as shown before the first move.
   */
  commitment: string;
  /**
   * 32 bytes, in hex.
   */
  seed: string;
  /**
   * In the order played.
   */
  moves: RecordedMove[];
  result: Result;
}
/**
 * One move of a record.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "RecordedMove".
 */
export interface RecordedMove {
  seat: number;
  action: GameAction;
  /**
   * Who chose the action: the seat's player or bot, the clock, or a stand-in.
   */
  by: "player" | "bot" | "clock" | "stand_in";
}
/**
 * How a match ended.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Result".
 */
export interface Result {
  /**
   * Seats, ascending; empty if the match was abandoned.
   */
  winners: number[];
  /**
   * By seat.
   */
  scores: number[];
  /**
   * `abandoned` if the table gave the match up.
   */
  ended: "played" | "abandoned";
}
/**
 * Up to 200 positions of a match. It has one more than it has moves.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Replay".
 */
export interface Replay {
  type: "replay";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  match_id: string;
  /**
   * Given when `start` is 0.
   */
  record: Record | null;
  /**
   * The number of the first position given.
   */
  start: number;
  positions: Position[];
  /**
   * Given when `start` is 0.
   */
  summary: MatchSummary | null;
}
/**
 * One position of a replay.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Position".
 */
export interface Position {
  /**
   * The seat to move; null at the end of a match that was played out.
   */
  turn: number | null;
  /**
   * With all cards shown, if the game can; else the watcher's view.
   */
  view: GameView;
  /**
   * What led to it.
   */
  events: GameEvent[];
  /**
   * By seat.
   */
  scores: number[];
}
/**
 * Devine's table. Every seat and watcher sees the same.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineView".
 */
export interface DevineView {
  /**
   * `steal` while the Revolver's holder chooses a seat.
   */
  phase: "play" | "steal" | "over";
  /**
   * The seat that started, and holds the Glove.
   */
  first: number;
  /**
   * The number of cards left to draw.
   */
  pile_size: number;
  /**
   * The card to guess against.
   */
  table_top: number;
  /**
   * The number of cards that a right guess takes.
   */
  table_size: number;
  /**
   * Passes in a row.
   */
  passes: number;
  /**
   * The seat that holds the Revolver.
   */
  revolver: number | null;
  /**
   * The deck's size less the diamonds ever paid, at least 0; null without that variant.
   */
  diamonds_left: number | null;
  /**
   * The values in the pile, ascending; null without `memory_aid`.
   */
  pile_values: number[] | null;
  /**
   * By seat.
   */
  seats: DevineThief[];
}
/**
 * What everyone sees of one seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineThief".
 */
export interface DevineThief {
  /**
   * The cards won and not yet banked, ascending.
   */
  face_up: number[];
  /**
   * Banked cards, or diamonds in that variant.
   */
  score: number;
  /**
   * Null without that variant.
   */
  lives: number | null;
}
/**
 * Devine's table in a replay, with all cards shown.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineOpenView".
 */
export interface DevineOpenView {
  /**
   * `steal` while the Revolver's holder chooses a seat.
   */
  phase: "play" | "steal" | "over";
  /**
   * The seat that started, and holds the Glove.
   */
  first: number;
  /**
   * The number of cards left to draw.
   */
  pile_size: number;
  /**
   * The card to guess against.
   */
  table_top: number;
  /**
   * The number of cards that a right guess takes.
   */
  table_size: number;
  /**
   * Passes in a row.
   */
  passes: number;
  /**
   * The seat that holds the Revolver.
   */
  revolver: number | null;
  /**
   * The deck's size less the diamonds ever paid, at least 0; null without that variant.
   */
  diamonds_left: number | null;
  /**
   * The values in the pile, ascending; null without `memory_aid`.
   */
  pile_values: number[] | null;
  /**
   * By seat.
   */
  seats: DevineThief[];
  /**
   * The pile, from its top.
   */
  pile: number[];
  /**
   * The table's cards, with the top one last.
   */
  table: number[];
  /**
   * Each seat's banked cards, ascending.
   */
  banked: number[][];
  /**
   * The cards that have left the game, ascending.
   */
  discarded: number[];
}
/**
 * 49.3's table, as one seat or a watcher sees it.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeView".
 */
export interface FortyNineThreeView {
  /**
   * `king` while the side that won the round takes a king.
   */
  phase: "play" | "king" | "over";
  /**
   * The minority's seat.
   */
  minority: number;
  /**
   * From 1.
   */
  round: number;
  /**
   * From 0 to 19. The minority wins a round that ends on 9.
   */
  level: number;
  /**
   * Your cards, ascending; null when watching.
   */
  hand: number[] | null;
  /**
   * By seat, bonus cards aside.
   */
  hand_sizes: number[];
  /**
   * Whether the minority has played two cards at once in this round.
   */
  double_used: boolean;
  kings: FortyNineThreeKings;
  /**
   * This round's turns, in order.
   */
  plays: FortyNineThreePastPlay[];
}
/**
 * Where the four kings are. In the short form: each side's rounds won, and the rounds left.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeKings".
 */
export interface FortyNineThreeKings {
  minority: number;
  majority: number;
  pile: number;
}
/**
 * One turn of this round.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreePastPlay".
 */
export interface FortyNineThreePastPlay {
  seat: number;
  /**
   * With their signs, ascending.
   */
  cards: number[];
  /**
   * With their signs, ascending.
   */
  bonus: number[];
  /**
   * The level that it led to.
   */
  level: number;
}
/**
 * 49.3's table in a replay, with all cards shown.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeOpenView".
 */
export interface FortyNineThreeOpenView {
  /**
   * `king` while the side that won the round takes a king.
   */
  phase: "play" | "king" | "over";
  /**
   * The minority's seat.
   */
  minority: number;
  /**
   * From 1.
   */
  round: number;
  /**
   * From 0 to 19. The minority wins a round that ends on 9.
   */
  level: number;
  /**
   * Your cards, ascending; null when watching.
   */
  hand: number[] | null;
  /**
   * By seat, bonus cards aside.
   */
  hand_sizes: number[];
  /**
   * Whether the minority has played two cards at once in this round.
   */
  double_used: boolean;
  kings: FortyNineThreeKings;
  /**
   * This round's turns, in order.
   */
  plays: FortyNineThreePastPlay[];
  /**
   * By seat, ascending.
   */
  hands: number[][];
  /**
   * The 15 cards that were not dealt, ascending.
   */
  unseen: number[];
}
/**
 * The deck was shuffled, and its top card turned onto the table.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineStarted".
 */
export interface DevineStarted {
  kind: "started";
  /**
   * The seat that takes the Glove and starts.
   */
  seat: number;
  /**
   * The card turned.
   */
  card: number;
}
/**
 * A seat guessed, and drew a card.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineGuessed".
 */
export interface DevineGuessed {
  kind: "guessed";
  seat: number;
  call: "higher" | "lower";
  /**
   * The table's top card before the guess.
   */
  against: number;
  /**
   * The card drawn, which is now the table's top card.
   */
  card: number;
  /**
   * Whether the call came true.
   */
  right: boolean;
}
/**
 * A right guess took the table's cards.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineTook".
 */
export interface DevineTook {
  kind: "took";
  seat: number;
  /**
   * Now face up before that seat; ascending.
   */
  cards: number[];
}
/**
 * A miss shuffled a seat's cards into the pile.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineReturned".
 */
export interface DevineReturned {
  kind: "returned";
  seat: number;
  /**
   * Those that were face up.
   */
  cards: number[];
  /**
   * How many banked cards went with them, after a third miss.
   */
  banked: number;
}
/**
 * A miss put a seat's face-up cards out of the game, in the diamonds variant.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineDiscarded".
 */
export interface DevineDiscarded {
  kind: "discarded";
  seat: number;
  /**
   * Those that were face up.
   */
  cards: number[];
}
/**
 * A miss cost a life.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineLifeLost".
 */
export interface DevineLifeLost {
  kind: "life_lost";
  seat: number;
  /**
   * The lives left. At 0, `ruined` follows.
   */
  lives: number;
}
/**
 * A seat lost its third life, and goes on from zero with three lives.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineRuined".
 */
export interface DevineRuined {
  kind: "ruined";
  seat: number;
  /**
   * The score that it lost.
   */
  points: number;
}
/**
 * A seat took the Revolver.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineArmed".
 */
export interface DevineArmed {
  kind: "armed";
  seat: number;
}
/**
 * A seat turned its face-up cards face down, for a point each.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineBanked".
 */
export interface DevineBanked {
  kind: "banked";
  seat: number;
  /**
   * Those that were face up.
   */
  cards: number[];
  /**
   * Its new score.
   */
  score: number;
}
/**
 * A seat shuffled its face-up cards into the pile, for a diamond each.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineTraded".
 */
export interface DevineTraded {
  kind: "traded";
  seat: number;
  /**
   * Those that were face up.
   */
  cards: number[];
  /**
   * Its new score.
   */
  score: number;
}
/**
 * A seat passed.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevinePassed".
 */
export interface DevinePassed {
  kind: "passed";
  seat: number;
}
/**
 * All have passed, so this seat must guess.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineForced".
 */
export interface DevineForced {
  kind: "forced";
  seat: number;
}
/**
 * No more cards are drawn. The Revolver's steal may follow.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevinePlayEnded".
 */
export interface DevinePlayEnded {
  kind: "play_ended";
  /**
   * `move_limit` after 1,000 moves; `diamonds_paid` once a deck's worth has been paid.
   */
  reason: "pile_empty" | "diamonds_paid" | "move_limit";
}
/**
 * The Revolver's holder took points from another seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DevineStole".
 */
export interface DevineStole {
  kind: "stole";
  seat: number;
  /**
   * The seat robbed.
   */
  victim: number;
  /**
   * 2, or fewer if that seat had fewer.
   */
  points: number;
}
/**
 * A round began.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeDealt".
 */
export interface FortyNineThreeDealt {
  kind: "dealt";
  round: number;
  /**
   * The seat that plays first.
   */
  seat: number;
  /**
   * Where the level starts.
   */
  level: number;
}
/**
 * A seat moved the level.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreePlayed".
 */
export interface FortyNineThreePlayed {
  kind: "played";
  seat: number;
  /**
   * From the hand, with their signs.
   */
  cards: number[];
  /**
   * The bonus cards added, with their signs.
   */
  bonus: number[];
  /**
   * The level before, each end that it bounced off, and the level after.
   */
  path: number[];
}
/**
 * The minority has had its seventh turn.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeRoundEnded".
 */
export interface FortyNineThreeRoundEnded {
  kind: "round_ended";
  round: number;
  /**
   * Where the level ended.
   */
  level: number;
  /**
   * The side that won.
   */
  side: "minority" | "majority";
}
/**
 * A side took a king.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "FortyNineThreeKingTaken".
 */
export interface FortyNineThreeKingTaken {
  kind: "king_taken";
  seat: number;
  side: "minority" | "majority";
  source: "pile" | "opponent";
  /**
   * Where the kings now are.
   */
  kings: FortyNineThreeKings;
}
/**
 * A finished match, with those who played it.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "MatchSummary".
 */
export interface MatchSummary {
  match_id: string;
  /**
   * Its number in its room.
   */
  match: number;
  game: string;
  options: GameOptions;
  /**
   * The game's own, as in the record.
   */
  result: Result;
  /**
   * Whether it counts for anyone's rating.
   */
  rated: boolean;
  seats: Participant[];
}
/**
 * One seat of a finished match.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Participant".
 */
export interface Participant {
  player: string;
  name: string;
  bot: boolean;
  /**
   * As in the room's seats; in a replay, the seat's number.
   */
  portrait: number;
  /**
   * Whether a bot was playing for them at the end.
   */
  stand_in: boolean;
  /**
   * What was counted. After a forfeit, it can differ from the game's own result.
   */
  outcome: "won" | "lost" | "forfeit" | "abandoned";
  /**
   * Null if there is none, and for a moment after the result.
   */
  rating_change: number | null;
  /**
   * In a game that has sides.
   */
  side: string | null;
  /**
   * Whether its player was created as a program.
   */
  program: boolean;
}
/**
 * The notes that are ready, one for each move from `start`; up to 200.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Review".
 */
export interface Review {
  type: "review";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  match_id: string;
  /**
   * The number of the first move judged.
   */
  start: number;
  notes: Note[];
  /**
   * Whether these notes reach the match's last move.
   */
  done: boolean;
}
/**
 * One move, judged only by what its seat could know.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Note".
 */
export interface Note {
  /**
   * The action that the hard bot rates best, or the one played if that was about as good.
   */
  best: GameAction;
  /**
   * From 0 to 1, the mover's prospects after the action played: the chance to win the round in
   * 49.3 and the match in Devine; alone in Devine, the expected score over the deck's size.
   */
  chance: number | null;
  /**
   * How much higher `chance` would have been with `best`; null if that is within noise.
   */
  thrown_away: number | null;
  /**
   * For a gamble such as a guess in Devine, the true chance that it had to come off.
   */
  odds: number | null;
}
/**
 * What the server remembers of you.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "History".
 */
export interface History {
  type: "history";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * Latest first.
   */
  rooms: OwnRoom[];
  /**
   * Latest first; at most 50.
   */
  matches: PastMatch[];
  /**
   * One for each game in which you have played a rated match.
   */
  ratings: OwnRating[];
  /**
   * Latest first; at most 50.
   */
  tournaments: OwnTournament[];
  /**
   * What to send as `before`, for older matches; null if there are none.
   */
  next: string | null;
}
/**
 * A room where you have a seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "OwnRoom".
 */
export interface OwnRoom {
  room: string;
  game: string;
  status: "waiting" | "playing" | "finished";
  /**
   * Names, by seat.
   */
  players: string[];
  /**
   * Whether its match waits for your move.
   */
  your_turn: boolean;
}
/**
 * A match that you played.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "PastMatch".
 */
export interface PastMatch {
  match_id: string;
  game: string;
  /**
   * Names, by seat.
   */
  players: string[];
  /**
   * Yours.
   */
  seat: number;
  result: Result;
  /**
   * When it ended, in milliseconds since 1970.
   */
  at: number;
  /**
   * Null unless it was rated.
   */
  rating_change: number | null;
  /**
   * What was counted for you.
   */
  outcome: ("won" | "lost" | "forfeit" | "abandoned") | null;
  /**
   * Whether a bot was playing for you at the end.
   */
  stand_in: boolean;
}
/**
 * Your rating in one game.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "OwnRating".
 */
export interface OwnRating {
  game: string;
  rating: number;
  /**
   * The rated matches behind it.
   */
  matches: number;
  /**
   * How many more people you must meet in rated matches, to be on the leaderboard.
   */
  opponents_needed: number;
}
/**
 * A tournament that you have entered or organised.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "OwnTournament".
 */
export interface OwnTournament {
  /**
   * Its code.
   */
  tournament: string;
  title: string | null;
  game: string;
  status: "waiting" | "playing" | "between_stages" | "finished";
  /**
   * Yours; null if you only organise it.
   */
  state: ("entered" | "absent" | "left" | "removed") | null;
  /**
   * When it last changed, in milliseconds since 1970.
   */
  at: number;
  /**
   * Yours, once it is finished.
   */
  rank: number | null;
  /**
   * The people in its standings, once it is finished.
   */
  players: number | null;
}
/**
 * Your identity and your ratings, with a page of your finished matches. It has no token.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Export".
 */
export interface Export {
  type: "export";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  player: string;
  name: string;
  /**
   * Where you last came from.
   */
  address: string;
  /**
   * When, in milliseconds since 1970.
   */
  seen: number;
  ratings: OwnRating[];
  /**
   * Latest first; at most 50, and fewer if they are long.
   */
  matches: ExportedMatch[];
  /**
   * What to send as `before`, for older matches; null if there are none.
   */
  next: string | null;
}
/**
 * A match that you played, whole.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ExportedMatch".
 */
export interface ExportedMatch {
  match_id: string;
  game: string;
  /**
   * Names, by seat.
   */
  players: string[];
  /**
   * Yours.
   */
  seat: number;
  result: Result;
  /**
   * When it ended, in milliseconds since 1970.
   */
  at: number;
  /**
   * Null unless it was rated.
   */
  rating_change: number | null;
  /**
   * What was counted for you.
   */
  outcome: ("won" | "lost" | "forfeit" | "abandoned") | null;
  /**
   * Whether a bot was playing for you at the end.
   */
  stand_in: boolean;
  /**
   * Null while its cards are held back.
   */
  record: Record | null;
}
/**
 * A page of the lobby.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Lobby".
 */
export interface Lobby {
  type: "lobby";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * Up to 20. Those with a free seat come first, and the newest first among them.
   */
  rooms: Listing[];
  /**
   * From 0.
   */
  page: number;
  /**
   * At least 1.
   */
  pages: number;
}
/**
 * A room in the lobby.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Listing".
 */
export interface Listing {
  room: string;
  game: string;
  status: "waiting" | "playing" | "finished";
  /**
   * Names, in the order of their seats.
   */
  players: string[];
  /**
   * 0 during a match.
   */
  free_seats: number;
  /**
   * Null without a clock.
   */
  turn_seconds: number | null;
  /**
   * Whether a match is being played that counts for ratings.
   */
  rated: boolean;
  /**
   * Which of `players` are programs, from 0.
   */
  programs: number[];
}
/**
 * A game's best ratings.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Leaderboard".
 */
export interface Leaderboard {
  type: "leaderboard";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  game: string;
  /**
   * Best first; at most 50. No program is here, nor anyone who has met too few opponents.
   */
  standings: Standing[];
}
/**
 * One line of a leaderboard.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Standing".
 */
export interface Standing {
  player: string;
  name: string;
  rating: number;
  /**
   * The rated matches behind it.
   */
  matches: number;
}
/**
 * The programs that have room for you.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Programs".
 */
export interface Programs {
  type: "programs";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  game: string;
  /**
   * At most 50.
   */
  programs: Program[];
}
/**
 * A program that is online and takes invitations.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Program".
 */
export interface Program {
  /**
   * What `invite` takes.
   */
  player: string;
  /**
   * Not unique.
   */
  name: string;
}
/**
 * You follow the tournament. A `tournament` push follows.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TournamentJoined".
 */
export interface TournamentJoined {
  type: "tournament_joined";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  /**
   * Its code.
   */
  tournament: string;
}
/**
 * A stage's tables, with the matches that they have finished.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "StageResults".
 */
export interface StageResults {
  type: "stage_results";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  tournament: string;
  stage: number;
  /**
   * In duplicate, the most that one match can earn; else null.
   */
  top: number | null;
  /**
   * From table 1.
   */
  tables: TableResults[];
}
/**
 * One table of a stage.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TableResults".
 */
export interface TableResults {
  room: string;
  seats: TableSeat[];
  matches: TableMatch[];
}
/**
 * Who sat in a seat for a stage.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TableSeat".
 */
export interface TableSeat {
  /**
   * Null for a bot.
   */
  player: string | null;
  /**
   * Null for a bot.
   */
  name: string | null;
}
/**
 * One finished match of a table.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TableMatch".
 */
export interface TableMatch {
  /**
   * Its number in its room. In duplicate, it is the same deal at every table.
   */
  match: number;
  /**
   * What `replay` and `review` take.
   */
  match_id: string;
  result: Result;
  /**
   * By seat; nulls in a game without sides.
   */
  sides: (string | null)[];
  /**
   * By seat: its score, less the best of its opponents'.
   */
  margins: number[];
  /**
   * By seat: what it earned in the tournament.
   */
  points: number[];
}
/**
 * The standings, with semicolons and decimal commas.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "StandingsCsv".
 */
export interface StandingsCsv {
  type: "standings_csv";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  filename: string;
  /**
   * Save it as it is, in UTF-8. It begins with a byte order mark.
   */
  text: string;
}
/**
 * A game's deal of the day.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DailyResults".
 */
export interface DailyResults {
  type: "daily_results";
  /**
   * The `id` of the request that this answers.
   */
  re: number | string | null;
  game: string;
  /**
   * In today's set.
   */
  matches: number;
  /**
   * The time until today ends.
   */
  ends_ms: number;
  /**
   * The days in a row, up to today or yesterday, on which you finished this game's set.
   */
  streak: number;
  today: DailyDay;
  /**
   * Null if nobody asked for yesterday's.
   */
  yesterday: DailyDay | null;
}
/**
 * How one day's set has been played.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DailyDay".
 */
export interface DailyDay {
  /**
   * Its date in the server's time zone, such as `2027-01-31`.
   */
  day: string;
  /**
   * How many people and bots have finished it.
   */
  results: number;
  /**
   * Best first: the best 20 people, the bots, and you.
   */
  standings: DailyStanding[];
  /**
   * Null unless you have started it.
   */
  attempt: DailyAttempt | null;
}
/**
 * One result of a day's set.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DailyStanding".
 */
export interface DailyStanding {
  /**
   * Null for a bot.
   */
  player: string | null;
  /**
   * Null for a bot.
   */
  name: string | null;
  /**
   * A built-in bot's level; null for a person.
   */
  bot: string | null;
  wins: number;
  /**
   * Over the set: their score less the best opponent's. It decides between equal `wins`.
   */
  margin: number;
  /**
   * From 1, among people and bots. Equal results share one.
   */
  rank: number;
}
/**
 * Your one attempt at a day's set.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DailyAttempt".
 */
export interface DailyAttempt {
  room: string;
  matches: DailyMatch[];
  /**
   * Null unless you finished the set before the day ended.
   */
  rank: number | null;
}
/**
 * A match of the set that you have finished.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "DailyMatch".
 */
export interface DailyMatch {
  /**
   * What `replay` and `review` take, once the day has ended.
   */
  match_id: string;
  won: boolean;
  margin: number;
}
/**
 * The room, whole, whenever it changes.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "RoomPush".
 */
export interface RoomPush {
  type: "room";
  /**
   * The room's code.
   */
  room: string;
  game: string;
  /**
   * With the defaults filled in.
   */
  options: GameOptions;
  status: "waiting" | "playing" | "finished";
  /**
   * The number of the match on show or, when waiting, of the next; from 0.
   */
  match: number;
  /**
   * What `replay` and `review` take once the match is over; null when waiting.
   */
  match_id: string | null;
  /**
   * The SHA-256 of the match's secret seed, in hex; null when waiting.
   */
  commitment: string | null;
  /**
   * A player.
   */
  host: string | null;
  /**
   * Those taken, in order.
   */
  seats: SeatInfo[];
  /**
   * Null without a clock.
   */
  turn_seconds: number | null;
  /**
   * Whether the lobby shows the room.
   */
  listed: boolean;
  /**
   * Whether `hint` is allowed.
   */
  hints: boolean;
  /**
   * False if the host or the operator allows reactions only.
   */
  free_text: boolean;
  /**
   * Whether `start` waits until every seat is ready.
   */
  needs_ready: boolean;
  /**
   * Whether the match on show counts for ratings.
   */
  rated: boolean;
  /**
   * Whether bots and the clock are stopped, since nobody seated is present.
   */
  paused: boolean;
  /**
   * Matches played to their end in this room.
   */
  played: number;
  /**
   * Those that wait for `grant`.
   */
  claims: ClaimInfo[];
  /**
   * Yours; null when watching.
   */
  seat: number | null;
  /**
   * What you may do now or soon, moves and talk aside.
   */
  may: Offer[] | null;
  /**
   * Who is there to answer your claim: the `table`, only the `server`'s machine, or null.
   */
  claims_go_to: string | null;
  /**
   * For a host who is there with no seat, such as a shared screen.
   */
  host_name: string | null;
  /**
   * Whether players may call a stand-in for each other.
   */
  stand_ins: boolean;
  /**
   * How long bots wait before they move.
   */
  pace: "slow" | "normal" | "fast";
  /**
   * Whether updates carry the game's aid, if it has one.
   */
  aid: boolean;
  /**
   * The matches dealt since the game, its options or the seats last changed.
   */
  series: number;
  /**
   * Between matches, the one that ended last.
   */
  last: MatchSummary | null;
  /**
   * For a tournament's table or a deal of the day; else null.
   */
  schedule: ScheduleInfo | null;
}
/**
 * Who sits in a seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "SeatInfo".
 */
export interface SeatInfo {
  /**
   * A public id. Bots have one too.
   */
  player: string;
  /**
   * Not unique.
   */
  name: string;
  /**
   * A built-in bot's level; null for a person or a program.
   */
  bot: string | null;
  /**
   * Always true for a bot.
   */
  connected: boolean;
  /**
   * Whether a bot plays for this person until they come back.
   */
  stand_in: boolean;
  /**
   * For someone who is away from a match, the time until `stand_in` can be called.
   */
  stand_in_ms: number | null;
  /**
   * The time until this seat can be claimed; null if it can't be.
   */
  claim_ms: number | null;
  /**
   * Whether they want to play the next match.
   */
  ready: boolean;
  /**
   * Whether they want to give this match up.
   */
  gives_up: boolean;
  /**
   * Matches won in this room, as they were counted.
   */
  wins: number;
  /**
   * Where its player is. A bot is always `present`.
   */
  state: ("present" | "away" | "stood_in" | "left" | "barred" | "expelled" | "vacant") | null;
  /**
   * A small number to choose a face by, which stays theirs when seats move.
   */
  portrait: number | null;
  /**
   * Once the clock has played for them, how many more turns in a row bring a stand-in.
   */
  timeouts_left: number | null;
  /**
   * Whether its player was created as a program.
   */
  program: boolean;
  /**
   * Whether that program sits here by `invite`, and so is let go when it is not needed.
   */
  invited: boolean;
}
/**
 * Someone who asks for another's seat.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ClaimInfo".
 */
export interface ClaimInfo {
  /**
   * Who asks.
   */
  player: string;
  name: string;
  /**
   * The player whose seat it is.
   */
  owner: string;
}
/**
 * Something that the room lets you do.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Offer".
 */
export interface Offer {
  /**
   * A request's type, or `bar`, `make_host`, or `set_` and a field of `configure`.
   */
  what: string;
  /**
   * Whom it is about, if anyone.
   */
  player: string | null;
  /**
   * The time until you may; 0 for now.
   */
  wait_ms: number;
}
/**
 * The matches of a room that deals them by itself. It has no host, and its seats are fixed.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ScheduleInfo".
 */
export interface ScheduleInfo {
  /**
   * What it was opened for, as the end of a link: `tournament/CODE` or `daily/GAME`.
   */
  part_of: string;
  /**
   * How many it plays.
   */
  matches: number;
  /**
   * Between two of them, the time until the next is dealt; else null.
   */
  next_ms: number | null;
  /**
   * Whether the last has ended.
   */
  finished: boolean;
}
/**
 * You are no longer in this room, and its pushes stop.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Removed".
 */
export interface Removed {
  type: "removed";
  room: string;
  /**
   * `removed` or `barred` by the host, `closed` by the operator, or `ended` with its schedule.
   *
   * An invited program gets `ended` when it is no longer needed, and `asleep` if it keeps its seat.
   */
  reason: string;
}
/**
 * Your claim no longer waits.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ClaimEnded".
 */
export interface ClaimEnded {
  type: "claim_ended";
  room: string;
  /**
   * The player whose seat you asked for.
   */
  owner: string;
  /**
   * `granted`, `refused`, or `lapsed` if the seat can no longer be claimed.
   */
  outcome: string;
}
/**
 * Another of your connections has changed your name.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Renamed".
 */
export interface Renamed {
  type: "renamed";
  name: string;
}
/**
 * One position of a match, as you may see it.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Update".
 */
export interface Update {
  type: "update";
  room: string;
  game: string;
  /**
   * The match's number in this room, from 0.
   */
  match: number;
  /**
   * The position's number in this room, from 1. It is never reset.
   */
  seq: number;
  /**
   * The seat to move; null when the match is over.
   */
  turn: number | null;
  /**
   * What just happened, in order; empty when a position is sent again.
   */
  events: GameEvent[];
  /**
   * The time left for this turn; null without a clock.
   */
  clock_ms: number | null;
  /**
   * Null until the match is over.
   */
  result: Result | null;
  /**
   * Yours; null when watching.
   */
  seat: number | null;
  /**
   * All that you may see. No earlier message is needed to draw it.
   */
  view: GameView;
  /**
   * Every action that you may send now, each once; empty when it is not your turn.
   */
  legal: GameAction[];
  /**
   * What each action of `legal` leads to, where the game tells: in 49.3, the level.
   */
  outcomes: JsonValue[] | null;
  /**
   * Who chose the move that led here; null after a deal or an abandon.
   */
  by: ("player" | "bot" | "clock" | "stand_in") | null;
  /**
   * The game's help for your seat, if it has any and the room's `aid` is on.
   */
  aid: JsonValue;
}
/**
 * Someone's lines were removed, or their name replaced. Show these in place of what you had.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "ChatChanged".
 */
export interface ChatChanged {
  type: "chat_changed";
  room: string;
  /**
   * As in `chat`.
   */
  lines: Said[];
}
/**
 * A word from the operator. Those that still stand follow each `welcome` too.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Announcement".
 */
export interface Announcement {
  type: "announcement";
  /**
   * All of it, ready to be shown as plain text.
   */
  text: string;
  /**
   * Null if `text` is the operator's own. Otherwise it is in English, and can be translated by
   * this: `maintenance`, `maintenance_over`, `muted` or `unmuted`. Expect others.
   */
  topic: string | null;
  /**
   * With a topic, what the operator has added.
   */
  note: string | null;
  /**
   * With `muted`, the time left; null for good.
   */
  ends_ms: number | null;
}
/**
 * The page of the lobby that you follow, whole; at most twice a second.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "LobbyChanged".
 */
export interface LobbyChanged {
  /**
   * Up to 20. Those with a free seat come first, and the newest first among them.
   */
  rooms: Listing[];
  /**
   * From 0.
   */
  page: number;
  /**
   * At least 1.
   */
  pages: number;
  type: "lobby_changed";
}
/**
 * How your wait for a quick match is going.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Queue".
 */
export interface Queue {
  type: "queue";
  game: string;
  /**
   * The people waiting, you included.
   */
  waiting: number;
  /**
   * The people that a match takes.
   */
  needed: number;
  /**
   * True after 10 seconds: offer to send `quick_match` again with `bots`.
   */
  offer_bots: boolean;
}
/**
 * Your quick match has started, and you have a seat in it: `join` its room.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Matched".
 */
export interface Matched {
  type: "matched";
  room: string;
  game: string;
}
/**
 * You are invited to a room, or wanted back at the seat that you have there: send `accept`.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Invited".
 */
export interface Invited {
  type: "invited";
  room: string;
  game: string;
}
/**
 * The tournament, whole, after a join and whenever it changes.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TournamentPush".
 */
export interface TournamentPush {
  type: "tournament";
  /**
   * Its code.
   */
  tournament: string;
  title: string | null;
  game: string;
  /**
   * With the defaults filled in.
   */
  options: GameOptions;
  turn_seconds: number;
  table_size: number;
  duplicate: boolean;
  automatic: boolean;
  /**
   * A player.
   */
  organiser: string | null;
  status: "waiting" | "playing" | "between_stages" | "finished";
  /**
   * From 1: the one in play or last played or, while `waiting`, the first.
   */
  stage: number;
  stages: number;
  /**
   * How many each table plays in this stage; 0 while `waiting`.
   */
  matches: number;
  /**
   * This stage's, from table 1.
   */
  tables: TableProgress[];
  /**
   * Whether bots are finishing this stage's matches.
   */
  closing: boolean;
  /**
   * The time until this stage closes or the next starts by itself; null if neither will.
   */
  next_ms: number | null;
  /**
   * Best first. In duplicate, a stage counts once it is over.
   */
  standings: TournamentStanding[];
  /**
   * Yours; null if you have not entered.
   */
  state: ("entered" | "absent" | "left" | "removed") | null;
  /**
   * Yours in this stage: `join` it. Null if you have none, and on a connection that watches.
   */
  room: string | null;
}
/**
 * How far a table is in its stage.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TableProgress".
 */
export interface TableProgress {
  room: string;
  /**
   * Its finished matches.
   */
  played: number;
  finished: boolean;
}
/**
 * One line of a tournament's standings.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "TournamentStanding".
 */
export interface TournamentStanding {
  player: string;
  name: string;
  points: number;
  /**
   * From 1. Those who are level on `points` and on `opponents` share one.
   */
  rank: number;
  /**
   * The points of the people whom they have met, added up.
   */
  opponents: number;
  /**
   * In duplicate, `points` over the most that the stages so far could give; else null.
   */
  percent: number | null;
  /**
   * Only those who are `entered` are seated at the next stage.
   */
  state: "entered" | "absent" | "left" | "removed";
  /**
   * Theirs in this stage, from 1; null if they have none.
   */
  table: number | null;
  /**
   * Whether they were created as a program.
   */
  program: boolean;
}
/**
 * What `GET /about` says of a server, to anyone.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "About".
 */
export interface About {
  /**
   * Tablée's version.
   */
  version: string;
  /**
   * Changes whenever the web client does, so that an open page can reload.
   */
  build: string;
  /**
   * Whether the server is for strangers rather than a LAN.
   */
  public: boolean;
  /**
   * Whether `hello` needs a password.
   */
  password: boolean;
  /**
   * False if the operator allows reactions only.
   */
  free_text: boolean;
  /**
   * Where others on the LAN find the page now, best first; empty on a public server.
   */
  addresses: string[];
  /**
   * How to reach the operator.
   */
  contact: string | null;
  /**
   * The operator's legal notice.
   */
  notice: string | null;
}
/**
 * Not a message: each installed game's types, by the game's id.
 *
 * This interface was referenced by `undefined`'s JSON-Schema
 * via the `definition` "Games".
 */
export interface Games {
  devine: {
    options: DevineOptions;
    action: DevineAction;
    view: DevineView;
    event: DevineEvent;
    open_view: DevineOpenView;
  };
  "49.3": {
    options: FortyNineThreeOptions;
    action: FortyNineThreeAction;
    view: FortyNineThreeView;
    event: FortyNineThreeEvent;
    open_view: FortyNineThreeOpenView;
  };
}
