// Where a link leads, from whatever a person would type or paste. The Python SDK reads the same.

const DEFAULT_PORT = "4930";
const INVISIBLE = /[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u206f]/g;
const SCHEME = /\b(?:https?|wss?):\/\//i;
const NEARBY = /^([^.]*|[\d.]+|.*\.(local|localhost|lan|home|home\.arpa|internal))$/;
// SCREEN is also a room's code, so a name that stands alone must be in lower case.
const WITH_ARGUMENT =
  /^(watch|screen|replay|quick|me|tournament|standings|daily)(?:\/|%2F)+(?=[\w%-])/i;
const ALONE = /^(watch|screen|replay|quick|me|tournament|standings|daily|leaderboard)\b/;
const CODE = /^(?:[a-z0-9][\s\u2010-\u2015-]*){5}[a-z0-9](?![a-z0-9])/i;

/**
 * @typedef {object} Target Where a link leads within its server.
 * @property {string} screen `home`, `room`, `watch`, `screen`, `replay`, `quick`, `me`,
 *   `leaderboard`, `tournament`, `standings` or `daily`.
 * @property {string} argument A room's or a tournament's code, a match's id, a game's id or a
 *   player's token.
 */

/** @param {string} text */
function clean(text) {
  return text.replace(/\s/g, " ").replace(INVISIBLE, "").trim();
}

/** A link that was cut short is read as it stands. @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} fragment What follows the `#`. @returns {Target} */
export function parseTarget(fragment) {
  const text = clean(fragment).replace(/^[#/ ]+/, "");
  const named = WITH_ARGUMENT.exec(text) ?? ALONE.exec(text);
  const screen = named?.[1].toLowerCase() ?? "room";
  const rest = text.slice(named?.[0].length);
  let argument = decoded(rest.split(/[\s/?&#<>"`\])»”]/)[0].replace(/[.,;:!'’…*]+$/, ""));
  if (atATable(screen) || atATournament(screen)) {
    argument = CODE.exec(decoded(rest))?.[0] ?? argument;
    argument = argument.replace(/[\s\u2010-\u2015-]/g, "").toUpperCase();
    argument = argument.slice(0, 64);
  } else if (screen === "replay" || screen === "me") {
    argument = argument.split(/[^\w-]/)[0];
  }
  return { screen: screen === "room" && !argument ? "home" : screen, argument };
}

/** @param {string} screen */
export function atATable(screen) {
  return ["room", "watch", "screen"].includes(screen);
}

/** @param {string} screen */
export function atATournament(screen) {
  return screen === "tournament" || screen === "standings";
}

/** A link's server and its target, without the words and the punctuation around it.
 * @param {string} typed @returns {[string, Target]} */
export function splitLink(typed) {
  const text = clean(typed);
  const start = text.search(SCHEME);
  const link = text.slice(Math.max(0, start));
  const mark = link.includes("#") ? "#" : "%23";
  let [server, ...rest] = link.split(mark);
  let fragment = rest.join(mark);
  // A path may have a space in it.
  if (start >= 0 && !(start === 0 && rest.length && server.endsWith("/"))) {
    const [url, ...words] = server.split(/[ <>"`»”]/);
    server = url;
    if (words.join("")) fragment = "";
  }
  return [server.replace(/^[ <"'`(«“]+|[ >"'`)»”.,;!’…]+$/g, ""), parseTarget(fragment)];
}

/** @typedef {{page: string, socket: string, target: Target}} Address */

/** Read a host, a URL or any link of the page. Throws `TypeError`.
 * @param {string | URL} typed @returns {Address} */
export function parseAddress(typed) {
  const [server, target] = splitLink(String(typed ?? ""));
  try {
    const url = SCHEME.test(server) ? new URL(server) : guessScheme(server);
    if (!/^(\[.*\]|[\w-]+(\.[\w-]+)*\.?)$/.test(url.hostname)) throw new TypeError();
    const path = url.pathname.replace(/(\/ws|\/index\.html)?\/*$/, "/");
    const rest = `${url.protocol.endsWith("s:") && url.protocol !== "ws:" ? "s" : ""}://${url.host}`;
    return { page: `http${rest}${path}`, socket: `ws${rest}${path}ws`, target };
  } catch {
    throw new TypeError(
      `"${server.slice(0, 80)}" is not a server's address, such as 192.168.1.20:4930 or ` +
        "https://cards.example.org/.",
    );
  }
}

/** A bare domain is a public server; a bare IP address or local name is `tablee serve`.
 * @param {string} server */
function guessScheme(server) {
  if (server.includes("://")) throw new TypeError();
  const host = /^[\da-f]*(:[\da-f]*){2,}$/i.test(server) ? `[${server}]` : server;
  // Unlike `http:`, a scheme that URL does not know keeps a port of 80.
  const { port, hostname } = new URL(`tablee://${host}`);
  const secure = port ? port === "443" : !NEARBY.test(hostname.toLowerCase());
  const url = new URL(`${secure ? "https" : "http"}://${host}`);
  if (!port && !secure) url.port = DEFAULT_PORT;
  return url;
}
