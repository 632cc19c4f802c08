// What the compiler builds, in the real Scratch editor.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const {after, before, describe, it} = require('node:test');
const {findOverlaps, findUnshown, readTargets} = require('./code-area.js');
const {Editor} = require('./scratch.js');
const {buildExample, outputPath, scratchproof} = require('./scratchproof.js');
const {ART} = require('./stage/art.js');
const b = require('./stage/blocks.js');
const {packProject} = require('./stage/project.js');

const BUILDS = {
    snake: file => scratchproof('build', '-o', file),
    cube: file => scratchproof('build', 'cube', '-o', file),
    every_block: file => buildExample('every_block', file)
};

let editor;
before(async () => (editor = await Editor.start()));
after(() => editor?.close());

async function open(name) {
    const file = outputPath('browser', `${name}.sb3`);
    BUILDS[name](file);
    await editor.load(file);
    return file;
}

function keep(name, picture) {
    fs.writeFileSync(outputPath('screenshots', `${name}.png`), picture);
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
function findFarComments(target, area) {
    return Object.values(target.comments ?? {})
        .filter(comment => target.blocks[comment.blockId]?.topLevel)
        .map(comment => [boxAt(area, target.blocks[comment.blockId], 'script'), boxAt(area, comment, 'comment')])
        .filter(([script, comment]) => {
            const height = Math.max(script.top, comment.bottom) - Math.min(script.top, comment.top);
            return comment.right - script.left > LAPTOP.width || height > LAPTOP.height;
        })
        .map(([script, comment]) => `${comment.label} is far from ${script.label}`);
}

for (const name of Object.keys(BUILDS)) {
    describe(name, () => {
        let file;
        const visits = [];

        before(async () => {
            file = await open(name);
            for (const target of readTargets(file)) visits.push({target, area: await editor.visit(target.name)});
        });

        const findInEach = find =>
            visits.flatMap(({target, area}) => find(target, area).map(problem => `${target.name}: ${problem}`));

        it('opens with no errors', () => assert.deepEqual(editor.errors, []));

        it('shows every block, label, name and comment', () => assert.deepEqual(findInEach(findUnshown), []));

        it('has no script or comment on top of another', async () => {
            const [busiest] = visits.toSorted((one, other) => other.area.boxes.length - one.area.boxes.length);
            keep(`${name} scripts`, await editor.scriptsPicture(busiest.target.name));
            assert.deepEqual(
                findInEach((_target, area) => findOverlaps(area)),
                []
            );
        });

        it('shows each hat with its comment on a laptop', () => assert.deepEqual(findInEach(findFarComments), []));

        it('is saved with the same scripts', async () => {
            const saved = outputPath('browser', `${name} saved.sb3`);
            fs.writeFileSync(saved, await editor.save());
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

        await editor.greenFlag();
        await editor.step(2);
        await editor.set({'seed': SEED, 'steps per frame': STEPS_PER_FRAME});
        await editor.press('g');
        await editor.step(Math.floor(frames / 2));
        keep('snake playing', await editor.stagePicture());
        await editor.step(Math.ceil(frames / 2) + 5);
        keep('snake ended', await editor.stagePicture());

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
        assert.deepEqual(findFarComments(target, {boxes}), ['the comment is far from the script']);
    });

    it('find piled scripts, and a name that is not shown', async () => {
        const file = outputPath('browser', 'piled.sb3');
        const scripts = [[b.whenFlag, b.set('score', 0)], [b.whenStageClicked]];
        fs.writeFileSync(file, packProject([{name: 'Stage', costumes: [ART.blank], scripts}]));
        await editor.load(file);
        const area = await editor.visit('Stage');
        assert.equal(findOverlaps(area).length, 1);

        const [target] = readTargets(file);
        assert.deepEqual(findUnshown(target, area), []);
        Object.values(target.blocks).find(block => block.fields.VARIABLE).fields.VARIABLE[0] = 'lives';
        assert.match(findUnshown(target, area).join(), /without "lives"/);
    });
});
