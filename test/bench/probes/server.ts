// Serves JSON files on loopback by their index, and prints its origin.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const bodies = process.argv.slice(2).map((file) => readFileSync(file));
const server = createServer((request, response) => {
  const body = bodies[Number(/(\d+)\/\w+$/.exec(request.url!)?.[1])];
  response.writeHead(body ? 200 : 404, {
    "content-type": "application/json",
    "content-length": body?.length ?? 0,
  });
  response.end(body);
}).listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});

// Ends with the harness, however that ends.
process.stdin.resume().on("end", () => process.exit());
