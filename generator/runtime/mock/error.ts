/** A mock that cannot be made as asked. The message says what to mend. */
export class MockError extends Error {
  override readonly name = "MockError";
}
