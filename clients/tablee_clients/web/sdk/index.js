// Play on a Tablée server from a browser or from Node. `index.d.ts` describes all that is public.

export { connect, preconnect } from "./client.js";
export { Disconnected, Refusal } from "./errors.js";
