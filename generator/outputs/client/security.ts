import { exportedConstant } from "../../kit/files/constant.js";
import type { Kit } from "../../kit/files/output.js";
import { runtimeType } from "../../kit/files/symbols.js";
import { printTerm, SECURITY_MODULE } from "../../kit/printers/wire.js";
import type { Plan } from "../../plan/plan.js";
import { schemeTerm } from "../../plan/wire/credentials.js";

/** The schemes that operations use. There is no module where there are none. */
export function emitSecurity({ operations, schemes }: Plan, kit: Kit): void {
  const used = new Set(operations.flatMap(({ security }) => security.flat()));
  for (const scheme of schemes.filter(({ name }) => used.has(name))) {
    const module = kit.module(SECURITY_MODULE);
    module.add(
      exportedConstant(
        scheme.constant,
        printTerm(schemeTerm(scheme), module),
        module.use(runtimeType("client", "Scheme")),
      ),
    );
  }
}
