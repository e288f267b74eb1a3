/**
 * The mind's tools as an MCP server. Needs `@modelcontextprotocol/server`.
 * @module conatus/hosts/mcp
 */
export { createMcpServer, type McpServerOptions } from "./server.js";
