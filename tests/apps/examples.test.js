// The examples of --help, the README and the skill, on Wine's Notepad and on one whose editor is a Document.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cli, path, scratch } from '../node/support.js';
import { run, succeeded, testApp } from './support.js';

const commandsIn = (text) => [...text.matchAll(/^ *(winapp-ui .*(?:-a notepad|-w last).*)$/gm)].map(([, line]) => line);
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
    const [, ...words] = line.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"(.*)"$/, '$1'));
    const { status, stdout, stderr } = cli(...words);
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
