// What sharing costs: looking out for a person, stopping for one, and other owners' waits.
import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { connectHost } from '../node/mcp_host.js';
import { brokerStatus, client, startFixture, until } from '../node/support.js';
import { atMost, median, medianOf, must, time } from './targets.js';

const TRIALS = 50;

/** The two settings take turns, so that the machine's drift falls on both. */
async function measureLookingOut(ui, { window }) {
  const commands = [['click', '130'], ['send-keys', 'hello', '--via', 'send-input'], ['set-value', '100', 'text']];
  for (const words of commands) {
    const samples = { 0: [], 2000: [] };
    for (let round = 0; round < 10; round++) {
      const quiet = round % 2 ? 0 : 2000;
      await ui.brokerConfig({ key: 'person-quiet-ms', value: quiet });
      for (let repeat = 0; repeat < 5; repeat++) samples[quiet].push(await time(() => must(client(...words, '-w', String(window)))));
    }
    atMost(`${words[0]} with nobody there, over not looking`, median(samples[2000]) / median(samples[0]), 1.1);
  }
}

/** From the person's key to the agent's last character, both as the window received them. */
async function measureStopping(ui, canvas) {
  const lags = [];
  await ui.brokerConfig({ key: 'person-quiet-ms', value: 200 });
  for (let trial = 0; trial < TRIALS; trial++) {
    const typed = canvas.events('char').length;
    const options = { window: canvas.window, target: '130', keys: 'x'.repeat(20000), verbatim: true, via: trial % 2 ? 'send-input' : 'post-message' };
    const typing = ui.sendKeys(options).catch((error) => error.details);
    await until(() => canvas.events('char').length > typed);
    execFileSync('xdotool', ['key', 'F9']);
    if ((await typing).code !== 'user_active') throw new Error('a text went on over the person');
    await canvas.ask('sync');
    lags.push(canvas.events('char').at(-1).time - canvas.events('key-down vk=78').at(-1).time);
  }
  await delay(200);
  await ui.brokerConfig({ key: 'person-quiet-ms', value: 2000 });
  atMost(`a text beside a person, ms to stop in the worst of ${TRIALS}`, Math.max(1, ...lags), 100);
}

async function measureWaits() {
  const fixtures = [];
  while (fixtures.length <= 50) fixtures.push(await startFixture('drawn'));
  const read = () => medianOf(61, () => must(client('get-value', 'fixture-input', '-w', String(fixtures[50].window))));
  const usual = await read();
  const servers = [];
  for (let wait = 0; wait < 200; wait++) {
    if (wait % 25 === 0) {
      servers.unshift(await connectHost([], 'waiter'));
    }
    const options = { window: fixtures[wait % 50].window, selector: 'Absent', timeout: 300000 };
    servers[0].callTool({ name: 'wait-for', arguments: options }, undefined, { timeout: 300000 }).catch(() => undefined);
  }
  await until(() => brokerStatus().workers.filter(({ state }) => state === 'busy').length === 50 && brokerStatus().running.length === 200);
  await delay(2000);
  atMost('get-value beside 200 waits on 50 applications, × usual', (await read()) / usual, 1.5);
  await Promise.all(servers.map((server) => server.close()));
  await Promise.all(fixtures.map((fixture) => fixture.stop()));
}

export async function measureSharing(ui) {
  const canvas = await startFixture('classic', '--scene', 'canvas');
  await measureLookingOut(ui, canvas);
  await measureStopping(ui, canvas);
  await canvas.stop();
  await measureWaits();
}
