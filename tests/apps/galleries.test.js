// Every standard control of WPF and of Windows Forms. The two galleries name their controls alike.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, test } from 'node:test';
import { windowsPath } from '../node/support.js';
import { flatten, run, succeeded, suiteApp } from './support.js';

function onPage(app, page) {
  beforeEach(async () => {
    app.do('invoke', page, '--type', 'TabItem');
    await app.events();
  });
}

function fields(app, wpf) {
  onPage(app, 'Fields');

  test('a field that was just used is refused once its tab is no longer on show', async () => {
    const { elementId } = app.do('set-value', 'Who', 'Eve');
    app.do('get-value', elementId);
    app.do('invoke', 'Items', '--type', 'TabItem');
    for (const selector of ['Who', elementId]) assert.equal(app.try('set-value', selector, 'Zed').outcome, 'refused');
    await app.holds('$Who.Text', 'Eve');
  });

  test('fields named by their labels reach the bound data', async () => {
    const text = 'Zo\u00eb "Z" \u65e5\u672c';
    for (const [label, value] of [['Customer', text], ['quantity', 5], ['Notes', 'two\r\nlines'], ['City', 'Lyon']])
      assert.equal(app.do('set-value', label, value).outcome, 'verified');
    app.do('invoke', 'Submit');
    await app.did('click Submit');
    await app.holds('"Customer", "Quantity", "Notes", "City" | ForEach-Object { $data[$_] }', `${text} 5 two\r\nlines Lyon`);
    assert.equal(app.do('get-value', '&Customer:').text, text);
    assert.equal(app.do('search', '\u65e5\u672c').matches[0].selector, 'Who');
  });

  test('a password is entered and never shown, and a read-only field is refused', async () => {
    app.do('set-value', 'Secret', 'hunter2');
    await app.holds(wpf ? '$Secret.Password' : '$Secret.Text', 'hunter2');
    assert.doesNotMatch(JSON.stringify([app.do('inspect', '-d', 9), app.do('get-value', 'Secret')]), /hunter2/);
    assert.equal(app.try('search', 'hunter2').matchCount, 0);
    app.refuses('action_refused', 'set-value', 'Serial', 'x');
  });

  test('keys arrive without --via', async () => {
    app.do('set-value', 'Who', '');
    app.do('send-keys', 'typed ctrl+home text=un', '--target', 'Who');
    await app.holds('$Who.Text', 'untyped');
    app.do('send-keys', 'Dear reader', '--verbatim', '--target', 'Letter');
    assert.equal(app.do('get-value', 'Letter').text, 'Dear reader');
    app.do('send-keys', 'more', '--target', 'Notes');
    assert.match(await app.ask('$Notes.Text'), /more/);
  });

  test('a slider, a progress bar and a date', async () => {
    assert.equal(app.do('set-value', 'Volume', 30).outcome, 'verified');
    assert.equal(app.do('get-value', 'Volume').text, '30');
    assert.equal(app.do('set-value', 'Due', '2025-01-31').outcome, 'verified');
    await app.holds(`$Volume.Value, $Due.${wpf ? 'SelectedDate' : 'Value'}.ToString('yyyy-MM-dd')`, '30 2025-01-31');
    if (!wpf) assert.equal((await app.events()).at(-1), 'date Due 2025-01-31');
    assert.match(app.do('get-value', 'Progress').text, /^40/);
    assert.equal(app.try('set-value', 'Volume', 101).outcome, 'refused');
  });

  test('check boxes, radio buttons and toggle buttons run their handlers once', async () => {
    const box = wpf ? 'Audit' : 'Gift';
    for (const name of [box, 'Large', 'Bold']) assert.equal(app.do('invoke', name).outcome, 'verified');
    await app.did(`click ${box}`, 'click Large', 'click Bold');
    app.do('invoke', 'Partial');
    app.do('invoke', 'Partial', '--action', 'toggle-off');
    await app.did('click Partial', 'click Partial', 'click Partial');
    app.do('set-value', 'Small', 'on');
    app.do('set-value', 'Small', 'on');
    await app.did('click Small');
    app.refuses('action_refused', 'set-value', 'Partial', 'maybe');
  });

  test('a drop-down list is set by value, by invoke and by click, with one event each', async () => {
    const chose = (index) => [...(wpf ? [] : [`committed Colour ${index}`]), `selected Colour ${index}`];
    app.do('set-value', 'Colour', 'green');
    await app.did(...chose(1));
    for (const [verb, item, index] of [['invoke', 'Blue', 2], ['click', 'Red', 0]]) {
      app.do('invoke', 'Colour');
      app.do(verb, item);
      await app.did(...chose(index));
    }
    assert.match(app.refuses('action_refused', 'set-value', 'Colour', 'Mauve').message, /"Red" "Green" "Blue"/);
    await app.holds(`$Colour.${wpf ? 'IsDropDownOpen' : 'DroppedDown'}, $Colour.SelectedIndex`, 'False 0');
    assert.equal(app.try('wait-for', 'Green', '-t', 0).exit, 1);
  });

  test('an editable combo box selects the item that is named', async () => {
    app.do('set-value', 'City', 'Paris');
    assert.deepEqual((await app.events()).filter((line) => line.startsWith('selected')), ['selected City 1']);
  });

  test('a label does not press the button whose name begins the same, nor select its tab', async () => {
    app.refuses('pattern_unsupported', 'invoke', 'Save');
    await app.did();
    app.do('invoke', 'save as');
    app.do('invoke', 'Read the terms');
    app.do('invoke', 'Reload');
    await app.did('click SaveAs', 'click Terms', 'click Reload');
  });

  test('a disabled or hidden button is refused, and a hidden one is absent', async () => {
    app.refuses('element_disabled', 'invoke', 'Locked');
    assert.match(app.try('invoke', 'Ghost').code, /element_hidden|element_not_found/);
    assert.equal(app.try('wait-for', 'Ghost', '-t', 0).exit, 1);
    assert.equal(app.try('search', 'Ghost').matchCount, 0);
    app.do('wait-for', 'Ghost', '--gone', '-t', 0);
    await app.did();
  });

  test('a slug lasts through a rename', async () => {
    const slug = app.do('get-value', 'Start').elementId.replace('rename', 'start');
    await app.ask(wpf ? '[Windows.Automation.AutomationProperties]::SetAutomationId($Rename, "?")' : '$Rename.Name = "?"');
    assert.equal(app.do('get-value', 'Start').elementId, slug);
    app.do('invoke', slug);
    assert.equal(app.try('wait-for', slug, '--gone', '-t', 100).exit, 1);
    assert.equal(app.do('get-value', slug).text, 'Stop');
    app.do('invoke', slug);
  });

  test('a click does not land on what lies over a button that is scrolled away', async () => {
    app.refuses('target_covered', 'click', 'Far');
    app.do('scroll-into-view', 'Far');
    app.do('click', 'Far');
    await app.did('click Far');
  });

  test('menus open, build their items, toggle, refuse and close', async () => {
    for (const verb of ['invoke', 'click']) {
      assert.equal(app.do(verb, 'File').openedWindow.label, 'popup');
      app.do(verb, 'Recent');
      app.do('wait-for', 'report.txt');
      app.do(verb, 'report.txt');
      await app.did('click report.txt');
    }
    app.do('invoke', 'View');
    app.do('invoke', 'Word wrap', '--action', 'toggle-on');
    await app.did(wpf ? 'click Wrap' : 'click Word wrap');
    app.do('invoke', 'File');
    app.refuses('element_disabled', 'invoke', 'Print');
    app.do('invoke', 'Export');
    await app.did('click Export');
    app.do('wait-for', 'Recent', '--gone');
  });

  test('a screenshot of a menu item is of its popup', () => {
    const popup = app.do('invoke', 'File').openedWindow.hwnd;
    const file = join(app.folder, 'item.png');
    assert.equal(app.do('screenshot', 'Export', '-o', windowsPath(file)).hwnd, popup);
    assert.ok(readFileSync(file).length);
    app.do('invoke', 'Export');
  });

  test('dialogs are reported by invoke and by click, and block their owner', async () => {
    for (const verb of ['invoke', 'click']) {
      const { openedWindow } = app.do(verb, 'Settings');
      assert.deepEqual([openedWindow.title, openedWindow.buttons.toSorted()], ['Settings', ['Cancel', 'OK']]);
      app.refuses('blocked_by_dialog', 'set-value', 'Who', 'x');
      app.do('set-value', 'Server', verb, '-a', app.pid);
      app.do('invoke', 'OK', '-a', app.pid);
      await app.did(`settings True ${verb}`);
    }
  });
}

function items(app, wpf) {
  onPage(app, 'Items');

  test('a row is taken by its whole name, though a longer one is in view', async () => {
    await app.ask(wpf ? '$Orders.ScrollIntoView("Order 100")' : '$Orders.TopIndex = 0');
    app.do('invoke', 'Order 10');
    await app.holds('$Orders.SelectedItem', 'Order 10');
    app.do('set-value', 'Orders', 'Order 77');
    await app.holds('$Orders.SelectedItem', 'Order 77');
  });

  test('a click on an expanded tree node lands on the node', async () => {
    app.do('click', 'Europe');
    await app.did('selected Places Europe');
    app.do('invoke', 'Norway', '--action', 'expand');
    app.do('invoke', 'Bergen');
    assert.equal((await app.events()).at(-1), 'selected Places Bergen');
  });

  test('a list view row is selected by its text', async () => {
    app.do('invoke', 'beta.txt');
    await app.did('selected Files 1');
  });

  test('a grid cell is committed to the data, and invoke only selects', async () => {
    const cell = (text) => app.do('search', text).matches[0].selector;
    assert.equal(app.do('set-value', cell('711'), 5).outcome, 'verified');
    await app.holds('$stockTable.Rows[0]["Units", "Current"], $stockTable.Rows[0].HasVersion("Proposed")', '5 False');
    await app.events();
    app.do('invoke', cell('Bolt'));
    await app.holds(wpf ? '$Stock.SelectedIndex' : '$Stock.CurrentRow.Index, $Stock.IsCurrentCellInEditMode', wpf ? '0' : '0 False');
    assert.ok(!(await app.events()).includes('editing Stock'));
    const box = flatten(app.do('inspect', 'Stock')).find(({ toggleState }) => toggleState === 'off');
    app.do('set-value', box.selector, 'True');
    await app.holds('$stockTable.Rows[1]["Active", "Current"]', 'True');
  });

  test('a value that a grid rejects is no success', async () => {
    app.refuses('action_refused', 'set-value', app.do('search', '822').matches[0].selector, 'many');
    assert.ok(app.do('search', '822').matchCount > 0);
    await app.holds('$stockTable.Rows[1]["Units", "Current"]', '822');
  });

  test('a context menu is reported and used', async () => {
    assert.equal(app.do('click', 'Orders', '--right').openedWindow.label, 'popup');
    await app.events();
    app.do('click', 'Archive');
    await app.did('click Archive');
  });

  test('no two elements share a selector, and none is a row number or a hash code', () => {
    const selectors = flatten(app.do('inspect', '-d', 20)).map(({ selector }) => selector);
    assert.equal(new Set(selectors).size, selectors.length);
    assert.deepEqual(selectors.filter((selector) => /^(ListViewItem-)?\d+$/.test(selector)), []);
  });
}

describe('WPF', () => {
  const app = suiteApp('wpf-gallery');

  describe('fields', () => {
    fields(app, true);

    test('a field with no name is found by the text beside it', async () => {
      app.do('set-value', 'Town', 'Oslo');
      app.do('invoke', 'Gift');
      await app.holds('$data["Town"], $data["Gift"]', 'Oslo True');
    });

    test('a shared AutomationId is ambiguous, and each selector offered works', async () => {
      const { message } = app.refuses('ambiguous_selector', 'invoke', 'Remove');
      for (const [, slug] of message.matchAll(/-> (\S+)/g)) app.do('invoke', slug);
      await app.did('click FirstTwin', 'click SecondTwin');
    });

    test('text inside a template is found, and --raw shows it', async () => {
      const shown = (...options) => flatten(app.do('inspect', 'Basket', ...options)).some(({ name }) => name === 'Open basket');
      assert.deepEqual([shown(), shown('--raw')], [false, true]);
      app.do('invoke', 'Open basket');
      app.do('click', 'Open basket');
      await app.did('click Basket', 'click Basket');
    });

    test('a button under another is not clicked', async () => {
      app.refuses('target_covered', 'click', 'Beneath');
      await app.did();
    });

    test('an expander, a repeat button, a popup and a calendar', async () => {
      app.do('invoke', 'More options');
      app.do('invoke', 'Reset');
      app.do('invoke', 'Step');
      assert.equal(app.do('invoke', 'Tips').openedWindow.label, 'popup');
      app.do('click', 'Got it');
      await app.did('click Reset', 'click Step', 'click Dismiss');
      app.do('invoke', '14', '--root', 'Month', '--type', 'Text');
      await app.holds('$Month.SelectedDate.ToString("yyyy-MM-dd")', '2024-03-14');
    });
  });

  describe('items', () => {
    items(app, true);

    test('each of 300 namesakes has a slug that selects it', async () => {
      const twins = flatten(app.do('inspect', 'Namesakes', '-d', 1)).filter(({ type }) => type === 'ListItem');
      const long = twins.flatMap(({ selector }, index) => (/-[0-9a-f]{8}$/.test(selector) ? [index] : []));
      const partners = long.map((index) => twins.findIndex(({ selector }) => selector === twins[index].selector.slice(0, -4)));
      for (const index of [0, 299, ...long, ...partners.filter((at) => at >= 0)]) {
        app.do('invoke', twins[index].selector);
        await app.holds('$Namesakes.SelectedIndex', String(index));
      }
    });

    test('a control that was seen can go, beside rows that are out of view', async () => {
      await app.ask('1..200 | ForEach-Object { [void]$stockTable.Rows.Add("Nut $_", $_, $true) }; $Status.Text = "Loading"');
      app.do('wait-for', 'Loading');
      await app.ask('$Status.Text = "Ready"');
      app.do('wait-for', 'Loading', '--gone', '-t', 0);
    });
  });
});

describe('Windows Forms', () => {
  const app = suiteApp('forms-gallery');

  describe('fields', () => {
    fields(app, false);

    test('masked, numeric and rich text boxes, and a domain spinner', async () => {
      for (const [label, value] of [['Postcode', 12345], ['Copies', 7], ['Season', 'Summer'], ['Letter', 'Dear you']])
        app.do('set-value', label, value);
      await app.holds('$Code.Text, $data["Copies"], $Quarter.Text, $Letter.Text, $Letter.Modified', '12345 7 Summer Dear you True');
    });

    test('a value that was just set is there for a tool strip or a menu, which leave the focus in the field', async () => {
      for (const [value, ...presses] of [['Cy', 'Reload'], ['Di', 'File', 'Export']]) {
        app.do('set-value', 'Customer', value);
        for (const name of presses) app.do('invoke', name);
        await app.holds('$data["Customer"], $form.ActiveControl.Name', `${value} Who`);
      }
    });

    test('a field that fails validation keeps the button from being pressed', async () => {
      app.do('set-value', 'Quantity', 'many');
      app.refuses('focus_not_acquired', 'invoke', 'Submit');
      await app.did();
      app.do('set-value', 'Quantity', 6);
      app.do('invoke', 'Submit');
      await app.did('click Submit');
    });

    test('of two windows of one process, -a takes the one that this owner used', async () => {
      const twin = app.do('invoke', 'Twin window').openedWindow.hwnd;
      const as = (owner, ...args) => {
        const result = run(...args, '--owner', owner);
        run('yield', '--owner', owner);
        return result;
      };
      run('yield', '--owner', 'test');
      assert.equal(as('new', 'inspect', '-a', app.pid).exit, 0);
      assert.equal(as('new', 'invoke', 'Submit', '-a', app.pid).code, 'ambiguous_app');
      succeeded(as('other', 'focus', '-w', twin), 'focus');
      for (const owner of ['test', 'other']) succeeded(as(owner, 'invoke', 'Submit', '-a', app.pid), owner);
      assert.equal(as('other', 'invoke', 'Decoy', '-a', app.pid).code, 'element_not_found');
      await app.did('click Submit', 'click twin Submit');
      app.do('close', '-w', twin);
    });
  });

  describe('items', () => {
    items(app, false);

    test('checked list items and list view rows are ticked', async () => {
      app.do('invoke', 'Card');
      app.do('invoke', 'alpha.txt', '--action', 'toggle-on');
      await app.holds('$Extras.CheckedItems; $Files.CheckedItems[0].Text', 'Card alpha.txt');
    });
  });
});
