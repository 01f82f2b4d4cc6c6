// The public surface of the SDK. The type check holds the code to it.

import type * as Protocol from "./protocol.js";

export type { Protocol };

/** Each game's types, by its id. Declare another game's here by augmenting this module. */
export interface Games extends Protocol.Games {}

type GameId = keyof Games;

/** One position of a match. Comparing `game` with an id narrows `view`, `legal` and `events`. */
export type Update<G extends GameId = GameId> = {
  [Id in G]: Omit<Protocol.Update, "game" | "view" | "legal" | "events"> & {
    game: Id;
    view: Games[Id]["view"];
    legal: Action<Id>[];
    events: Games[Id]["event"][];
  };
}[G];

export type Action<G extends GameId = GameId> = Games[G]["action"];

type Choose<G extends GameId> = (update: Update<G>) => Action<G> | Promise<Action<G>>;

/** Among the pushes: the connection was lost, or is back with everything resumed. */
export interface Connection {
  type: "connection";
  online: boolean;
  /** Why it is offline. The push is repeated when the reason changes. */
  reason: Refusal | Disconnected | null;
}

export type Push = Exclude<Protocol.AnyPush, Protocol.Update> | Update | Connection;

export type RequestType = Protocol.AnyRequest["type"];
export type Fields<T extends RequestType> = Omit<
  Extract<Protocol.AnyRequest, { type: T }>,
  "type" | "id"
>;
export type ReplyTo<T extends RequestType> = Extract<
  Protocol.AnyReply,
  {
    type: T extends "hello"
      ? "welcome"
      : T extends "create" | "join" | "resume" | "daily" | "accept"
        ? "joined"
        : T extends "create_tournament" | "join_tournament"
          ? "tournament_joined"
          : T extends Protocol.AnyReply["type"]
            ? T
            : "ok";
  }
>;

export interface Cancellable {
  signal?: AbortSignal;
}

export interface RequestOptions extends Cancellable {
  /** Asked before each wait for the connection or the server. If false, `reason` is thrown. */
  retry?: (reason: Refusal | Disconnected) => boolean;
}

export interface ConnectOptions extends RequestOptions {
  /** Be the player whose `client.welcome.token` this was. */
  token?: string | null;
  /** What `client.next_token()` gave, if its replacement was cut short. Tried after `token`. */
  next_token?: string | null;
  /** The server's password, if it has one. */
  password?: string | null;
  /** A new player is declared a program, for life. A person's token is then refused. */
  program?: boolean;
  /** Aborting it closes the client, or gives up connecting. */
  signal?: AbortSignal;
  /** From `preconnect`, for the same address. */
  socket?: Preconnected | null;
}

export interface Preconnected {
  readonly closed: boolean;
}

/**
 * Be a player on the server at this host, URL or link. Once connected, it reconnects by itself.
 * Throws `TypeError` for a bad address, `Disconnected` if no server answers, and `Refusal`.
 */
export function connect(
  address: string | URL,
  name?: string | null,
  options?: ConnectOptions,
): Promise<Client>;

/** Open a socket while a name is still being typed, which saves `connect` two round trips. */
export function preconnect(address: string | URL): Preconnected;

/** One player on one server. Its methods throw `Refusal`, and `Disconnected` once it has ended. */
export interface Client {
  /** Your `player`, `name` and `token`, your `rooms` and the `games`, as of connecting. */
  readonly welcome: Protocol.Welcome;
  readonly online: boolean;
  /** The operator's latest on each topic. They can come too soon after connecting for `pushes`. */
  readonly announcements: Protocol.Announcement[];
  /** Open a room, as its host. */
  create(
    game: string,
    options?: object | null,
    settings?: Omit<Fields<"create">, "game" | "options">,
  ): Promise<Room>;
  /**
   * Sit, come back or watch, by a room's code or its link: by default, that of `connect`.
   * With `resume`, take no seat but one that is already yours.
   */
  join(
    code?: string | URL | null,
    options?: RequestOptions & { watch?: boolean; resume?: boolean },
  ): Promise<Room>;
  /** Wait for others who want this game, or start now with `bots`. With `resume`, go back to a
   * quick match that you are playing, of any game, rather than start another. */
  quick_match(
    game: string,
    options?: Cancellable & { bots?: boolean; resume?: boolean },
  ): Promise<Room>;
  /** Those that you can invite to this game now. */
  programs(game: string): Promise<Protocol.Program[]>;
  /**
   * Take invitations to these games while the loop runs, in so many `rooms` at once. It gives each
   * room, joined and seated: first those where people wait for you at a seat that you have already.
   * Only for a client that connected as a `program`.
   */
  invitations(
    games: string | string[],
    options?: Cancellable & { rooms?: number },
  ): AsyncIterableIterator<Room>;
  /** Open a tournament, as its organiser. You play in it too, unless you `watch`. */
  create_tournament(
    game: string,
    stages: number,
    options?: object | null,
    settings?: Omit<Fields<"create_tournament">, "game" | "stages" | "options">,
  ): Promise<Tournament>;
  /**
   * Enter, come back or watch, by a tournament's code or its link: by default, that of `connect`.
   * With `resume` you play only if you are entered already. A link to its standings watches.
   */
  join_tournament(
    code?: string | URL | null,
    options?: RequestOptions & { watch?: boolean; resume?: boolean },
  ): Promise<Tournament>;
  /** Your room for this game's deal of the day. The first call uses up your one attempt. */
  daily(game: string, options?: RequestOptions): Promise<Room>;
  /** How today's and yesterday's sets have been played, and your streak. */
  daily_results(game: string): Promise<Protocol.DailyResults>;
  /** A page of the listed rooms. */
  lobby(game?: string | null, page?: number): Promise<Protocol.Lobby>;
  /** That page now and whenever it changes, until your next call for the lobby. */
  follow_lobby(
    game?: string | null,
    page?: number,
    options?: Cancellable,
  ): AsyncIterableIterator<Protocol.Lobby | Protocol.LobbyChanged>;
  leaderboard(game: string): Promise<Protocol.Leaderboard>;
  /** Your rooms, your latest matches, your ratings and your tournaments.
   * With a reply's `next` as `before`, it has the matches that are older than that one's. */
  history(before?: string | null): Promise<Protocol.History>;
  /** Your identity, your ratings and all your finished matches, with their records. */
  export(options?: RequestOptions): Promise<Protocol.Export>;
  /** What `replace_token` will take. Store it beside the old one first. */
  next_token(): string;
  /** Revoke a token that has leaked, and get the new one. You stay the same player. `token` is a
   * `next_token` that another client of yours has stored. */
  replace_token(options?: RequestOptions & { token?: string }): Promise<string>;
  /** Send any request of the protocol. */
  request<T extends RequestType>(
    type: T,
    fields?: Fields<T>,
    options?: RequestOptions,
  ): Promise<ReplyTo<T>>;
  /** Every push from now on, until the loop is left or `signal` aborts. */
  pushes(options?: Cancellable): AsyncIterableIterator<Push>;
  /** The device or its network is back: check the connection now, or try again now. */
  wake(): void;
  /** Seats are kept. Node does not exit until this is called. */
  close(): void;
}

/** A room that the client has joined. Its methods throw `Refusal`. */
export interface Room {
  readonly code: string;
  /** What a person opens in a browser to come here. */
  readonly link: string;
  /** The latest `room` push: seats, options, status. */
  readonly state: Protocol.RoomPush;
  /** The latest position; null while the room is waiting. */
  readonly update: Update | null;
  /** Play a match to its end: on each of your turns, `choose(update)` gives the action. */
  play<G extends GameId = GameId>(choose: Choose<G>, game?: G): Promise<Protocol.Result>;
  /** Play the matches that are left at a tournament's table, or in a deal of the day. */
  play_all<G extends GameId = GameId>(choose: Choose<G>, game?: G): Promise<void>;
  /** Each position of the match on show, once, to its end; after that, of the next match. */
  updates<G extends GameId = GameId>(game?: G): AsyncIterableIterator<Update<G>>;
  /** Answer an update. It returns once the move is stored, whatever happens to the connection. */
  move(update: { seq: number }, action: Action, options?: RequestOptions): Promise<void>;
  /** Seat one of the server's bots. Host only. */
  add_bot(level?: Protocol.AddBot["level"]): Promise<void>;
  /** Have one of `client.programs` sit down. Host only. It throws `no_answer` after 10 seconds. */
  invite(player: string): Promise<void>;
  /** Start the next match with those seated. Host only. */
  start(): Promise<void>;
  /** Say that you want the next match, which a public server's listed rooms wait for. */
  ready(ready?: boolean): Promise<void>;
  say(text: string): Promise<void>;
  /** The record of a finished match: by default, the last. */
  record(match?: number | null): Promise<Protocol.Record>;
  /** Give up your seat or, during a match, let a bot stand in until you join again. */
  leave(options?: RequestOptions): Promise<void>;
  /** Whether `state.may` offers this now. */
  may(what: string, player?: string | null): boolean;
  /** Wait until a condition on `state` holds, such as enough seats being taken. */
  until(condition: (state: Protocol.RoomPush) => unknown, options?: Cancellable): Promise<void>;
  /** Send any request about this room. */
  request<T extends RequestType>(
    type: T,
    fields?: Omit<Fields<T>, "room">,
    options?: RequestOptions,
  ): Promise<ReplyTo<T>>;
}

/** A tournament that the client follows. Its methods throw `Refusal`. */
export interface Tournament {
  readonly code: string;
  /** What a person opens in a browser to enter. */
  readonly link: string;
  /** The latest `tournament` push: status, stage, standings. */
  readonly state: Protocol.TournamentPush;
  /** Play every match of every stage, as `Room.play` does one. It gives the last `state`. */
  play<G extends GameId = GameId>(choose: Choose<G>, game?: G): Promise<Protocol.TournamentPush>;
  /** Your table in each stage, joined, until the end. It throws `barred` if you are removed. */
  rooms(): AsyncIterableIterator<Room>;
  /** Seat everyone and start the next stage. Organiser only. */
  start_stage(): Promise<void>;
  /** Stop following it and, unless you only watch, stop playing. You keep your points. */
  leave(options?: RequestOptions): Promise<void>;
  /** Wait until a condition on `state` holds, such as enough people having entered. */
  until(
    condition: (state: Protocol.TournamentPush) => unknown,
    options?: Cancellable,
  ): Promise<void>;
  /** Send any request about this tournament. */
  request<T extends RequestType>(
    type: T,
    fields?: Omit<Fields<T>, "tournament">,
    options?: RequestOptions,
  ): Promise<ReplyTo<T>>;
}

/** A request that was refused. */
export class Refusal extends Error {
  constructor(code: string, message?: string, field?: string | null, retry_ms?: number | null);
  code: string;
  field: string | null;
  retry_ms: number | null;
  /** The operator's own words, which `message` has too. */
  note: string | null;
}

/** The server can't be reached, or the connection has ended for good. */
export class Disconnected extends Error {
  constructor(message: string, code?: number | null);
  /** What the server said as it closed, such as a ban's end. */
  refusal: Refusal | null;
  /** The WebSocket close code, if the server gave one. */
  code: number | null;
}
