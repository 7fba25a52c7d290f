// What generated code may import from the runtime, so that a wrong module or name does not compile.
// Each folder of the runtime has its tables here. They are types alone, and load none of its code.
import type { CheckTypes, CheckValues } from "./checks.js";
import type { DriftTypes, DriftValues } from "./drift.js";
import type { HttpTypes, HttpValues } from "./http.js";
import type { MockTypes, MockValues } from "./mock.js";
import type { OAuthTypes, OAuthValues } from "./oauth.js";
import type { QueryTypes, QueryValues } from "./query.js";
import type { ServerTypes, ServerValues } from "./server.js";
import type { ToolTypes, ToolValues } from "./tools.js";

type Values = CheckValues &
  DriftValues &
  HttpValues &
  MockValues &
  OAuthValues &
  QueryValues &
  ServerValues &
  ToolValues;

/** TypeScript cannot list the types that a module exports, so these tables name each one. */
type Types = CheckTypes &
  DriftTypes &
  HttpTypes &
  MockTypes &
  OAuthTypes &
  QueryTypes &
  ServerTypes &
  ToolTypes;

export type ValueModule = keyof Values;
export type TypeModule = keyof Types;

export type ValueName<From extends ValueModule> = keyof Values[From] & string;
export type TypeName<From extends TypeModule> = keyof Types[From] & string;

/** A module of the runtime, and a value that it exports. */
export type RuntimeValue = {
  [From in ValueModule]: readonly [from: From, name: ValueName<From>];
}[ValueModule];

/** A module of the runtime, and a type that it exports. */
export type RuntimeType = {
  [From in TypeModule]: readonly [from: From, name: TypeName<From>];
}[TypeModule];
