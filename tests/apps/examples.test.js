// The examples of --help, the README and the skill, on Wine's Notepad and on one whose editor is a Document,
// and the docs' transcripts, on the application that they show.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { cli, client, path, scratch } from '../node/support.js';
import { run, succeeded, testApp } from './support.js';

const commandsIn = (text) => [...text.matchAll(/^ *(winapp-ui .*(?:-a notepad|-w last).*)$/gm)].map(([, line]) => line);
const argumentsOf = (line) => line.match(/"[^"]*"|\S+/g).slice(1).map((word) => word.replace(/^"(.*)"$/, '$1'));
const verbs = [...cli('--help').stdout.matchAll(/^ {2}([a-z-]+(?: [a-z]+)?) {2,}\S/gm)].map(([, verb]) => verb);
const pages = [cli('--help').stdout, ...verbs.map((verb) => cli(...verb.split(' '), '--help').stdout),
  ...['README.md', 'skills/winapp-ui/SKILL.md'].map((page) => readFileSync(path(page), 'utf8'))];
// One needs a dialog to be open, and the other ends the application.
const examples = pages.flatMap(commandsIn).filter((line) => !/^winapp-ui (choose-file|close) /.test(line));

function runExamples() {
  assert.ok(examples.length > 20);
  rmSync(join(scratch, 'notepad.mp4'), { force: true });
  succeeded(run('status', '-a', 'notepad', '--owner', 'me'), 'status');
  for (const line of examples) {
    const { status, stdout, stderr } = cli(...argumentsOf(line));
    assert.equal(status, 0, `${line}\n${stdout}${stderr}`);
    cli('broker', 'release');
  }
}

test('on Notepad', () => {
  const { hwnd } = succeeded(run('launch', '--owner', 'me', '--', 'notepad'), 'launch');
  try {
    runExamples();
  } finally {
    run('close', '-w', hwnd, '--force', '--owner', 'me');
  }
});

test('on an editor that is a Document', async (context) => {
  const app = await testApp(context, 'rich-notepad');
  assert.equal(app.do('search', '--type', 'Edit').matches[0].type, 'Document');
  runExamples();
  await app.holds('$Editor.Text', 'one three');
});

/** The lines of an output, less what differs from run to run. */
const linesOf = (text) => text.replace(/^Window \d+/m, 'Window N').replace(/[\d.]+m?s\b/g, 'T').split(/\r?\n/).filter(Boolean);
const isWaitNotice = (line) => line.includes(' has waited T ');

/** Runs the page's `console` blocks, in which each `$` line is followed by its stderr and then its stdout. */
function runTranscripts(context, page) {
  const blocks = [...readFileSync(path(page), 'utf8').matchAll(/^```console\r?\n(.*?)^```/gms)];
  assert.ok(blocks.length > 0);
  // A broker of its own, which has not met the page's owners.
  const env = { ...process.env, WINAPP_UI_INSTANCE: `transcript-${process.pid}-${basename(page, '.md')}` };
  const ask = (...args) => spawnSync(...client(...args), { cwd: scratch, encoding: 'utf8', env });
  context.after(() => ask('broker', 'stop'));
  for (const step of blocks.flatMap(([, block]) => block.split(/^\$ /m).slice(1))) {
    const [line] = step.split(/\r?\n/);
    const { status, stdout, stderr } = ask(...argumentsOf(line));
    assert.equal(status, 0, `${line}\n${stdout}${stderr}`);
    const shown = linesOf(step.slice(line.length));
    const printed = linesOf(stderr + stdout);
    assert.deepEqual(printed.filter((text) => !isWaitNotice(text)), shown.filter((text) => !isWaitNotice(text)), line);
    // How often a command says that it waits depends on the machine's speed, so only the wording is compared.
    if (shown.some(isWaitNotice)) for (const notice of printed.filter(isWaitNotice)) assert.ok(shown.includes(notice), notice);
  }
}

test("the README's job prints what the README shows", async (context) => {
  const app = await testApp(context, 'stockroom', 'wpf', 2000);
  runTranscripts(context, 'README.md');
  await app.did('saved Ada Lovelace||1|Post|False|3|Leave it at the back door.');
  await app.holds("$parts.Rows[1499]['Units']", '12');
});

test('the verbs for tables, menus, selections and text print what their page shows', async (context) => {
  const app = await testApp(context, 'stockroom', 'wpf', 2000);
  runTranscripts(context, 'docs/jobs.md');
  await app.did('menu As CSV');
  await app.holds("$parts.Rows[6]['Units'], (Get-Site), $Remarks.SelectedText", '12 Oslo back door');
});
