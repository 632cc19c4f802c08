// Times whole commands: `node benches/commands.js`, after `npm ci` and `cargo build --release`.

const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {strFromU8, strToU8, unzipSync, zipSync} = require('fflate');
const {BINARY, median, temporaryFolder, timeProcess} = require('./timing.js');

const RUNS = 7;
const INPUTS = 100000;
const folder = temporaryFolder();

/** @param {string[]} words @param {string} [input] @returns {number} Milliseconds. */
function time(words, input = '') {
    const options = {cwd: folder, input, stdio: 'pipe', maxBuffer: Infinity};
    return 1000 * median(Array.from({length: RUNS}, () => timeProcess(BINARY, words, options).seconds));
}

/** @param {number} times Makes a copy of Snake with so many of every sprite. */
function enlarged(times) {
    const files = unzipSync(fs.readFileSync(path.join(folder, 'snake.sb3')));
    const project = JSON.parse(strFromU8(files['project.json']));
    const [stage, ...sprites] = project.targets;
    const copies = Array.from({length: times}, () => sprites).flat();
    project.targets = [stage, ...copies.map((sprite, index) => ({...sprite, name: `Sprite ${index}`, layerOrder: index + 1}))];
    fs.writeFileSync(path.join(folder, 'large.sb3'), zipSync({...files, 'project.json': strToU8(JSON.stringify(project))}));
    return 'large.sb3';
}

/** @param {string} sprite Its source. */
function built(sprite) {
    fs.writeFileSync(path.join(folder, 'small.scratch'), `sprite Cat { ${sprite} }`);
    execFileSync(BINARY, ['build', 'small.scratch', '-o', 'small.sb3'], {cwd: folder});
    return 'small.sb3';
}

execFileSync(BINARY, ['build', '-o', 'snake.sb3'], {cwd: folder});
const questions = built(`on flag { repeat ${INPUTS} { ask("read_token") } }`);
/** @type {[string, number][]} */
const rows = [
    ['`cube census`', time(['cube', 'census'])],
    ['`cube solve king --all`', time(['cube', 'solve', 'king', '--all'])],
    ['`run`, a small project', time(['run', questions, '--frames', '1'], '1')],
    [`\`run\`, ${INPUTS} inputs`, time(['run', questions], '12345\n'.repeat(INPUTS))]
];
for (const times of [1, 10]) {
    const file = enlarged(times);
    rows.push([`\`check\`, Snake's sprites × ${times}`, time(['check', file])]);
    rows.push([`\`show\`, the same`, time(['show', file])]);
    rows.push([`\`run --frames 100\`, the same`, time(['run', file, '--frames', '100'])]);
}
const playing = ['run', 'snake.sb3', '--frames', '1000'];
rows.push(['`run --frames 1000`, Snake', time(playing)]);
for (const words of [['--trace', 'length'], ['--profile']]) {
    rows.push([`the same with \`${words[0]}\``, time([...playing, ...words])]);
}
for (const items of [20000, 200000]) {
    const file = built(`list level = [7; ${items}]; var score = 0; on key "a" { score += level[score + 1]; if score < 0 { hide() } }`);
    rows.push([`\`explore --runs 1000\`, a list of ${items} at rest`, time(['explore', file, '--runs', '1000'])]);
}
console.log('| command | milliseconds |\n|---|--:|');
for (const [name, milliseconds] of rows) console.log(`| ${name} | ${milliseconds.toFixed(0)} |`);
