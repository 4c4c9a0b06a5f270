// The differences that are allowed. A rule edits the two results so that its difference, and only that, is gone.
const ownCodes = ['app_not_found', 'element_not_found', 'ambiguous_selector', 'pattern_unsupported', 'stale_element', 'element_disabled', 'action_refused', 'injection_unsupported'];

function dropAdded(peer, ours) {
  if (!peer || !ours || typeof peer !== 'object' || typeof ours !== 'object') return;
  for (const key of Object.keys(ours)) {
    if (key in peer) dropAdded(peer[key], ours[key]);
    else if (!Array.isArray(ours)) delete ours[key];
  }
}

// For a command whose whole result differs on purpose: ours must be the promised one.
const instead = (pattern, promised) => (peer, ours, text) => {
  if (pattern.test(text) && promised(ours)) Object.assign(peer, structuredClone(ours));
};
const leaks = ({ out, err }) => JSON.stringify([out, err]).includes('hunter2');
const fails = (ours) => ours.exit === 1;

const fragments = ['No running app found', 'Selector matched', 'does not support any invoke pattern', 'No element found matching', 'No UIA window found'];
const keptWords = (message) => fragments.filter((fragment) => message.includes(fragment)).join() || 'a message';

export const rules = {
  'missed-selector': instead(/^inspect missing( --json)?$/, fails),
  'unknown-option': instead(/--bogus/, (ours) => fails(ours) && !/No element found/.test(JSON.stringify(ours))),
  'gone-needs-certainty': instead(/^wait-for Duplicate --gone/, fails),
  'empty-edit': instead(/^get-value (100|\{slug\})/, (ours) => ours.exit === 0 && (ours.out.text ?? ours.out) === ''),
  'masked-password': instead(/^get-value 102/, (ours) => ours.exit === 0 && !leaks(ours)),
  'disabled-element': instead(/^invoke 105/, (ours) => fails(ours) && !ours.events.length && JSON.stringify(ours.err).includes('element_disabled')),
  'measured-scroll': instead(/^scroll-into-view middle/, (ours) => ours.exit === 0 && /pane=\[0,2[2-9]\d\]/.test(ours.state)),
  'refusal-keeps-focus'(peer, ours) {
    if (fails(peer) && fails(ours) && !ours.events.length) peer.events = peer.events.filter((line) => !line.startsWith('focus '));
  },
  'no-help-on-error'(peer, ours) {
    if (fails(peer) && fails(ours) && peer.out.startsWith?.('Description:')) peer.out = '';
  },
  'ancestor-state'(peer, ours) {
    peer.out.matches?.forEach(({ invokableAncestor: blank }, index) => {
      const real = ours.out.matches?.[index]?.invokableAncestor;
      if (blank && real) for (const key of ['isEnabled', 'x', 'y', 'width', 'height']) blank[key] ||= real[key];
    });
  },
  'slug-search': instead(/^search \{slug\}/, (ours) => ours.exit === 0),
  'password-values'(peer, ours) {
    if (leaks(ours) || !leaks(peer)) return;
    for (const result of [peer, ours]) {
      result.out = typeof result.out === 'string'
        ? result.out.replace(/("Password") value="[^"]*"/, '$1')
        : JSON.parse(JSON.stringify(result.out), (_, item) => (item?.automationId === '102' ? { ...item, value: undefined } : item));
    }
  },
  'is-password'(peer, ours, text) {
    if (!text.startsWith('get-property 100')) return;
    if (peer.out.properties) peer.out.properties.IsPassword = 'False';
    else peer.out = peer.out.replace('IsPassword: True', 'IsPassword: False');
  },
  'typed-errors'(peer, ours) {
    if (peer.err.error?.code === 'internal_error' && [...ownCodes, 'invalid_arguments'].includes(ours.err.error?.code))
      peer.err.error.code = ours.err.error.code;
  },
  'error-wording'(peer, ours) {
    if (peer.exit === 0 || ours.exit === 0) return;
    const wanted = keptWords(JSON.stringify(peer.err));
    for (const result of [peer, ours]) {
      const words = wanted === 'a message' ? wanted : keptWords(JSON.stringify(result.err));
      if (result.err.error) Object.assign(result.err.error, { message: words, details: undefined });
      else if (result.err) result.err = words;
    }
  },
  'custom-type'(peer) {
    peer.out = JSON.parse(JSON.stringify(peer.out).replaceAll('Unknown(50025)', 'Custom'));
  },
  'scrollable-flags'(peer) {
    peer.out = JSON.parse(JSON.stringify(peer.out).replace(/(Scrollable(?:: |":"))0x([01])/g, (_, key, bit) => key + (+bit ? 'True' : 'False')));
  },
  'window-place'(peer, ours, text) {
    if (text.includes('list-windows') && typeof ours.out === 'string') ours.out = ours.out.replace(/(PID \d+\)) at -?\d+,-?\d+/g, '$1');
  },
  'mutation-text'(peer, ours) {
    if (peer.exit || ours.exit || typeof ours.out !== 'string' || !/: (verified|delivered)(, now .*)?$/.test(ours.out)) return;
    // The verb, and any points and counts, must still agree.
    const essence = (text) => [text.match(/[a-z-]+/i)[0], ...text.match(/\(\d+, \d+\)|\d+ key action|via \w+-\w+|dwelled \d+/g) ?? []].join();
    peer.out = essence(peer.out);
    ours.out = essence(ours.out);
  },
  'doubled-quotes'(peer, ours) {
    if (typeof ours.out === 'string' && !JSON.stringify(peer.out).includes('\\"\\"')) ours.out = ours.out.replaceAll('""', '"');
  },
  'program-name'(peer) {
    if (typeof peer.out === 'string') peer.out = peer.out.replaceAll('winapp ui', 'winapp-ui');
  },
  'added-fields'(peer, ours) {
    dropAdded(peer.out, ours.out);
    dropAdded(peer.err, ours.err);
  },
};
