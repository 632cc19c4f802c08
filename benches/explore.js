// Usage: node benches/explore.js FOLDER [SECONDS]
// What `explore` reaches in each project of a folder, beside two baselines, and what its suites catch.

const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {BINARY, temporaryFolder} = require('./timing.js');

const [FOLDER, SECONDS = '10'] = process.argv.slice(2);
const [GAMES, FRAMES] = [20, 900];

const scratch = temporaryFolder();
let state = 1;
/** @param {number} count */
const below = count => (state = (state * 48271) % 2147483647) % count;

/** @param {string[]} words @returns {any} */
function report(...words) {
    const result = spawnSync(BINARY, [...words, '--json'], {cwd: scratch, encoding: 'utf8', maxBuffer: Infinity});
    if (!result.stdout) throw new Error(result.stderr || String(result.error));
    return JSON.parse(result.stdout);
}

/** @param {{blocks_run: number, blocks: number}} coverage */
const share = coverage => (100 * coverage.blocks_run) / coverage.blocks;

/** @param {string} project @param {string[][]} games The steps of each. */
function coverageOf(project, games) {
    const check = (/** @type {string[]} */ steps, /** @type {number} */ index) =>
        `[[check]]\nname = "${index}"\nseeds = [${index + 1}]\nrecord = ["frames"]\nsteps = [${steps}]\n`;
    fs.writeFileSync(path.join(scratch, 'baseline.toml'), `version = 2\n${games.map(check).join('')}`);
    return share(report('test', 'baseline.toml', project, '--coverage').projects[0].coverage);
}

/** @param {string[]} inputs As `explore` lists them. @param {boolean} asks */
function randomGame(inputs, asks) {
    const keys = JSON.parse(inputs.find(line => line.startsWith('keys'))?.slice('keys = '.length) ?? '[]');
    const steps = [];
    for (let frames = 0; frames < FRAMES; frames += 10) {
        const [key, point] = [JSON.stringify(keys[below(keys.length || 1)]), `[${below(481) - 240}, ${below(361) - 180}]`];
        if (key && below(2) === 0) steps.push(`{hold = ${key}}`, '{wait_frames = 10}', `{release = ${key}}`);
        else steps.push(`{click = ${point}}`, '{wait_frames = 8}');
        // An answer with no question ends the game, so it comes late, or in some games only.
        if (asks && below(30) === 0) steps.push(`{answer = "${['yes', 'no', below(100)][below(3)]}"}`);
    }
    return steps;
}

console.log('| project | blocks | flag alone | random input | `explore` | mutants caught |\n|---|--:|--:|--:|--:|--:|');
/** @type {number[][]} */
const rows = [];
for (const name of fs.readdirSync(FOLDER).filter(name => name.endsWith('.sb3'))) {
    const project = path.resolve(FOLDER, name);
    const explored = report('explore', project, '--time-limit', SECONDS, '-o', 'suite.toml');
    const [{ok, mutants}] = report('test', 'suite.toml', project, '--mutants').projects;
    if (!ok) throw new Error(`${name} fails its own suite`);
    const asks = /ask .* and wait/.test(JSON.stringify(report('show', project)));
    const games = Array.from({length: GAMES}, () => randomGame(explored.inputs, asks));
    const row = [coverageOf(project, [[`{wait_frames = ${FRAMES}}`]]), coverageOf(project, games), share(explored.coverage), (100 * mutants.caught) / mutants.total];
    rows.push(row);
    console.log(`| ${path.basename(name, '.sb3')} | ${explored.coverage.blocks} | ${row.map(it => `${it.toFixed(0)}%`).join(' | ')} |`);
}
const means = rows[0].map((_, column) => rows.reduce((sum, row) => sum + row[column], 0) / rows.length);
console.log(`| mean | | ${means.map(it => `${it.toFixed(1)}%`).join(' | ')} |`);
