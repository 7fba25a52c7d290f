export class Decimal {
  readonly digits: string;

  constructor(digits: string) {
    if (!/^-?\d+(\.\d+)?$/.test(digits)) throw new RangeError("No decimal");
    this.digits = digits;
  }
}

export const decimal = {
  decode: (_wire: string | number, digits: string) => new Decimal(digits),
  encode: (value: Decimal) => value.digits,
};

export type OrderId = string & { readonly brand: "OrderId" };

export const orderId = {
  decode: (wire: string) => wire as OrderId,
  encode: (id: OrderId): string => id,
};
