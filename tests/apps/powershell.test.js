// The two WPF applications that come with PowerShell.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PATIENCE_MS } from '../node/support.js';
import { testApp } from './support.js';

async function opened(context, script, control) {
  const app = await testApp(context, script);
  app.do('wait-for', control, '-a', app.pid, '--request-timeout', PATIENCE_MS);
  app.window = app.do('status', '-a', app.pid).hwnd;
  return app;
}

test('Out-GridView is filtered, and a row of it is picked', async (context) => {
  const app = await opened(context, 'grid-view', 'part-40');
  app.do('wait-for', 'No matches found', '--gone', '-t', 0);
  app.do('set-value', 'Search', 'part-2');
  app.do('wait-for', 'part-40', '--gone');
  app.do('wait-for', 'part-27');
  app.do('invoke', 'part-2');
  app.do('invoke', 'OK');
  assert.deepEqual(await app.awaitLogged(1), ['picked part-2']);
});

test('two rows of Out-GridView are picked in one call, one of them out of view', async (context) => {
  const app = await opened(context, 'grid-view', 'part-3');
  assert.equal(app.do('select', 'InnerList', 'part-3', 'part-38').outcome, 'verified');
  app.do('invoke', 'OK');
  assert.deepEqual(await app.awaitLogged(1), ['picked part-3 part-38']);
});

test('Show-Command makes the command line that its form was given', async (context) => {
  const app = await opened(context, 'show-command', 'Insured');
  app.refuses('element_disabled', 'invoke', 'OK');
  app.do('set-value', 'Address', '12 Mill Lane');
  app.do('set-value', 'Carrier', 'Rail');
  app.do('invoke', 'Insured');
  app.do('invoke', 'OK');
  assert.deepEqual(await app.awaitLogged(1), ['command Send-Parcel -Address "12 Mill Lane" -Carrier Rail -Insured']);
});
