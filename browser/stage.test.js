// Our stage against the real Scratch player.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const {after, before, describe, it} = require('node:test');
const {PNG} = require('pngjs');
const {Player} = require('./scratch.js');
const {ourStage, outputPath, testScenario, write} = require('./scratchproof.js');
const {packProject} = require('./stage/project.js');
const {SCENES} = require('./stage/scenes.js');

const FRAMES = 3;
/** A pixel differs if its red, green or blue is off by more than this, out of 255. */
const UNSEEN_DIFFERENCE = 16;
/** The share of pixels that may differ. Chromium and resvg blur the edges of curves differently. */
const TOLERANCE = 0.004;
/** The share of points that may differ in a scene's `blurred` maps. All other values must be equal. */
const BLURRED_TOLERANCE = 0.01;

let player;
before(async () => (player = await Player.start()));
after(() => player?.close());

/** The share of pixels that differ, and a picture with those in magenta. */
function comparePictures(ours, theirs) {
    const [one, other] = [ours, theirs].map(picture => PNG.sync.read(picture));
    assert.deepEqual([one.width, one.height], [other.width, other.height]);
    let differing = 0;
    for (let at = 0; at < one.data.length; at += 4) {
        const differs = [0, 1, 2].some(
            part => Math.abs(one.data[at + part] - other.data[at + part]) > UNSEEN_DIFFERENCE
        );
        if (differs) differing++;
        one.data.set(differs ? [255, 0, 255] : one.data.subarray(at, at + 3).map(part => 191 + part / 4), at);
    }
    return {share: differing / (one.width * one.height), picture: PNG.sync.write(one)};
}

/** The share of points at which two maps differ. */
function compareMaps(ours, theirs) {
    const [one, other] = [ours, theirs].map(rows => [...rows.join('')]);
    assert.equal(one.length, other.length);
    return one.filter((sign, index) => sign !== other[index]).length / one.length;
}

async function play(name, {targets, mouse = []}) {
    const file = write(`${name}.sb3`, packProject(targets));
    await player.load(file);
    await player.run(FRAMES);
    for (const step of mouse) {
        if (step.click) {
            await player.click(...step.click);
        } else {
            await player.moveMouse(...step.move_mouse);
            await player.step(1);
        }
    }
    const [{lists}] = await player.state();
    assert.deepEqual(player.errors, []);
    assert.ok(new Set(Object.values(lists).flat()).size > 1, 'the scene must sense more than one thing');
    return {file, lists, picture: await player.stagePicture()};
}

for (const [name, scene] of Object.entries(SCENES).filter(([, scene]) => !scene.mouse)) {
    describe(name, () => {
        let real, lists, screenshot;

        before(async () => {
            real = await play(name, scene);
            screenshot = outputPath('screenshots', `${name} ours.png`);
            write(`${name} Scratch.png`, real.picture);
            lists = ourStage(real.file, FRAMES, '--screenshot', screenshot).lists;
        });

        it('senses the same', context => {
            for (const list of Object.keys(lists).filter(list => scene.blurred?.test(list))) {
                const share = compareMaps(lists[list], real.lists[list]);
                context.diagnostic(`${list}: ${(100 * share).toFixed(3)}% of the points differ`);
                assert.ok(share <= BLURRED_TOLERANCE, list);
            }
            const exact = all => Object.entries(all).filter(([list]) => !scene.blurred?.test(list));
            assert.deepEqual(Object.fromEntries(exact(lists)), Object.fromEntries(exact(real.lists)));
        });

        it('looks the same', context => {
            const {share, picture} = comparePictures(fs.readFileSync(screenshot), real.picture);
            const difference = write(`${name} difference.png`, picture);
            context.diagnostic(`${(100 * share).toFixed(3)}% of the pixels differ`);
            assert.ok(share <= TOLERANCE, `see ${difference}`);
        });
    });
}

for (const [name, scene] of Object.entries(SCENES).filter(([, scene]) => scene.mouse)) {
    describe(name, () => {
        it('senses the same', async () => {
            const {file, lists} = await play(name, scene);
            const inputs = scene.mouse.flatMap(step => (step.click ? [step] : [step, {wait_frames: 1}]));
            testScenario(name, file, 2, [{wait_frames: FRAMES - 1}, ...inputs, {expect: {lists}}]);
        });
    });
}
