// Prints the seconds that a Standard Schema takes to find the issues of a value.
import assert from "node:assert/strict";
import { secondsPerCall } from "./timing.ts";

const [module, name, text] = process.argv.slice(2);
const { validate } = (await import(module!))[name!]["~standard"];
const value = JSON.parse(text!);
console.log(secondsPerCall(() => assert(validate(value).issues.length > 0)));
