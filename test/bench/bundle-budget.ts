// A check of its own, since it needs GitHub's spec, which `npm test` does without.
import { REPOS_GET_BUDGET, reposGetBytes } from "./rows/bundle.js";
import { requireBenchPackage } from "./support/requirements.js";

requireBenchPackage();

const bytes = await reposGetBytes();
const fits = bytes <= REPOS_GET_BUDGET;
console.log(
  `createClient and reposGet: ${bytes} bytes gzipped, ${fits ? "within" : "over"} the budget of ${REPOS_GET_BUDGET}`,
);
process.exitCode = fits ? 0 : 1;
