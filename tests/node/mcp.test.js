import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import * as stateless from '@modelcontextprotocol/client';
import * as statelessStdio from '@modelcontextprotocol/client/stdio';
import { connectHost, hostInfo, serverParameters } from './mcp_host.js';
import { brokerStatus, cli, client, path, scratch, startFixture, until, windows } from './support.js';

let form;

async function connect(context, ...options) {
  const host = await connectHost(options);
  context.after(() => host.close());
  host.call = (name, options, extra) => host.callTool({ name, arguments: options }, undefined, extra);
  host.text = async (name, options) => (await host.call(name, options)).content.map(({ text }) => text ?? '[image]').join('\n');
  return host;
}

/** A server that is sent lines as they are, which no SDK would write. */
function connectRaw(context) {
  const child = spawn(...client('mcp'), { cwd: scratch, stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = once(child, 'exit');
  context.after(async () => {
    child.stdin.end();
    await ended;
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (line) => child.stdin.write(`${typeof line === 'string' ? line : JSON.stringify(line)}\n`);
  async function askForLine(line) {
    send(line);
    return (await lines.next()).value;
  }
  return { send, askForLine, ask: async (line) => JSON.parse(await askForLine(line)) };
}

const request = (id, method, params) => ({ jsonrpc: '2.0', method, params, id });
const toolCall = (id, name, options) => request(id, 'tools/call', { name, arguments: options });
const firstField = () => JSON.parse(cli('get-value', '100', '-w', String(form.window), '--json').stdout).text;

before(async () => {
  form = await startFixture('classic', '--scene', 'form');
});
after(async () => {
  await form.stop();
  cli('broker', 'stop');
});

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

test('a result is only text and images, is never empty, and tells its outcome', async (context) => {
  const host = await connect(context);
  const on = { window: form.window, selector: '100' };
  const calls = [['set-value', { ...on, value: '' }, /: verified/], ['get-value', on, /^\(empty\)$/],
    ['set-value', { ...on, value: ' ', quiet: true }, /verified/], ['get-value', on, /^\(only white space\)$/],
    ['invoke', { ...on, selector: 'Absent' }, /^element_not_found: .*\nOutcome: refused$/s], ['hold', { for: 5 }, /\w/], ['yield', {}, /\w/],
    ['list-windows', { app: String(form.pid) }, new RegExp(form.window)], ['clipboard-set', { text: '' }, /verified|delivered/], ['clipboard-get', {}, /\w/]];
  for (const [name, options, says] of calls) {
    const result = await host.call(name, options);
    assert.deepEqual(Object.keys(result).sort(), ['content', 'isError']);
    assert.match(result.content[0].text, says, name);
  }
});

test('the text tells of an interruption', async (context) => {
  const host = await connect(context);
  const focus = { window: form.window, selector: '100' };
  assert.doesNotMatch(await host.text('focus', focus), /Interrupted/);
  await host.call('focus', { ...focus, owner: 'rival' });
  await host.call('yield', { owner: 'rival' });
  assert.match(await host.text('focus', focus), /^Interrupted/);
});

test("a screenshot's text leads from a pixel to its point on the screen", async (context) => {
  const host = await connect(context, '--structured');
  const { content, structuredContent: shot } = await host.call('screenshot', { window: form.window, selector: 'Submit', maxEdge: 64 });
  const [, scale, x, y] = content[0].text.match(/at scale ([\d.]+): divide.*\nPixel 0,0 is the screen point (\d+),(\d+)/).map(Number);
  assert.ok(Math.abs(scale - shot.scale) < 1e-5);
  const { element } = (await host.call('get-property', { window: form.window, selector: 'Submit' })).structuredContent;
  assert.deepEqual([x, y], [element.x, element.y]);
});

test('a value of another type is taken where that is unambiguous, and the cause is named where it is not', async (context) => {
  const host = await connect(context);
  assert.equal(await host.text('get-value', { window: String(form.window), selector: 103, requestTimeout: '9000', selection: 'false' }), 'A-1234');
  assert.match(await host.text('get-value', { app: form.pid, selector: 103 }), /A-1234/);
  for (const [options, says] of [[{ window: form.window, selector: { id: 103 } }, /selector must be text/], [{ hwnd: form.window, selector: '103' }, /no argument 'hwnd'/],
    [{ window: 'Form', selector: '103' }, /--window must be a window handle/], [{ app: [form.pid], selector: '103' }, /--app must be text/]]) {
    assert.match(await host.text('get-value', options), new RegExp(`^invalid_arguments: .*${says.source}`));
  }
});

test('a number keeps the digits that it was written with', async (context) => {
  const host = connectRaw(context);
  for (const digits of ['4111111111111111111', '1.10', '-0.0', '1E3']) {
    const alone = toolCall(1, 'set-value', { window: form.window, selector: '100', value: 'DIGITS' });
    const inBatch = toolCall(2, 'batch', { steps: [['set-value', '100', 'DIGITS', '-w', form.window]] });
    for (const call of [alone, inBatch]) {
      await host.ask(toolCall(3, 'set-value', { window: form.window, selector: '100', value: '' }));
      await host.ask(JSON.stringify(call).replace('"DIGITS"', digits));
      assert.equal(firstField(), digits);
    }
  }
  assert.match(await host.askForLine('{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}'), /"id":9007199254740993,/);
});

test('a call that is refused whole is answered under its own id, with the cause', async (context) => {
  const host = connectRaw(context);
  const setting = (id, value) => toolCall(id, 'set-value', { window: form.window, selector: '100', value });
  const deep = JSON.parse(`${'['.repeat(70)}${']'.repeat(70)}`);
  const before = firstField();
  for (const [id, value, says] of [[1, 'a\0b', /NUL/], ['two"}', 'a\ud83d', /surrogate/], [3, '\ude00\\', /surrogate/], [4, '"}'.repeat(2e6), /1 MiB/], [5, deep, /nests/]]) {
    const reply = await host.ask(setting(id, value));
    assert.deepEqual([reply.id, reply.error.code], [id, -32602]);
    assert.match(reply.error.message, says);
  }
  assert.equal(firstField(), before);
  assert.deepEqual((await host.ask([setting(6, '\0'), request(7, 'ping')])).map(({ id }) => id), [6, 7]);
  assert.equal((await host.ask('{"id": 8')).error.code, -32700);
  await host.ask(JSON.stringify(setting(9, 'PAIR')).replace('PAIR', '\\ud83d\\uDE00'));
  assert.equal(firstField(), '😀');
});

test('a JSON-RPC batch is answered with one array', async (context) => {
  const host = connectRaw(context);
  const notification = { jsonrpc: '2.0', method: 'notifications/initialized' };
  host.send([notification]);
  const replies = await host.ask([toolCall(1, 'get-value', { window: form.window, selector: '103' }), notification, request(2, 'ping'), 7]);
  assert.deepEqual(replies.map(({ id }) => String(id)).sort(), ['1', '2', 'null']);
  assert.equal(replies.find(({ id }) => id === 1).result.content[0].text, 'A-1234');
  assert.equal((await host.ask([])).error.code, -32600);
});

test('a stateless request needs its capabilities, and no error has a code that MCP reserves', async (context) => {
  const host = connectRaw(context);
  const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' };
  assert.equal((await host.ask(request(1, 'tools/list', { _meta }))).error.code, -32602);
  assert.equal((await host.ask(request(2, 'server/discover'))).error.code, -32602);
  const waiting = (id) => toolCall(id, 'wait-for', { window: form.window, selector: 'Absent', timeout: 60000 });
  for (let id = 1; id <= 32; id++) host.send(waiting(id));
  const { id, error } = await host.ask(waiting(33));
  assert.deepEqual([id, error.code], [33, 429]);
});

test('the steps of a batch may be command lines, and each answer says which step it is', async (context) => {
  const host = await connect(context);
  const on = `-w ${form.window}`;
  const text = await host.text('batch', { steps: [`winapp-ui set-value 100 "two words" ${on}`, `inspect ${on}`, `invoke Absent ${on}`, 'yield'] });
  assert.match(text, /^Step 1, set-value:\n.*verified.*Step 2, inspect:\n.*^Submit Button$.*Step 3, invoke:\nelement_not_found.*Step 3 of 4 failed/ms);
  assert.equal(firstField(), 'two words');
  for (const [step, says] of [['broker stop', /no tool 'broker stop'/], ['clik Save', /click/], [{ tool: 'yield', args: {} }, /no other member/], [{ name: 'yield' }, /"tool": NAME/]]) {
    assert.match(await host.text('batch', { steps: [`set-value 100 early ${on}`, step] }), new RegExp(`Step 2: .*${says.source}`, 's'));
  }
  assert.match(await host.text('batch', { steps: ['yield'], keep_going: true }), /'keep_going' does not fit/);
  assert.equal(firstField(), 'two words');
});

test('with --structured a result has its JSON, errors are typed, and a screenshot is an image', async (context) => {
  const host = await connect(context, '--structured');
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
  assert.equal((await burst).content.length, 2);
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
  const host = new stateless.Client(hostInfo, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await host.connect(new statelessStdio.StdioClientTransport(serverParameters()));
  context.after(() => host.close());
  assert.ok((await host.listTools()).tools.length > 20);
  const { content } = await host.callTool({ name: 'get-value', arguments: { window: form.window, selector: '103' } });
  assert.equal(content[0].text, 'A-1234');
});

test('the connections that a flood of calls opened are closed again', async (context) => {
  const host = await connect(context);
  await host.call('list-windows', {});
  const { pid } = brokerStatus();
  const handles = () => JSON.parse(spawnSync(...windows(path('build/tests/broker-probe.exe'), String(pid))).stdout).handles;
  const before = handles();
  const waits = Array.from({ length: 32 }, () => host.call('wait-for', { app: 'flooded-form', timeout: 50000 }));
  await until(() => brokerStatus().running.length === 32);
  const awaited = await startFixture('classic', '--title', 'flooded-form');
  await Promise.all(waits);
  await awaited.stop();
  await until(() => handles() < before + 16);
  assert.equal((await host.call('list-windows', {})).isError, false);
});
