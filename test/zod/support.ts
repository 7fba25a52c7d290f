/** Claims that each schema's inferred type, as input and as output, fits the client's. */
export function claimsOfFit(zodSource) {
  const names = [...zodSource.matchAll(/^export const z(\S+)/gm)];
  return [
    'import type * as z from "zod";',
    'import type * as api from "./client/index.js";',
    'import type * as schemas from "./client/zod.js";',
    ...names.map(([, name]) => {
      const schema = `typeof schemas.z${name}`;
      return `export const fits${name} = (value: z.input<${schema}> | z.output<${schema}>): api.${name} => value;`;
    }),
  ].join("\n");
}
