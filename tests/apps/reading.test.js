// What reading costs beside long grids, counted by the application, and the brief view with its diffs.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { PATIENCE_MS, brokerStatus, cli, client, until } from '../node/support.js';
import { suiteApp, testApp } from './support.js';

const text = (app, ...words) => cli(...words.map(String), '-w', String(app.window), '--owner', 'test').stdout.replaceAll('\r', '');

// Only the stand-in counts elements.
const isCounted = process.platform !== 'win32';

async function elementsFor(app, action) {
  await app.cost();
  action();
  const { elements } = await app.cost();
  assert.equal(elements > 0, isCounted);
  return elements;
}

for (const [toolkit, manyRows] of [['wpf', 100000], ['forms', 10000]]) {
  describe(`${toolkit} beside 30 rows and beside ${manyRows}`, () => {
    const few = suiteApp('stockroom', '-Toolkit', toolkit), many = suiteApp('stockroom', '-Toolkit', toolkit, '-Rows', manyRows);

    test('the first press costs the same', async () => {
      const [small, large] = [await elementsFor(few, () => few.do('invoke', 'Save')), await elementsFor(many, () => many.do('invoke', 'Save'))];
      assert.ok(large <= 2 * small && small < 150, `${small} and ${large} elements`);
      assert.equal((await many.events()).length, 1);
    });

    test('a miss reads only the rows in view, and says that it did', async () => {
      const elements = await elementsFor(many, () => many.refuses('search_incomplete', 'get-value', 'Nowhere'));
      assert.ok(elements < 1000, `${elements} elements`);
      assert.equal(many.do('search', 'part-17').truncated.reason, 'virtualized');
    });

    test('a miss names the control that was probably meant, and leads to inspect', () => {
      const { message, recoveryHint } = many.refuses('search_incomplete', 'set-value', 'Custom', 'x');
      assert.match(message, /It is part of "Customer:?"/);
      assert.match(recoveryHint, /inspect/);
    });

    test('part of a label never gives the label for its field', () => {
      const { exit, text: value } = many.try('get-value', 'Custom');
      assert.ok(exit === 1 || value === many.do('get-value', 'Customer').text, value);
    });

    test('the rows in view are found wherever the grid is scrolled', () => {
      many.do('select', 'Stock', '--row', 500);
      assert.ok(many.do('search', 'part-500').matchCount > 0);
      assert.match(text(many, 'inspect', '--brief'), /^ row 500: 500\|part-500\|.* \[selected\]$/m);
      many.do('select', 'Stock', '--row', 1);
      few.do('select', 'Stock', '--row', 1);
    });

    test('a wait does not read the rows at each look', async () => {
      const controls = await elementsFor(many, () => many.do('get-value', 'Customer'));
      const miss = await elementsFor(many, () => many.try('get-value', 'Nowhere'));
      const wait = await elementsFor(many, () => many.try('wait-for', 'Nowhere', '-t', 5000));
      const looks = 22; // one in 250 ms
      assert.ok(wait <= looks * controls + looks / 2 * (miss - controls), `${wait} elements, where a miss takes ${miss} and the controls ${controls}`);
    });

    test('a wait still sees a row change', async () => {
      await few.cost();
      const waited = promisify(execFile)(...client('wait-for', '--row', '2', '--column', 'Part', '--value', 'renamed', '-t', String(PATIENCE_MS), '-w', String(few.window)));
      await until(() => brokerStatus().running.length === 1);
      if (isCounted) await until(async () => (await few.cost()).elements > 0);
      await few.ask('$parts.Rows[1].Part = "renamed"');
      await waited;
    });

    test('the brief view does not grow with the rows, and is a fraction of the tree', async () => {
      const [small, large] = [text(few, 'inspect', '--brief'), text(many, 'inspect', '--brief')];
      assert.equal(large.split('\n').length, small.split('\n').length);
      assert.match(large, new RegExp(`^Stock DataGrid ${manyRows} rows: Id\\|Part\\|Units\\|Bin\n row 1: 1\\|part-1\\|`, 'm'));
      assert.ok(8 * small.length < text(few, 'inspect', '-i').length, small);
      const elements = await elementsFor(many, () => many.do('inspect', '--brief'));
      assert.ok(elements < 300, `${elements} elements`);
    });

    test('it has each label, value and state', () => {
      const lines = text(few, 'inspect', '--brief').split('\n');
      for (const line of ['Customer Edit =""', 'Carrier ComboBox ="Post"', 'Express CheckBox [off]', 'Priority Slider =3', ' South TreeItem [collapsed]', 'Save Button']) {
        assert.ok(lines.includes(line), `${line} is not among ${lines}`);
      }
    });

    test("a mutation's text has its outcome and the new state, under the caller's selector", () => {
      assert.equal(text(few, 'set-value', 'Town', 'Oslo'), 'Set Town: verified, now ="Oslo"\n');
      assert.equal(text(few, 'set-value', 'Express', 'on'), 'Set Express: verified, now [on]\n');
    });

    test('a diff names a dialog and its question, and later only what its answer changed', async () => {
      few.do('inspect', '--brief');
      const opened = text(few, 'invoke', 'Discard', '--diff').split('\n').slice(1, -1);
      const dialog = /^\+ Dialog (\d+) "Confirm"$/.exec(opened[1])[1];
      assert.deepEqual([opened[0], ...opened.slice(2).sort()], [`~ Window ${few.window} "Stockroom" [blocked]`, '+ "Discard this order?" Text', '+ No Button', '+ Yes Button']);
      const { controls } = few.do('invoke', 'No', '--diff', '-w', dialog);
      assert.deepEqual(controls.map(({ change, type }) => `${change} ${type}`), ['removed Dialog', 'changed Window']);
    });

    test('a diff shows an opened menu, even after a plain inspect', () => {
      text(few, 'inspect');
      assert.match(text(few, 'invoke', 'File', '--diff'), /^\+ +Export MenuItem\n\+ +Print MenuItem \[disabled\]$/m);
      few.do('menu', 'File > Export > As PDF');
    });
  });
}

for (const script of ['wpf-gallery', 'forms-gallery']) {
  test(`every selector of the brief view of ${script} leads to its own element`, async (context) => {
    const app = await testApp(context, script);
    for (const page of ['Fields', 'Items']) {
      app.do('invoke', page);
      const controls = app.do('inspect', '--brief').controls.filter(({ selector }) => selector);
      const steps = controls.flatMap(({ selector }) => ['-c', JSON.stringify(['get-property', selector, '-w', String(app.window)])]);
      const answers = cli('batch', '--json', '--keep-going', '--owner', 'test', ...steps).stdout.trim().split('\n').map((line) => JSON.parse(line));
      const typeOf = ({ result, error }) => error?.message ?? result.element.type;
      controls.forEach(({ selector, type }, index) => assert.ok([type, 'Text'].includes(typeOf(answers[index])) || type === 'DatePicker', `${selector}: ${typeOf(answers[index])}`));
      assert.equal(new Set(answers.map(({ result }) => result.elementId)).size, controls.length);
    }
  });
}

test('a diff sees a change far below the fourth level', async (context) => {
  const app = await testApp(context, 'wpf-gallery');
  assert.match(text(app, 'invoke', 'More options', '--diff'), /^\+ +Reset Button$/m);
});
