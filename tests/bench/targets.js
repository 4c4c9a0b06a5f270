// What both benchmarks share: their seed, their timing, their columns, and their list of targets.
import { spawnSync } from 'node:child_process';
import { cli, path } from '../node/support.js';

export const seed = process.env.WINAPP_BENCH_SEED ?? String(Date.now() % 100000);
export const peerProgram = path('tests/node_modules/@microsoft/winappcli/bin/win-x64/winapp.exe');
const targets = [];

/** The peer's clicks and keys count as a person's. The broker still looks out for one, but does not wait. */
export const ignorePeersInput = () => cli('broker', 'config', 'person-quiet-ms', '1');

export const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];
export const cell = (value, digits = 1) => (value === undefined ? '-' : value.toFixed(digits)).padStart(9);
export const atLeast = (name, value, goal) => targets.push({ name, value, goal: `at least ${goal}`, margin: value / goal });
export const atMost = (name, value, goal) => targets.push({ name, value, goal: `at most ${goal}`, margin: goal / value });

export async function time(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

export async function medianOf(count, action) {
  const samples = [];
  while (samples.length < count) samples.push(await time(action));
  return median(samples);
}

export function succeeds(command) {
  return spawnSync(...command, { stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: Infinity }).status === 0;
}

export function must(command) {
  if (!succeeds(command)) throw new Error(`failed: ${command[1].join(' ')}`);
}

/** Prints the targets whose names match, and all that were missed. Of those that share a name, the worst counts. */
export function reportTargets(shown = /./) {
  const describe = ({ name, value, goal }) => `${name}: ${value.toFixed(2)} (${goal})`;
  const worst = targets.filter((target) => target === targets.filter(({ name }) => name === target.name).reduce((a, b) => (b.margin < a.margin ? b : a)));
  const missed = worst.filter(({ margin }) => !(margin >= 1));
  console.log(`\n${worst.filter(({ name }) => shown.test(name)).map(describe).join('\n')}`);
  console.log(`\n${worst.length - missed.length} of ${worst.length} targets met.`);
  for (const target of missed) console.log(`MISSED ${describe(target)}`);
  return missed.length;
}
