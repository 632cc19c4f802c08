// The text of our stage against the real Scratch player's.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const {after, before, describe, it} = require('node:test');
const {PNG} = require('pngjs');
const {photograph} = require('./pictures.js');
const {Player} = require('./scratch.js');
const {ourStage, outputPath, write} = require('./scratchproof.js');
const {ART, vector} = require('./stage/art.js');
const {say} = require('./stage/blocks.js');
const {actor, stage} = require('./stage/pieces.js');
const {packProject} = require('./stage/project.js');

const FRAMES = 3;
/** An edge may be off by this share of the width or height, or by one pixel. */
const TOLERANCE = 0.05;

let player;
before(async () => (player = await Player.start()));
after(() => player?.close());

const save = (name, targets) => write(`${name}.sb3`, packProject([stage(ART.blank), ...targets]));

function ourPicture(name, file) {
    const screenshot = outputPath('screenshots', `${name} ours.png`);
    ourStage(file, FRAMES, '--screenshot', screenshot);
    return PNG.sync.read(fs.readFileSync(screenshot));
}

async function realPicture(name, file) {
    await player.load(file);
    await player.run(FRAMES);
    const picture = await photograph(player, `${name} Scratch`);
    assert.deepEqual(player.errors, []);
    return picture;
}

/** The first and last column, and the first and last row, of what is not white in a band of rows. */
function inkOf({width, data}, top, height) {
    const [columns, rows] = [new Set(), new Set()];
    for (let at = top * width; at < (top + height) * width; at++) {
        if (data[4 * at] > 230) continue;
        columns.add(at % width);
        rows.add(Math.floor(at / width));
    }
    assert.ok(columns.size > 0, 'something must show');
    return [columns, rows].map(places => [Math.min(...places), Math.max(...places)]);
}

/** Gives each of three sprites a third of the stage, and compares the bounds of what they show. */
async function compareBounds(name, sprites) {
    const targets = sprites.map((sprite, row) => ({...sprite, name: `${row}`, pose: {x: -200, y: 70 - 120 * row}}));
    const file = save(name, targets);
    const pictures = [await realPicture(name, file), ourPicture(name, file)];
    sprites.forEach((_, row) => {
        const [real, ours] = pictures.map(picture => inkOf(picture, 120 * row, 120));
        real.forEach(([first, last], axis) => {
            const errors = [ours[axis][0] - first, ours[axis][1] - last].map(Math.abs);
            const allowed = Math.max(1, TOLERANCE * (last - first));
            assert.ok(Math.max(...errors) <= allowed, `row ${row}: ${ours.join(' by ')}, not ${real.join(' by ')}`);
        });
    });
}

const lettered = (attributes, text) => ({
    costumes: [vector('text', [440, 110], [0, 100], `<text x="10" y="75" font-size="56" ${attributes}>${text}</text>`)]
});
const speaker = text => actor([ART.dot], [say(text)]);

describe('text in a costume has the bounds that it has in Scratch', () => {
    const families = ['Sans Serif', 'Serif', 'Handwriting', 'Marker', 'Curly', 'Pixel', 'Scratch'];
    const fonts = [
        ...[...families, 'Unheard Of', 'Marker, Arial', 'Courier New'].map(name => `font-family="${name}"`),
        'style="font-family: Marker"',
        'font-family="Helvetica" font-weight="bold"',
        'font-family="Sans Serif" font-style="italic" font-weight="bold"'
    ];
    for (const font of fonts) {
        const sprites = ['Game Over', 'AVATAR 17', 'Играй, émi!'].map(text => lettered(font, text));
        it(font, () => compareBounds(font, sprites));
    }

    const span = attributes => `<tspan x="10" ${attributes}>Game Over</tspan>`;
    for (const name of ['alignment-baseline', 'dominant-baseline']) {
        it(`with ${name}, as drawings from Scratch 2 have it`, () => {
            const [font, edge] = ['font-family="Sans Serif" style="font-size: 36px"', `${name}="text-before-edge"`];
            const lifted = `${font} transform="translate(0 -30)"`;
            return compareBounds(name, [
                lettered(`${lifted} ${edge}`, span('dy="0.5em"')),
                lettered(`${lifted} ${edge}`, 'Game Over'),
                lettered(lifted, span(edge))
            ]);
        });
    }

    it("in the paint editor's Chinese, Japanese and Korean fonts (the browser needs a font for them)", () =>
        compareBounds('CJK fonts', [
            lettered(`font-family='"Microsoft YaHei", STXihei'`, '开始游戏 Go'),
            lettered(`font-family='"Hiragino Kaku Gothic Pro", Osaka, Meiryo'`, '新しいゲーム'),
            lettered('font-family="Malgun Gothic"', '게임 시작 Go')
        ]));
});

describe('a bubble has the bounds that it has in Scratch', () => {
    const speeches = {
        short: ['Hi', 'Hello, little world!', 'WAVE TO YOU 111'],
        wrapped: ['The quick brown fox jumps over the lazy dog, twice', 'm'.repeat(30), 'one\n\nthree'],
        scripts: ['你好，世界。今天天气很好，我们去玩吧', 'Привет, как дела?', 'مرحبا بالعالم الجميل']
    };
    for (const [name, texts] of Object.entries(speeches)) {
        it(name, () => compareBounds(`${name} bubbles`, texts.map(speaker)));
    }
});

it('texts of the same length look different in every script', () => {
    const texts = ['正确', '错误', 'はい', 'いえ', '정답', '오답', 'نعم', 'كلا', 'ถูก', 'ผิด', 'सही', 'गलत', '🐱', '🚀'];
    const pictures = texts.map(text => ourPicture('script', save('script', [speaker(text)])).data.toString('base64'));
    assert.equal(new Set(pictures).size, texts.length);
});
