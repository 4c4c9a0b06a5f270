// Whole jobs on the stockroom application, each done the best way that each program offers, from a fresh look.
// A job's `ours` and `peer` get a function that runs one command and gives its output. `judge` gets their answer.

const slugs = (output, prefix) => output.match(new RegExp(`\\b${prefix}-[\\w-]*[0-9a-f]{4}\\b`, 'g')) ?? [];
const batch = (run, ...steps) => run('batch', ...steps.flatMap((step) => ['-c', step]));
const did = async (app, event) => (await app.events()).filter((line) => line === event).length === 1;

/** The peer reads a WPF grid only as far as it is in view, so it pages through it until `isEnough`. */
function peerRows(run, { toolkit }, isEnough) {
  const rows = new Map();
  const cellPattern = toolkit === 'wpf' ? /(elm-\S+)\s+Unknown\S+\s+"([^"]*)"/g : /(\S+)\s+DataItem\s+"[^"]*"\s+value="([^"]*)"/g;
  for (let known = -1; rows.size > known;) {
    known = rows.size;
    const cells = [...run('inspect', 'Stock', '-d', '2').matchAll(cellPattern)];
    for (let at = 0; at + 3 < cells.length; at += 4) {
      const [, part, units] = cells.slice(at, at + 4);
      rows.set(part[2], { units: Number(units[2]), unitsSlug: units[1], partSlug: part[1] });
    }
    if (toolkit !== 'wpf' || isEnough(rows)) break;
    if (!known) run('click', rows.get([...rows.keys()].at(-2)).partSlug);
    run('send-keys', 'pagedown', '--via', 'send-input');
  }
  return rows;
}

/** A Windows Forms grid exposes every row, and there the peer can go by a cell's name. */
function peerCell(run, scene, column) {
  const part = `part-${scene.row}`;
  if (scene.toolkit === 'forms') return `${column} Row ${scene.row},`;
  return peerRows(run, scene, (rows) => rows.has(part)).get(part)[column === 'Units' ? 'unitsSlug' : 'partSlug'];
}

export const jobs = [
  {
    name: 'fill in and save a form',
    ours: (run, { on }) => batch(run, ...['set-value Customer Ada', 'set-value Town Oslo', 'set-value Quantity 12',
      'set-value Carrier Air', 'set-value Express on', 'invoke Save'].map(on)),
    peer(run, { look, toolkit }) {
      const fields = slugs(look, 'txt');
      ['Ada', 'Oslo', '12'].forEach((value, index) => run('set-value', fields[index], value));
      run('invoke', 'Shipper');
      run(toolkit === 'wpf' ? 'invoke' : 'click', 'Air');
      run('invoke', slugs(look, 'chk')[0]);
      run('invoke', 'Save');
    },
    judge: (app) => did(app, 'saved Ada|Oslo|12|Air|True|3|Leave it at the back door.'),
  },
  {
    name: 'read a form',
    ours: (run, { look }) => [/Carrier ComboBox ="(\w+)"/.exec(look)[1], /Quantity Edit =(\d+)/.exec(look)[1]],
    peer: (run, { look }) => [run('get-value', 'Shipper').trim(), /value="(\d+)"/.exec(look.slice(look.indexOf('txt-')))[1]],
    judge: async (app, answer) => answer.join(' ') === await app.ask('$data["Carrier"], $data["Quantity"]'),
  },
  {
    name: 'pick from a menu',
    ours: (run) => run('menu', 'File > Export > As CSV'),
    peer(run, { toolkit }) {
      run('invoke', 'File');
      // In WPF the name matches several elements, so it needs a slug.
      run('invoke', toolkit === 'wpf' ? slugs(run('search', 'Export'), 'mnu')[0] : 'Export');
      run('invoke', toolkit === 'wpf' ? 'Csv' : 'As CSV');
    },
    judge: (app) => did(app, 'menu As CSV'),
  },
  {
    name: 'answer a dialog',
    ours(run) {
      const question = run('invoke', 'Discard');
      run('invoke', 'No');
      return question;
    },
    peer(run) {
      run('click', 'Discard');
      const question = run('inspect', '-d', '2');
      run('invoke', slugs(question, 'btn-no')[0] ?? 'No');
      return question;
    },
    judge: async (app, question) => /Discard\s+this\s+order\?/.test(question) && did(app, 'discard No'),
  },
  {
    name: 'find a row',
    ours: (run, { row }) => run('get-value', '--row', `Part=part-${row}`, '--column', 'Units'),
    peer(run, scene) {
      const part = `part-${scene.row}`;
      if (scene.toolkit === 'forms') return run('get-value', peerCell(run, scene, 'Units'));
      return peerRows(run, scene, (rows) => rows.has(part)).get(part).units;
    },
    judge: async (app, units, { row }) => Number(units) === Number(await app.ask(`$parts.Rows[${row - 1}].Units`)),
  },
  {
    name: 'total a column',
    ours: (run, { rows }) => run('table', '--columns', 'Units', '--max', String(rows)).trim().split('\n').slice(1).map(Number),
    peer: (run, scene) => [...peerRows(run, scene, (rows) => rows.size === scene.rows).values()].map(({ units }) => units),
    judge: async (app, units) => units.reduce((a, b) => a + b, 0) === Number(await app.ask('$parts.Compute("Sum(Units)", "")')),
  },
  {
    name: 'edit a cell',
    ours: (run, { row }) => run('set-value', '--row', `Part=part-${row}`, '--column', 'Units', '4711'),
    peer(run, scene) {
      run('set-value', peerCell(run, scene, 'Units'), '4711');
      run('send-keys', 'enter', '--via', 'send-input');
    },
    judge: async (app, _, { row }) => await app.ask(`$parts.Rows[${row - 1}].Units`) === '4711',
  },
  {
    name: "use a row's context menu",
    ours: (run, { row }) => run('menu', 'Reorder', '--row', `Part=part-${row}`),
    peer(run, scene) {
      const cell = peerCell(run, scene, 'Part');
      // Only editing a Windows Forms cell makes the peer scroll to it.
      run(scene.toolkit === 'forms' ? 'invoke' : 'click', cell);
      if (scene.toolkit === 'forms') run('send-keys', 'esc', '--via', 'send-input');
      run('click', cell, '--right');
      run('invoke', 'Reorder');
    },
    judge: (app, _, { row }) => did(app, `reorder part-${row}`),
  },
  {
    name: 'select in a tree',
    ours: (run) => run('select', 'Sites', 'South > Naples'),
    peer(run, { look, toolkit }) {
      const choose = toolkit === 'wpf' ? 'invoke' : 'click';
      run(choose, slugs(look, 'tri-south')[0]);
      run('send-keys', 'right', '--via', 'send-input');
      run(choose, slugs(run('search', 'Naples'), 'tri')[0]);
    },
    judge: async (app) => await app.ask('Get-Site') === 'Naples',
  },
  {
    name: 'replace a word',
    ours: (run, { on }) => batch(run, ...['select-text Notes back', 'send-keys front --verbatim', 'invoke Save'].map(on)),
    peer(run, { look }) {
      run('set-value', 'Remarks', /value="(Leave[^"]*)"/.exec(look)[1].replace(/\s+/g, ' ').replace('back', 'front'));
      run('invoke', 'Save');
    },
    judge: (app) => did(app, 'saved ||1|Post|False|3|Leave it at the front door.'),
  },
];
