// Small applications, each of which shows one kind of fault.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { flatten, suiteApp, testApp } from './support.js';

describe('a WPF form with bound text', () => {
  const app = suiteApp('bound-text');

  test('a value that was set is the one that is booked', async () => {
    assert.equal(app.do('set-value', 'Seats', 4).outcome, 'verified');
    app.do('invoke', 'Book');
    await app.did('booked 4 ');
  });

  test('a value set in the background is only delivered, with a warning', async () => {
    const result = app.do('set-value', 'Seats', 5, '--background');
    assert.equal(result.outcome, 'delivered');
    assert.match(result.warnings[0], /may not have taken/);
    await app.holds('$w.FindName("Book").IsKeyboardFocused', 'True');
  });

  test('a drop-down item is clicked in its popup', async () => {
    app.do('invoke', 'Class');
    assert.notEqual(app.do('click', 'Sleeper').hwnd, app.window);
    await app.holds('$w.FindName("Class").Text', 'Sleeper');
  });

  test('an open menu shows each item once, and its submenu opens', async () => {
    app.do('invoke', 'Tools');
    assert.equal(flatten(app.do('inspect', '-d', 9)).filter(({ name, type }) => name === 'Send' && type === 'MenuItem').length, 1);
    app.do('invoke', 'Send');
    app.do('invoke', 'By post');
    await app.did('by post');
  });

  test('a question is reported, and nothing is done behind it', async () => {
    const { openedWindow } = app.do('invoke', 'Refund');
    assert.deepEqual({ ...openedWindow, hwnd: 0 },
      { hwnd: 0, title: 'Question', label: 'dialog', text: 'Refund this ticket?', buttons: ['Yes', 'No'] });
    for (const command of [['invoke', 'Book'], ['set-value', 'Seats', 9], ['invoke', 'Book', '--background'], ['click', 'Book'],
      ['send-keys', 'x'], ['focus', 'Seats'], ['scroll-into-view', 'Book']])
      assert.equal(app.refuses('blocked_by_dialog', ...command).blockedBy.hwnd, openedWindow.hwnd);
    app.do('invoke', 'No', '-a', app.pid);
    await app.did('answer No');
  });
});

test('a check box runs its Command once', async (context) => {
  const app = await testApp(context, 'check-command');
  assert.equal(app.do('invoke', 'Sync').outcome, 'verified');
  await app.did('state on', 'command');
  app.do('invoke', 'Sync', '--action', 'toggle-on');
  await app.did();
  app.do('set-value', 'Sync', 'off');
  await app.did('state off', 'command');
});

describe('a Windows Forms grid beside a drop-down list', () => {
  const app = suiteApp('long-grid', '-Rows', 30);

  test('an item of the open list is chosen', async () => {
    app.do('invoke', 'Scale');
    app.do('invoke', 'log');
    await app.did('scale log');
    await app.holds('$scale.DroppedDown', 'False');
  });

  test('a cell is found by its value', () => {
    const { matches } = app.do('search', 's7');
    assert.deepEqual(matches.map(({ value }) => value), ['s7']);
    assert.equal(app.do('get-value', matches[0].selector).text, 's7');
    assert.doesNotMatch(matches[0].selector, /^\d+$/);
  });
});

describe('a virtualized WPF grid', () => {
  const app = suiteApp('wide-grid');

  for (const cell of ['r400c1', 'r1c29']) {
    test(`${cell} is out of view, and is not said to be absent`, () => {
      assert.equal(app.try('search', cell).truncated.reason, 'virtualized');
      app.refuses('search_incomplete', 'get-value', cell);
      const waited = app.try('wait-for', cell, '--gone', '-t', 200);
      assert.deepEqual([waited.exit, waited.lastError.code], [1, 'search_incomplete']);
    });
  }

  test('a row that was scrolled away is not gone', () => {
    const slug = app.do('get-value', 'r1c1').elementId;
    app.do('scroll', 'Grid', '--to', 'bottom');
    app.do('wait-for', 'r500c1');
    for (const selector of ['r1c1', slug]) assert.equal(app.try('wait-for', selector, '--gone', '-t', 200).exit, 1);
  });

  test('a scroll is read back once it has happened', async () => {
    app.do('scroll', 'Grid', '--to', 'top');
    for (const direction of ['down', 'down', 'up', 'down', 'up', 'up'])
      assert.equal(app.do('scroll', 'Grid', '--direction', direction).outcome, 'verified');
    assert.equal(await app.ask('$grid.Template.FindName("DG_ScrollViewer", $grid).VerticalOffset'), '0');
  });

  test('ten notches of the wheel go ten times as far as one', async () => {
    const topRow = async (notches) => {
      app.do('scroll', 'Grid', '--to', 'top');
      app.do('scroll', 'Grid', '--wheel', notches);
      return Number(await app.ask('$grid.Template.FindName("DG_ScrollViewer", $grid).VerticalOffset'));
    };
    const one = await topRow(-1);
    assert.ok(one > 0);
    assert.equal(await topRow(-10), 10 * one);
    await app.ask('$grid.add_PreviewMouseWheel({ [Threading.Thread]::Sleep(200) })');
    assert.equal(await topRow(-10), 10 * one, 'in an application that is slow over each');
  });
});

test('a minimized window says so, and is restored for an action', async (context) => {
  const app = await testApp(context, 'minimized');
  app.do('invoke', 'Shrink');
  await app.did('state Minimized');
  const tree = app.do('inspect');
  assert.equal(tree.windows[0].isMinimized, true);
  assert.deepEqual(flatten(tree).filter(({ isOffscreen }) => !isOffscreen), []);
  assert.equal(app.do('wait-for', 'Shrink').found, true);
  app.do('invoke', 'Shrink');
  await app.did('state Normal', 'state Minimized');
});

test('an edit that heeds only modified text takes the value', async (context) => {
  const app = await testApp(context, 'save-as-modified');
  app.do('set-value', '--type', 'Edit', 'chosen.txt');
  app.do('invoke', 'Save');
  await app.did('saved chosen.txt');
});
