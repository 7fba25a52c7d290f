// Prints what importing a module costs, and how many Standard Schemas it exports.
const [module] = process.argv.slice(2);

function heapBytes(): number {
  gc!();
  return process.memoryUsage().heapUsed;
}

const heapBefore = heapBytes();
const start = performance.now();
const exported: Record<string, unknown> = await import(module!);
const seconds = (performance.now() - start) / 1000;
const heap = heapBytes() - heapBefore;
const count = Object.values(exported).filter(
  (value) => "~standard" in Object(value),
).length;
console.log(JSON.stringify({ seconds, heap, count }));
