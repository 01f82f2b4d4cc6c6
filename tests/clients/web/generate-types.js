// Writes the protocol's types, from `tablee schema`, as the global namespace `Wire`.

import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(execSync("tablee schema", { encoding: "utf8" }));
const types = await compile(schema, "Message", {
  unreachableDefinitions: true,
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  format: false,
});
writeFileSync("wire.d.ts", `${types}\nexport as namespace Wire;\n`);
