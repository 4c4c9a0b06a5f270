// The same jobs on real WPF and Windows Forms, through both programs. Ours must come out right in every one, and must
// leave the focus where the peer does in each that the peer gets right.
import { App } from '../apps/support.js';

// Each job: its commands, split as in cases.js; an expression over the application's data and log; the right value.
const both = [
  ['set-value Who Ada | invoke Submit', '$data["Customer"]', 'Ada', 'click Submit'],
  ['set-value Count 12 | click Submit', '$data["Quantity"]', '12', 'click Submit'],
  ['send-keys hello --target Notes | invoke Submit', '$data["Notes"]', 'hello', 'click Submit'],
  ['invoke Gift | invoke Submit', '$data["Gift"]', 'True'],
  ['invoke Partial', '', '', 'click Partial'],
  ['invoke Large', '', '', 'click Large'],
  ['set-value Volume 30', '$Volume.Value', '30'],
  ['invoke Colour | invoke Green', '$Colour.SelectedItem', 'Green'],
  ['invoke Colour | click Blue', '$Colour.SelectedItem', 'Blue'],
  ['set-value City Rome | invoke Submit', '$data["City"], $City.SelectedIndex', 'Rome 2'],
  ['set-value Who Bea | invoke File | invoke Export', '', '', 'click Export'],
  ['invoke Reload', '', '', 'click Reload'],
  ['invoke Read~the~terms', '', '', 'click Terms'],
  ['click Delete | wait-for Yes | invoke Yes', '', '', 'answer Yes'],
  ['scroll-into-view Far | click Far', '', '', 'click Far'],
  ['invoke Items | invoke Order~99', '$Orders.SelectedItem', 'Order 99'],
  ['invoke Items | click Europe', '', '', 'selected Places Europe'],
];

const applications = [
  { script: 'wpf-gallery', focus: '$f = [Windows.Input.Keyboard]::FocusedElement; "$($f.GetType().Name) $($f.Name) $($f.Header)"' },
  { script: 'forms-gallery', focus: '$form.ActiveControl.Name',
    more: [['invoke Fields | set-value Who Cy | invoke Reload', '$data["Customer"]', 'Cy', 'click Reload']] },
];
const jobsOf = ({ more = [] }) => [...both, ...more];

// The peer leaves a drop-down open after a choice, and leaves the focus on a menu or a tool strip. A person does neither.
const peerStrandsFocus = /^(ComboBoxItem\b|Bar$|Tools$)/;

async function attempt(app, execute, [commands, expression, value, event], focus) {
  await app.events();
  let succeeded = true;
  for (const command of commands.split(' | ')) {
    const words = command.split(' ').map((word) => word.replaceAll('~', ' '));
    succeeded &&= execute([...words, '-a', String(app.pid)]).exit === 0;
  }
  const events = await app.events();
  const right = succeeded && (!expression || (await app.ask(expression)) === value) &&
    (!event || events.filter((line) => line === event).length === 1);
  return { right, focus: await app.ask(focus), events };
}

// A job that went wrong may have left a menu or a dialog open, so the next one gets a new application.
async function runJobs(execute, application) {
  const { script, focus } = application;
  const results = [];
  let app;
  for (const job of jobsOf(application)) {
    app ??= await new App().start(script);
    // A program may leave the application unable to answer, and has then got the job wrong.
    results.push(await attempt(app, execute, job, focus).catch(({ message }) => ({ right: false, message, events: app.logged() })));
    if (results.at(-1).message) console.log(`${script} stopped answering in "${job[0]}": ${results.at(-1).events}\n${results.at(-1).message}`);
    if (results.at(-1).right) continue;
    await app.stop();
    app = undefined;
  }
  await app?.stop();
  return results;
}

export async function compareJobs([peer, ours]) {
  const tally = { passed: 0, failed: 0 };
  for (const application of applications) {
    const [theirs, mine] = [await runJobs(peer, application), await runJobs(ours, application)];
    jobsOf(application).forEach(([commands], index) => {
      const sameFocus = !theirs[index].right || peerStrandsFocus.test(theirs[index].focus) || theirs[index].focus === mine[index].focus;
      if (mine[index].right && sameFocus) return void tally.passed++;
      tally.failed++;
      console.log(`FAILED [${application.script}] ${commands}\n  peer: ${JSON.stringify(theirs[index])}\n  ours: ${JSON.stringify(mine[index])}`);
    });
    const count = (results) => results.filter(({ right }) => right).length;
    console.log(`${application.script}: of ${mine.length} jobs, winapp.exe gets ${count(theirs)} right, and winapp-ui ${count(mine)}`);
  }
  return tally;
}
