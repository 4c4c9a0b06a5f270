// The client as Windows' own PowerShell and Node call it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, before, test } from 'node:test';
import { cli, path, scratch, until, windows, windowsPath } from '../node/support.js';
import { powershellCommand, run, succeeded } from './support.js';

const node = process.env.WINAPP_TEST_NODE ?? process.execPath;
const folderOf = (program) => program.slice(0, program.lastIndexOf('\\'));
const blocksOf = (page, language) => [...readFileSync(path(page), 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);

/** Runs a script with `folder` first on the PATH, and gives the lines that it wrote. */
function inPowerShell(code, folder = windowsPath(path('build'))) {
  const quoted = (text) => `'${text.replaceAll("'", "''")}'`;
  writeFileSync(join(scratch, 'example.ps1'), `\uFEFF$env:PATH = ${quoted(`${folder};${folderOf(node)};`)} + $env:PATH
    $lines = try { & {\n${code}\n} } catch { "threw: $_" }
    [IO.File]::WriteAllLines("$PWD\\example.out", [string[]]@($lines))`);
  const { status } = spawnSync(...windows(path('build/tests/hidden-console.exe'), ...powershellCommand('example.ps1')), { cwd: scratch, stdio: 'ignore' });
  assert.equal(status, 0);
  return readFileSync(join(scratch, 'example.out'), 'utf8').split('\r\n').slice(0, -1);
}

function inNode(code) {
  writeFileSync(join(scratch, 'example.mjs'), code);
  return inPowerShell('node example.mjs 2>&1; "exit $LASTEXITCODE"');
}

const tarball = path(`build/winapp-ui-${cli('--version').stdout.trim()}.tgz`);
const needsPackage = { skip: process.platform === 'win32' && !existsSync(tarball) && 'copy the output of `make npm-package` into build' };

before(() => {
  if (needsPackage.skip) return;
  writeFileSync(join(scratch, 'package.json'), '{}');
  mkdirSync(join(scratch, 'npm-cache'));
  const said = inPowerShell(`npm.cmd install --offline --no-audit --cache npm-cache '${windowsPath(tarball)}' 2>&1; "exit $LASTEXITCODE"`);
  assert.equal(said.at(-1), 'exit 0', said.join('\n'));
});
afterEach(() => {
  cli('broker', 'release');
  for (const { hwnd } of JSON.parse(cli('list-windows', '-a', 'notepad', '--json').stdout)) run('close', '-w', hwnd, '--force');
});

// A comment in an example is what it prints.
for (const code of blocksOf('docs/shells.md', 'powershell')) {
  test(`PowerShell: ${code.split('\n')[0]}`, () => {
    if (!code.includes('launch')) succeeded(run('launch', '--', 'notepad'), 'launch');
    assert.deepEqual(inPowerShell(code), [...code.matchAll(/^# (.*)$/gm)].map(([, line]) => line));
  });
}

test('the example of the Node package runs', needsPackage, async () => {
  assert.equal(inNode(blocksOf('docs/node.md', 'js')[0]).at(-1), 'exit 0');
  await until(() => cli('list-windows', '-a', 'notepad', '--json').stdout.trim() === '[]');
});

test('text, failures and cancelling cross the package on Windows', needsPackage, () => {
  const said = inNode(String.raw`
    import assert from 'node:assert/strict';
    import { uiBrokerStatus, uiGetValue, uiInspect, uiSetValue, workflow } from 'winapp-ui';
    const value = '--"quoted" %PATH% é 日本語 😀 \\';
    await workflow(async (ui) => {
      const { hwnd: window } = await ui.launch({ command: ['notepad'] });
      await ui.setValue({ window, type: 'Edit', value });
      await ui.hold({ for: 300 });
      const abort = new AbortController();
      const queued = uiSetValue({ window, type: 'Edit', value: 'never', owner: 'other', signal: abort.signal });
      while ((await uiBrokerStatus()).queueDepth === 0);
      abort.abort();
      await assert.rejects(queued, { code: 'cancelled', outcome: 'refused' });
      assert.equal((await uiGetValue({ window, type: 'Edit' })).text, value);
    });
    await assert.rejects(uiInspect({ app: 'no-such-application' }), { code: 'app_not_found' });`);
  assert.deepEqual(said, ['exit 0']);
});

for (const shim of ['winapp-ui.ps1', 'winapp-ui.cmd']) {
  test(`a script that calls ${shim} of npm keeps its turn and its window`, needsPackage, () => {
    const said = inPowerShell(`
      ${shim} launch notepad --json | Out-Null
      ${shim} hold --for 300 --quiet
      ${shim} set-value --type Edit 'Zoë 日本' -w last --quiet --queue-timeout 1000
      (${shim} get-value --type Edit -w last --json | ConvertFrom-Json).text
      (${shim} broker status --json | ConvertFrom-Json).holder.parentPid -eq $PID
      ${shim} invoke Nothing -w last 2>$null
      $LASTEXITCODE`, windowsPath(join(scratch, 'node_modules/.bin')));
    assert.deepEqual(said, ['Zoë 日本', 'True', '1']);
  });
}

test('a Linux caller that captures Node for Windows does not wait for the broker', { skip: process.platform === 'win32' }, () => {
  cli('broker', 'stop');
  writeFileSync(join(scratch, 'starts.cjs'), `process.exit(require('child_process').spawnSync(process.argv[2], ['broker', 'start']).status)`);
  const { status, error } = spawnSync(...windows(path('build/tests/hidden-console.exe'), node, 'starts.cjs', windowsPath(path('build/winapp-ui.exe'))),
    { cwd: scratch, stdio: ['ignore', 'ignore', 'pipe'], timeout: 60000 });
  assert.deepEqual([status, error], [0, undefined]);
  succeeded(run('broker', 'status'), 'broker status');
});
