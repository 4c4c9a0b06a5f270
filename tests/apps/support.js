// Starts a test application, drives it, and reads what it did to its own data.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { PATIENCE_MS, cli, path, scratch, until, windows, windowsPath } from '../node/support.js';

const powershell = process.env.WINAPP_TEST_POWERSHELL ?? 'pwsh';
const WAITING_VERBS = ['wait-for', 'choose-file', 'close'];

export const powershellCommand = (file) => [powershell, '-NoProfile', '-STA', '-ExecutionPolicy', 'Bypass', '-File', file];

/** The words that run tests/apps/scripts/NAME.ps1. */
export const scriptCommand = (name, ...args) => [...powershellCommand(windowsPath(path(`tests/apps/scripts/${name}.ps1`))), ...args.map(String)];

/** The result of a command, or its error, with the exit code. */
export function run(...args) {
  const { status, stdout, stderr } = cli(...args.toSpliced(args.includes('--') ? args.indexOf('--') : args.length, 0, '--json').map(String));
  const failure = stderr.split('\n').find((line) => line.startsWith('{"error"'));
  return { exit: status, ...(failure ? JSON.parse(failure).error : JSON.parse(stdout)) };
}

export function succeeded(result, what) {
  assert.equal(result.exit, 0, `${what}: ${JSON.stringify(result)}`);
  return result;
}

/** Every element of an inspection, in order. */
export const flatten = (tree) => [...(tree.windows ?? []), ...(tree.elements ?? []), ...(tree.children ?? [])]
  .flatMap((inner) => [...(inner.type ? [inner] : []), ...flatten(inner)]);

/** The records of a file that another process adds to, as far as they are whole. */
const recordsOf = (file, end) => (existsSync(file) ? readFileSync(file, 'utf8').split(end).slice(0, -1) : []);

export class App {
  #name;
  #child;
  #stem;
  #seen = 0;
  #asked = 0;

  /** Starts tests/apps/scripts/NAME.ps1, and waits for its `ready` line. */
  async start(name, ...args) {
    const folder = mkdtempSync(join(scratch, 'app-'));
    const command = scriptCommand(name, ...args);
    this.#name = name;
    this.folder = folder;
    this.#stem = join(folder, name);
    // .NET reports a crash to the event log, which Wine prints.
    const env = { ...process.env, WINEDEBUG: '-all,err+eventlog,err+seh' };
    const errors = openSync(`${this.#stem}.err`, 'w');
    this.#child = spawn(...windows(path('build/tests/hidden-console.exe'), ...command), { cwd: folder, env, stdio: ['ignore', 'ignore', errors] });
    closeSync(errors);
    const readyAt = () => this.#lines().findIndex((line) => line.startsWith('ready '));
    await this.#until('start', () => readyAt() >= 0);
    [, this.pid, this.window] = this.#lines()[readyAt()].split(' ').map(Number);
    this.#seen = this.#lines().length;
    return this;
  }

  #lines() {
    return recordsOf(`${this.#stem}.log`, '\n');
  }

  /** Its exit code or signal, or null while it runs. */
  get #ending() {
    return this.#child.exitCode ?? this.#child.signalCode;
  }

  #complaints() {
    return stripVTControlCharacters(readFileSync(`${this.#stem}.err`, 'utf8'));
  }

  #account() {
    const state = this.#ending === null ? 'is running' : `ended with ${this.#ending}`;
    return `${this.#name} ${state}.\nThe end of its log: ${JSON.stringify(this.#lines().slice(-10))}\nIts stderr: ${this.#complaints()}`;
  }

  /** Fails as soon as the application has ended without having done `what`. */
  async #until(what, condition) {
    await until(() => this.#ending !== null || condition()).catch((cause) => {
      throw new Error(`It did not ${what} in time. ${this.#account()}`, { cause });
    });
    if (!condition()) assert.fail(`It did not ${what}. ${this.#account()}`);
  }

  /** Has the application evaluate a PowerShell expression, once it has worked through its input. */
  async ask(expression) {
    const number = this.#asked++;
    const answer = () => recordsOf(`${this.#stem}.answers`, '\0')[number];
    writeFileSync(`${this.#stem}.question`, expression);
    renameSync(`${this.#stem}.question`, `${this.#stem}.ask`);
    await this.#until(`answer ${expression}`, () => answer() !== undefined);
    assert.doesNotMatch(answer(), /^failed: /);
    return answer();
  }

  /** What it has logged since the last call, without waiting. */
  logged() {
    const fresh = this.#lines().slice(this.#seen);
    this.#seen += fresh.length;
    return fresh;
  }

  /** The same, once that is at least `count` lines. It asks nothing, so the application may be busy or ending. */
  async awaitLogged(count) {
    await this.#until(`log ${count} more lines`, () => this.#lines().length >= this.#seen + count);
    return this.logged();
  }

  /** What it has logged since the last call, once it has worked through its input. */
  async events() {
    await this.ask('0');
    return this.logged();
  }

  /** Since the last call: the longest that it was kept busy, in ms, and the elements that it was made to produce. */
  async cost() {
    const [stall, elements] = (await this.ask('Get-Cost')).split(' ').map(Number);
    return { stall, elements };
  }

  /** Asserts that it has done exactly this since the last look. What follows a dialog may come after the command ends. */
  async did(...expected) {
    assert.deepEqual([...await this.awaitLogged(expected.length), ...await this.events()], expected);
  }

  async holds(expression, expected) {
    assert.equal(await this.ask(expression), expected, expression);
  }

  try(...args) {
    return run(...args, ...(args.includes('-w') || args.includes('-a') ? [] : ['-w', this.window]), '--owner', 'test');
  }

  /** Asserts that the command succeeds. One that waits is given all the time that it needs, unless it has a -t. */
  do(...args) {
    const patience = WAITING_VERBS.includes(args[0]) && !args.includes('-t') ? ['-t', PATIENCE_MS] : [];
    return succeeded(this.try(...args, ...patience), `${this.#complaints()}${args.join(' ')}`);
  }

  refuses(code, ...args) {
    const result = this.try(...args);
    assert.equal(result.code, code, `${this.#complaints()}${args.join(' ')}: ${JSON.stringify(result)}`);
    if ('outcome' in result) assert.equal(result.outcome, 'refused');
    return result;
  }

  async stop() {
    if (this.#ending !== null) return;
    const ended = once(this.#child, 'exit');
    this.#child.kill('SIGKILL');
    await ended;
    await until(() => !this.pid || run('status', '-a', this.pid, '--owner', 'test').exit !== 0);
  }

  /** Stops it, and fails if it has died. */
  async finish() {
    // Only a test's first failure is reported, and that may have been a mere effect of the death.
    if (this.#ending) console.error(this.#account());
    assert.ok(!this.#ending, this.#account());
    await this.stop();
  }
}

/** An application for the tests of the enclosing suite. */
export function suiteApp(name, ...args) {
  const app = new App();
  before(() => app.start(name, ...args));
  after(() => app.finish());
  return app;
}

/** An application for one test. */
export async function testApp(context, name, ...args) {
  const app = new App();
  context.after(() => app.finish());
  return app.start(name, ...args);
}

process.on('exit', () => cli('broker', 'stop'));
