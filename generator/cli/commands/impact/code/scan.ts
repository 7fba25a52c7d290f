// Goes through the user's code, and notes what it does with one API.
import ts from "typescript";
import type { Source } from "../../../../project/program/index.js";
import { scanProperties } from "./accesses.js";
import { scanComparison } from "./comparisons.js";
import { Flows } from "./flows.js";
import { Handovers } from "./handovers.js";
import { findMentions, noteMention } from "./mentions.js";
import type { Scope } from "./scope.js";
import { scanSettings } from "./settings.js";
import { Sight } from "./sight.js";
import { eachNode, symbolAt } from "./syntax.js";

/** A template can reach only what its component imports, so all of that is out of sight. */
function loseImport(
  { checker, types }: Scope,
  sight: Sight,
  node: ts.Node,
): void {
  const isBinding =
    ts.isImportSpecifier(node) ||
    ts.isImportClause(node) ||
    ts.isNamespaceImport(node);
  if (!isBinding || !node.name) return;
  for (const type of types.ofSymbol(symbolAt(node.name, checker))) {
    sight.lose(type, "out", { node, doubt: "template" });
    if (type.getCallSignatures().length === 0)
      sight.lose(type, "in", { node, doubt: "template" });
  }
}

/** Tells whether any source names the client. */
export function scan(scope: Scope, sources: readonly Source[]): boolean {
  const mentions = findMentions(scope, sources);
  if (mentions.length === 0) return false;
  const sight = new Sight(scope);
  const handovers = new Handovers(scope, sight, new Flows(scope, sight));
  for (const mention of mentions) noteMention(scope, sight, mention);
  for (const { file, isPartial } of sources) {
    eachNode(file, (node) => {
      scanProperties(scope, sight, node);
      scanComparison(scope, node);
      handovers.scan(node);
      if (ts.isCallExpression(node)) scanSettings(scope, sight, node);
      if (isPartial) loseImport(scope, sight, node);
    });
  }
  sight.loseBindings();
  return true;
}
