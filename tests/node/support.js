// What the Node tests, the benchmark and the stress run share.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
export const windowsPath = (name) => (process.platform === 'win32' ? name : `Z:${name}`);
export const scratch = mkdtempSync(join(tmpdir(), 'winapp-ui-'));
process.env.WINAPP_UI_INSTANCE = `node-${process.pid}`;

/** [command, args] for a Windows program. */
export const windows = (program, ...args) => (process.platform === 'win32' ? [program, args] : ['wine', [program, ...args]]);
export const client = (...args) => windows(path('build/winapp-ui.exe'), ...args);
export const cli = (...args) => spawnSync(...client(...args), { cwd: scratch, encoding: 'utf8', maxBuffer: Infinity });
export const brokerStatus = () => JSON.parse(cli('broker', 'status', '--json').stdout || 'null');

/** How long any one wait may take. Several applications may be starting at once on a busy machine. */
export const PATIENCE_MS = 180000;

export async function until(condition) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await condition()); await delay(10)) {
    if (Date.now() > deadline) throw new Error(`never became true: ${condition}`);
  }
}

/** A repeatable stream of numbers below `limit`. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}

let fixtureCount = 0;

export async function startFixture(kind, ...options) {
  const log = `fixture-${++fixtureCount}.log`;
  const child = spawn(...windows(path(`build/tests/fixture-${kind}.exe`), '--log', log, ...options), {
    cwd: scratch,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const ended = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => (await lines.next()).value;
  const [, pid, window] = (await next()).split(' ').map(Number);
  await next();
  await next();
  return {
    pid,
    window,
    ask(line) {
      child.stdin.write(`${line}\n`);
      return next();
    },
    async stop() {
      child.stdin.end();
      await ended;
    },
    events: (start) =>
      readFileSync(join(scratch, log), 'utf8')
        .split('\n')
        .map((line) => ({ time: parseInt(line), text: line.slice(line.indexOf(' ') + 1) }))
        .filter(({ text }) => text.startsWith(start)),
  };
}
