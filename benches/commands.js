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

/** @param {string} name @param {(project: any) => void} change Makes a changed copy of Snake. */
function variant(name, change) {
    const files = unzipSync(fs.readFileSync(path.join(folder, 'snake.sb3')));
    const project = JSON.parse(strFromU8(files['project.json']));
    change(project);
    fs.writeFileSync(path.join(folder, name), zipSync({...files, 'project.json': strToU8(JSON.stringify(project))}));
    return name;
}

/** @param {number} times Copies of every sprite. */
function enlarged(times) {
    return variant(`times-${times}.sb3`, project => {
        const [stage, ...sprites] = project.targets;
        const copies = Array.from({length: times}, () => sprites).flat();
        project.targets = [stage, ...copies.map((sprite, index) => ({...sprite, name: `Sprite ${index}`, layerOrder: index + 1}))];
    });
}

/** A project that only asks, again and again. */
function asking() {
    return variant('asking.sb3', project => {
        project.targets.length = 1;
        project.targets[0].comments = {};
        project.targets[0].blocks = {
            flag: {opcode: 'event_whenflagclicked', next: 'loop', topLevel: true},
            loop: {opcode: 'control_repeat', inputs: {TIMES: [1, [6, INPUTS]], SUBSTACK: [2, 'ask']}},
            ask: {opcode: 'sensing_askandwait', inputs: {QUESTION: [1, [10, 'read_token']]}}
        };
    });
}

execFileSync(BINARY, ['build', '-o', 'snake.sb3'], {cwd: folder});
const questions = asking();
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
    const source = `sprite Cat { list level = [7; ${items}]; var score = 0; on key "a" { score += level[score + 1]; if score < 0 { hide() } } }`;
    fs.writeFileSync(path.join(folder, 'rests.scratch'), source);
    execFileSync(BINARY, ['build', 'rests.scratch', '-o', 'rests.sb3'], {cwd: folder});
    rows.push([`\`explore --runs 1000\`, a list of ${items} at rest`, time(['explore', 'rests.sb3', '--runs', '1000'])]);
}
console.log('| command | milliseconds |\n|---|--:|');
for (const [name, milliseconds] of rows) console.log(`| ${name} | ${milliseconds.toFixed(0)} |`);
