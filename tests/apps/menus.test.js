// menu, on the menu bars and the context menus of WPF and Windows Forms.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { suiteApp } from './support.js';

const clicks = { 'wpf-gallery': { wrap: 'click Wrap', wrapState: '$Wrap.IsChecked' }, 'forms-gallery': { wrap: 'click Word wrap', wrapState: '$wrap.Checked' } };

for (const [script, { wrap, wrapState }] of Object.entries(clicks)) {
  describe(`the menus of ${script}`, () => {
    const app = suiteApp(script);
    const states = (...words) => app.do('menu', ...words, '--list').items.map(({ name, states = [] }) => [name, ...states].join(' '));

    /** Keys go to the field that had the focus only if no menu is open, or has kept the keyboard. */
    async function assertNoMenuIsLeft(action) {
      app.do('set-value', 'Notes', '');
      action();
      app.do('send-keys', 'fx', '--verbatim', '--via', 'send-input');
      await app.holds('$Notes.Text', 'fx');
    }

    test('an item is picked once', async () => {
      assert.deepEqual(app.do('menu', 'file > export').path, ['File', 'Export']);
      await app.did('click Export');
    });

    test('an item that is built as its menu opens is picked', async () => {
      await assertNoMenuIsLeft(() => app.do('menu', 'File > Recent > report.txt'));
      await app.did('click report.txt');
    });

    test('a checkable item is read back', async () => {
      for (const [state, checked] of [['on', 'True'], ['off', 'False']]) {
        const { outcome, toggleState } = app.do('menu', 'View > Word wrap');
        assert.deepEqual([outcome, toggleState], ['verified', state]);
        await app.holds(wrapState, checked);
        await app.did(wrap);
      }
    });

    test('--list picks nothing', async () => {
      assert.deepEqual(states(), ['File submenu', 'View submenu']);
      await assertNoMenuIsLeft(() => assert.deepEqual(states('File'), ['Export', 'Recent submenu', 'Print disabled']));
      await app.did();
    });

    test('a failure says how far it got, and leaves no menu open', async () => {
      for (const [code, path, says] of [['element_disabled', 'File > Print', /disabled/], ['element_not_found', 'File > Recent > x.doc', /"report.txt"/],
        ['action_refused', 'File > Recent', /submenu/], ['action_refused', 'File > Export > More', /no submenu/], ['element_not_found', 'Edit', /"File" "View"/]]) {
        await assertNoMenuIsLeft(() => assert.match(app.refuses(code, 'menu', path).message, says));
      }
      assert.equal(app.refuses('element_not_found', 'menu', 'File > Recent > x.doc').reached, 'File > Recent');
      await app.did();
    });

    test("a list's context menu keeps its selection, and a row's selects the row", async () => {
      app.do('select', 'Pages', 'Items');
      app.do('select', 'Orders', 'Order 98');
      await app.events();
      app.do('menu', 'Archive', '--on', 'Orders');
      await app.did('click Archive');
      app.do('menu', 'Archive', '--on', 'Order 99');
      await app.holds('$Orders.SelectedItem', 'Order 99');
      assert.equal((await app.events()).at(-1), 'click Archive');
    });

    test('a context menu has submenus too', async () => {
      app.do('menu', 'Move to > Cellar', '--on', 'Orders');
      await app.did('click Cellar');
      app.do('click', 'Order 99', '--right');
      app.do('invoke', 'Move to');
      app.do('invoke', 'Cellar');
      await app.did('click Cellar');
    });

    test('a failure is a refusal only if it left the selection alone', async () => {
      app.do('select', 'Orders', 'Order 98');
      app.refuses('element_not_found', 'menu', 'Shred', '--on', 'Order 98');
      await app.holds('$Orders.SelectedItem', 'Order 98');
      const { code, outcome, message } = app.try('menu', 'Shred', '--on', 'Order 99');
      assert.deepEqual([code, outcome], ['element_not_found', 'unknown']);
      assert.match(message, /Nothing was picked, but the row is now selected/);
      await app.holds('$Orders.SelectedItem', 'Order 99');
    });
  });
}
