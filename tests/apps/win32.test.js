// The win32 provider, which is all that there is where UI Automation does not work.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { flatten, suiteApp, testApp } from './support.js';

const byMessages = (app) => (...args) => app.do(...args, '--provider', 'win32');

test('an edit that heeds only modified text takes the value', async (context) => {
  const app = await testApp(context, 'save-as-modified');
  byMessages(app)('set-value', '--type', 'Edit', 'chosen.txt');
  byMessages(app)('invoke', 'Save');
  await app.did('saved chosen.txt');
});

test('an editable combo box has its Name as its id, and a choice raises one selection event', async (context) => {
  const app = await testApp(context, 'combo-event');
  byMessages(app)('set-value', 'Editable', 'large');
  await app.did('committed Editable 2', 'text Editable large', 'changed Editable 2');
  byMessages(app)('set-value', 'Editable', 'huge');
  await app.did('text Editable huge');
  byMessages(app)('invoke', 'Next');
  await app.did('next');
});

test('a time picker is read and set', async (context) => {
  const app = await testApp(context, 'time-picker');
  const ui = byMessages(app);
  assert.match(ui('get-value', 'When').text, /9:15:30/);
  assert.equal(ui('set-value', 'When', '17:45:00').outcome, 'verified');
  await app.did('value 2024-03-05T17:45:00');
  ui('set-value', 'When', '2031-12-30T08:00');
  ui('invoke', 'Save');
  await app.did('value 2031-12-30T08:00:00', 'save 2031-12-30T08:00:00');
  app.refuses('action_refused', 'set-value', 'When', 'noonish', '--provider', 'win32');
  await app.did();
});

test('a WPF window is said to be out of its sight, and nothing in it is said to be absent', async (context) => {
  const app = await testApp(context, 'check-command');
  const { truncated } = byMessages(app)('inspect');
  assert.equal(truncated.reason, 'opaque');
  assert.match(truncated.hint, /WPF draws its own controls/);
  assert.match(app.refuses('search_incomplete', 'invoke', 'Sync', '--provider', 'win32').recoveryHint, /WPF/);
  assert.equal(app.try('wait-for', 'Sync', '--gone', '-t', 100, '--provider', 'win32').exit, 1);
});

describe('the Windows Forms gallery', () => {
  const app = suiteApp('forms-gallery');
  const ui = byMessages(app);

  test('each control appears once, under its Name', () => {
    const elements = flatten(ui('inspect', '-d', 20));
    for (const name of ['Who', 'Gift', 'Small', 'Colour', 'Due', 'Submit', 'Far'])
      assert.equal(elements.filter(({ selector }) => selector === name).length, 1, name);
    for (const name of ['Gift wrap', 'Save As...', 'Far', 'Reload', 'Size'])
      assert.equal(elements.filter((element) => element.name === name).length, 1, name);
  });

  test('fields reach the bound data', async () => {
    for (const [field, value] of [['Customer', 'Ada'], ['Quantity', 5], ['Postcode', 12345], ['Notes', 'two\r\nlines'], ['City', 'Lyon']])
      ui('set-value', field, value);
    ui('invoke', 'Submit');
    await app.did('click Submit');
    await app.holds('$data["Customer"], $data["Quantity"], $Code.Text, $data["Notes"], $data["City"] -join "|"',
      'Ada|5|12345|two\r\nlines|Lyon');
  });

  test('check boxes and radio buttons are clicked once', async () => {
    assert.equal(ui('invoke', 'Gift').outcome, 'verified');
    assert.equal(ui('get-value', 'Gift').text, 'On');
    ui('invoke', 'Large');
    await app.did('click Gift', 'click Large');
    await app.holds('$Gift.Checked, $Large.Checked, $Small.Checked', 'True True False');
  });

  test('a dialog is reported and answered', async () => {
    const { openedWindow } = ui('invoke', 'Delete');
    assert.deepEqual(openedWindow.buttons, ['Yes', 'No']);
    ui('invoke', 'Yes', '-w', openedWindow.hwnd);
    await app.did('answer Yes');
  });
});
