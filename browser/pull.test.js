// `pull`, with files that the real editor has saved.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {after, before, it} = require('node:test');
const {Editor} = require('./scratch.js');
const {outputPath, scratchproof} = require('./scratchproof.js');

let editor;
before(async () => (editor = await Editor.start()));
after(() => editor?.close());

/** Opens a copy of the source in the editor, and gives what `pull` prints after `edit`. */
async function pullAfter(source, edit) {
    const file = outputPath('browser', `pull ${path.basename(source)}.sb3`);
    const folder = file.replace(/\.sb3$/, '');
    fs.rmSync(folder, {recursive: true, force: true});
    fs.cpSync(path.join(__dirname, '..', source), folder, {recursive: true});
    scratchproof('build', folder, '-o', file);
    await editor.load(file);
    for (const {name} of await editor.state()) await editor.visit(name);
    await edit(editor.page);
    fs.writeFileSync(file, await editor.save());
    const printed = scratchproof('pull', file, folder);
    assert.match(scratchproof('pull', file, folder, '--check'), /nothing to pull/);
    return {printed, read: name => fs.readFileSync(path.join(folder, name), 'utf8')};
}

it('finds nothing to pull in a game that is untouched, or was only played', async () => {
    assert.equal((await pullAfter('examples/tumble', () => {})).printed, 'nothing to pull\n');
    const {printed} = await pullAfter('examples/platformer', () => editor.run(3));
    assert.match(printed, /^(.*: left alone: .*\n)+nothing to pull\n$/);
});

it('takes in what is typed, dragged, painted and copied, and keeps all other text', async () => {
    const source = 'tests/cli/language/pull';
    const {read} = await pullAfter(source, async page => {
        const inScripts = words => page.locator('.blocklyWorkspace > .blocklyBlockCanvas').first().getByText(words);
        const type = async (field, words) => {
            await field.click();
            await page.keyboard.press('Control+A');
            await page.keyboard.type(`${words}\n`);
        };
        await editor.visit('Dog');
        await type(inScripts(/^1$/), '2.50');
        await type(page.getByPlaceholder('Name'), 'Wolf');
        const [move, turn] = await Promise.all(
            [page.locator('.blocklyFlyout').getByText('move').first(), inScripts('turn')].map(it => it.boundingBox())
        );
        await page.mouse.move(move.x + 5, move.y + 5);
        await page.mouse.down();
        await page.mouse.move(turn.x + 5, turn.y + 5, {steps: 10});
        await page.mouse.up();
        // Blockly tells the VM of the drop a little later.
        await editor.visit('Wolf');
        await editor.visit('Cat');
        await type(inScripts(/^4$/), '9');
        await page.getByRole('tab', {name: 'Costumes'}).click();
        await page.getByRole('button', {name: 'Brush'}).click();
        await page.locator('canvas[id^="paper-view"]').click({position: {x: 150, y: 150}});
        await page.evaluate('driver.then(({vm}) => vm.duplicateSprite(vm.runtime.getSpriteTargetByName("Wolf").id))');
    });
    const original = name => fs.readFileSync(path.join(__dirname, '..', source, name), 'utf8');
    const expected = original('main.scratch')
        .replace('SPEED = 4', 'SPEED = 9')
        .replace('sprite Dog', 'sprite Dog as "Wolf"')
        .replace(' turn_right(gravity); wait(1)', '\n        move_steps(10)\n        turn_right(gravity)\n        wait(2.5)\n   ');
    assert.equal(read('main.scratch').replace(/ with centre_x.*|\n +layer = \d/g, ''), `${expected}\nuse "Wolf2.scratch"\n`);
    assert.match(read('Wolf2.scratch'), /size = 50[^]*on flag \{\s+move_steps\(10\)/);
    assert.match(read('dot.svg'), /data-paper-data/);
    assert.equal(read('box.svg'), original('box.svg'));
});
