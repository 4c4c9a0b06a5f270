#!/usr/bin/env node
import { spawnSync } from 'node:child_process';
import { commandLine } from './program.js';

// Under Wine the broker cannot see the script that calls this shim, so the shim names it as the owner.
if (process.platform !== 'win32' && process.env.WINAPP_UI_WORKFLOW_ID === undefined) {
  process.env.WINAPP_UI_OWNER_ID ??= `unix-parent-${String(process.ppid)}`;
}

// Ctrl+C reaches the client too, which needs this process to stay until it has reported what happened.
process.on('SIGINT', () => undefined);
const { status, error } = spawnSync(...commandLine(process.argv.slice(2)), { stdio: 'inherit' });
if (error) console.error(`winapp-ui: ${error.message}`);
process.exit(status ?? 1);
