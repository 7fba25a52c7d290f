const [module, origin] = process.argv.slice(2);
const { createClient, listMcpServerTools } = await import(module!);
const apiKey = "benchmark";
const client = createClient({ baseUrl: origin, auth: { apiKey } });

/** The MCP server whose tools the probe is to ask for. */
export const serverId = process.argv[4]!;

export function validatedCall(id: string): Promise<unknown> {
  return listMcpServerTools(client, { path: { mcp_server_id: id } });
}

export async function bareCall(id: string): Promise<unknown> {
  const response = await fetch(`${origin}/v1/convai/mcp-servers/${id}/tools`, {
    headers: { "xi-api-key": apiKey },
  });
  return response.json();
}
