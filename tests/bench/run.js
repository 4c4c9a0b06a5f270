// Times every verb through every interface, in turns with an empty program and with Microsoft's winapp.exe.
// --check exits 1 if a target is missed. WINAPP_BENCH_SEED fixes the generated windows.
import { spawn, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { workflow } from '../../build/node/dist/index.js';
import { brokerStatus, cli, client, path, scratch, startFixture, until, windows } from '../node/support.js';
import { measure, openInterfaces, printHeading } from './interfaces.js';
import { measureSharing } from './sharing.js';
import { atLeast, atMost, ignorePeersInput, median, medianOf, must, peerProgram, reportTargets, seed, time } from './targets.js';

process.env.WINAPP_UI_OWNER_ID = 'bench';
process.chdir(scratch);

const probe = (...args) => JSON.parse(spawnSync(...windows(path('build/tests/broker-probe.exe'), ...args)).stdout);

const smallVerbs = [
  ['list-windows'], ['status', {}], ['inspect', {}], ['search', { selector: 'Submit' }], ['get-property', { selector: '100' }],
  ['get-value', { selector: '100' }], ['get-focused', {}], ['wait-for', { selector: '101' }],
  ['set-value', { selector: '100', value: `text ${seed}` }], ['invoke', { selector: '101' }], ['focus', { selector: '100' }],
];
const inputVerbs = [
  ['click', { selector: '101' }], ['hover', { selector: '101', dwellTime: 0 }], ['drag', { from: '100', to: '101' }],
  ['send-keys', { keys: 'hello', via: 'send-input' }], ['snapshot', {}],
];

async function measureSizes(interfaces, kind, provider) {
  const inspections = {};
  for (const count of [10, 500, 5000]) {
    const fixture = await startFixture(kind, '--scene', 'many', '--count', String(count), '--seed', seed);
    const place = `${provider} ${count}`;
    const chosen = count === 10 ? [...smallVerbs, ...inputVerbs] : smallVerbs.filter(([verb]) => /inspect|search|value|invoke/.test(verb));
    for (const [verb, options] of chosen) {
      const target = options && { ...options, window: fixture.window, ...(provider === 'win32' && { provider }) };
      const row = await measure(interfaces, place, verb, target ?? {}, { withPeer: provider === 'uia' && verb !== 'snapshot', slow: count > 10 });
      if (verb === 'inspect') inspections[count] = { ...row, ...probe(String(brokerStatus().workers.find(({ targetPid }) => targetPid === fixture.pid).pid)) };
      const cheapest = /list-windows|get-value/.test(verb);
      if (count === 10 && (cheapest || (provider === 'uia' && smallVerbs.some(([name]) => name === verb)))) {
        atMost(`${place} ${verb}, × empty`, row.ours / row.empty, cheapest ? 1.2 : 1.25);
      }
      if (count === 10 && row.peer && /-value/.test(verb)) {
        for (const name of Object.keys(interfaces.warm)) atLeast(`${place} ${verb} by ${name}, × peer`, row.peer / row[name], 50);
      }
    }
    await fixture.stop();
  }
  atMost(`${provider} inspect, time of 5,000 over 500`, inspections[5000].batch / inspections[500].batch, 12);
  atMost(`${provider} inspect, worker memory of 5,000 over 500`, inspections[5000].megabytes / inspections[500].megabytes, 12);
  return `${provider} worker: ${[10, 500, 5000].map((count) => `${inspections[count].megabytes.toFixed(0)} MB at ${count}`).join(', ')}`;
}

async function measureOthers(interfaces, ui) {
  const rows = await startFixture('drawn', '--scene', 'rows', '--count', '60');
  for (const [verb, options] of [['scroll', { selector: '309', to: 'bottom' }], ['scroll-into-view', { selector: 'Row 60' }]]) {
    await measure(interfaces, 'uia 60', verb, { ...options, window: rows.window });
  }
  await rows.stop();
  const { hwnd: window } = await ui.launch({ command: ['notepad'] });
  for (const [verb, options] of [['inspect', {}], ['get-value', { type: 'Edit' }], ['set-value', { type: 'Edit', value: seed }]]) {
    await measure(interfaces, 'Notepad', verb, { ...options, window, provider: 'win32' }, { withPeer: false });
  }
  await ui.close({ window, force: true });
  await measure(interfaces, 'no window', 'clipboard set', { text: seed }, { withPeer: false });
  await measure(interfaces, 'no window', 'clipboard get', {}, { withPeer: false });
  await measure(interfaces, 'no window', 'hold', { for: 1 }, { withPeer: false });
  await measure(interfaces, 'no window', 'yield', {}, { withPeer: false });
  return measureOneUseVerbs(ui);
}

/** These cannot be repeated with the same arguments, and the peer has none of them. */
async function measureOneUseVerbs(ui) {
  const samples = { launch: [], act: [], 'choose-file': [], close: [] };
  for (let round = 0; round < 5; round++) {
    let window;
    samples.launch.push(await time(async () => ({ hwnd: window } = await ui.launch({ command: ['notepad'] }))));
    const { snapshotId, tree } = await ui.snapshot({ window, provider: 'win32' });
    const { token } = tree.nodes.find(({ controlType }) => controlType === 'Edit');
    samples.act.push(await time(() => ui.act({ snapshot: snapshotId, token, operation: 'set-value', value: '' })));
    await ui.sendKeys({ window, keys: 'ctrl+s', via: 'send-input' });
    samples['choose-file'].push(await time(() => ui.chooseFile({ window, path: `saved-${round}.txt` })));
    samples.close.push(await time(() => ui.close({ window, force: true })));
  }
  return `Notepad, through Node: ${Object.entries(samples).map(([verb, times]) => `${verb} ${median(times).toFixed(1)} ms`).join(', ')}`;
}

async function measureCapture(interfaces, ui) {
  const { window, ask, stop } = await startFixture('classic', '--scene', 'canvas', '--size', '1280,720');
  await measure(interfaces, '1280x720', 'screenshot', { window, output: 'ours.png' });
  must(client('screenshot', '-w', String(window), '-o', 'ours.png'));
  must(windows(peerProgram, 'ui', 'screenshot', '-w', String(window), '-o', 'peer.png'));
  atMost('screenshot, size × peer', statSync('ours.png').size / statSync('peer.png').size, 1.25);

  await measure(interfaces, 'desktop', 'screenshot', { desktop: true, output: 'desktop.png' }, { withPeer: false });

  await ask('animate on');
  let recording;
  const firstFrame = await time(() => {
    recording = ui.record({ window, fps: 30, durationSec: 5, output: 'bench.mp4' });
    return until(() => statSync(join(scratch, 'bench.mp4'), { throwIfNoEntry: false })?.size > 0);
  });
  const { cadenceRatio } = await recording;
  atLeast('record 1280x720 at 30 fps, cadence', cadenceRatio, 0.95);
  await stop();
  return `record: first frame on disk after ${firstFrame.toFixed(0)} ms, cadence ${cadenceRatio.toFixed(2)}`;
}

async function measureFrozenNeighbour() {
  const [frozen, healthy] = [await startFixture('drawn'), await startFixture('drawn')];
  const commands = [['get-value', 'fixture-input', '-w', String(healthy.window)], ['list-windows'], ['broker', 'status']];
  const timeAll = async () => {
    const medians = [];
    for (const words of commands) medians.push(await medianOf(41, () => must(client(...words))));
    return medians;
  };
  const usual = await timeAll();
  await frozen.ask('freeze');
  const stuck = spawn(...client('inspect', '-w', String(frozen.window)), { stdio: 'ignore' });
  await until(() => brokerStatus().running.length === 1);
  (await timeAll()).forEach((taken, index) => atMost(`${commands[index][0]} beside a frozen application, × usual`, taken / usual[index], 1.5));
  await frozen.ask('unfreeze');
  await new Promise((done) => stuck.on('exit', done));
  await Promise.all([frozen.stop(), healthy.stop()]);
}

async function measureColdStart() {
  const { window, stop } = await startFixture('drawn');
  const words = ['get-value', 'fixture-input', '-w', String(window)];
  const [ours, peer] = [[], []];
  for (let round = 0; round < 5; round++) {
    cli('broker', 'stop');
    peer.push(await time(() => must(windows(peerProgram, 'ui', ...words))));
    ours.push(await time(() => must(client(...words))));
  }
  await stop();
  atMost('the very first command, × peer', median(ours) / median(peer), 1);
  return `cold start: ${median(ours).toFixed(0)} ms, peer ${median(peer).toFixed(0)} ms`;
}

async function measureBroker(ui) {
  const readLog = (last) => medianOf(5, () => ui.brokerLog({ last }));
  atMost('broker log, time of 3,000 rows over 300', (await readLog(3000)) / (await readLog(300)), 12);
  await ui.yield();
  const { handoffs, idleCpuMs, rudeSlowdown } = probe();
  for (const { waiters, handoffMs, noOpMs } of handoffs) atMost(`handoff with ${waiters} waiting, × no-op`, handoffMs / noOpMs, 3);
  atMost('handoff, 64 waiting over 6', handoffs[2].handoffMs / handoffs[1].handoffMs, 12);
  atMost('idle broker, ms of CPU in 3 s', idleCpuMs, 1);
  atMost('a no-op beside 64 rude clients, × usual', rudeSlowdown, 1.5);
  const handoffText = handoffs.map(({ waiters, handoffMs, noOpMs }) => `${handoffMs.toFixed(2)} ms with ${waiters} waiting (no-op ${noOpMs.toFixed(2)})`);
  return `handoff: ${handoffText.join(', ')}\nbroker: ${probe(String(brokerStatus().pid)).megabytes.toFixed(0)} MB`;
}

console.log(`seed ${seed}`);
printHeading();
ignorePeersInput();
const notes = await workflow(async (ui) => {
  const interfaces = await openInterfaces(ui);
  const found = [await measureSizes(interfaces, 'drawn', 'uia'), await measureSizes(interfaces, 'classic', 'win32')];
  found.push(await measureOthers(interfaces, ui), await measureCapture(interfaces, ui));
  await interfaces.close();
  await measureFrozenNeighbour();
  await measureSharing(ui);
  return [...found, await measureBroker(ui)];
}, { owner: 'bench' });
notes.push(await measureColdStart());
cli('broker', 'stop');

console.log(`\n${notes.join('\n')}`);
const missed = reportTargets(/ by | over |beside|size|first|handoff|idle/);
process.exit(process.argv.includes('--check') && missed ? 1 : 0);
