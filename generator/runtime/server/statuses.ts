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
