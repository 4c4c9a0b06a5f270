// table, --row and --column, select, and select-text.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { cli, scratch } from '../node/support.js';
import { flatten, suiteApp, testApp } from './support.js';

const written = (name) => readFileSync(join(scratch, name), 'utf8');
const cellsOf = ({ rows }) => rows.map(({ cells }) => cells.join('|'));

async function assertExportEquals(app, selector, data) {
  const { rowsGiven, rowCount, truncated } = app.do('table', selector, '-o', 'export.csv');
  const lines = written('export.csv').trimEnd().split('\r\n').slice(1);
  assert.deepEqual([rowsGiven, rowCount, truncated], [lines.length, lines.length, undefined]);
  await app.holds(`${data}.Rows | ForEach-Object { $_.ItemArray -join ',' }`, lines.join(' '));
}

for (const toolkit of ['wpf', 'forms']) {
  describe(`2,000 rows in ${toolkit}`, () => {
    const app = suiteApp('stockroom', '-Toolkit', toolkit, '-Rows', 2000);

    test('are exported in one call, even when that takes longer than --request-timeout', async () => {
      await assertExportEquals(app, 'Stock', '$parts');
      assert.equal(app.do('table', '-o', 'export.csv', '--request-timeout', 1500).rowsGiven, 2000);
    });

    if (toolkit === 'wpf') {
      test('leave the application no element to keep for each row', async () => {
        const peer = '[Windows.Automation.Peers.UIElementAutomationPeer]::FromElement($Stock)';
        const kept = `[Windows.Automation.Peers.ItemsControlAutomationPeer].GetProperty('WeakRefElementProxyStorage', 36).GetValue(${peer})`;
        await app.ask('[GC]::Collect()');
        app.do('table', '--max', 1);
        assert.ok(Number(await app.ask(`${kept}.Count`)) < 200);
      });
    }

    test('give 200 by default, with the true count and a mark', () => {
      const table = app.do('table');
      assert.deepEqual([table.columns, table.rowCount, table.rows.length], [['Id', 'Part', 'Units', 'Bin'], 2000, 200]);
      assert.deepEqual([table.hasMore, table.truncated.reason], [true, 'rows']);
      assert.equal(app.do('table', '--offset', 1995).hasMore, false);
    });

    test('are filtered, and printed as TSV with nothing else on stdout', () => {
      const { stdout, stderr } = cli('table', '-w', String(app.window), '--where', 'bin=BIN 3', '--columns', 'Part,1', '--offset', '1', '--max', '2');
      assert.equal(stdout.replaceAll('\r', ''), 'Part\tId\npart-10\t10\npart-17\t17\n');
      assert.match(stderr, /These are 2 rows that match\./);
      assert.match(app.refuses('element_not_found', 'table', '--columns', 'Price').message, /"Id" "Part" "Units" "Bin"/);
    });

    test('have a cell read and set by its row and column', async () => {
      await app.holds('$parts.Rows[1499].Units', app.do('get-value', '--row', 1500, '--column', 'Units').text);
      assert.equal(app.do('set-value', 'Stock', 4711, '--row', 'Part=part-1800', '--column', 'Units').outcome, 'verified');
      await app.holds('$parts.Select("Units = 4711").Part', 'part-1800');
      app.do('wait-for', '--row', 'Id=7', '--column', 'Part', '--value', 'part-7');
      assert.match(app.refuses('element_not_found', 'get-value', '--row', 2001).recoveryHint, /2000 rows/);
    });

    test('refuse a mutation whose --row matches several', async () => {
      assert.match(app.refuses('ambiguous_selector', 'set-value', '--row', 'Bin=bin 2', '--column', 'Units', 4712).message, /rows 2, 9, 16/);
      await app.holds('$parts.Select("Units = 4712").Count', '0');
    });

    test('have a cell that is out of view clicked', async () => {
      app.do('click', '--row', 600, '--column', 'Part');
      await app.holds('Get-ChosenParts', 'part-600');
    });

    test('are selected, added to and taken from', async () => {
      assert.equal(app.do('select', 'Stock', 'part-1700', 'Id=12').outcome, 'verified');
      await app.holds('Get-ChosenParts', 'part-12 part-1700');
      app.do('select', 'Stock', '--row', 900, '--add');
      app.do('select', 'Stock', '--row', 12, '--remove');
      await app.holds('Get-ChosenParts', 'part-1700 part-900');
    });

    test('are selected alone, even one that was selected or current already', async () => {
      for (const kept of ['part-3', 'part-5']) {
        app.do('select', 'Stock', 'part-3', 'part-5');
        app.do('select', 'Stock', kept);
        await app.holds('Get-ChosenParts', kept);
      }
    });

    test('take text that is typed into a cell', async () => {
      app.do('click', '--row', 2, '--column', 'Units');
      app.do('send-keys', 'down');
      app.do('send-keys', '4713', '--verbatim');
      app.do('send-keys', 'enter');
      await app.holds('$parts.Select("Units = 4713").Part', 'part-3');
    });

    test('a path in a tree is expanded on the way, and a miss lists what is there and closes what it opened', async () => {
      app.do('select', 'Sites', 'South > Naples');
      assert.match(app.refuses('element_not_found', 'select', 'Sites', 'North > Lund').message, /"Oslo" "Bergen"/);
      await app.holds(toolkit === 'wpf' ? '$Sites.Items.IsExpanded' : '$Sites.Nodes.IsExpanded', 'False True');
      app.refuses('action_refused', 'select', 'Sites', 'North', 'South');
      await app.holds('Get-Site', 'Naples');
    });

    test("a slider's refusal gives its range", () => {
      assert.match(app.refuses('action_refused', 'set-value', 'Priority', 20).message, /from 0 to 10/);
    });
  });

  describe(`awkward tables and text in ${toolkit}`, () => {
    const app = suiteApp('awkward-tables', '-Toolkit', toolkit);

    test('a formula stays text, a negative number a number, a password hidden, and the blank new row is no row', () => {
      assert.equal(app.do('table', 'Cells', '-o', 'awkward.csv').rowCount, 5);
      assert.equal(written('awkward.csv'), '\uFEFFLabel,Amount,Secret\r\n\'=SUM(A1),-5,********\r\n\'@home,"-1,234.50",********\r\n' +
        '"two\r\nlines",\'+x,********\r\n"say ""hi"" 😀",,********\r\nplain,\'-2-3,********\r\n');
      assert.equal(app.do('table', 'Feed', '--max', 1).rowCount, 600);
      assert.equal(app.do('get-value', 'Cells', '--row', 4, '--column', 'Amount').text, '');
    });

    test('several grids need a selector', () => {
      app.refuses('ambiguous_selector', 'table');
    });

    test('a list view is read whole, and its scroll position is put back', async () => {
      app.do('select', 'Folder', 'file-150.txt', 'file-90.txt');
      await app.holds('Get-ChosenFiles', 'file-150.txt file-90.txt');
      const top = await app.ask('Get-TopFile');
      assert.notEqual(top, '0');
      await assertExportEquals(app, 'Folder', '$files');
      await app.holds('Get-TopFile', top);
      assert.deepEqual(cellsOf(app.do('table', 'Folder', '--offset', 398)), ['file-399.txt|1197', 'file-400.txt|1200']);
    });

    for (const box of ['Plain', 'Rich']) {
      test(`text is selected across emoji and line ends in the ${box} box`, async () => {
        // A WPF rich text box enters what was typed only when its thread is idle.
        const type = (text, around) => {
          app.do('send-keys', text, '--verbatim', '--via', 'send-input');
          app.do('wait-for', box, '--value', around, '--contains');
        };
        assert.match(app.refuses('ambiguous_selector', 'select-text', box, 'two').message, /2 times/);
        app.refuses('element_not_found', 'select-text', box, 'Two');
        assert.equal(app.do('select-text', box, 'two', '--occurrence', 2).outcome, 'verified');
        assert.equal(app.do('get-value', box, '--selection').text, 'two');
        type('four', 'four');
        app.do('select-text', box, '😀 two\nthree');
        type('x', '😀x');
        app.do('select-text', box, 'end', '--caret', 'before');
        type('the ', 'the end');
        await app.holds(`(Get-Text $${box}).Trim() -replace '\\r?\\n', '/'`, 'one 😀x 😀 four/the end');
      });
    }

    test('rows that keep moving fail the export, and leave the old file', async () => {
      writeFileSync(join(scratch, 'feed.csv'), 'old');
      await app.ask('$ticker.Start()');
      app.refuses('table_changed', 'table', 'Feed', '-o', 'feed.csv');
      await app.ask('$ticker.Stop()');
      assert.equal(written('feed.csv'), 'old');
      assert.ok(!readdirSync(scratch).some((name) => name.endsWith('.tmp')));
    });
  });
}

describe('WPF rows that mislead', () => {
  const app = suiteApp('wpf-rows');

  test('a template shows its own row, however often the rows have been recycled', async () => {
    for (const notches of [-7, -13, 5]) {
      await assertExportEquals(app, 'Noted', '$notes');
      app.do('scroll', 'Noted', '--wheel', notches);
    }
  });

  test('a template cell is edited, and its new text is told', async () => {
    for (const id of [253, 100, 31, 260]) {
      const { stdout } = cli('set-value', 'Noted', `new ${id}`, '--row', `Id=${id}`, '--column', 'Note', '-w', String(app.window), '--owner', 'test');
      assert.match(stdout, new RegExp(`verified, now ="new ${id}"`));
      await app.holds(`$notes.Select("Note = 'new ${id}'").Id`, String(id));
    }
  });

  test('the row that was named is edited, though equal items come before it', async () => {
    app.do('set-value', 'Twins', 7, '--row', 'Part=part-80', '--column', 'Units');
    await app.holds('$parts.Select("Units = 7").Part', 'part-80');
    assert.equal(app.do('table', 'Twins').truncated.reason, 'unreadable');
  });

  test('the brief view gives a few items of each group', () => {
    const { stdout } = cli('inspect', '--brief', '-w', String(app.window));
    assert.equal(stdout.match(/ListItem/g).length, 15);
    assert.match(stdout, /region-3 Group \[has more\]/);
  });

  test('every group is read', async () => {
    await app.holds('$towns.Rows.Town', cellsOf(app.do('table', 'Places')).join(' '));
    await assertExportEquals(app, 'Regions', '$towns');
  });
});

test('inspect shows each WPF row with its own content after a scroll, which it leaves as it was', async (context) => {
  const app = await testApp(context, 'wpf-rows');
  const offset = '$Noted.Template.FindName("DG_ScrollViewer", $Noted).VerticalOffset';
  for (const notches of [-1, 1, -7, 7, -13, 5, 1, -1, -2, 3, -200, 1]) {
    app.do('scroll', 'Noted', '--wheel', notches);
    const before = await app.ask(offset);
    const rows = flatten(app.do('inspect', 'Noted', '-d', 4)).filter(({ className }) => className === 'DataGridRow');
    assert.ok(rows.length > 10);
    for (const row of rows) {
      const [id, note] = row.children.filter(({ className }) => className === 'DataGridCell');
      // WPF may drop a spare row that is out of view at any layout.
      if (!note && row.isOffscreen) continue;
      assert.equal(id.children?.[0].name ?? id.name, id.name);
      assert.equal(note.children[0].name ?? '', id.name % 50 ? `note ${id.name}` : '');
    }
    await app.holds(offset, before);
  }
});

test('500 rows by 30 virtualized columns come out whole', async (context) => {
  const app = await testApp(context, 'wide-grid');
  await assertExportEquals(app, 'Grid', '$t');
  assert.ok(written('export.csv').startsWith(`\uFEFF${Array.from({ length: 30 }, (_, index) => `C${index + 1}`)}\r\n`));
});
