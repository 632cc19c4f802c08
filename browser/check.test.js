// The verdicts of `check`, held against what the real editor does with the same files.

const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {after, before, it} = require('node:test');
const {Editor} = require('./scratch.js');
const {BINARY, write} = require('./scratchproof.js');
const {ART} = require('./stage/art.js');
const b = require('./stage/blocks.js');
const {packProject} = require('./stage/project.js');

const SOUND = {name: 'pop', assetId: '0'.repeat(32), dataFormat: 'wav'};

// Each has the rule that it breaks, whether the editor fails, and the change to a sound sprite.
// The last two leave the editor unfit for another file.
const CASES = [
    ['dangling-next', false, ({last}) => (last.next = 'gone')],
    ['list-length', false, ({sprite}) => (sprite.lists.long = ['long', Array(200_001).fill(0)])],
    ['dangling-input', true, ({last}) => (last.inputs.VALUE = [2, 'gone'])],
    ['misplaced-block', true, ({first}) => Object.assign(first, {opcode: 'control_forever', inputs: {}})],
    ['unknown-opcode', true, ({first}) => (first.opcode = 'motion_teleport')],
    ['reserved-name', true, ({sprite, last}) => (sprite.blocks.of = {...last, parent: null, topLevel: true})],
    ['missing-part', true, ({sprite}) => sprite.sounds.push(SOUND)]
];

let editor;
before(async () => (editor = await Editor.start()));
after(() => editor?.close());

function spoil(name, change) {
    const targets = [
        {name: 'Stage', costumes: [ART.blank]},
        {name: 'Cat', costumes: [ART.flag], scripts: [[b.whenFlag, b.move(1), b.set('done', 1)]]}
    ];
    let ids;
    const bytes = packProject(targets, ({targets: [, sprite]}) => {
        const [, first, last] = Object.values(sprite.blocks);
        change({sprite, first, last});
        ids = Object.keys(sprite.blocks);
    });
    return {file: write(`check ${name}.sb3`, bytes), ids};
}

/** What goes wrong when the file is opened, drawn, run and saved. */
async function troubleWith({file, ids}) {
    try {
        await editor.load(file);
        const {texts} = await editor.visit('Cat');
        await editor.run(2);
        await editor.save();
        return [...editor.errors, ...ids.filter(id => !(id in texts)).map(id => `${id} is not drawn`)];
    } catch (error) {
        return [error.message];
    }
}

for (const [rule, fails, change] of CASES) {
    it(`${rule} ${fails ? 'stops' : 'does not stop'} the editor, and check says so`, async () => {
        const written = spoil(rule, change);
        const trouble = await troubleWith(written);
        assert.equal(trouble.length > 0, fails, trouble.join('\n'));
        const output = spawnSync(BINARY, ['check', written.file], {encoding: 'utf8'}).stdout;
        assert.match(output, new RegExp(`: ${fails ? 'error' : 'warning'}: .*\\[${rule}\\]`));
        assert.equal(output.includes(': error: '), fails, output);
    });
}
