// Four owners at once each fill in and save their own form, on windows that overlap.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { client, randomFrom } from '../node/support.js';
import { testApp } from './support.js';

const ROUNDS = 25;

const byInput = ({ customer, quantity, product, carrier, flips }) => [
  ['click', 'Customer'], ['send-keys', `ctrl+a text=${customer} tab ctrl+a text=${quantity}`],
  ['click', 'Product'], ['click', product, '--type', 'ListItem'], ['click', 'Carrier'], ['click', carrier, '--type', 'ListItem'],
  ...(flips ? [['click', 'Express']] : []), ['click', 'File'], ['click', 'Save'], ['click', 'Yes'],
];

const byPatterns = ({ customer, quantity, product, carrier, express }) => [
  ['set-value', 'Customer', customer], ['set-value', 'Quantity', quantity], ['set-value', 'Product', product],
  ['invoke', 'Carrier'], ['invoke', carrier], ['set-value', 'Express', express ? 'on' : 'off'],
  ['invoke', 'File'], ['invoke', 'Save'], ['invoke', 'Yes'],
];

async function work(app, number) {
  const random = randomFrom(number + 1);
  const ui = (...args) => promisify(execFile)(...client(...args.map(String), '--owner', `owner-${number}`));
  let express = false;
  for (let round = 0; round < ROUNDS; round++) {
    const flips = random(2) === 1;
    express = express !== flips;
    const order = {
      customer: `Customer${number}x${random(1000)}`, quantity: 1 + random(999), express, flips,
      product: ['Bolt', 'Nut', 'Washer', 'Rivet'][random(4)], carrier: ['Post', 'Rail', 'Air'][random(3)],
    };
    for (const step of ((round + number) % 2 ? byInput : byPatterns)(order)) await ui(...step, '-a', app.pid);
    await ui('yield');
    const record = [order.customer, order.quantity, order.product, order.carrier, express ? 'True' : 'False'];
    assert.deepEqual([...await app.awaitLogged(1), ...await app.events()], [`saved ${record.join('|')}`], `owner ${number}, round ${round}`);
  }
}

test(`every saved record is right, ${ROUNDS} rounds out of ${ROUNDS}`, async (context) => {
  const apps = await Promise.all(['wpf', 'wpf', 'forms', 'forms']
    .map((toolkit, number) => testApp(context, 'order-form', '-Toolkit', toolkit, '-Left', 40 + 90 * number)));
  await Promise.all(apps.map(work));
});
