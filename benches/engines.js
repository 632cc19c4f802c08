// Times projects on the native engine, on TurboWarp and on scratch-vm, side by side.

const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {parseArgs} = require('node:util');
const {BINARY, median} = require('./timing.js');

const USAGE = `Usage: node benches/engines.js FOLDER [--runs N] [--scratch-vm]

Runs each .sb3 in FOLDER to its end, and prints the median seconds. Needs \`npm ci\` and
\`cargo build --release\`. --scratch-vm adds one run of the real VM on Node, which takes minutes.`;

/** @typedef {{said: string, seconds: number}} Timing */

/** @param {string} file @param {string} engine @returns {Timing} The whole process. */
function timeScratchproof(file, engine) {
    const start = performance.now();
    const said = execFileSync(BINARY, ['run', file, '--engine', engine], {encoding: 'utf8'});
    return {said: said.trim(), seconds: (performance.now() - start) / 1000};
}

/** @param {string} file @returns {Timing} Without start-up. */
function timeTurboWarp(file) {
    const line = execFileSync(process.execPath, [path.join(__dirname, 'turbowarp.js'), file], {encoding: 'utf8'});
    const {said, seconds} = JSON.parse(line);
    return {said: said.join('\n'), seconds};
}

const {values, positionals} = parseArgs({
    allowPositionals: true,
    options: {runs: {type: 'string', default: '5'}, 'scratch-vm': {type: 'boolean'}}
});
const runs = Number(values.runs);
const [folder] = positionals;
const names = folder && fs.existsSync(folder) ? fs.readdirSync(folder).filter(name => name.endsWith('.sb3')).sort() : [];
if (names.length === 0 || !(runs >= 1)) {
    console.error(USAGE);
    process.exit(2);
}

console.log('| workload | scratch-vm | TurboWarp | native | TurboWarp / native |\n|---|--:|--:|--:|--:|');
let product = 1;
for (const name of names) {
    const file = path.join(folder, name);
    // In turns, so that a busy moment hits both.
    const pairs = Array.from({length: runs}, () => [timeTurboWarp(file), timeScratchproof(file, 'native')]);
    const real = values['scratch-vm'] ? [timeScratchproof(file, 'node')] : [];
    const answers = new Set([...pairs.flat(), ...real].map(timing => timing.said));
    if (answers.size > 1) throw new Error(`the engines disagree on ${name}: ${[...answers].join(' or ')}`);
    const [theirs, ours] = [0, 1].map(side => median(pairs.map(pair => pair[side].seconds)));
    product *= theirs / ours;
    const cells = [path.basename(name, '.sb3'), real[0]?.seconds.toFixed(1) ?? '', theirs.toFixed(3), ours.toFixed(3), (theirs / ours).toFixed(1)];
    console.log(`| ${cells.join(' | ')} |`);
}
console.log(`| geometric mean | | | | ${(product ** (1 / names.length)).toFixed(1)} |`);
