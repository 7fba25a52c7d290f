import type { Declare } from "../../kit/files/memory.js";
import type { Module } from "../../kit/files/module.js";
import { asType, moduleValue } from "../../kit/files/symbols.js";

/** The module in which the files of all tags have the shapes of definitions declared. */
export class Home {
  readonly module: () => Module;
  private readonly declare: Declare;
  private readonly guests = new WeakMap<Module, Declare>();

  constructor(module: () => Module, declare: Declare) {
    this.module = module;
    this.declare = declare;
  }

  /** A tag's file declares through the kit, which notes each request. */
  admit(guest: Module, declare: Declare): void {
    this.guests.set(guest, declare);
  }

  /** The name by which a module refers to a declaration. */
  nameIn(user: Module, sort: "type" | "value", ...request: string[]): string {
    const home = this.module();
    if (user === home) return this.declare(...request);
    const symbol = moduleValue(home.path, this.guests.get(user)!(...request));
    return user.use(sort === "type" ? asType(symbol) : symbol);
  }
}
