import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import * as stateless from '@modelcontextprotocol/client';
import * as statelessStdio from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { brokerStatus, cli, client, scratch, startFixture, until } from './support.js';

const [command, args] = client('mcp');
const server = { command, args, env: process.env, cwd: scratch, stderr: 'ignore' };
const info = { name: 'test', version: '1' };
let form;

async function connect(context) {
  const host = new Client(info);
  await host.connect(new StdioClientTransport(server));
  context.after(() => host.close());
  host.call = (name, options, extra) => host.callTool({ name, arguments: options }, undefined, extra);
  return host;
}

before(async () => (form = await startFixture('classic', '--scene', 'form')));
after(async () => (await form.stop(), cli('broker', 'stop')));

test('the tool list is small and says what each tool may do', async (context) => {
  const { tools } = await (await connect(context)).listTools();
  const hints = Object.fromEntries(tools.map((tool) => [tool.name, tool.annotations]));
  assert.ok(Buffer.byteLength(JSON.stringify(tools)) < 16000);
  assert.deepEqual([hints.inspect, hints.click], [{ readOnlyHint: true }, { destructiveHint: true }]);
  assert.equal(hints['broker stop'], undefined);
  const undescribed = ({ properties = {}, items }) => [
    ...Object.entries(properties).flatMap(([name, inner]) => [...(inner.description ? [] : [name]), ...undescribed(inner)]),
    ...(items ? undescribed(items) : [])];
  for (const { name, description, inputSchema } of tools) assert.deepEqual([name, Boolean(description), undescribed(inputSchema)], [name, true, []]);
});

test('a tool that the list leaves out is named in it, and can be called', async (context) => {
  const host = await connect(context);
  const { tools } = await host.listTools();
  assert.ok(!tools.some(({ name }) => name === 'get-property'));
  assert.match(tools.find(({ name }) => name === 'batch').description, / get-property\(selector,property\)/);
  assert.match((await host.call('get-property', { window: form.window, selector: '103', property: 'Value' })).content[0].text, /A-1234/);
});

test('inspect is brief unless an option of the tree is given', async (context) => {
  const host = await connect(context);
  const text = async (options) => (await host.call('inspect', { window: form.window, ...options })).content[0].text;
  assert.match(await text({}), /^Submit Button$/m);
  for (const options of [{ depth: 2 }, { interactive: true }, { brief: false }]) assert.match(await text(options), /Button "Submit" \(\d+,\d+ /);
});

test('results are structured, errors are typed, and a screenshot is an image', async (context) => {
  const host = await connect(context);
  const on = { window: form.window, selector: '100' };
  assert.equal((await host.call('set-value', { ...on, value: 'é "😀"', root: null })).structuredContent.outcome, 'verified');
  assert.equal((await host.call('get-value', on)).content[0].text, 'é "😀"');
  const failure = await host.call('click', { window: form.window, bogus: 1 });
  assert.deepEqual([failure.isError, failure.structuredContent.error.code], [true, 'invalid_arguments']);
  await assert.rejects(host.call('dance', {}), { code: -32602 });
  const image = (await host.call('screenshot', { window: form.window })).content.find(({ type }) => type === 'image');
  assert.equal(Buffer.from(image.data, 'base64').toString('latin1', 1, 4), 'PNG');
});

test('of two servers one waits, with progress, and its cancelled call never runs', async (context) => {
  const [first, second] = [await connect(context), await connect(context)];
  const submit = { window: form.window, selector: 'Submit' };
  await first.call('hold', { for: 300 });
  const abort = new AbortController();
  await assert.rejects(second.call('invoke', submit, { signal: abort.signal, onprogress: () => abort.abort() }));
  await until(() => brokerStatus().queueDepth === 0);

  const steps = ['Open menu', 'Pick'].map((selector) => ({ tool: 'click', arguments: { app: String(form.pid), selector } }));
  const burst = second.call('batch', { steps });
  await until(() => brokerStatus().queueDepth === 1);
  await first.close();
  assert.equal((await burst).structuredContent.steps.length, 2);
  await form.ask('sync');
  assert.deepEqual([form.events('menu-picked').length, form.events('invoked button').length], [1, 0]);
});

test('a call can name its owner, and a bad step stops a burst before it starts', async (context) => {
  const host = await connect(context);
  await host.call('hold', { for: 300, owner: 'named' });
  assert.equal(JSON.parse(cli('yield', '--owner', 'named', '--json').stdout).released, true);
  const steps = [{ tool: 'invoke', arguments: { window: form.window, selector: 'Submit' } }, { tool: 'click' }];
  assert.match((await host.call('batch', { steps })).content[0].text, /missing_app: Step 2/);
  assert.equal(form.events('invoked button').length, 0);
});

test('the stateless revision works without a handshake', async (context) => {
  const host = new stateless.Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await host.connect(new statelessStdio.StdioClientTransport(server));
  context.after(() => host.close());
  assert.ok((await host.listTools()).tools.length > 20);
  const { structuredContent } = await host.callTool({ name: 'get-value', arguments: { window: form.window, selector: '103' } });
  assert.equal(structuredContent.text, 'A-1234');
});
