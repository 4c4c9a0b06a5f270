// Recordings as ffprobe and ffmpeg read them. Run by `make test-video`.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { path, until } from '../node/support.js';

const built = (name) => path(`build/${name}`);
const folder = mkdtempSync(join(tmpdir(), 'winapp-video-'));
const video = join(folder, 'film.mp4');
const options = { cwd: folder, encoding: 'utf8', env: { ...process.env, WINAPP_UI_INSTANCE: `video-${process.pid}` } };
const ui = (...words) => spawnSync('wine', [built('winapp-ui.exe'), ...words, '--json'], { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
const status = () => JSON.parse(ui('broker', 'status').stdout);
let fixture;
let hwnd;

// The answer is the JSON on stdout, or else the error.
function record(...words) {
  const child = spawn('wine', [built('winapp-ui.exe'), 'record', '-w', hwnd, '-o', 'film.mp4', '--json', ...words], options);
  const answer = new Promise((resolve) => {
    let out = '';
    child.stdout.on('data', (text) => {
      out += text;
      if (out.trimEnd().endsWith('\n}')) resolve(JSON.parse(out));
    });
    createInterface({ input: child.stderr }).on('line', (line) => {
      if (line.startsWith('{"error"')) resolve(JSON.parse(line));
    });
  });
  return { answer, exit: once(child, 'exit').then(([code]) => code) };
}

function fragments() {
  try {
    return readFileSync(video, 'latin1').split('moof').length - 1;
  } catch {
    return 0;
  }
}

// Every stored frame decodes without complaint, in order, and each lasts until the next.
function probe(fps) {
  const entries = 'stream=codec_name,width,height:format=duration:packet=pts_time,duration_time:frame=pts_time';
  const { stdout, stderr } = spawnSync('ffprobe', ['-v', 'warning', '-show_entries', entries, '-of', 'json', video], options);
  assert.equal(stderr, '');
  const { streams: [stream], format, packets_and_frames: items } = JSON.parse(stdout);
  const ticks = (type) => items.filter((item) => item.type === type).map((item) => Math.round(item.pts_time * fps));
  // Where frames are reordered, ffmpeg delays them all until none is shown before it is decoded.
  const isReordered = ticks('packet').some((tick, index, all) => tick < all[index - 1]);
  const delay = isReordered ? ticks('frame')[0] : 0;
  const frames = ticks('frame').map((tick) => tick - delay);
  assert.equal(stream.codec_name, 'h264');
  assert.deepEqual(ticks('frame'), ticks('packet').sort((a, b) => a - b));
  assert.ok(frames.every((tick, index) => (index ? tick > frames[index - 1] : tick === 0)));
  assert.ok(Math.round(format.duration * fps) > frames.at(-1));
  return { ...stream, frames, duration: Number(format.duration) };
}

// The odd size is rounded to a width that is no multiple of four, where strides differ.
before(async () => {
  fixture = spawn('wine', [built('tests/fixture-classic.exe'), '--scene', 'canvas', '--size', '801,501'], options);
  const [ready] = await once(createInterface({ input: fixture.stdout }), 'line');
  hwnd = ready.split(' ')[2];
  fixture.stdin.write('animate on\ncover\n');
});
beforeEach(() => ui('broker', 'start'));
afterEach(() => {
  ui('broker', 'stop');
  rmSync(video, { force: true });
});
after(() => {
  fixture.stdin.end();
  rmSync(folder, { recursive: true });
});

async function assertTrueRecording() {
  const result = await record('--duration-sec', '2', '--fps', '30').answer;
  const { width, height, frames, duration } = probe(30);
  assert.deepEqual([width, height, frames.length, duration], [802, 502, result.frames, 2]);

  // The fixture slides an orange square, 60 pixels wide, along this row.
  const filter = `format=rgb24,crop=${width}:1:0:${height - 55}`;
  const rows = execFileSync('ffmpeg', ['-v', 'error', '-i', video, '-vf', filter, '-fps_mode', 'passthrough', '-f', 'rawvideo', '-']);
  const places = frames.map((_, frame) => {
    const isOrange = (x) => [240, 130, 20].every((level, channel) => Math.abs(rows[(frame * width + x) * 3 + channel] - level) < 14);
    return [...Array(width).keys()].find((x) => isOrange(x) && isOrange(x + 20));
  });
  assert.ok(places.filter((x) => x === undefined).length <= frames.length / 10, `the square is at ${places}`);
  assert.ok(new Set(places).size > 3, `the square is at ${places}`);
}

async function restartBroker(variables) {
  ui('broker', 'stop');
  spawn('wine', [built('winapp-broker.exe'), 'run'], { ...options, env: { ...options.env, ...variables }, stdio: 'ignore' });
  await until(() => ui('broker', 'status').status === 0);
}

test('every frame decodes, for the time asked, and the picture moves in its true colours', assertTrueRecording);

test('the same holds with x264, which reorders frames and is what GStreamer picks by itself', async () => {
  await restartBroker({});
  await assertTrueRecording();
  assert.ok(readFileSync(video).includes('x264'));
});

for (const [victim, pidOf] of Object.entries({
  client: ({ holder }) => holder.pid,
  worker: ({ workers }) => workers.find((worker) => worker.state === 'busy').pid,
  broker: ({ pid }) => pid,
})) {
  test(`what was recorded plays after the ${victim} is killed`, async () => {
    const recording = record('--duration-sec', '600');
    await until(() => fragments() >= 3);
    execFileSync('wine', ['taskkill', '/f', '/pid', String(pidOf(status()))]);
    assert.notEqual(await recording.exit, 0);
    if (victim !== 'client') {
      const { error } = await recording.answer;
      assert.equal(error.code, 'partial_output');
      assert.match(error.partialOutput.videoPath, /film\.mp4$/);
    }
    assert.ok(probe(15).duration >= 1);
  });
}

test('without Media Foundation the error is clear, and screenshots still work', async () => {
  await restartBroker({ WINEDLLOVERRIDES: `${options.env.WINEDLLOVERRIDES};mfplat=` });
  const { error } = await record('--duration-sec', '1').answer;
  assert.equal(error?.code, 'encoder_unavailable');
  assert.match(error.recoveryHint, /Media Feature Pack/);
  assert.equal(fragments(), 0);
  assert.equal(ui('screenshot', '-w', hwnd).status, 0);
});
