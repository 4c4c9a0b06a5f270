// Runs each case through Microsoft's winapp.exe and through winapp-ui.exe, and compares what they did.
// --transcript prints the peer's raw results instead. --self compares the peer with itself, to check this script.
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { cases } from './cases.js';
import { compareJobs } from './jobs.js';
import { rules } from './rules.js';
import { withoutWinesLines } from './wine.js';

const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const program = (name, ...rest) => [...(process.platform === 'win32' ? [] : ['wine']), path(name), ...rest];
const peer = program('tests/node_modules/@microsoft/winappcli/bin/win-x64/winapp.exe', 'ui');
const product = process.argv.includes('--self') ? peer : program('build/winapp-ui.exe');
const folder = mkdtempSync(join(tmpdir(), 'winapp-compat-'));
const env = { ...process.env, WINAPP_UI_INSTANCE: `compat-${process.pid}`, WINAPP_UI_OWNER_ID: 'compat' };

function execute([command, ...first], rest) {
  const { status, stdout, stderr } = spawnSync(command, [...first, ...rest], { cwd: folder, env, encoding: 'utf8', timeout: 30000 });
  return { exit: status, out: stdout, err: withoutWinesLines(stderr) };
}

async function startFixture(scene) {
  const log = `${scene}.log`;
  const [command, ...rest] = program('build/tests/fixture-drawn.exe', '--scene', scene, '--log', log);
  const child = spawn(command, rest, { cwd: folder, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const reply = async () => (await replies.next()).value;
  const fixture = {
    scene,
    ask: (line) => (child.stdin.write(`${line}\n`), reply()),
    stop: () => new Promise((done) => (child.on('exit', done), child.stdin.end())),
    // Activation is left out: a fixture that starts or closes activates itself or its neighbour.
    events: () => readFileSync(join(folder, log), 'utf8').split('\n').map((line) => line.replace(/^\d+ /, ''))
      .filter((line) => line && !/^(activated|deactivated|destroyed)/.test(line)),
    async adopt(ready) {
      [, fixture.pid, fixture.hwnd] = ready.split(' ');
      await reply();
      await reply();
    },
  };
  await fixture.adopt(await reply());
  return fixture;
}

function argumentsOf({ text }, fixture) {
  const slug = () => JSON.parse(execute(peer, ['get-value', '100', '-w', fixture.hwnd, '--json']).out).elementId;
  const words = text.replace(/^!/, '').replace('{pid}', fixture.pid).replace('{hwnd}', fixture.hwnd).replace('{slug}', slug)
    .split(' ').map((word) => (word === "''" ? '' : word.replaceAll('~', ' ')));
  return text.startsWith('!') ? words : [...words, '-w', fixture.hwnd];
}

// Takes out what differs between two runs of one program, and the peer's colour and wrapping.
function normalize(raw, item, fixture) {
  let text = stripVTControlCharacters(raw).replace(/(after |"waitedMs": )\d+/, '$10').replace(/\d+KB/, '0KB');
  if (item.acts) text = text.replaceAll(fixture.hwnd, '1').replace(/-[0-9a-f]{4}\b/g, '-0000');
  try {
    if (/^[[{]/.test(text)) return JSON.parse(text);
  } catch {
    // Text that starts with a bracket.
  }
  return text.replace(/\[\r?\n/g, '[').replace(/\s+/g, ' ').trim();
}

async function observe(command, item, fixture) {
  if (item.acts) await fixture.adopt(await fixture.ask('recreate'));
  const before = fixture.events().length;
  const raw = execute(command, argumentsOf(item, fixture));
  await fixture.ask('sync');
  const [out, err] = [raw.out, raw.err].map((text) => normalize(text, item, fixture));
  return { raw, result: { exit: raw.exit, out, err, state: await fixture.ask('state'), events: fixture.events().slice(before) } };
}

async function compare(item, fixture) {
  const theirs = (await observe(peer, item, fixture)).result;
  const ours = (await observe(product, item, fixture)).result;
  if (product !== peer) for (const rule of Object.values(rules)) rule(theirs, ours, item.text);
  return Object.keys(theirs).flatMap((part) => {
    const [a, b] = [theirs, ours].map((result) => JSON.stringify(result[part]));
    if (a === b) return [];
    const from = Math.max(0, a.split('').findIndex((unit, index) => unit !== b[index]) - 40);
    return [`  ${part}\n    peer: ${a.slice(from, from + 240)}\n    ours: ${b.slice(from, from + 240)}`];
  });
}

// The check on the capture stand-in: under Wine the peer has no other way to a covered window's pixels.
function limePixels(command, fixture) {
  const file = join(folder, 'covered.png');
  rmSync(file, { force: true });
  execute(command, ['screenshot', '-w', fixture.hwnd, '-o', 'covered.png']);
  const { stdout } = spawnSync('ffmpeg', ['-i', file, '-pix_fmt', 'rgb24', '-f', 'rawvideo', '-'], { maxBuffer: Infinity });
  return stdout.filter((red, at) => at % 3 === 0 && red === 50 && stdout[at + 1] === 205 && stdout[at + 2] === 50).length;
}

const manual = readFileSync(path('docs/compatibility.md'), 'utf8');
const undocumented = Object.keys(rules).filter((name) => !manual.includes(`\`${name}\``));
if (undocumented.length) throw new Error(`docs/compatibility.md lacks the rules ${undocumented.join(', ')}`);

const filter = new RegExp(`^${(process.env.WINAPP_TEST_FILTER ?? '*').replace(/[^\w*?]/g, '\\$&').replaceAll('*', '.*').replaceAll('?', '.')}$`);
execute(peer, ['list-windows']); // Its first run prints a welcome.
let fixture;
let passed = 0;
let failed = 0;
// The peer's own clicks and keys would count as a person's.
if (product !== peer) execute(product, ['broker', 'config', 'person-quiet-ms', '0']);
for (const item of cases.filter(({ text }) => filter.test(text))) {
  if (fixture?.scene !== item.scene) {
    await fixture?.stop();
    fixture = await startFixture(item.scene);
  }
  if (process.argv.includes('--transcript')) {
    const { raw, result } = await observe(peer, item, fixture);
    console.log(`=== [${item.scene}] ${item.text}\nexit ${raw.exit}; saw ${result.events}\n${raw.out}${raw.err && `--- stderr\n${raw.err}`}`);
    continue;
  }
  const differences = await compare(item, fixture);
  if (differences.length) console.log(`FAILED [${item.scene}] ${item.text}\n${differences.join('\n')}`);
  if (differences.length) failed++;
  else passed++;
}
await fixture?.stop();
if (filter.test('screenshot pixels')) {
  fixture = await startFixture('default');
  await fixture.ask('cover');
  const counts = [peer, product].map((command) => limePixels(command, fixture));
  if (counts.every((count) => count === 80 * 50)) passed++;
  else (failed++, console.log(`FAILED screenshot pixels: the peer and we see ${counts} of the covered panel's 4000`));
  await fixture.stop();
}
if (filter.test('real applications') && product !== peer) {
  const tally = await compareJobs([peer, product].map((command) => (args) => execute(command, args)));
  passed += tally.passed;
  failed += tally.failed;
}
if (product !== peer) execute(product, ['broker', 'stop']);
rmSync(folder, { recursive: true, force: true });
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
