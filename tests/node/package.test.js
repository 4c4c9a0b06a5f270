// The packed tarball, installed outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { brokerStatus, cli, path, scratch, startFixture, until } from './support.js';

const readJson = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
let api;

before(async () => {
  const tarball = path(`build/winapp-ui-${cli('--version').stdout.trim()}.tgz`);
  writeFileSync(join(scratch, 'package.json'), '{}');
  writeFileSync(join(scratch, 'entry.mjs'), "export * from 'winapp-ui';");
  execFileSync('npm', ['install', '--offline', '--no-audit', '--cache', 'npm-cache', tarball], { cwd: scratch });
  api = await import(pathToFileURL(join(scratch, 'entry.mjs')));
  process.chdir(scratch);
});
after(() => cli('broker', 'stop'));

test('a workflow drives Notepad, and yields at the end', async () => {
  const value = '--"quoted" é 日本語 😀 \\';
  await api.workflow(async (ui) => {
    const { hwnd: window } = await ui.launch({ command: ['notepad'] });
    await ui.setValue({ window, type: 'Edit', value });
    assert.equal((await api.uiGetValue({ window, type: 'Edit', json: true })).text, value);
    await ui.close({ window, force: true });
    assert.notEqual(brokerStatus().holder, null);
  });
  assert.equal(brokerStatus().holder, null);
  assert.match(execFileSync(join(scratch, 'node_modules/.bin/winapp-ui'), ['--version'], { encoding: 'utf8' }), /^\d+\.\d+/);
});

test('a script that calls through the shim keeps its turn between commands', () => {
  const shim = (...args) => execFileSync(join(scratch, 'node_modules/.bin/winapp-ui'), [...args, '--json'], { encoding: 'utf8' });
  shim('hold', '--for', '300');
  assert.equal(brokerStatus().holder?.state, 'holding');
  shim('yield');
  assert.equal(brokerStatus().holder, null);
});

test('errors carry their code, and a command aborted in the queue never runs', async (context) => {
  const form = await startFixture('classic', '--scene', 'form');
  context.after(form.stop);
  await assert.rejects(api.uiInspect({ app: 'no-such-application' }), (error) => error instanceof api.UiError && error.code === 'app_not_found');
  await api.workflow(async (ui) => {
    await ui.hold({ for: 300 });
    const abort = new AbortController();
    const queued = api.uiInvoke({ window: form.window, selector: 'Submit', owner: 'other', signal: abort.signal });
    await until(() => brokerStatus().queueDepth === 1);
    abort.abort();
    await assert.rejects(queued, { code: 'cancelled', outcome: 'refused' });
  });
  await form.ask('sync');
  assert.equal(form.events('invoked').length, 0);
});

test('aborting a recording finalizes it', async (context) => {
  const form = await startFixture('classic', '--scene', 'form');
  context.after(form.stop);
  await api.workflow(async (ui) => {
    const abort = new AbortController();
    const recording = ui.record({ window: form.window, output: 'aborted.mp4', signal: abort.signal });
    await until(() => statSync('aborted.mp4', { throwIfNoEntry: false })?.size > 0);
    await ui.click({ window: form.window, selector: 'Submit' });
    abort.abort();
    const { stopReason, fileSize } = await recording;
    assert.deepEqual([stopReason, fileSize], ['cancelled', statSync('aborted.mp4').size]);
  });
});

test('real requests and results fit the schemas', async (context) => {
  assert.deepEqual(readJson('schema/requests.schema.json'), readJson('build/requests.schema.json'), 'run `make schemas`');
  const ajv = new Ajv().addSchema(readJson('schema/requests.schema.json'), 'requests').addSchema(readJson('schema/results.schema.json'), 'results');
  const fits = (schema, value) => assert.ok(ajv.validate(schema, value), `${schema}: ${ajv.errorsText()}\n${JSON.stringify(value)}`);
  const unchecked = new Set(Object.keys(api.verbs));
  const [form, rows] = [await startFixture('classic', '--scene', 'form'), await startFixture('classic', '--scene', 'rows', '--count', '99')];
  context.after(() => Promise.all([rows.stop(), form.stop()]));

  await api.workflow(async (ui) => {
    async function check(verb, options = {}, mayFail = false) {
      const name = verb.replace(' ', '-');
      unchecked.delete(verb);
      fits(`requests#/$defs/${name}`, options);
      const result = await ui[api.verbs[verb].method](options).catch((error) => (mayFail ? error : Promise.reject(error)));
      fits(`results#/$defs/${result.details ? 'error' : name}`, result.details ?? result);
      return result;
    }
    const { window } = form;
    for (const verb of ['status', 'inspect', 'get-focused', 'screenshot']) await check(verb, { window });
    for (const verb of ['search', 'get-property', 'get-value', 'wait-for', 'focus', 'click', 'invoke']) await check(verb, { window, selector: 'Remember' });
    for (const verb of ['touch', 'pen']) await check(verb, { window, selector: 'Submit' }, true);
    await check('hover', { window, selector: 'Submit', dwellTime: 0 });
    await check('drag', { window, from: '100', to: '104' });
    await check('send-keys', { window, keys: 'a', target: '100' });
    await check('set-value', { window, selector: '100', value: 'b', diff: true });
    await check('record', { window, durationSec: 1, output: 'checked.mp4' });
    await check('scroll', { window: rows.window, selector: '309', to: 'bottom' });
    await check('scroll-into-view', { window: rows.window, selector: 'Row 50' });
    await check('inspect', { window: rows.window, brief: true });
    await check('select', { window: rows.window, selector: '309', paths: ['Row 7'], diff: true });
    assert.equal((await check('table', { window: rows.window, selector: '309', where: ['Item=Row 7'] })).rows[0].row, 7);
    await check('select-text', { window, selector: '100', text: 'b' });
    await check('menu', { window, list: true }, true);
    const { snapshotId, tree } = await check('snapshot', { window });
    await check('act', { snapshot: snapshotId, token: tree.nodes.find(({ name }) => name === 'Submit').token, operation: 'click' });
    await check('close', { window: (await check('launch', { command: ['notepad'] })).hwnd });
    await check('launch', { command: ['notepad'] });
    await check('set-window', { window: 'last', at: '10,10', state: 'maximized' });
    await check('screenshot', { desktop: true, monitor: 1 });
    await check('clipboard set', { text: 'c' });
    await check('clipboard get');
    await check('send-keys', { window: 'last', keys: 'ctrl+s' });
    await check('choose-file', { window: 'last', path: 'checked.txt', timeout: 30000 });
    await check('close', { window: 'last' });
    await check('hold', { for: 1 });
    await check('broker cancel', { ticket: 999999 }, true);
    for (const verb of ['capabilities', 'list-windows', 'broker status', 'yield', 'broker start', 'broker pause', 'broker resume', 'broker release', 'broker config', 'broker log', 'broker stats', 'broker stop']) {
      await check(verb);
    }
  });
  fits('results#/$defs/batch', JSON.parse(cli('batch', '--json', '-c', 'list-windows').stdout));
  fits('results#/$defs/broker-timeline', JSON.parse(cli('broker', 'timeline', '-o', 'turns.svg', '--json').stdout));
  fits('results#/$defs/doctor', JSON.parse(cli('doctor', '--json').stdout));
  assert.deepEqual([...unchecked], []);
});
