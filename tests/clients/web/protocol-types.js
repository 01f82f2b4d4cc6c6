// Writes the SDK's `protocol.d.ts` from the protocol's schema. With --check, it only compares.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SCHEMA = "../../../protocol/schema.json";
const TYPES = "../../../clients/tablee_clients/web/sdk/protocol.d.ts";

const types = await compile(JSON.parse(readFileSync(SCHEMA, "utf8")), "Message", {
  unreachableDefinitions: true,
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  bannerComment: "// Generated from protocol/schema.json by `make schema`.",
  style: { printWidth: 100 },
});
if (!process.argv.includes("--check")) {
  writeFileSync(TYPES, types);
} else if (readFileSync(TYPES, "utf8").replaceAll("\r", "") !== types) {
  console.error("The SDK's protocol.d.ts is out of date. Run: make schema");
  process.exit(1);
}
