// An application's text stays text in every view, and what an error or a view offers can be used.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { cli, until } from '../node/support.js';
import { suiteApp } from './support.js';

describe('an application that imitates our output', () => {
  const app = suiteApp('forger');

  function text(...words) {
    const target = words.includes('-a') ? [] : ['-w', app.window];
    const { stdout, stderr } = cli(...[...words, ...target, '--owner', 'test'].map(String));
    return stdout + stderr;
  }

  function assertPrintable(...words) {
    const output = text(...words);
    assert.match(output, /FORGED/, words.join(' '));
    assert.doesNotMatch(output.replace(/[\n\t]/g, ''), /[\p{Cc}\u2028-\u202E\u2066-\u2069]/u, words.join(' '));
    assert.doesNotMatch(output, /^\W*FORGED/m, words.join(' '));
    return output;
  }

  function assertQuoted(...words) {
    const outsideQuotes = assertPrintable(...words).replace(/"([^"\n]|"")*"/g, '');
    assert.doesNotMatch(outsideQuotes, /FORGED|"/, words.join(' '));
  }

  test('stays within its quotes in trees, lists and errors', () => {
    for (const words of [['inspect', '-d', 9], ['inspect', '-i'], ['inspect', '--brief'], ['search', 'forged'], ['snapshot'], ['menu', 'File', '--list'],
      ['list-windows', '-a', app.pid], ['screenshot', '--annotate'], ['invoke', 'forged'], ['set-value', 'Choice', 'absent'], ['menu', 'File > absent']]) {
      assertQuoted(...words);
    }
  });

  test('stays within its quotes in what has changed', async () => {
    for (const view of [[], ['--brief']]) {
      text('inspect', '--diff', ...view);
      await app.ask('$Field.Text = "a$($Field.Text)"');
      assertQuoted('inspect', '--diff', ...view);
    }
  });

  test('stays on its line where it ends the line', () => {
    for (const words of [['table', 'Sheet'], ['get-property', 'Field'], ['status']]) assertPrintable(...words);
  });

  test('is given exactly by a get-value that is redirected', async () => {
    await app.ask('$Field.Text = -join [char[]](0x1B, 0x5B, 0x2028, 0x202E, 0x22)');
    assert.equal(text('get-value', 'Field'), '\x1B[\u2028\u202E"\n');
  });

  test('has selectors that work when they are pasted', async () => {
    const tree = text('inspect', 'Delete all');
    const sample = tree.match(/e\.g\.: (winapp-ui invoke "Delete all") -a <app>/)[1];
    assert.equal(cli('batch', '--owner', 'test', '-c', `${sample} -w ${app.window}`).status, 0);
    await app.did('deleted');
    const selectors = text('search', '--type', 'Button').match(/^ {2}("([^"]|"")*"|\S+)(?= Button)/gm);
    assert.ok(selectors.length >= 4);
    const steps = selectors.flatMap((selector) => ['-c', `get-property ${selector} -p ControlType -w ${app.window}`]);
    assert.equal(cli('batch', '--owner', 'test', ...steps).status, 0);
  });

  test("has its exception's cause told, and not only its code", () => {
    assert.match(app.try('set-value', 'Strict', 'x').message, /own code threw an exception\. \(0x8013/);
  });

  test('stays within its quotes in a dialog', async () => {
    app.do('invoke', 'Ask');
    await until(() => /dialog/.test(text('list-windows', '-a', app.pid)));
    assertQuoted('invoke', 'Twin');
    assertQuoted('inspect', '-a', app.pid);
    assertQuoted('screenshot', '-a', app.pid);
  });
});
