// Our mouse, keys and time against the real player's, as a project's page shows it.

const assert = require('node:assert/strict');
const path = require('node:path');
const {after, before, describe, it} = require('node:test');
const {setTimeout: sleep} = require('node:timers/promises');
const {CLICKS} = require('./input/clicks.js');
const {DRAGS} = require('./input/drags.js');
const {KEYS} = require('./input/keys.js');
const {Person} = require('./input/person.js');
const {eachFrame, log, square, stage} = require('./input/pieces.js');
const {SPEECH} = require('./input/speech.js');
const {ProjectPage} = require('./scratch.js');
const {ourStage, outputPath, testScenario, write} = require('./scratchproof.js');
const b = require('./stage/blocks.js');
const {packProject} = require('./stage/project.js');

const CASES = {...CLICKS, ...KEYS, ...DRAGS, ...SPEECH};

let player;
before(async () => (player = await ProjectPage.start()));
after(() => player?.close());

for (const [name, {targets, steps, version = 1, withPictures}] of Object.entries(CASES)) {
    describe(name, () => {
        let project;
        before(() => (project = write(`${name}.sb3`, packProject(targets))));

        it('in Scratch', () => new Person(player, version).play(project, steps));
        it('in scratchproof', () => testScenario(name, project, version, steps));
        if (withPictures) {
            it('in scratchproof, with pictures taken', () => {
                const pictured = steps.flatMap((step, index) => {
                    if (step.expect || step.set) return [step];
                    return [{expect: {picture: path.basename(outputPath('browser', `${name} ${index}.png`))}}, step];
                });
                testScenario(`${name} pictured`, project, version, pictured, '--update-pictures');
            });
        }
    });
}

async function steppedLists(project, frames) {
    await player.load(project);
    await player.run(frames);
    assert.deepEqual(player.errors, []);
    return (await player.state())[0].lists;
}

/**
 * The milliseconds between frames, to a third of one, or nothing if the times do not tell yet.
 * A busy machine delays some frames and drops others, but a browser keeps the rest on the beat. So each
 * candidate is scored by how well all the times line up with its beat, which is Rayleigh's test.
 */
function findInterval(seconds) {
    // In this many frames, a beat that is wrong by a third of a millisecond goes all the way round.
    const FEWEST_FRAMES = 100;
    // Times with no beat reach this score once in e to this power.
    const CONVINCING_SCORE = 20;
    const score = interval => {
        const sum = wave => seconds.reduce((total, time) => total + wave((2000 * Math.PI * time) / interval), 0);
        return (sum(Math.cos) ** 2 + sum(Math.sin) ** 2) / seconds.length;
    };
    const candidates = Array.from({length: 31}, (_, index) => (85 + index) / 3);
    const [best] = candidates.sort((one, other) => score(other) - score(one));
    return seconds.length >= FEWEST_FRAMES && score(best) >= CONVINCING_SCORE ? best : undefined;
}

describe('the time between frames', () => {
    const FRAMES = 100;
    let project, real;

    before(async () => {
        project = write('frame times.sb3', packProject([stage(eachFrame(log(b.timer)))]));
        await player.load(project);
        await player.runFreely();
        for (let seconds = 0; real === undefined; seconds++) {
            assert.ok(seconds < 120, "the browser's frames keep no beat");
            await sleep(1000);
            real = findInterval((await player.state())[0].lists.log);
        }
    });

    it("is the browser's own when a test steps Scratch", async () => {
        assert.equal(findInterval((await steppedLists(project, FRAMES)).log), real);
    });

    it("is the browser's own in scratchproof", () => {
        assert.equal(findInterval(ourStage(project, FRAMES).lists.log), real);
    });
});

describe('blocks that take time', () => {
    const FRAMES = 35;
    const SECONDS = [0.1, 0.2, 0.5, 1];
    const BLOCKS = {wait: b.wait, say: seconds => b.sayFor('Hi', seconds), glide: seconds => b.glide(seconds, 100, 0)};
    let project, real;

    before(async () => {
        const sprites = Object.entries(BLOCKS).flatMap(([name, take]) =>
            SECONDS.map(seconds => square(`${name} ${seconds}`, {}, [b.whenFlag, take(seconds), b.add(name, b.timer)]))
        );
        const glider = square('Glider', {}, [b.whenFlag, b.glide(1, 200, 0)], eachFrame(b.add('path', b.x)));
        project = write('timed blocks.sb3', packProject([stage([b.whenFlag, b.resetTimer]), ...sprites, glider]));
        real = await steppedLists(project, FRAMES);
    });

    it('end on the first frame that is late enough in Scratch', () => {
        for (const name of Object.keys(BLOCKS)) assert.deepEqual(real[name], [0.132, 0.231, 0.528, 1.023], name);
    });

    it('do the same in scratchproof', () => assert.deepEqual(ourStage(project, FRAMES).lists, real));
});

describe('`when timer >`, with no script running', () => {
    const FRAMES = 40;
    let project, real;

    before(async () => {
        const scripts = [
            [b.whenFlag, b.resetTimer],
            [b.whenAbove('TIMER', 0.5), log(b.timer), b.resetTimer]
        ];
        project = write('timer hat.sb3', packProject([stage(...scripts)]));
        real = await steppedLists(project, FRAMES);
    });

    it('fires again and again in Scratch', () => assert.deepEqual(real.log, [0.561, 0.561]));
    it('keeps `run` going', () => assert.deepEqual(ourStage(project, FRAMES).lists, real));
});
