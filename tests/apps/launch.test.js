// launch and close, on real applications.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PATIENCE_MS, brokerStatus, client, path, scratch, until, windows, windowsPath } from '../node/support.js';
import { run, scriptCommand, succeeded } from './support.js';

const logOf = (name) => (existsSync(join(scratch, `${name}.log`)) ? readFileSync(join(scratch, `${name}.log`), 'utf8') : '');
const withoutConsole = (name) => [windowsPath(path('build/tests/fixture-starting.exe')), 'unseen', ...scriptCommand(name)];
const launch = (...args) => succeeded(run('launch', '--owner', 'test', '-t', PATIENCE_MS, ...args), 'launch');

async function assertLasting(name, { processId, hwnd }) {
  await until(() => logOf(name).includes('ready'));
  assert.equal(logOf(name), `ready ${processId} ${hwnd}\n`);
}

function closeLast(name) {
  succeeded(run('close', '-w', 'last', '-t', PATIENCE_MS, '--owner', 'test'), 'close');
  rmSync(join(scratch, `${name}.log`));
}

test('the lasting window is given, and not the splash screen', async () => {
  const launched = launch('--', ...withoutConsole('borderless-splash'));
  assert.equal(launched.outcome, 'verified');
  await assertLasting('borderless-splash', launched);
  succeeded(run('invoke', 'Begin', '-w', 'last', '--owner', 'test'), 'invoke');
  await until(() => logOf('borderless-splash').includes('begun'));
  closeLast('borderless-splash');
});

test('a WPF script gives its window and not its console, though the caller has no windir', async () => {
  const command = [path('build/winapp-ui.exe'), 'launch', '--owner', 'test', '-t', String(PATIENCE_MS), '--', ...scriptCommand('bound-text')];
  const launcher = spawn(...windows(path('build/tests/fixture-starting.exe'), 'unset', 'windir', 'unseen', windowsPath(command[0]), ...command.slice(1)),
    { cwd: scratch, stdio: 'ignore' });
  await once(launcher, 'exit');
  await assertLasting('bound-text', succeeded(run('status', '-w', 'last', '--owner', 'test'), 'status'));
  closeLast('bound-text');
});

async function quitTray() {
  await until(() => logOf('tray-only').includes('ready'));
  const pid = logOf('tray-only').split(' ')[1].trim();
  writeFileSync(join(scratch, 'tray-only.go'), '');
  await until(() => logOf('tray-only').includes('ended'));
  for (const extension of ['go', 'log']) rmSync(join(scratch, `tray-only.${extension}`));
  return Number(pid);
}

test('a tray program is started with --no-window', async () => {
  const { processId } = launch('--no-window', '--', ...scriptCommand('tray-only'));
  assert.equal(processId, await quitTray());
});

test('the wait for a tray program to show a window keeps nobody else waiting', async () => {
  const waiting = spawn(...client('launch', '--owner', 'test', '-t', String(PATIENCE_MS), '--', ...withoutConsole('tray-only')), { cwd: scratch, stdio: 'ignore' });
  const ended = once(waiting, 'exit');
  await until(() => brokerStatus()?.running.some(({ verb }) => verb === 'launch'));
  succeeded(run('hold', '--for', 1, '--owner', 'other', '--queue-timeout', PATIENCE_MS), 'hold');
  assert.equal(waiting.exitCode, null);
  await quitTray();
  assert.deepEqual(await ended, [1, null]);
});
