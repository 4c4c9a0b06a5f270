// Starts a test application, drives it, and reads what it did to its own data.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { cli, path, scratch, until, windows } from '../node/support.js';

const powershell = process.env.WINAPP_TEST_POWERSHELL ?? 'pwsh';
export const windowsPath = (name) => (process.platform === 'win32' ? name : `Z:${name}`);

export const powershellCommand = (file) => [powershell, '-NoProfile', '-STA', '-ExecutionPolicy', 'Bypass', '-File', file];

/** The words that run tests/apps/scripts/NAME.ps1. */
export const scriptCommand = (name, ...args) => [...powershellCommand(windowsPath(path(`tests/apps/scripts/${name}.ps1`))), ...args.map(String)];

/** The result of a command, or its error, with the exit code. */
export function run(...args) {
  const { status, stdout, stderr } = cli(...args.toSpliced(args.includes('--') ? args.indexOf('--') : args.length, 0, '--json').map(String));
  const failure = stderr.split('\n').find((line) => line.startsWith('{"error"'));
  return { exit: status, ...(failure ? JSON.parse(failure).error : JSON.parse(stdout)) };
}

export const succeeded = (result, what) => (assert.equal(result.exit, 0, `${what}: ${JSON.stringify(result)}`), result);

/** Every element of an inspection, in order. */
export const flatten = (tree) => [...(tree.windows ?? []), ...(tree.elements ?? []), ...(tree.children ?? [])]
  .flatMap((inner) => [...(inner.type ? [inner] : []), ...flatten(inner)]);

export class App {
  #child;
  #stem;
  #seen = 0;

  /** Starts tests/apps/scripts/NAME.ps1, and waits for its `ready` line. */
  async start(name, ...args) {
    const folder = mkdtempSync(join(scratch, 'app-'));
    const command = scriptCommand(name, ...args);
    this.folder = folder;
    this.#stem = join(folder, name);
    // .NET reports a crash to the event log, which Wine prints.
    const env = { ...process.env, WINEDEBUG: '-all,err+eventlog,err+seh' };
    const errors = openSync(`${this.#stem}.err`, 'w');
    this.#child = spawn(...windows(path('build/tests/hidden-console.exe'), ...command), { cwd: folder, env, stdio: ['ignore', 'ignore', errors] });
    closeSync(errors);
    await until(() => this.#lines().some((line) => /^(ready|failed) /.test(line)) || this.#child.exitCode !== null);
    const ready = this.#lines().find((line) => line.startsWith('ready '));
    assert.ok(ready, `${name} did not start: ${this.#lines()}`);
    [, this.pid, this.window] = ready.split(' ').map(Number);
    this.#seen = this.#lines().length;
    return this;
  }

  #lines() {
    return existsSync(`${this.#stem}.log`) ? readFileSync(`${this.#stem}.log`, 'utf8').split('\n').slice(0, -1) : [];
  }

  /** Has the application evaluate a PowerShell expression, once it has worked through its input. */
  async ask(expression) {
    // Not sooner: Wine fails a rename whose new name goes at once, and that ends the application (server/fd.c).
    rmSync(`${this.#stem}.answer`, { force: true });
    writeFileSync(`${this.#stem}.question`, expression);
    renameSync(`${this.#stem}.question`, `${this.#stem}.ask`);
    const ending = () => this.#child.exitCode ?? this.#child.signalCode;
    await until(() => existsSync(`${this.#stem}.answer`) || ending() !== null);
    assert.ok(existsSync(`${this.#stem}.answer`), `The application ended with ${ending()}. ${readFileSync(`${this.#stem}.err`, 'utf8')}`);
    const answer = readFileSync(`${this.#stem}.answer`, 'utf8');
    assert.doesNotMatch(answer, /^failed: /);
    return answer;
  }

  /** What it has logged since the last call, without waiting. */
  logged() {
    const fresh = this.#lines().slice(this.#seen);
    this.#seen += fresh.length;
    return fresh;
  }

  /** The same, once it has worked through its input. */
  async events() {
    await this.ask('0');
    return this.logged();
  }

  /** Since the last call: the longest that it was kept busy, in ms, and the elements that it was made to produce. */
  async cost() {
    const [stall, elements] = (await this.ask('Get-Cost')).split(' ').map(Number);
    return { stall, elements };
  }

  /** Asserts that it has done exactly this since the last look. */
  async did(...expected) {
    assert.deepEqual(await this.events(), expected);
  }

  async holds(expression, expected) {
    assert.equal(await this.ask(expression), expected, expression);
  }

  try(...args) {
    return run(...args, ...(args.includes('-w') || args.includes('-a') ? [] : ['-w', this.window]), '--owner', 'test');
  }

  do(...args) {
    return succeeded(this.try(...args), args.join(' '));
  }

  refuses(code, ...args) {
    const result = this.try(...args);
    assert.equal(result.code, code, `${args.join(' ')}: ${JSON.stringify(result)}`);
    if ('outcome' in result) assert.equal(result.outcome, 'refused');
    return result;
  }

  async stop() {
    if (this.#child.exitCode !== null) return;
    const ended = new Promise((done) => this.#child.on('exit', done));
    this.#child.kill('SIGKILL');
    await ended;
    await until(() => !this.pid || run('status', '-a', this.pid, '--owner', 'test').exit !== 0);
  }
}

/** An application for the tests of the enclosing suite. */
export function suiteApp(name, ...args) {
  const app = new App();
  before(() => app.start(name, ...args));
  after(() => app.stop());
  return app;
}

/** An application for one test. */
export async function testApp(context, name, ...args) {
  const app = new App();
  context.after(() => app.stop());
  return app.start(name, ...args);
}

process.on('exit', () => cli('broker', 'stop'));
