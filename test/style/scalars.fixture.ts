export class Decimal {
  readonly digits: string;

  constructor(digits: string) {
    if (!/^-?\d+(\.\d+)?$/.test(digits)) throw new RangeError("No decimal");
    this.digits = digits;
  }

  toJSON(): string {
    return "not what is sent";
  }
}

export const decimal = {
  decode: (_wire: string | number, digits: string) => new Decimal(digits),
  encode: (value: Decimal) => value.digits,
};

export const orderId = {
  decode: (wire: string) => wire as string & { readonly brand: "OrderId" },
  encode: (id: string) => id,
};

/** The program counts dollars, and the wire cents. */
export const cents = {
  decode(wire: number) {
    if (wire < 0 || !Number.isSafeInteger(wire))
      throw new RangeError("No amount");
    return wire / 100;
  },
  encode: (dollars: number) => Math.round(Math.abs(dollars) * 100),
};
