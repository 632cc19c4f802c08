// The snake cube in Scratch's own interface, played with the browser's keyboard and mouse.

const assert = require('node:assert/strict');
const {after, afterEach, before, beforeEach, describe, it} = require('node:test');
const {countPixels, photograph} = require('./pictures.js');
const {Editor} = require('./scratch.js');
const {build} = require('./scratchproof.js');

const GREEN = '001010110101011110110110100';

let editor, page, stage;

before(async () => {
    editor = await Editor.start();
    page = editor.page;
    await editor.load(build('cube played', 'cube'));
    stage = await editor.stageBox();
});
after(() => editor?.close());

const read = async name => (await editor.state())[0].variables[name];
const questionBox = () => page.locator('[class*="question-input"] input');

async function press(key) {
    await page.keyboard.down(key);
    await editor.step(1);
    await page.keyboard.up(key);
    await editor.step(1);
}

async function click(button) {
    const {x, y} = (await editor.state()).find(target => target.name === button);
    await page.mouse.click(stage.x + 240 + x, stage.y + 180 - y);
    await editor.step(2);
}

async function type(text) {
    await press('t');
    await questionBox().waitFor();
    await page.keyboard.type(text);
    await press('Enter');
}

async function finishSearch() {
    for (let frames = 0; (await read('status')) === 'searching'; frames++) {
        assert.ok(frames < 100, 'the search does not end');
        await editor.step(1);
    }
}

/** Waits until a monitor shows the text, and checks that it lies within the stage. */
async function see(text) {
    // A monitor that has just appeared gets its value in the next frame.
    await editor.step(1);
    const monitor = page.locator('[class*="monitor-container"]', {hasText: text});
    await monitor.waitFor({timeout: 5000});
    const {x, width} = await monitor.boundingBox();
    assert.ok(x + width <= stage.x + stage.width, `"${text}" runs off the stage`);
}

const keep = name => photograph(editor, `cube ${name}`);

/** The pixels round the cube that have the blue of the newest run, which is lighter than its arrow. */
const countBlue = picture =>
    countPixels(picture, [50, 120, 250, 320], ([red, green, blue]) => blue > red + 60 && green > red + 40 && green > 90);

describe('the cube', () => {
    beforeEach(async () => {
        await editor.run(2);
        await finishSearch();
    });
    afterEach(() => assert.deepEqual(editor.errors, []));

    it('leaves the Type box on an empty answer, and keeps the folding', async () => {
        await press('Space');
        await press('t');
        await page.getByText('To cancel, leave the box empty').first().waitFor();
        await keep('asking');
        await press('Enter');
        await questionBox().waitFor({state: 'detached'});
        await press('Space');
        await see('Step 2 of 17');
    });

    it('closes the Type box when a puzzle is picked, and opens it again', async () => {
        await click('T Type');
        await questionBox().waitFor();
        await click('5 Red');
        await questionBox().waitFor({state: 'detached'});
        await see('Cubra Red');
        await type(GREEN);
        assert.equal(await read('sequence'), GREEN);
    });

    it('marks a typing mistake, and takes segment lengths', async () => {
        await type('0010101011110x0111011011100');
        await see('0010101011110 ►x◄ 0111011011100');
        await keep('mistake');
        await type('3,2,2,3,2,3,2,2,3,3,2,2,2,3,3,3,3');
        await finishSearch();
        assert.equal(await read('sequence'), '001110110111010111101010100');
        await see('Your snake: solved');
    });

    it('keeps the keyboard while the pace is set', async () => {
        await click('Slower');
        await press('ArrowDown');
        await press('ArrowDown');
        await click('Faster');
        await press('ArrowUp');
        await see('4 a frame');
        await press('Space');
        await see('Step 1 of 17');
        await click('0 Auto');
        await see('3 a frame, auto');
    });

    it('speeds up, shows the hidden runs of Purple, and says when it is finished', async () => {
        await press('4');
        await editor.step(25);
        await see('4 a frame, auto');
        // Drawing in software is slow, so the rest of the search gets few frames.
        for (let doubling = 0; doubling < 8; doubling++) await press('ArrowUp');
        await finishSearch();
        await press('0');
        for (const step of [22, 21, 20, 19]) {
            await press('ArrowLeft');
            await see(`Step ${step} of 22`);
            assert.ok(countBlue(await keep(`step ${step}`)) > 150, `the run of step ${step} is hidden`);
        }
        for (let step = 20; step <= 22; step++) await press('Space');
        await see('finishes the cube');
        await press('Space');
        await see('the cube is finished');
    });

    it('says what to do after Stop', async () => {
        await page.locator('[class*="stop-all"]').first().click();
        await editor.step(15);
        await see('Click the green flag');
        await editor.run(2);
        await see('Cubra Blue');
    });
});
