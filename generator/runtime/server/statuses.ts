type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type Numeric<Text> = Text extends `${infer N extends number}` ? N : never;

/** The statuses that begin with a digit: `StatusRange<4>` is `4XX`. */
export type StatusRange<First extends string | number> =
  Numeric<`${First}${Digit}${Digit}`>;

const WITHOUT_BODY = [204, 205, 304];

export function allowsBody(status: number): boolean {
  return !WITHOUT_BODY.includes(status);
}

/** What an operation declares for a status. Its successes are always listed, so `default` stands for failures only. */
export function declaredFor<Declared>(
  responses: Readonly<Record<string, Declared>>,
  status: number,
): Declared | undefined {
  if (!Number.isInteger(status) || status < 200 || status > 599)
    return undefined;
  const declared =
    responses[status] ?? responses[`${Math.floor(status / 100)}XX`];
  return declared ?? (status >= 300 ? responses["default"] : undefined);
}
