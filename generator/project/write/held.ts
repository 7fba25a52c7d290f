/** The entries of the cache that a watching process keeps in memory: those of this run and of the last. */
export class Held {
  private earlier = new Map<string, Uint8Array>();
  private current = new Map<string, Uint8Array>();

  startRun(): void {
    this.earlier = this.current;
    this.current = new Map();
  }

  get(key: string): Uint8Array | undefined {
    const bytes = this.current.get(key) ?? this.earlier.get(key);
    if (bytes) this.set(key, bytes);
    return bytes;
  }

  set(key: string, bytes: Uint8Array): void {
    this.current.set(key, bytes);
  }
}
