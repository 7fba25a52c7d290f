/**
 * Source that declares `Same<A, B>`, which is `true` for types with the same members at every depth. Mere
 * assignability would overlook a missing optional property.
 */
export const SAME = `
type Paths<T, Depth extends unknown[] = []> = Depth["length"] extends 8 ? never
  : T extends readonly (infer Item)[] ? \`[]\${Paths<Item, [...Depth, 0]>}\`
  : T extends object ? { [K in keyof T as string extends K ? never : K]-?: \`.\${K & string}\${"" | Paths<T[K], [...Depth, 0]>}\` } extends infer Each ? Each[keyof Each] & string : never
  : never;
type Mutual<A, B> = [A, B] extends [B, A] ? true : false;
export type Same<A, B> = 0 extends 1 & (A | B) ? false : Mutual<A, B> extends true ? Mutual<Paths<A>, Paths<B>> : false;
`;
