// Times one command as a whole process, in turns with an empty program and the peer, and over each warm connection.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { argumentsFor } from '../../build/node/dist/connection.js';
import { verbs } from '../../build/node/dist/index.js';
import { connectHost } from '../node/mcp_host.js';
import { client, path, windows } from '../node/support.js';
import { atLeast, cell, median, medianOf, must, peerProgram, succeeds, time } from './targets.js';

export function printHeading() {
  console.log('\nMedians in ms. The first three are whole processes; the last three are warm connections.');
  console.log(`${''.padEnd(31)}${['empty', 'ours', 'peer', '× empty', '× faster', 'batch', 'MCP', 'Node'].map((name) => name.padStart(9)).join('')}`);
}

/** In the peer's spelling, which ours shares. */
function commandWords(verb, options) {
  return argumentsFor(verb, options).toSpliced(verb.split(' ').length, 0, '--json');
}

export async function openInterfaces(ui) {
  const batch = spawn(...client('batch', '--json'), { stdio: ['pipe', 'pipe', 'ignore'] });
  const answers = createInterface({ input: batch.stdout })[Symbol.asyncIterator]();
  const mcp = await connectHost();
  return {
    close: () => (batch.stdin.end(), mcp.close()),
    warm: {
      batch: async (verb, options) => {
        batch.stdin.write(`${JSON.stringify(argumentsFor(verb, options))}\n`);
        if (JSON.parse((await answers.next()).value).exitCode) throw new Error(`${verb} failed in a batch`);
      },
      mcp: async (verb, options) => {
        if ((await mcp.callTool({ name: verb.replace(' ', '-'), arguments: options })).isError) throw new Error(`${verb} failed in MCP`);
      },
      node: (verb, options) => ui[verbs[verb].method](options),
    },
  };
}

export async function measure(interfaces, place, verb, options, { withPeer = true, slow = false } = {}) {
  const words = commandWords(verb, options);
  const samples = { empty: [], ours: [], peer: [] };
  must(client(...words));
  for (let round = 0; round < (slow ? 3 : 25); round++) {
    samples.empty.push(await time(() => must(windows(path('build/tests/empty.exe')))));
    samples.ours.push(await time(() => must(client(...words))));
    if (withPeer && round % 6 === 0) {
      const taken = await time(() => (withPeer = succeeds(windows(peerProgram, 'ui', ...words))));
      if (withPeer) samples.peer.push(taken);
    }
  }
  const row = { empty: median(samples.empty), ours: median(samples.ours), peer: median(samples.peer) };
  for (const [name, run] of Object.entries(interfaces.warm)) {
    if (name === 'mcp' && verb === 'status') continue; // It is not a tool.
    row[name] = await medianOf(Math.max(1, Math.min(101, Math.round(150 / Math.max(1, row.ours - row.empty)))), () => run(verb, options));
  }
  const speedup = row.peer && row.peer / row.ours;
  console.log(`${place.padEnd(14)}${verb.padEnd(17)}${[row.empty, row.ours, row.peer].map((value) => cell(value)).join('')}`
    + `${cell(row.ours / row.empty, 2)}${cell(speedup)}${[row.batch, row.mcp, row.node].map((value) => cell(value, 2)).join('')}`);
  const goal = { click: 4, 'send-keys': 4, screenshot: 3.5 }[verb] ?? (verb === 'inspect' && !place.endsWith(' 10') ? 10 : 3);
  if (speedup) atLeast(`${place} ${verb}, × peer`, speedup, goal);
  return row;
}
