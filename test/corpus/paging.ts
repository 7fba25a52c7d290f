// Counts the list operations of some specs, and those for which `pagination: "auto"` finds the paging.
// Usage: tsx test/corpus/paging.ts [--list] SPEC...
import { parseArgs } from "node:util";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { readApi } from "../../generator/project/read.js";

const PAGING_PARAMETER =
  /^(?:page|per_page|cursor|after|starting_after|offset|marker|page_?token)$/i;

const { values, positionals } = parseArgs({
  options: { list: { type: "boolean" } },
  allowPositionals: true,
});

function verdictOf({ paging, pagingGuess }) {
  if (pagingGuess)
    return `unsure, since ${pagingGuess.doubt}: ${JSON.stringify(pagingGuess.rule)}`;
  return paging ? JSON.stringify({ ...paging, item: undefined }) : "none";
}

for (const input of positionals) {
  const { plan } = await readApi(
    resolveSettings({ input, output: ".", pagination: "auto" }, "."),
  );
  const isListing = ({ parameters }) =>
    parameters.some(
      (one) => one.in === "query" && PAGING_PARAMETER.test(one.name),
    );
  const listings = plan.operations.filter(isListing);
  const others = plan.operations.filter((one) => one.paging && !isListing(one));
  const count = (field) => listings.filter((one) => one[field]).length;
  console.log(
    `${input}: ${listings.length} with a paging parameter, ${count("paging")} found, ${count("pagingGuess")} suggested; ${others.length} others found`,
  );
  if (!values.list) continue;
  for (const operation of plan.operations) {
    if (!isListing(operation) && !operation.paging && !operation.pagingGuess)
      continue;
    console.log(`  ${operation.names.call} ${verdictOf(operation)}`);
  }
}
