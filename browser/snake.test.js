// Snake in the real editor, played with the browser's own key and mouse events.

const assert = require('node:assert/strict');
const {after, afterEach, before, describe, it} = require('node:test');
const {countPixels, photograph} = require('./pictures.js');
const {Editor} = require('./scratch.js');
const {build, write} = require('./scratchproof.js');

let editor;
let stageBox;
before(async () => (editor = await Editor.start()));
after(() => editor?.close());

async function open(name, ...options) {
    await editor.load(build(name, '--seed', 24, ...options));
    stageBox = await editor.stageBox();
}

/** A game must react within two frames. */
async function press(key) {
    await editor.page.keyboard.press(key);
    await editor.step(2);
}

/** In pixels from the stage's top left corner. */
async function tap(left, top) {
    await editor.page.mouse.click(stageBox.x + left, stageBox.y + top);
    await editor.step(2);
}

/** The stage's variables as text, and its lists as numbers. */
async function read() {
    const [{variables, lists}] = await editor.state();
    const texts = Object.entries(variables).map(([name, value]) => [name, String(value)]);
    const numbers = Object.entries(lists).map(([name, items]) => [name, items.map(Number)]);
    return Object.fromEntries([...texts, ...numbers]);
}

async function movesIn(frames) {
    const {steps} = await read();
    await editor.step(frames);
    return (await read()).steps - steps;
}

const look = name => photograph(editor, name);

/** How many pixels of a box are nearly white, as text and the pocket are. */
const countWhite = (picture, box) => countPixels(picture, box, colour => colour.every(channel => channel > 170));

function assertPanelIsFilled(picture) {
    const boxes = {length: [340, 55, 388, 70], row: [356, 114, 420, 134], caption: [5, 327, 325, 358]};
    for (const [part, box] of Object.entries(boxes)) assert.ok(countWhite(picture, box) > 5, `the ${part} is blank`);
}

describe('Snake with art', () => {
    before(() => open('snake to play'));
    afterEach(() => assert.deepEqual(editor.errors, []));

    it('has a panel before the first flag', async () => assertPanelIsFilled(await look('snake thumbnail')));

    it('lets an arrow take over from the demonstration, and waits', async () => {
        await editor.run(4);
        await press('ArrowUp');
        assert.equal((await read()).driver, 'human');
        assert.equal(await movesIn(10), 0);
    });

    it('goes on at a tap ahead, turns at a tap aside, and keeps the result of a crash', async () => {
        await press('h');
        await tap(280, 40);
        await editor.step(5);
        assert.equal((await read()).body.at(-1), 4);
        await tap(110, 200);
        await editor.step(3);
        assert.equal((await read()).body.at(-1), 16);

        await press('x');
        await press('ArrowLeft');
        await editor.step(15);
        await tap(160, 160);
        const crashed = await read();
        assert.deepEqual([crashed.outcome, crashed['human pace'], crashed['steps per frame']], ['crashed', '4', '2']);
        await editor.step(32);
        await tap(160, 160);
        assert.equal((await read()).outcome, 'playing');
    });

    it('pauses, makes one move and slows down', async () => {
        await press('b');
        await press('t');
        await press('p');
        assert.equal(await movesIn(3), 0);
        await look('snake streets');
        await editor.page.keyboard.press('m');
        assert.equal(await movesIn(3), 1);
        for (const key of ['t', 'z', 'z', 'z', 'Space']) await press(key);
        assert.equal(await movesIn(8), 2);
    });

    it('shows the pocket that greedy sealed', async () => {
        await editor.set({'steps per frame': 16});
        await press('g');
        await editor.step(22);
        const game = await read();
        assert.deepEqual([game.outcome, game.length], ['trapped', '37']);
        const head = game.body.at(-1) - 1;
        const [x, y] = [240 + game['cell x'][head], 180 - game['cell y'][head]];
        // The corner of the head's cell, which the snake and its face leave uncovered.
        assert.ok(countWhite(await look('snake pocket'), [x + 9, y + 9, x + 13, y + 13]) > 0);
    });

    it('starts a game with its panel at a tap after the stop sign', async () => {
        await press('c');
        await editor.page.getByTitle('Stop', {exact: true}).click();
        assert.equal(await movesIn(10), 0);
        assertPanelIsFilled(await look('snake stopped'));
        await tap(160, 160);
        assert.ok((await movesIn(2)) > 0);
        assertPanelIsFilled(await look('snake after stop'));
    });

    it('puts the rows back after a drag', async () => {
        const {mouse} = editor.page;
        const place = async () => (await editor.state()).filter(it => it.name === 'Rows').map(it => [it.x, it.y]);
        const home = await place();
        await mouse.move(stageBox.x + 400, stageBox.y + 125);
        await mouse.down();
        await mouse.move(stageBox.x + 380, stageBox.y + 160, {steps: 4});
        await mouse.up();
        assert.notDeepEqual(await place(), home);
        await editor.step(3);
        assert.deepEqual(await place(), home);
        assertPanelIsFilled(await look('snake after a drag'));
    });

    it('reopens as new when it was saved after a game', async () => {
        await editor.set({'steps per frame': 16});
        await press('g');
        await editor.step(22);
        assert.equal((await read()).outcome, 'trapped');
        await editor.load(write('snake remix.sb3', await editor.save()));
        await editor.step(3);
        assert.equal((await read())['steps per frame'], '2');
        const reopened = await look('snake reopened');
        await open('snake to play');
        await editor.step(3);
        assert.ok(reopened.data.equals((await look('snake opened')).data));
    });
});

describe('Snake without art', () => {
    it('keeps the keyboard after a click on its keys', async () => {
        await open('snake without art', '--art-free');
        await editor.run(2);
        await tap(340, 40);
        await press('y');
        assert.equal((await read()).driver, 'yours');
        await tap(287, 40);
        assert.equal((await read()).driver, 'greedy');
        await look('snake without art');
        assert.deepEqual(editor.errors, []);
    });
});
