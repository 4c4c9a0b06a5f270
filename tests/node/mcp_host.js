// The MCP SDK's client, connected to `winapp-ui mcp`.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { client, scratch } from './support.js';

export const hostInfo = { name: 'test', version: '1' };

/** What a stdio transport needs to start a server with these options, for `owner` if one is given. */
export function serverParameters(options = [], owner = process.env.WINAPP_UI_OWNER_ID) {
  const [command, args] = client('mcp', ...options);
  return { command, args, env: { ...process.env, WINAPP_UI_OWNER_ID: owner }, cwd: scratch, stderr: 'ignore' };
}

export async function connectHost(options, owner) {
  const host = new Client(hostInfo);
  await host.connect(new StdioClientTransport(serverParameters(options, owner)));
  return host;
}
