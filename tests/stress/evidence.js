// Actions that each leave a mark of their own in a window, and the judgement of them by those marks alone.
import assert from 'node:assert/strict';
import { Connection } from '../../build/node/dist/connection.js';
import { startFixture } from '../node/support.js';

export const canvas = await startFixture('classic', '--scene', 'canvas', '--at', '20,450');
export const tally = { commands: 0, codes: {} };
const everyForm = [];
const [writes, clicks, texts, picks] = [[], [], [], []];

export async function startForm(slot) {
  everyForm.push(await startFixture('classic', '--scene', 'form', '--at', `${20 + slot * 540},20`));
  return everyForm.at(-1);
}

/** The result, or the error. An agent with a `timeout` gives that to each command. */
export async function run(agent, verb, options) {
  if (!agent.connection?.open) agent.connection = new Connection(agent.name);
  tally.commands++;
  const timed = verb === 'yield' ? options : { requestTimeout: agent.timeout, ...options };
  const answer = await agent.connection.run(verb, timed).catch((error) => error.details ?? Promise.reject(error));
  tally.codes[answer.code ?? 'ok'] = (tally.codes[answer.code ?? 'ok'] ?? 0) + 1;
  if (answer.code) agent.failures?.push(`${agent.name} ${verb}: ${answer.code}: ${answer.message}`);
  return answer;
}

async function note(list, entry, answer) {
  list.push(entry);
  entry.answer = await answer;
  return entry;
}

/** `command` gives the verb and the options that set the value, if set-value is not to. */
export function write(agent, form, command = (value) => ['set-value', { window: form.window, selector: '100', value }]) {
  const value = `owner:${agent.name}-${writes.length}`;
  return note(writes, { agent, form, value }, run(agent, ...command(value)));
}

export function click(agent) {
  // No two are near enough for a double click, and none is on the row where drags begin.
  const value = `${40 + (clicks.length % 100) * 6},${620 + Math.floor(clicks.length / 100) * 6}`;
  return note(clicks, { value }, run(agent, 'click', { window: canvas.window, at: value }));
}

export function type(agent) {
  const value = `<${texts.length}>`;
  const via = agent.random(2) ? 'send-input' : 'post-message';
  return note(texts, { value }, run(agent, 'send-keys', { window: canvas.window, target: '130', keys: value, verbatim: true, via }));
}

/** The menu closes if any other window comes to the front between the two steps. */
export async function pickFromMenu(agent, form) {
  const opened = await run(agent, 'invoke', { window: form.window, selector: 'Open menu' });
  if (opened.code) return { answer: opened };
  const entry = await note(picks, {}, run(agent, 'click', { window: form.window, selector: 'Pick' }));
  if (opened.coordination?.interrupted) entry.answer.coordination = opened.coordination;
  return entry;
}

function judge({ value, answer }, times) {
  assert.ok(times <= 1, `${value} ran twice`);
  assert.ok(answer.code || times, `${value} was a false success`);
  assert.ok(!answer.code || answer.outcome === 'unknown' || !times, `${value} ran, but was reported as ${answer.code}`);
}

/** Also gives each write its `time`, and returns those that succeeded, in order. */
export function judgeWrites() {
  const seen = new Map(writes.map(({ value }) => [value, []]));
  for (const form of everyForm) {
    for (const { time, text } of form.events('text input owner:')) seen.get(text.slice('text input '.length)).push({ time, form });
  }
  for (const entry of writes) {
    const marks = seen.get(entry.value);
    judge(entry, marks.length);
    assert.ok(marks.every(({ form }) => form === entry.form), `${entry.value} ran in the wrong window`);
    entry.time = marks[0]?.time;
  }
  return writes.filter(({ answer }) => !answer.code).sort((a, b) => a.time - b.time);
}

export function judgeInput() {
  const presses = [...canvas.events('mouse-down'), ...canvas.events('mouse-double')].map(({ text }) => text.split(' ')[2]);
  for (const entry of clicks) judge(entry, presses.filter((point) => point === entry.value).length);
  const typed = String.fromCharCode(...canvas.events('char').map(({ text }) => parseInt(text.slice('char '.length), 16)));
  for (const entry of texts) judge(entry, typed.split(entry.value).length - 1);

  const picked = everyForm.flatMap((form) => form.events('menu-picked')).length;
  const certain = picks.filter(({ answer }) => !answer.code).length;
  const doubtful = picks.filter(({ answer }) => answer.outcome === 'unknown').length;
  assert.ok(picked >= certain && picked <= certain + doubtful, `${picked} picks arrived, of ${certain} and ${doubtful} in doubt`);
  assert.equal(presses.length, canvas.events('mouse-up').length, 'a button stayed down');
  assert.equal(canvas.events('key-down').length, canvas.events('key-up').length, 'a key stayed down');
  assert.ok(clicks.length && texts.length && certain, 'a kind of input never ran');
  return { writes: writes.length, clicks: clicks.length, texts: texts.length, picks: picks.length };
}
