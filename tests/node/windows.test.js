// The verbs for windows, files and the clipboard, through MCP and through the Node package.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { connectHost } from './mcp_host.js';
import { cli, path, scratch, startFixture, until } from './support.js';

after(() => cli('broker', 'stop'));

test('over MCP a window is a number, a quoted number or a word, and two-word verbs have a dash', async (context) => {
  const form = await startFixture('classic', '--scene', 'form');
  context.after(form.stop);
  const host = await connectHost(['--structured']);
  context.after(() => host.close());
  const call = async (name, options) => (await host.callTool({ name, arguments: options })).structuredContent;

  const names = (await host.listTools()).tools.map(({ name }) => name);
  assert.deepEqual(names.filter((name) => !/^[a-z-]+$/.test(name)), []);
  assert.ok(names.includes('clipboard-set'));
  assert.equal((await call('set-window', { window: String(form.window), at: '40,50' })).actual.x, 40);
  await call('clipboard-set', { text: 'pasted' });
  await call('send-keys', { window: 'last', target: '100', keys: 'ctrl+v' });
  await until(() => form.events('text input pasted').length === 1);
  for (const window of ['first', '-1', 1.5]) assert.equal((await call('inspect', { window })).error.code, 'invalid_arguments');
  const { content } = await host.callTool({ name: 'screenshot', arguments: { desktop: true, maxEdge: 64 } });
  assert.ok(content.some(({ type }) => type === 'image'));
});

test('a workflow pastes into Notepad and saves to a path relative to its own folder', async () => {
  const { workflow } = await import(pathToFileURL(path('build/node/dist/index.js')));
  process.chdir(scratch);
  await workflow(async (ui) => {
    await ui.launch({ command: ['notepad'] });
    await ui.clipboardSet({ text: '--text' });
    assert.equal((await ui.clipboardGet()).text, '--text');
    await ui.sendKeys({ window: 'last', keys: 'ctrl+v ctrl+s' });
    await ui.chooseFile({ window: 'last', path: 'from node.txt', timeout: 30000 });
    await until(() => existsSync(join(scratch, 'from node.txt')));
    await ui.close({ window: 'last' });
  });
});
