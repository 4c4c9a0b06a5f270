// Grid columns that are not plain text, lists of objects, and lists that take several choices.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { flatten, suiteApp } from './support.js';

describe('a WPF grid and lists of objects', () => {
  const app = suiteApp('wpf-grids');
  const columns = ['Item', 'Paid', 'Sent', 'Area', 'Shown', 'Rush', 'Pack'];
  const cell = (row, column) => flatten(app.do('inspect', 'Lines', '-d', 9))
    .filter(({ className }) => className === 'DataGridCell')[row * columns.length + columns.indexOf(column)];
  const box = (row, column) => cell(row, column).children[0].selector;
  const committed = (row, field, value) => app.holds(`$table.Rows[${row}].${field}, $Lines.Items.IsEditingItem`, `${value} False`);

  test('a check box is set with on and off, by itself or by its cell', async () => {
    assert.equal(app.do('set-value', box(0, 'Paid'), 'on').outcome, 'verified');
    await committed(0, 'Paid', 'True');
    assert.equal(app.do('set-value', cell(0, 'Paid').selector, 'off').outcome, 'verified');
    await committed(0, 'Paid', 'False');
  });

  test('a check box refuses any other word, and a read-only one refuses all', async () => {
    app.refuses('action_refused', 'set-value', box(0, 'Paid'), 'maybe');
    app.refuses('action_refused', 'set-value', box(0, 'Sent'), 'on');
    app.refuses('action_refused', 'invoke', box(0, 'Sent'));
    await committed(0, 'Sent', 'False');
  });

  test('a check mark or a text that the row rejects is no success', async () => {
    app.refuses('action_refused', 'set-value', box(2, 'Paid'), 'on');
    await committed(2, 'Paid', 'False');
    app.refuses('action_refused', 'set-value', 'West', 'East');
    await committed(2, 'Region', 'West');
  });

  test('an error names a cell by the row and the column that led to it', () => {
    for (const [row, column, value] of [[1, 'Sent', 'on'], [1, 'Paid', 'maybe'], [3, 'Area', 'East']]) {
      const { message } = app.refuses('action_refused', 'set-value', 'Lines', value, '--row', row, '--column', column);
      assert.ok(message.includes(`[row ${row} column "${column}"]`), message);
    }
  });

  test('invoke toggles a check box', async () => {
    for (const state of ['True', 'False']) {
      assert.equal(app.do('invoke', box(1, 'Paid')).outcome, 'verified');
      await committed(1, 'Paid', state);
    }
  });

  test('a check box in a template is set', async () => {
    app.do('set-value', box(0, 'Rush'), 'on');
    await app.holds('$table.DefaultView[0].Rush', 'True');
  });

  test('a template column is set through its editor', async () => {
    assert.equal(app.do('set-value', 'South', 'East').outcome, 'verified');
    await committed(1, 'Region', 'East');
    assert.equal(app.do('set-value', 'Inland', 'Coast').outcome, 'verified');
    await committed(3, 'Region', 'Coast');
  });

  test('a value that a cell with no text editor drops is refused, and the grid stays usable', async () => {
    app.refuses('action_refused', 'set-value', cell(0, 'Shown').selector, 'Screw');
    await committed(0, 'Item', 'Bolt');
    app.refuses('action_refused', 'set-value', cell(0, 'Pack').selector, 'many');
    await committed(0, 'Pack', '10');
    app.do('set-value', cell(1, 'Pack').selector, 20);
    await committed(1, 'Pack', '20');
    await app.did();
  });

  test('a drop-down of objects reads as the text that it shows', async () => {
    app.do('set-value', 'Country', 'Sweden');
    await app.holds('$Country.SelectedValue', 'SE');
    assert.equal(app.do('get-value', 'Country').text, 'Sweden');
    app.do('wait-for', 'Country', '--value', 'Sweden');
  });

  test('a templated item that is out of view is not said to be absent, and the hint leads to it', async () => {
    assert.doesNotMatch(app.refuses('search_incomplete', 'invoke', 'Client 58', '--root', 'Clients').recoveryHint, /--root/);
    const { recoveryHint } = app.refuses('search_incomplete', 'set-value', 'Clients', 'Client 58');
    const scroll = recoveryHint.split(': ').pop().split(' ');
    for (let page = 0; page < 20 && app.try('set-value', 'Clients', 'Client 58').exit; page++) app.do(...scroll);
    await app.holds('$Clients.SelectedItem.Title', 'Client 58');
  });

  test('a click adds to a selection, and set-value leaves one item', async () => {
    app.do('invoke', 'Red');
    app.do('click', 'Green');
    await app.holds('$Tags.SelectedItems.Content', 'Red Green');
    app.do('set-value', 'Tags', 'Green');
    await app.holds('$Tags.SelectedItems.Content', 'Green');
  });
});

describe('a Windows Forms grid and lists that take several choices', () => {
  const app = suiteApp('forms-grids');

  for (const [list, first, second, third, selection] of [['Tags', 'Red', 'Green', 'Blue', '$Tags.SelectedItems'],
    ['Sizes', 'Small', 'Medium', 'Large', '$Sizes.SelectedItems.Text']]) {
    test(`set-value leaves one item of ${list} selected`, async () => {
      for (const wanted of [third, second]) {
        app.do('invoke', first);
        app.do('invoke', second);
        assert.equal(app.do('set-value', list, wanted).outcome, 'verified');
        await app.holds(selection, wanted);
      }
    });
  }

  test('a row of a grid with one column is selected alone, even if it is the current one', async () => {
    for (const [current, other] of [['Cut', 'Paint'], ['Paint', 'Drill']]) {
      app.do('select', 'Queue', current, other);
      app.do('select', 'Queue', current);
      await app.holds('$Queue.SelectedRows.Cells.Value, $Queue.RowCount', `${current} 4`);
    }
  });

  test("a list view's check marks are a column, which can be set", async () => {
    const { columns, rows } = app.do('table', 'Chores');
    assert.deepEqual([columns, ...rows.map(({ cells }) => cells)], [['Chore', 'Checked'], ['Sweep', 'False'], ['Dust', 'True'], ['Mop', 'False']]);
    app.do('set-value', 'Chores', 'on', '--row', 'Chore=Mop', '--column', 'Checked');
    await app.holds('$Chores.CheckedItems.Text', 'Dust Mop');
  });

  test('a button in a cell is named by its caption', async () => {
    app.do('invoke', 'Remove');
    await app.did('pressed 0,1');
    app.refuses('ambiguous_selector', 'invoke', 'Restore');
    await app.did();
  });

  test('an entry that fails names the dialog that it opened', async () => {
    const cell = flatten(app.do('inspect', 'Lines', '-d', 9)).find(({ name }) => /^Qty Row/.test(name ?? ''));
    const failure = app.try('set-value', cell.selector, 'abc');
    assert.ok(failure.code, JSON.stringify(failure));
    assert.deepEqual(failure.openedWindow.buttons, ['OK']);
    assert.match(failure.message, /It opened HWND/);
  });
});
