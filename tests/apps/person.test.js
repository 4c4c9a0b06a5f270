// A person's input comes from outside Wine here, through the X server. On Windows, tests/e2e/person_test.c plays them.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { brokerStatus, client, until } from '../node/support.js';
import { run, succeeded, suiteApp } from './support.js';

const TRIALS = 25;
const LONG_QUIET_MS = 600000;
const xdotool = (...args) => execFileSync('xdotool', args.map(String));
const setQuiet = (ms) => succeeded(run('broker', 'config', 'person-quiet-ms', ms), 'config');

/** The person keeps moving their hand until the condition holds. */
async function workUntil(hand, condition) {
  await until(() => {
    hand();
    return condition();
  });
}

/** Input that came before this began cannot end it, however long a status takes. */
async function workUntilSeen(hand) {
  const began = performance.now();
  await workUntil(hand, () => {
    const worked = performance.now() - began;
    return LONG_QUIET_MS - brokerStatus().quietInMs < worked;
  });
}

/** Gives the result or the error, once the command has ended. */
const begin = (app, ...args) => new Promise((done) => {
  execFile(...client(...args, '-w', String(app.window), '--owner', 'test', '--json'),
    (failure, stdout, stderr) => done(failure ? JSON.parse(stderr).error : JSON.parse(stdout)));
});

for (const [toolkit, other] of [['wpf', 'forms'], ['forms', 'wpf']]) {
  describe(`an agent in ${toolkit} beside a person`, { skip: process.platform === 'win32' }, () => {
    const agents = suiteApp('order-form', '-Toolkit', toolkit, '-Left', 40);
    const persons = suiteApp('order-form', '-Toolkit', other, '-Left', 500);
    const front = () => Object.values(run('list-windows')).find((window) => window.isForeground)?.hwnd;

    test(`no action arrives while the person works, ${TRIALS} trials out of ${TRIALS}`, async () => {
      const actions = [
        (text) => ['set-value', 'Customer', text], (text) => ['send-keys', `ctrl+a text=${text}`, '--target', 'Customer'],
        () => ['click', 'Express'], () => ['invoke', 'Express'],
      ];
      const record = () => agents.ask('"$($data.Customer) $($data.Express)"');
      for (let trial = 0; trial < TRIALS; trial++) {
        setQuiet(1);
        persons.do('click', 'Quantity');
        const before = await record();
        setQuiet(LONG_QUIET_MS);
        const hand = trial % 2 ? () => xdotool('key', 'End') : () => xdotool('mousemove', 600 + Date.now() % 50, 340 + trial);
        await workUntilSeen(hand);

        const action = begin(agents, ...actions[trial % actions.length](`trial${trial}`));
        await workUntil(hand, () => brokerStatus().waiters[0]?.reason === 'person');
        assert.equal(front(), persons.window, `trial ${trial}`);
        assert.equal(await record(), before, `trial ${trial}`);
        setQuiet(1);
        const { coordination } = await action;
        assert.ok(coordination.personMs > 0 && coordination.interrupted, `trial ${trial}`);
        agents.do('focus', 'Quantity');
        assert.notEqual(await record(), before, `trial ${trial}`);
      }
    });

    test('a long text stops, and the application has just what was reported', async () => {
      setQuiet(1);
      agents.do('set-value', 'Customer', '');
      setQuiet(300);
      let error;
      const typing = begin(agents, 'send-keys', 'x'.repeat(20000), '--verbatim', '--target', 'Customer').then((result) => (error = result));
      await until(() => run('get-value', 'Customer', '-w', agents.window, '--owner', 'reader').text);
      await workUntil(() => xdotool('key', 'F9'), () => error);
      await typing;
      assert.equal(error.code, 'user_active');
      agents.do('focus', 'Quantity');
      await agents.holds('$data.Customer.Length', String(error.charactersSent));
    });
  });
}
