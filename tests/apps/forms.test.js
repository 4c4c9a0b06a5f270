// Windows Forms as business applications use it: MDI children, tool strips and bindings.
import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import { suiteApp } from './support.js';

for (const provider of ['uia', 'win32']) {
  describe(`a ledger under ${provider}`, () => {
    const app = suiteApp('mdi-ledger');
    const ui = (...args) => app.do(...args, '--provider', provider);

    async function stored() {
      ui('invoke', 'Store');
      return (await app.events()).join().split(',');
    }

    beforeEach(async () => {
      await app.ask('$invoice.Activate()');
      app.logged();
    });

    test('a label leads to the field beside it, and not to one that borrowed its name', async () => {
      ui('set-value', 'Count', 3);
      await app.holds('$First.Text, $Second.Text', 'Oslo 3');
      ui('set-value', 'Town', 'Bergen');
      await app.holds('$First.Text, $Second.Text', 'Bergen 3');
    });

    for (const [verb, control] of [['click', 'Approve'], ['click', 'Preferred'], ['invoke', 'Approve']]) {
      test(`${verb} ${control} activates the covered MDI child first`, async () => {
        ui(verb, control);
        await app.did(`${control.toLowerCase()} in Supplier`);
      });
    }

    test('a drop on a control that another MDI child covers is refused', () => {
      app.refuses('target_covered', 'drag', 'Second', 'Approve', '--provider', provider);
    });

    test('a tool strip saves what a slider, a check box, a drop-down and a list were just given', async () => {
      ui('set-value', 'Rating', 5);
      assert.equal((await stored())[2], '5');
      ui('invoke', 'Paid');
      assert.equal((await stored())[3], 'True');
      ui('set-value', 'Colour', 'Green');
      assert.equal((await stored())[4], 'Green');
      ui('invoke', 'Wide');
      assert.equal((await stored())[5], 'Wide');
    });

    test('send-keys returns only once a slow field has taken the last key', () => {
      ui('send-keys', `${'x'.repeat(50)}!`, '--target', 'Slow', '--via', 'post-message');
      assert.deepEqual(app.logged(), ['last key']);
    });
  });
}
