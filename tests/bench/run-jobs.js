// Whole jobs on real WPF and Windows Forms, through winapp-ui and Microsoft's winapp.exe in turns, and what reading
// costs beside long grids. It exits 1 if a target is missed. Name parts to run only those: jobs, press, stalls,
// tables, verbs.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { workflow } from '../../build/node/dist/index.js';
import { App } from '../apps/support.js';
import { client, randomFrom, scratch, windows } from '../node/support.js';
import { measure as measureVerb, openInterfaces, printHeading } from './interfaces.js';
import { jobs } from './jobs.js';
import { atLeast, atMost, cell, ignorePeersInput, median, peerProgram, reportTargets, seed } from './targets.js';

const toolkits = ['wpf', 'forms'];
const longest = { wpf: 100000, forms: 10000 };
const random = randomFrom(Number(seed));
const programs = { ours: client, peer: (...words) => windows(peerProgram, 'ui', ...words) };
process.env.WINAPP_UI_OWNER_ID = 'bench';

const stockroom = (toolkit, rows) => new App().start('stockroom', '-Toolkit', toolkit, '-Rows', rows, '-Seed', seed);

/** Runs `work` with a function that runs one command, and gives what it cost the caller and the application. */
async function measure(app, program, work) {
  const cost = { calls: 0, ms: 0, bytes: 0, failures: 0 };
  const run = (...words) => {
    const began = performance.now();
    const target = words[0] === 'batch' ? [] : ['-a', String(app.pid)];
    const { status, stdout, stderr } = spawnSync(...programs[program](...words, ...target), { cwd: scratch, encoding: 'utf8', maxBuffer: Infinity, timeout: 180000 });
    cost.ms += performance.now() - began;
    cost.calls++;
    cost.failures += status !== 0;
    cost.bytes += Buffer.byteLength(stripVTControlCharacters(stdout + stderr));
    return stripVTControlCharacters(stdout).replaceAll('\r', '');
  };
  await app.cost();
  const answer = work(run);
  return { ...cost, ...await app.cost(), answer };
}

async function using(started, work) {
  const app = await started;
  try {
    return await work(app);
  } finally {
    await app.stop();
  }
}

const look = { ours: (run) => run('inspect', '--brief'), peer: (run) => run('inspect', '-i') };
const heading = (first, ...columns) => console.log(`\n${first.padEnd(44)}${columns.map((name) => name.padStart(9)).join('')}`);
const row = (name, ...values) => console.log(`${name.padEnd(44)}${values.map((value) => (typeof value === 'string' ? value.padStart(9) : cell(value, 0))).join('')}`);

/** Each attempt has a new application, which neither program has seen. */
function attempt(job, program, scene) {
  return using(stockroom(scene.toolkit, scene.rows), async (app) => {
    const on = (step) => `${step} -a ${app.pid}`;
    const cost = await measure(app, program, (run) => {
      const seen = look[program](run);
      try {
        return job[program](run, { ...scene, on, look: seen });
      } catch {
        return undefined;
      }
    });
    const right = await Promise.resolve().then(() => job.judge(app, cost.answer, scene)).catch(() => false);
    return { ...cost, right };
  });
}

async function benchJobs() {
  const sums = { ours: { calls: 0, ms: 0, bytes: 0 }, peer: { calls: 0, ms: 0, bytes: 0 } };
  let wrong = 0;
  for (const toolkit of toolkits) {
    const rows = 100 + random(100);
    heading(`${toolkit}, beside ${rows} rows`, 'right', 'calls', 'ms', 'bytes', 'elements', 'busy ms');
    for (const job of jobs) {
      const scene = { toolkit, rows, row: 40 + random(rows - 40) };
      const results = { ours: await attempt(job, 'ours', scene), peer: await attempt(job, 'peer', scene) };
      for (const [program, { right, calls, ms, bytes, elements, stall }] of Object.entries(results)) {
        row(program === 'ours' ? job.name : '  the peer', right ? 'yes' : 'NO', calls, ms, bytes, elements, stall);
        if (results.peer.right) for (const measured of ['calls', 'ms', 'bytes']) sums[program][measured] += results[program][measured];
      }
      wrong += !results.ours.right;
      atMost('the longest that a job kept its application busy, in ms', results.ours.stall, 250);
    }
  }
  heading('The jobs that the peer got right', 'calls', 'ms', 'bytes');
  for (const [program, { calls, ms, bytes }] of Object.entries(sums)) row(program, calls, ms, bytes);
  atLeast('jobs that came out right', 2 * jobs.length - wrong, 2 * jobs.length);
  atLeast("the peer's calls / ours", sums.peer.calls / sums.ours.calls, 2);
  atLeast("the peer's time / ours", sums.peer.ms / sums.ours.ms, 10);
  atLeast("the peer's bytes / ours", sums.peer.bytes / sums.ours.bytes, 10);
}

async function firstPress(toolkit, rows, program, samples) {
  const costs = [];
  while (costs.length < samples) {
    costs.push(await using(stockroom(toolkit, rows), async (app) => {
      const cost = await measure(app, program, (run) => run(program === 'ours' ? 'invoke' : 'click', 'Save'));
      const presses = (await app.events()).length;
      if (program === 'ours' && presses !== 1) throw new Error(`the button was pressed ${presses} times beside ${rows} rows`);
      if (!presses) console.log(`The peer did not press it, and ${cost.failures ? 'failed' : 'reported success'}.`);
      return cost;
    }));
  }
  const [ms, elements, stall] = ['ms', 'elements', 'stall'].map((measured) => median(costs.map((cost) => cost[measured])));
  row(`${toolkit}, ${rows} rows${program === 'peer' ? ', the peer' : ''}`, ms, elements, stall);
  return { ms, elements };
}

async function benchPress() {
  heading('A press, as the first command to its window', 'ms', 'elements', 'busy ms');
  for (const toolkit of toolkits) {
    const [few, many] = [await firstPress(toolkit, 30, 'ours', 3), await firstPress(toolkit, longest[toolkit], 'ours', 3)];
    atMost(`${toolkit}: a press beside ${longest[toolkit]} rows / beside 30, in time`, many.ms / few.ms, 2);
    atMost(`${toolkit}: the same in elements`, many.elements / few.elements, 2);
  }
  const [ours, peer] = [await firstPress('forms', 3000, 'ours', 3), await firstPress('forms', 3000, 'peer', 1)];
  atLeast("forms: a press beside 3000 rows, the peer's time / ours", peer.ms / ours.ms, 100);
}

async function benchStalls() {
  const commands = [['inspect', '--brief'], ['inspect', '-i'], ['get-value', 'Nowhere'], ['search', 'part-17'],
    ['wait-for', 'Nowhere', '-t', '10000'], ['table'], ['get-value', '--row', '9000', '--column', 'Units']];
  for (const toolkit of toolkits) {
    heading(`${toolkit}, beside ${longest[toolkit]} rows`, 'ms', 'bytes', 'elements', 'busy ms');
    const briefBytes = await using(stockroom(toolkit, longest[toolkit]), async (app) => {
      const scrolling = async () => median([await app.ask('Measure-Scrolling'), await app.ask('Measure-Scrolling'), await app.ask('Measure-Scrolling')].map(Number));
      const before = await scrolling(), costs = [];
      for (const words of commands) {
        const { ms, bytes, elements, stall } = await measure(app, 'ours', (run) => run(...words));
        row(words.join(' '), ms, bytes, elements, stall);
        atMost('the longest that a command kept its application busy, in ms', stall, 250);
        costs.push(bytes);
      }
      atMost(`${toolkit}: the application's own scrolling afterwards / before`, await scrolling() / before, 1.25);
      return costs[0];
    });
    await using(stockroom(toolkit, 30), async (app) => {
      const [ours, peer] = [await measure(app, 'ours', look.ours), await measure(app, 'peer', look.peer)];
      row('inspect --brief beside 30 rows', ours.ms, ours.bytes, ours.elements, ours.stall);
      row("  the peer's inspect -i", peer.ms, peer.bytes, peer.elements, peer.stall);
      atLeast(`${toolkit}: the bytes of the peer's inspect -i / of inspect --brief`, peer.bytes / ours.bytes, 8);
      atMost(`${toolkit}: the bytes of inspect --brief beside ${longest[toolkit]} rows / beside 30`, briefBytes / ours.bytes, 1.05);
    });
  }
}

async function exportTable(name, started, data) {
  return using(started, async (app) => {
    const { ms, elements, stall } = await measure(app, 'ours', (run) => run('table', '-o', 'table.csv'));
    const written = readFileSync(join(scratch, 'table.csv'), 'utf8').trimEnd().split('\r\n').slice(1).join(' ');
    const right = written === await app.ask(`${data}.Rows | ForEach-Object { $_.ItemArray -join ',' }`);
    row(name, right ? 'yes' : 'NO', ms, elements, stall);
    atLeast("exports that equal the application's data", Number(right), 1);
    atMost('the longest that an export kept its application busy, in ms', stall, 250);
    return ms;
  });
}

async function benchTables() {
  heading('table -o', 'right', 'ms', 'elements', 'busy ms');
  for (const toolkit of toolkits) {
    const few = await exportTable(`${toolkit}, 2000 rows`, stockroom(toolkit, 2000), '$parts');
    const many = await exportTable(`${toolkit}, 20000 rows`, stockroom(toolkit, 20000), '$parts');
    atMost(`${toolkit}: exporting 20000 rows / 2000`, many / few, 12);
  }
  await exportTable('wpf, 500 by 30, virtualized columns', new App().start('wide-grid'), '$t');
}

/** The verbs that the peer lacks, and that need a real application. */
const ownVerbs = [
  ['inspect', { brief: true }], ['table', { selector: 'Stock' }], ['get-value', { row: 'Part=part-25', column: 'Units' }],
  ['menu', { path: 'File > Export > As CSV' }], ['select', { selector: 'Sites', paths: ['South > Naples'] }],
  ['select-text', { selector: 'Notes', text: 'back' }], ['set-window', { at: '20,20' }],
];

async function benchVerbs() {
  printHeading();
  await workflow(async (ui) => {
    const interfaces = await openInterfaces(ui);
    for (const [toolkit, rows] of toolkits.flatMap((toolkit) => [[toolkit, 30], [toolkit, longest[toolkit]]])) {
      await using(stockroom(toolkit, rows), async ({ window }) => {
        for (const [verb, options] of ownVerbs) await measureVerb(interfaces, `${toolkit} ${rows}`, verb, { ...options, window }, { withPeer: false, slow: true });
      });
    }
    await interfaces.close();
  }, { owner: 'bench' });
}

const parts = { jobs: benchJobs, press: benchPress, stalls: benchStalls, tables: benchTables, verbs: benchVerbs };
console.log(`seed ${seed}`);
ignorePeersInput();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
process.exitCode = reportTargets() ? 1 : 0;
