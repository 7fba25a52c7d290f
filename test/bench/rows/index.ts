import type { Row } from "../support/round.js";
import { bundle } from "./bundle.js";
import { call, payloadScale } from "./calls.js";
import { diffScale } from "./diff.js";
import { fieldNames } from "./field-names.js";
import * as generation from "./generation.js";
import { guard } from "./guards.js";
import { handlers, routing } from "./handlers.js";
import { impact } from "./impact.js";
import { importScale } from "./import.js";
import { used } from "./used.js";
import { load, unions } from "./validators.js";
import { tsc } from "./tsc.js";

export const ROWS: readonly Row[] = [
  generation.first,
  generation.prettier,
  generation.check,
  generation.regenerate,
  generation.watch,
  generation.memory,
  generation.yaml,
  tsc,
  impact,
  used,
  load,
  bundle,
  guard,
  call,
  fieldNames,
  handlers,
  routing,
  generation.specScale,
  importScale,
  diffScale,
  payloadScale,
  unions,
];
