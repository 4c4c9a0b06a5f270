// 64 owners work on several applications while things are killed at random, and then a few work beside rude owners.
// Only the applications' own logs are believed.
// Usage: run.js COMMANDS KILLS POLITE_ROUNDS. WINAPP_STRESS_SEED picks the commands and the victims.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { Connection } from '../../build/node/dist/connection.js';
import { brokerStatus, cli, path, randomFrom, scratch, until, windows } from '../node/support.js';
import { canvas, click, judgeInput, judgeWrites, pickFromMenu, run, startForm, tally, type, write } from './evidence.js';
import { workBesideRudeOwners } from './rude.js';

const OWNERS = 64;
const [commandGoal, killGoal, politeRounds] = process.argv.slice(2).map(Number);
const seed = Number(process.env.WINAPP_STRESS_SEED ?? 1);
const random = randomFrom(seed);
const pick = (list) => list[random(list.length)];

const forms = await Promise.all([0, 1, 2].map(startForm));
const agents = Array.from({ length: OWNERS }, (_, index) => ({ name: `owner-${index}`, random: randomFrom(seed * 1000 + index), timeout: 1000 }));
const pairs = [];
const kills = { client: 0, worker: 0, broker: 0, freeze: 0, close: 0 };

async function burst(agent) {
  const form = () => forms[agent.random(forms.length)];
  const first = await write(agent, form());
  const { window } = form();
  const between = [
    ['get-value', { window, selector: '100' }], ['inspect', { window }], ['list-windows', {}], ['search', { window, selector: 'Submit' }],
    ['invoke', { window, selector: 'Remember' }], ['snapshot', { window }],
  ];
  const held = [['drag', { window: canvas.window, from: `${100 + agent.random(400)},600`, to: '130' }], ['send-keys', { window: canvas.window, keys: 'shift+f5', target: '130' }]];
  const input = [
    () => click(agent), () => type(agent), () => pickFromMenu(agent, form()),
    async () => ({ answer: await run(agent, ...held[agent.random(held.length)]) }),
  ];
  const middle = agent.random(5) ? await run(agent, ...between[agent.random(between.length)]) : (await input[agent.random(input.length)]()).answer;
  const second = await write(agent, form());
  if (middle.code !== 'outcome_unknown' && !middle.coordination?.interrupted) pairs.push([first, second]);
  await run(agent, 'yield', {});
}

async function work(goal) {
  await Promise.all(agents.map(async (agent) => {
    while (tally.commands < goal) await burst(agent);
  }));
}

const killWindowsProcess = (pid) => new Promise((done) => spawn(...windows('taskkill', '/f', '/pid', String(pid)), { stdio: 'ignore' }).on('exit', done));

/** A new window takes the foreground, and no turn can guard input against that. So it opens in a turn of its own. */
async function replaceForm(slot) {
  const opener = { name: 'opener' };
  await forms[slot].stop();
  await until(async () => !(await run(opener, 'hold', { for: 60 })).code);
  forms[slot] = await startForm(slot);
  await run(opener, 'yield', {});
  await opener.connection.close();
}

async function strike(operator) {
  const status = await operator.run('broker status', {}).catch(() => undefined);
  const kind = pick(['client', 'client', 'client', 'worker', 'worker', 'worker', 'worker', 'broker', 'freeze', 'close']);
  const slot = random(forms.length);
  const workers = status?.workers.filter(({ pid }) => pid) ?? [];
  const client = pick(agents).connection;
  if (kind === 'client' && client?.open) process.kill(client.pid, 'SIGKILL');
  else if (kind === 'worker' && workers.length) await killWindowsProcess(pick(workers).pid);
  else if (kind === 'broker' && status) await killWindowsProcess(status.pid);
  else if (kind === 'freeze') await forms[slot].ask('freeze').then(() => delay(random(1500))).then(() => forms[slot].ask('unfreeze'));
  else if (kind === 'close') await replaceForm(slot);
  else return;
  kills[kind]++;
}

function footprint() {
  const { pid, workers } = brokerStatus();
  const probe = (id) => JSON.parse(spawnSync(...windows(path('build/tests/broker-probe.exe'), String(id))).stdout);
  return { broker: probe(pid), worker: probe(workers.find(({ targetPid }) => targetPid === forms[0].pid).pid) };
}

async function checkFlatness(goal) {
  await work(goal / 2);
  const before = footprint();
  await work(goal);
  const after = footprint();
  console.log('Without kills, halfway and at the end:', JSON.stringify(before), JSON.stringify(after));
  for (const [name, now] of Object.entries(after)) {
    // A leak of one handle for each command would be hundreds.
    assert.ok(now.handles > 0 && now.handles <= before[name].handles + 24 && now.threads <= before[name].threads + 3, `the ${name} gains handles or threads`);
    assert.ok(now.megabytes <= before[name].megabytes + 8, `the ${name} grows`);
  }
}

async function workUnderFire(goal) {
  const operator = new Connection();
  const [first, killed] = [tally.commands, () => kills.client + kills.worker + kills.broker];
  const working = work(goal);
  while (killed() < killGoal) {
    await until(() => tally.commands >= first + ((goal - first) * 0.9 * killed()) / killGoal);
    await strike(operator);
  }
  await working;
  await operator.close();
}

function checkLogs() {
  const certain = judgeWrites();
  const unbroken = pairs.filter((pair) => pair.every(({ answer }) => !answer.code) && !pair[1].answer.coordination?.interrupted);
  for (const [first, second] of unbroken) {
    const intruder = certain.find(({ time, agent }) => time > first.time && time < second.time && agent !== first.agent);
    assert.ok(!intruder, `${intruder?.value} ran between ${first.value} and ${second.value}`);
  }
  assert.ok(unbroken.length > pairs.length / 2);
  return judgeInput();
}

setTimeout(() => assert.fail(`a command never ended:\n${cli('broker', 'status').stdout}`), 900000).unref();
const began = Date.now();
await checkFlatness(commandGoal / 4);
await workUnderFire(commandGoal);
await Promise.all(agents.map(({ connection }) => connection.close()));
await Promise.all(forms.map((fixture) => fixture.stop()));
console.log('Rounds of rude owners:', await workBesideRudeOwners(politeRounds, seed));
await canvas.ask('sync');
const store = brokerStatus().store;
cli('broker', 'stop');
await canvas.stop();
const storePath = process.platform === 'win32' ? store : spawnSync('winepath', [store], { cwd: scratch, encoding: 'utf8' }).stdout.trim();
console.log(`Seed ${seed}: ${tally.commands} commands in ${Math.round((Date.now() - began) / 1000)} s; store ${statSync(storePath).size >> 10} KB`, kills, tally.codes);
console.log('Judged by the windows:', checkLogs());
console.log('stress: 1 passed, 0 failed');
