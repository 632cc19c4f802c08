// What the compiler builds, in the real Scratch editor.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {after, before, describe, it} = require('node:test');
const {findOverlaps, findUnshown, readTargets} = require('./code-area.js');
const {Editor} = require('./scratch.js');
const {buildExample, outputPath, scratchproof, write} = require('./scratchproof.js');
const {ART} = require('./stage/art.js');
const b = require('./stage/blocks.js');
const {packProject} = require('./stage/project.js');

const EXAMPLES = path.join(__dirname, '..', 'examples');

let editor;
before(async () => (editor = await Editor.start()));
after(() => editor?.close());

/** What to do with each example of the text language after the green flag. */
const PLAYS = {
    async platformer() {
        for (let tap = 0; tap < 30; tap++) await editor.press('right arrow');
        await editor.press('space');
        await editor.step(10);
        const [{variables}] = await editor.state();
        assert.equal(variables.title, '1 The meadow');
        assert.equal(variables.gems, 1);
        assert.ok(variables.camera > 0);
    },

    async tumble() {
        await editor.press('space');
        const [{lists}] = await editor.state();
        assert.equal(lists.board.filter(Number).length, 4);
    },

    async blossom() {
        await editor.step(30);
        const [, painter] = await editor.state();
        assert.equal(painter.lists['twigs.x'].length, 960);
    },

    async maze() {
        const read = name => fs.readFileSync(path.join(EXAMPLES, 'maze', name), 'utf8').trim();
        for (const word of read('winding.in').split(/\s+/)) await editor.answer(word);
        await editor.step(2);
        const [, solver] = await editor.state();
        assert.equal(String(solver.variables.fewest), read('winding.out'));
    }
};

async function open(name) {
    const file = outputPath('browser', `${name}.sb3`);
    if (name === 'every_block') buildExample(name, file);
    else scratchproof('build', name in PLAYS ? path.join(EXAMPLES, name) : name, '-o', file);
    await editor.load(file);
    return file;
}

/** The code area of a window of 1366x768 pixels, in the editor's units at its first zoom. */
const LAPTOP = {width: 812, height: 1000};

/** The box that the editor has drawn nearest to a place in the file. It moves some scripts a little. */
function boxAt(area, {x, y}, kind) {
    const distance = box => Math.hypot(box.left - x, box.top - y);
    const boxes = area.boxes.filter(box => box.label.startsWith(`the ${kind}`));
    return boxes.toSorted((one, other) => distance(one) - distance(other))[0];
}

/** The comments on hats that a laptop cannot show together with the hat. */
function findFarComments(area, target) {
    return Object.values(target.comments ?? {})
        .filter(comment => target.blocks[comment.blockId]?.topLevel)
        .map(comment => [boxAt(area, target.blocks[comment.blockId], 'script'), boxAt(area, comment, 'comment')])
        .filter(([script, comment]) => {
            const height = Math.max(script.top, comment.bottom) - Math.min(script.top, comment.top);
            return comment.right - script.left > LAPTOP.width || height > LAPTOP.height;
        })
        .map(([script, comment]) => `${comment.label} is far from ${script.label}`);
}

for (const name of ['snake', 'cube', 'every_block', ...Object.keys(PLAYS)]) {
    describe(name, () => {
        let file;
        const visits = [];

        before(async () => {
            file = await open(name);
            for (const target of readTargets(file)) visits.push({target, area: await editor.visit(target.name)});
        });

        const findInEach = find =>
            visits.flatMap(({target, area}) => find(area, target).map(problem => `${target.name}: ${problem}`));

        it('opens with no errors', () => assert.deepEqual(editor.errors, []));

        it('shows every block, label, name and comment', () => assert.deepEqual(findInEach(findUnshown), []));

        it('has no script or comment on top of another', () => assert.deepEqual(findInEach(findOverlaps), []));

        if (name in PLAYS) {
            it('runs with no errors', async () => {
                await editor.run(2);
                await PLAYS[name]();
                write(`${name}.png`, await editor.stagePicture());
                assert.deepEqual(editor.errors, []);
            });
        } else {
            it('shows each hat with its comment on a laptop', async () => {
                const [busiest] = visits.toSorted((one, other) => other.area.boxes.length - one.area.boxes.length);
                write(`${name} scripts.png`, await editor.scriptsPicture(busiest.target.name));
                assert.deepEqual(findInEach(findFarComments), []);
            });
        }

        it('is saved with the same scripts', async () => {
            const saved = write(`${name} saved.sb3`, await editor.save());
            assert.deepEqual(scratchproof('show', saved).split('\n'), scratchproof('show', file).split('\n'));
        });
    });
}

describe('a seeded greedy game', () => {
    const SEED = 7;
    const STEPS_PER_FRAME = 16;

    it('ends as `measure` says', async () => {
        const file = await open('snake');
        const table = outputPath('browser', 'greedy.csv');
        scratchproof('measure', file, '--driver', 'greedy', '--games', 1, '--first-seed', SEED, '--csv', table);
        const [, , outcome, length, steps] = fs.readFileSync(table, 'utf8').split(/\r?\n/)[1].split(',');
        const frames = Math.ceil(steps / STEPS_PER_FRAME);

        await editor.run(2);
        await editor.set({'seed': SEED, 'steps per frame': STEPS_PER_FRAME});
        await editor.press('g');
        await editor.step(Math.floor(frames / 2));
        write('snake playing.png', await editor.stagePicture());
        await editor.step(Math.ceil(frames / 2) + 5);
        write('snake ended.png', await editor.stagePicture());

        const [{variables}] = await editor.state();
        const played = ['driver', 'outcome', 'length', 'steps'].map(variable => String(variables[variable]));
        assert.deepEqual(played, ['greedy', outcome, length, steps]);
        assert.deepEqual(editor.errors, []);
    });
});

describe('the checks themselves', () => {
    it('find a comment that is off the screen', () => {
        const target = {blocks: {hat: {topLevel: true, x: 0, y: 0}}, comments: {note: {blockId: 'hat', x: 900, y: 0}}};
        const boxes = [
            {label: 'the script', left: 0, top: 0, right: 880, bottom: 100},
            {label: 'the comment', left: 900, top: 0, right: 1100, bottom: 100}
        ];
        assert.deepEqual(findFarComments({boxes}, target), ['the comment is far from the script']);
    });

    it('find piled scripts, and a name that is not shown', async () => {
        const scripts = [[b.whenFlag, b.set('score', 0)], [b.whenStageClicked]];
        const file = write('piled.sb3', packProject([{name: 'Stage', costumes: [ART.blank], scripts}]));
        await editor.load(file);
        const area = await editor.visit('Stage');
        assert.equal(findOverlaps(area).length, 1);

        const [target] = readTargets(file);
        assert.deepEqual(findUnshown(area, target), []);
        Object.values(target.blocks).find(block => block.fields.VARIABLE).fields.VARIABLE[0] = 'lives';
        assert.match(findUnshown(area, target).join(), /without "lives"/);
    });
});
