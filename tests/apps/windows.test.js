// File dialogs, the clipboard, placing windows and the options of click, on WPF and on Windows Forms.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { PATIENCE_MS, brokerStatus, client, scratch, until, windowsPath } from '../node/support.js';
import { run, succeeded, suiteApp, testApp } from './support.js';

// The client runs in `scratch` and each application in a folder of its own, so a relative path tells them apart.
const full = (name) => windowsPath(join(scratch, name)).replaceAll('/', '\\');
const contentOf = (name) => readFileSync(join(scratch, name), 'utf8');
const as = (owner, ...args) => succeeded(run(...args, '--owner', owner), args.join(' '));

function testFileDialogs(app, stem, prepare = () => undefined) {
  const choose = (...args) => app.do('choose-file', ...args);
  const refuse = (code, ...args) => app.refuses(code, 'choose-file', ...args, '-t', PATIENCE_MS);

  test(`${stem}: a missing file is named in the dialog's words, and then another is opened`, async () => {
    await prepare();
    writeFileSync(join(scratch, `${stem} é.txt`), stem);
    app.do('click', 'Load');
    const { blockedBy, message } = refuse('file_not_accepted', 'missing.txt');
    assert.ok(blockedBy.text && message.includes(blockedBy.text.split(/\r?\n/)[0]));
    app.do('invoke', blockedBy.buttons[0], '-w', 'opened');
    assert.equal(choose(`${stem} é.txt`).outcome, 'verified');
    await app.did(`loaded ${full(`${stem} é.txt`)}`);
    await app.holds('$Body.Text', stem);
  });

  test(`${stem}: a file is saved, and is replaced only with --overwrite`, async () => {
    const file = `${stem}-out.txt`;
    app.do('click', 'Store');
    assert.equal(choose(`${stem}-out`, '--overwrite').replaced, false);
    await app.did(`stored ${full(file)}`);
    writeFileSync(join(scratch, file), 'precious');

    app.do('click', 'Store');
    const { blockedBy } = refuse('output_exists', `${stem}-out`);
    app.do('invoke', blockedBy.buttons[1], '-w', 'opened');
    assert.equal(contentOf(file), 'precious');
    assert.equal(choose(file, '--overwrite').replaced, true);
    await app.did(`stored ${full(file)}`);
    assert.equal(contentOf(file), stem);
  });

  test(`${stem}: a folder is picked`, async () => {
    const folder = join(`${stem} folder`, 'inner');
    mkdirSync(join(scratch, folder), { recursive: true });
    app.do('click', 'Browse');
    choose(`${folder}/`);
    await app.did(`browsed ${full(folder)}`);
  });
}

function testClicks(app, modifiers) {
  test('modifiers extend a selection, and the next click has none', async () => {
    app.do('click', 'Apple');
    app.do('click', 'Plum', '--modifiers', 'shift');
    await app.holds('Get-Chosen', 'Apple,Pear,Plum');
    app.do('click', 'Pear', '--modifiers', 'ctrl');
    await app.holds('Get-Chosen', 'Apple,Plum');
    app.do('click', 'Fig');
    await app.holds('Get-Chosen', 'Fig');
  });

  test('a relative point takes the middle button, a count and modifiers', async () => {
    const [x, y] = (await app.ask('Get-PadCorner')).split(',').map(Number);
    const { originX, originY } = app.do('screenshot');
    const at = (offset) => ['--relative', '--at', `${x - originX + offset},${y - originY + 1}`];
    app.do('click', ...at(1), '--middle', '--modifiers', 'ctrl+shift');
    await app.did(`down Middle 1 ${modifiers}`);
    app.do('click', ...at(60), '--count', 3);
    assert.deepEqual((await app.events()).map((line) => line.replace(/ \d /, ' ')), Array(3).fill('down Left None'));
  });
}

describe('two editors', () => {
  const wpf = suiteApp('wpf-editor');
  const forms = suiteApp('forms-editor');

  test('they go side by side, and each keeps its least size', async () => {
    assert.equal(wpf.do('set-window', '--at', '20,30', '--size', '500,480').outcome, 'verified');
    forms.do('set-window', '--state', 'maximized');
    await forms.holds('$f.WindowState', 'Maximized');
    assert.equal(forms.do('set-window', '--at', '520,30', '--size', '500,480').outcome, 'verified');
    await forms.holds('$f.WindowState, $f.Left, $f.Top, $f.Width, $f.Height', 'Normal 520 30 500 480');
    const scale = wpf.do('status').scale;
    await wpf.holds(`$w.Left, $w.Top, $w.ActualWidth, $w.ActualHeight | ForEach-Object { [int]($_ * ${scale}) }`, '20 30 500 480');

    for (const app of [wpf, forms]) {
      const { outcome, actual } = app.do('set-window', '--size', '100,480');
      assert.deepEqual([outcome, actual.width >= 300], ['delivered', true]);
      app.do('set-window', '--size', '500,480');
    }
    wpf.do('set-window', '--state', 'minimized');
    await wpf.holds('$w.WindowState', 'Minimized');
    wpf.do('set-window', '--state', 'normal');
    await wpf.holds('$w.WindowState', 'Normal');
  });

  describe('WPF', () => {
    testFileDialogs(wpf, 'wpf');
    testClicks(wpf, 'Control, Shift');
  });

  describe('Windows Forms', () => {
    testFileDialogs(forms, 'forms');
    testFileDialogs(forms, 'classic', () => forms.ask('$script:classic = $true'));
    testClicks(forms, 'Shift, Control');

    test('--overwrite does not answer whether to create a file', async () => {
      await forms.ask('$script:asksToCreate = $true');
      forms.do('click', 'Store');
      const { blockedBy } = forms.refuses('file_not_accepted', 'choose-file', 'fresh.txt', '--overwrite', '-t', PATIENCE_MS);
      forms.do('invoke', blockedBy.buttons[1], '-w', 'opened');
      forms.do('close', '-w', 'last');
      await forms.did('cancelled');
      assert.ok(!existsSync(join(scratch, 'fresh.txt')));
    });

    test('a folder tree picks nothing else in place of a folder that is missing', async () => {
      mkdirSync(join(scratch, 'twin'));
      forms.do('click', 'Browse');
      for (const missing of ['nowhere', 'twin/twin', `elsewhere/${basename(scratch)}`])
        forms.refuses('file_not_accepted', 'choose-file', missing, '-t', PATIENCE_MS);
      mkdirSync(join(scratch, 'pair/pair'), { recursive: true });
      forms.do('close', '-w', 'opened');
      forms.do('click', 'Browse');
      forms.do('choose-file', 'pair/pair');
      await forms.did('cancelled', `browsed ${full('pair/pair')}`);
    });
  });

  test('text is copied from one to the other, and an owner hears that a rival has used the clipboard', async () => {
    const copy = () => wpf.do('send-keys', 'ctrl+a ctrl+c', '--target', 'Body');
    const paste = () => forms.do('send-keys', 'ctrl+a ctrl+v', '--target', 'Body');
    wpf.do('set-value', 'Body', 'Grüße 😀');
    copy();
    assert.equal(as('test', 'clipboard', 'get').text, 'Grüße 😀');
    as('test', 'yield');
    as('rival', 'clipboard', 'set', 'one\ntwo');
    as('rival', 'yield');
    assert.match(paste().warnings[0], /clipboard is no longer/);
    await forms.holds('$Body.Lines.Count, $Body.Lines[1]', '2 two');

    // A rival that comes during the owner's turn waits for it.
    as('test', 'hold', '--for', 300);
    copy();
    const rival = spawn(...client('clipboard', 'set', 'late', '--owner', 'rival'), { stdio: 'ignore' });
    await until(() => brokerStatus().queueDepth === 1);
    assert.deepEqual(paste().warnings, []);
    await forms.holds('$Body.Text', 'Grüße 😀');
    as('test', 'yield');
    await once(rival, 'exit');
    as('rival', 'yield');
    const { text, changed } = as('test', 'clipboard', 'get');
    assert.deepEqual([text, changed], ['late', true]);
  });

  test('a hung application that has promised its text costs one command, and no more', async () => {
    const wake = join(forms.folder, 'wake');
    await forms.ask('[Windows.Forms.Clipboard]::SetDataObject("promised", $false)');
    const hang = forms.ask('Log hung; while (-not [IO.File]::Exists("$PWD\\wake")) { [Threading.Thread]::Sleep(20) }');
    assert.deepEqual(await forms.awaitLogged(1), ['hung']);
    const { code } = run('clipboard', 'get', '--request-timeout', 300, '--owner', 'test');
    writeFileSync(wake, '');
    await hang;
    assert.ok(['target_not_responding', 'clipboard_unavailable'].includes(code), code);
    assert.equal(as('test', 'clipboard', 'get').text, 'promised');
  });
});

test('wait-for starts before the application, and outlasts its splash screen', async (context) => {
  const waiting = spawn(...client('wait-for', 'Begin', '-a', 'Studio', '-t', String(PATIENCE_MS), '--owner', 'test'), { stdio: 'ignore' });
  const ended = once(waiting, 'exit');
  await until(() => brokerStatus()?.running.length === 1);
  const app = await testApp(context, 'splash');
  writeFileSync(join(app.folder, 'splash.go'), '');
  assert.deepEqual(await ended, [0, null]);
  app.do('invoke', 'Begin', '-w', 'last');
  assert.ok((await app.events()).includes('begun'));
});
