// Requires each pair of scripts, given by name, to have the same syntax tree.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import ts from "typescript";

function tree(node) {
  const children = [];
  ts.forEachChild(node, (child) => void children.push(tree(child)));
  return [node.kind, node.operator, ts.isSourceFile(node) ? "" : node.text, children];
}

for (const [name, pair] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  const [source, served] = pair.map((text) => tree(ts.createSourceFile(name, text, ts.ScriptTarget.Latest)));
  assert.deepEqual(served, source, `${name} is changed by jsmin. Has it a template inside a template?`);
}
