// An MCP client calls the mind's tools. Needs @modelcontextprotocol/server and /client.
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { createMind } from "conatus";
import { createMcpServer } from "conatus/hosts/mcp";

const mind = createMind();
await mind.gate.open({ title: "Read the changelog", accepts: [{ kind: "self_report" }] });

const [near, far] = InMemoryTransport.createLinkedPair();
await (await createMcpServer(mind)).connect(far);
const client = new Client({ name: "example", version: "1" });
await client.connect(near);

const { content } = await client.callTool({ name: "conatus_status" });
console.log(content[0].text);
await client.close();
