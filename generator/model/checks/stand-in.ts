import type { Scalar } from "../../runtime/checks/own-scalars.js";
import type { OwnScalar } from "../schema.js";

/** What the generator holds for a value of a user's scalar, whose code it never runs. */
export class StandIn {
  readonly scalar: OwnScalar;
  readonly wire: string | number;

  constructor(scalar: OwnScalar, wire: string | number) {
    this.scalar = scalar;
    this.wire = wire;
  }
}

export function standInScalar(scalar: OwnScalar): Scalar {
  return {
    decode: (wire: string | number) => new StandIn(scalar, wire),
    encode: ({ wire }: StandIn) => wire,
  };
}
