// Compares plain source with the same program tuned by hand: `node benches/blocks.js`.

const {spawnSync, execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {BINARY, median, temporaryFolder, timeProcess, timeTurboWarp} = require('./timing.js');

const RUNS = 3;
const TUNED = '-tuned.scratch';

/** @param {string} source */
function measure(source) {
    const file = path.join(built, `${path.parse(source).name}.sb3`);
    execFileSync(BINARY, ['build', source, '-o', file]);
    const {stdout, stderr} = spawnSync(BINARY, ['run', file, '--profile'], {encoding: 'utf8'});
    const count = /^([\d,]+) blocks ran/m.exec(stdout + stderr);
    if (!count) throw new Error(`${source} gave no profile: ${stderr}`);
    return {file, blocks: Number(count[1].replaceAll(',', '')), bytes: fs.statSync(file).size};
}

/** @param {string} folder */
function compare(folder) {
    console.log(`\n| ${path.basename(folder)} | thousand blocks | ratio | bytes | scratch-vm | TurboWarp |\n|---|--:|--:|--:|--:|--:|`);
    const names = fs.readdirSync(folder).filter(name => name.endsWith(TUNED)).map(name => name.slice(0, -TUNED.length));
    const ratios = names.sort().map(name => {
        const sides = [`${name}.scratch`, name + TUNED].map(source => measure(path.join(folder, source)));
        // In turns, so that a busy moment hits both.
        const rounds = Array.from({length: RUNS}, () => sides.map(({file}) => [timeProcess(BINARY, ['run', file, '--engine', 'node']), timeTurboWarp(file)]));
        // TurboWarp says a list of digits without spaces.
        if (new Set(rounds.flat(2).map(timing => timing.said.replaceAll(' ', ''))).size > 1) throw new Error(`the runs of ${name} disagree`);
        const seconds = [0, 1].map(engine => sides.map((_, side) => median(rounds.map(round => round[side][engine].seconds)).toFixed(2 + engine)));
        const ratio = sides[0].blocks / sides[1].blocks;
        const cells = [[name], sides.map(side => Math.round(side.blocks / 1000)), [ratio.toFixed(2)], sides.map(side => side.bytes), ...seconds];
        console.log(`| ${cells.map(cell => cell.join(' / ')).join(' | ')} |`);
        return ratio;
    });
    console.log(`| geometric mean | | ${(ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length)).toFixed(2)} | | | |`);
}

const built = temporaryFolder();
for (const folder of ['pairs', 'pairs/held-out']) compare(path.join(__dirname, folder));
