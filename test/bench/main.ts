import { Command, InvalidArgumentError } from "commander";
import { requireBenchPackage, requireMachine } from "./support/requirements.js";
import { ROWS } from "./rows/index.js";
import { Round, type Reading } from "./support/round.js";
import { machineLine, tableOf } from "./support/table.js";

const DEFAULT_RUNS = 3;

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number, 1 or more.");
}

const known = ROWS.map(({ name }) => name);
const program = new Command("npm run bench --")
  .description("Measures wireproof beside its peers, as a Markdown table.")
  .argument("[rows...]", `any of ${known.join(", ")} (default: all)`)
  .option("--runs <count>", `runs of each (default: ${DEFAULT_RUNS})`, count)
  .parse();
const stranger = program.args.find((name) => !known.includes(name));
if (stranger !== undefined) {
  program.error(`No row is named "${stranger}". Rows: ${known.join(", ")}.`);
}

requireMachine();
requireBenchPackage();

const { runs } = program.opts<{ runs?: number }>();
const plans = ROWS.filter(
  ({ name }) => program.args.length === 0 || program.args.includes(name),
).map((row) => ({
  row,
  runs: row.isDeterministic ? 1 : (runs ?? row.runs ?? DEFAULT_RUNS),
  readings: [] as Reading[],
}));
const header = machineLine();

// Every row runs once before any runs again, so that a slow minute falls on all sides.
for (let index = 0; plans.some(({ runs }) => index < runs); index++) {
  const round = new Round();
  for (const plan of plans.filter(({ runs }) => index < runs)) {
    console.error(`${plan.row.name}: run ${index + 1} of ${plan.runs}`);
    try {
      plan.readings.push(...(await plan.row.measure(round)));
    } catch (error) {
      console.error(`${plan.row.name} failed: ${(error as Error).message}`);
      plan.runs = 0;
      process.exitCode = 1;
    }
  }
}

const readings = plans.flatMap(({ readings }) => readings);
console.log(`${header}\n\n${await tableOf(readings)}`);
