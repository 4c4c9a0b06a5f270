// Well-behaved owners work beside rude ones of every kind, and must see no failure at all.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { connectHost } from '../node/mcp_host.js';
import { brokerStatus, randomFrom, startFixture } from '../node/support.js';
import { click, pickFromMenu, run, startForm, type, write } from './evidence.js';

const POLITE_OWNERS = 8;
const CALLS_AT_ONCE = 32;
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

const openServer = (owner) => connectHost([], owner);
const flood = (server, name, options) => many(CALLS_AT_ONCE, (index) => server.callTool({ name, arguments: options(index) }, undefined, { timeout: 600000 }));

/** Each is one round of a kind of rudeness. */
async function rudeOwners({ freezer, nagger, crowd }, random) {
  const [hasty, victim, nagging] = ['hasty', 'victim', 'nagging'].map((name) => ({ name }));
  const idlers = await many(8, (index) => openServer(`idler-${index}`));
  const hogs = await many(3, () => openServer('hog'));
  const waiter = await openServer('waiter');
  const rounds = {
    async timeoutsAndKills() {
      await freezer.ask('freeze');
      await run(hasty, 'get-value', { window: freezer.window, selector: '100', requestTimeout: 100 });
      await run(victim, 'list-windows', {});
      const reading = run(victim, 'inspect', { window: freezer.window });
      await delay(100);
      process.kill(victim.connection.pid, 'SIGKILL');
      await Promise.all([reading, delay(random(3000))]);
      await freezer.ask('unfreeze');
    },
    async dialogs() {
      await run(nagging, 'invoke', { window: nagger.window, selector: 'Open dialog' });
      await run(nagging, 'invoke', { window: 'opened', selector: 'Cancel' });
      await run(nagging, 'yield', {});
    },
    connections: () => Promise.all(idlers.map((server) => flood(server, 'wait-for', () => ({ app: 'no-such-program', timeout: 1000 })))),
    async places() {
      await Promise.all(hogs.map((server) => flood(server, 'clipboard-get', () => ({}))));
      await hogs[0].callTool({ name: 'yield', arguments: {} });
    },
    waits: () => flood(waiter, 'wait-for', (index) => ({ window: crowd[index % crowd.length].window, selector: 'Absent', timeout: 4000 })),
  };
  const close = () => Promise.all([...idlers, ...hogs, waiter, hasty.connection, nagging.connection].map((each) => each.close()));
  return { rounds, close };
}

async function politeRound(agent, { freezer, nagger, plain }) {
  const { window } = nagger;
  const { snapshotId, tree } = await run(agent, 'snapshot', { window });
  const { diff } = await run(agent, 'inspect', { window: agent.watched.window, brief: true, diff: true });
  if (diff?.reason === 'no_baseline' && agent.hasLooked) agent.failures.push(`${agent.name} lost its baseline`);
  agent.hasLooked = true;
  await run(agent, 'wait-for', { window: agent.watched.window, selector: 'Absent', timeout: 500 });
  await run(agent, 'inspect', { app: String(plain.pid) });

  const token = tree?.nodes.find(({ automationId }) => automationId === '100').token;
  await write(agent, nagger, (value) => ['act', { snapshot: snapshotId, token, operation: 'set-value', value }]);
  await write(agent, freezer, (value) => ['set-value', { window: freezer.window, selector: '100', value, background: true }]);
  await write(agent, plain);
  await click(agent);
  await type(agent);
  await pickFromMenu(agent, plain);
  await run(agent, 'yield', {});
}

/** Returns how many rounds each kind of rude owner had. */
export async function workBesideRudeOwners(politeRounds, seed) {
  const scene = { freezer: await startForm(0), nagger: await startForm(1), plain: await startForm(2), crowd: [] };
  while (scene.crowd.length < 16) scene.crowd.push(await startFixture('classic', '--at', '1400,600'));
  await scene.plain.ask('open-hung-window');
  const rude = await rudeOwners(scene, randomFrom(seed));
  const [failures, counts] = [[], {}];
  let isOver = false;
  const rudeness = Promise.all(Object.entries(rude.rounds).map(async ([kind, round]) => {
    for (counts[kind] = 0; !isOver; counts[kind]++) await round().then(() => delay(1000));
  }));
  await many(POLITE_OWNERS, async (index) => {
    const agent = { name: `polite-${index}`, random: randomFrom(seed + index), watched: index % 2 ? scene.freezer : scene.nagger, failures };
    for (let round = 0; round < politeRounds; round++) await politeRound(agent, scene);
    await agent.connection.close();
    assert.ok(brokerStatus(), 'an operator was kept out');
  });
  isOver = true;
  await rudeness;
  await rude.close();
  await Promise.all([scene.freezer, scene.nagger, scene.plain, ...scene.crowd].map((fixture) => fixture.stop()));
  assert.deepEqual(failures, []);
  return counts;
}
