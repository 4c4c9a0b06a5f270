// mcp --only-app. The classic fixture is inside the fence, and the drawn one is outside.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { connectHost } from './mcp_host.js';
import { cli, path, scratch, startFixture, windowsPath } from './support.js';

const SECRET = 'Payroll';
const inCheckout = (name) => windowsPath(path(name));
let host, inside, outside;

async function call(name, options) {
  const { content, isError } = await host.callTool({ name, arguments: options });
  const text = content.map((part) => part.text ?? '[image]').join('\n');
  assert.ok(!text.includes(`${SECRET} of May`), `${name} tells of the other window: ${text}`);
  return { text, isError };
}

async function allowed(name, options) {
  const { text, isError } = await call(name, options);
  assert.equal(isError, false, `${name}: ${text}`);
  return text;
}

async function refused(code, name, options) {
  const { text, isError } = await call(name, options);
  assert.ok(isError && text.includes(code), `${name} ${JSON.stringify(options)}: ${text}`);
}

before(async () => {
  outside = await startFixture('drawn', '--scene', 'form', '--title', `${SECRET} of May`, '--at', '700,100');
  inside = await startFixture('classic', '--scene', 'form', '--title', 'Orders', '--at', '100,100');
  host = await connectHost(['--only-app', 'FIXTURE-classic', '--only-app', inCheckout('build/tests/fixture-starting.exe'), '--only-app', 'fixture'], 'fenced');
});

after(async () => {
  await host.close();
  await outside.ask('sync');
  await Promise.all([inside.stop(), outside.stop()]);
  cli('broker', 'stop');
  assert.deepEqual(outside.events('invoked'), []);
});

test('its own programs work as ever, and a name that others share is not ambiguous', async () => {
  assert.match(await allowed('list-windows', {}), /Orders/);
  for (const target of [{ app: 'fixture' }, { app: 'Orders' }, { app: String(inside.pid) }, { window: inside.window }, { window: 'last' }]) {
    await allowed('invoke', { selector: 'Submit', ...target });
  }
  await inside.ask('sync');
  assert.equal(inside.events('invoked button').length, 5);
  assert.match(await allowed('screenshot', { window: inside.window }), /\[image]/);
});

test('no way of naming a target reaches another program', async () => {
  for (const app of ['fixture-drawn', 'drawn', SECRET, String(outside.pid), inCheckout('build/tests/fixture-drawn.exe')]) {
    await refused('app_not_found', 'inspect', { app });
    assert.doesNotMatch(await allowed('list-windows', { app }), /HWND/);
  }
  await refused('app_not_found', 'wait-for', { app: SECRET, timeout: 100 });
  for (const name of ['inspect', 'screenshot', 'close', 'snapshot']) await refused('access_denied', name, { window: outside.window });

  // The same owner, outside this server, can leave a last window and a snapshot behind.
  const { snapshotId, tree } = JSON.parse(cli('snapshot', '-w', String(outside.window), '--owner', 'fenced', '--json').stdout);
  await refused('access_denied', 'inspect', { window: 'last' });
  await refused('access_denied', 'act', { snapshot: snapshotId, token: tree.rootToken, operation: 'click' });
  await refused('access_denied', 'batch', { steps: [`invoke Submit -w ${outside.window}`] });
  await refused('access_denied', 'batch', { steps: [{ tool: 'click', arguments: { at: '750,320', window: outside.window } }] });
});

test('input stays on its own windows', async () => {
  const { window } = inside;
  await refused('target_covered', 'click', { window, at: '750,320' });
  await refused('access_denied', 'drag', { window, from: 'Submit', to: '750,320' });
  await refused('access_denied', 'send-keys', { window, keys: 'alt+tab', via: 'send-input', allowSystemKeys: true });
  await refused('invalid_arguments', 'send-keys', { window, keys: 'win+r', via: 'send-input' });
});

test('the screen and the clipboard are out of bounds', async () => {
  const { window } = inside;
  await refused('access_denied', 'screenshot', { desktop: true });
  await refused('access_denied', 'screenshot', { window, captureScreen: true });
  await refused('access_denied', 'record', { window, captureScreen: true, durationSec: 1, output: 'fenced.mp4' });
  cli('clipboard', 'set', `${SECRET} of May`, '--owner', 'fenced');
  await refused('access_denied', 'clipboard-get', {});
  await refused('access_denied', 'clipboard-set', { text: 'x' });
  for (const keys of ['ctrl+v', 'shift+insert']) await refused('access_denied', 'send-keys', { window, target: '100', keys });

  await allowed('set-value', { window, selector: '100', value: 'mine' });
  await allowed('send-keys', { window, target: '100', keys: 'home shift+end ctrl+c end ctrl+v' });
  assert.match(await allowed('get-value', { window, selector: '100' }), /minemine/);
});

test('it launches only its own programs', async () => {
  const marker = join(scratch, 'started.txt');
  await refused('access_denied', 'launch', { command: ['cmd', '/c', 'echo', '>started.txt'] });
  await refused('access_denied', 'launch', { command: [inCheckout('tools')] });
  assert.ok(!existsSync(marker));
  await allowed('launch', { command: [inCheckout('build/tests/fixture-starting.exe'), 'window', 'Mine'] });
  await allowed('close', { window: 'last' });
});
