// Gives the page's JSDoc the protocol's types as `Wire`, with no import.

export * from "../../../clients/tablee_clients/web/sdk/protocol.js";
export as namespace Wire;
