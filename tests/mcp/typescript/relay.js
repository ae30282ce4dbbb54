// The official TypeScript client, driven line by line: each line in is a call, and each line out is its result.

import { createInterface } from "node:readline";
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const { command, url, token, modern } = JSON.parse(process.argv[2]);
const Remote = url?.endsWith("/sse") ? SSEClientTransport : StreamableHTTPClientTransport;
const transport = url
  ? new Remote(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } })
  : new StdioClientTransport({ command: command[0], args: command.slice(1), env: process.env });
const client = new Client(
  { name: "tests", version: "1" },
  { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: modern ? { pin: "2026-07-28" } : "legacy" } },
);
const questions = [];
client.setRequestHandler("elicitation/create", async ({ params }) => {
  questions.push(params.message);
  return { action: "accept", content: {} };
});

await client.connect(transport);
console.log(JSON.stringify({ version: client.getNegotiatedProtocolVersion(), ...(await client.listTools()) }));
for await (const line of createInterface({ input: process.stdin })) {
  const result = await client.callTool(JSON.parse(line));
  console.log(JSON.stringify({ result, questions: questions.splice(0) }));
}
await client.close();
