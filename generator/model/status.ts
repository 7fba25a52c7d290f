import type { Status } from "./api.js";

/** Whether a declared status is in the 2xx class. What `default` stands for is the plan's to say. */
export function isSuccess(status: Status): boolean {
  return `${status}`.startsWith("2");
}
