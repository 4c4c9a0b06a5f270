// launch and close, on real applications.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { brokerStatus, client, path, scratch, until, windows } from '../node/support.js';
import { run, scriptCommand, succeeded, windowsPath } from './support.js';

const logOf = (name) => (existsSync(join(scratch, `${name}.log`)) ? readFileSync(join(scratch, `${name}.log`), 'utf8') : '');
const withoutConsole = (name) => [windowsPath(path('build/tests/fixture-starting.exe')), 'unseen', ...scriptCommand(name)];
const launch = (...args) => succeeded(run('launch', '--owner', 'test', '-t', 120000, ...args), 'launch');

async function assertLasting(name, { processId, hwnd, outcome }) {
  await until(() => logOf(name).includes('ready'));
  assert.equal(logOf(name), `ready ${processId} ${hwnd}\n`);
  assert.equal(outcome, 'verified');
}

function closeLast(name) {
  succeeded(run('close', '-w', 'last', '--owner', 'test'), 'close');
  rmSync(join(scratch, `${name}.log`));
}

test('the lasting window is given, and not the splash screen', async () => {
  await assertLasting('borderless-splash', launch('--', ...withoutConsole('borderless-splash')));
  succeeded(run('invoke', 'Begin', '-w', 'last', '--owner', 'test'), 'invoke');
  await until(() => logOf('borderless-splash').includes('begun'));
  closeLast('borderless-splash');
});

test('a WPF script gives its window and not its console, though the caller has no windir', async () => {
  const command = [path('build/winapp-ui.exe'), 'launch', '--owner', 'test', '--json', '--', ...scriptCommand('bound-text')];
  const launcher = spawn(...windows(path('build/tests/fixture-starting.exe'), 'unset', 'windir', 'unseen', windowsPath(command[0]), ...command.slice(1)),
    { cwd: scratch, stdio: 'ignore' });
  await once(launcher, 'exit');
  const { processId, hwnd } = succeeded(run('status', '-w', 'last', '--owner', 'test'), 'status');
  await assertLasting('bound-text', { processId, hwnd, outcome: 'verified' });
  closeLast('bound-text');
});

async function quitTray() {
  await until(() => logOf('tray-only').includes('ready'));
  const pid = logOf('tray-only').split(' ')[1].trim();
  writeFileSync(join(scratch, 'tray-only.go'), '');
  await until(() => run('status', '-a', pid, '--owner', 'test').exit !== 0);
  for (const extension of ['go', 'log']) rmSync(join(scratch, `tray-only.${extension}`));
  return Number(pid);
}

test('a tray program is started with --no-window', async () => {
  const { processId } = launch('--no-window', '--', ...scriptCommand('tray-only'));
  assert.equal(processId, await quitTray());
});

test('the wait for a tray program to show a window keeps nobody else waiting', async () => {
  const waiting = spawn(...client('launch', '--owner', 'test', '-t', '120000', '--', ...withoutConsole('tray-only')), { cwd: scratch, stdio: 'ignore' });
  const ended = once(waiting, 'exit');
  await until(() => brokerStatus()?.running.some(({ verb }) => verb === 'launch'));
  succeeded(run('hold', '--for', 1, '--owner', 'other', '--queue-timeout', 60000), 'hold');
  assert.equal(waiting.exitCode, null);
  await quitTray();
  assert.deepEqual(await ended, [1, null]);
});
