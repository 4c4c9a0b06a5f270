// Runs the examples in the docs: every block of `winapp-ui` commands, every JavaScript block, and the MCP snippets.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { cli, path, scratch } from './support.js';

const pages = ['README.md', 'skills/winapp-ui/SKILL.md', ...readdirSync(path('docs')).filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];
const read = (page) => readFileSync(path(page), 'utf8');

function run(command, args) {
  // This returns only once both pipes have closed, so it also shows that no broker or launched program holds one.
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd: scratch, encoding: 'utf8', timeout: 60000 });
  assert.ifError(error);
  assert.equal(status, 0, stdout + stderr);
}

/** A block that launches nothing may count on a Notepad. */
function withNotepad(code, example) {
  if (!code.includes('launch') && code.includes('notepad')) run('winapp-ui', ['launch', 'notepad']);
  try {
    example();
  } finally {
    cli('broker', 'release');
    for (const { hwnd } of JSON.parse(cli('list-windows', '-a', 'notepad', '--json').stdout)) cli('close', '-w', String(hwnd), '--force');
  }
}

before(() => {
  mkdirSync(join(scratch, 'node_modules'));
  symlinkSync(path('build/node'), join(scratch, 'node_modules/winapp-ui'));
});
after(() => cli('broker', 'stop'));

for (const page of pages) {
  for (const [, language, code] of read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)) {
    const name = `${page}: ${code.split('\n')[0]}`;
    if (language === 'sh' && code.split('\n').every((line) => /^(winapp-ui |#|$)/.test(line))) {
      test(name, () => withNotepad(code, () => run('bash', ['-exc', code])));
    } else if (language === 'js') {
      test(name, () => withNotepad(code, () => (writeFileSync(join(scratch, 'example.mjs'), code), run('node', ['example.mjs']))));
    } else if (language === 'json' && code.includes('"mcp"')) {
      test(name, () => {
        const { command, args } = Object.values(JSON.parse(code))[0]['winapp-ui'];
        const { stdout } = spawnSync(command, args, { input: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n' });
        assert.ok(JSON.parse(stdout).result.tools.length > 0);
      });
    }
  }
}

test('the skill is short, and every error code is explained', () => {
  assert.ok(read('skills/winapp-ui/SKILL.md').split('\n').length < 150);
  const codes = [...read('common/base/error.h').matchAll(/X\(\w+, "(\w+)"\)/g)].map(([, code]) => code);
  assert.deepEqual(codes.filter((code) => !read('docs/errors.md').includes(`\`${code}\``)), []);
});
