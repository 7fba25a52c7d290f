import type { Operation } from "../../model/api.js";

export interface DefinitionNames {
  /** `Pet` */
  readonly type: string;
  /** `isPet` */
  readonly guard: string;
  /** `petSchema` */
  readonly schema: string;
  /** `petStatusValues`, for an enum. */
  readonly values?: string;
}

export interface OperationNames {
  /** `getPet` */
  readonly call: string;
  /** `GetPetOptions` */
  readonly options: string;
  /** `GetPetError` */
  readonly error: string;
  /** `listPetsItems`, the async iterator of an operation that pages. */
  readonly items?: string;
}

/** Every name that a client exports for its spec. */
export interface Names {
  definition(id: string): DefinitionNames;
  operation(operation: Operation): OperationNames;
  /** Whether the client exports this name, so that nothing else in its files may take it. */
  has(name: string): boolean;
}
