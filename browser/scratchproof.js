// The command under test, and the folders that tests write to.

const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const ROOT = path.join(__dirname, '..');
const BINARY = path.resolve(process.env.SCRATCHPROOF || path.join(ROOT, 'target', 'debug', 'scratchproof'));

/**
 * Gives a program's output, and throws all that it printed if it fails.
 * @param {string} program
 * @param {(string | number)[]} words
 * @returns {string}
 */
function execute(program, words) {
    if (!fs.existsSync(program)) {
        throw new Error(`${program} is missing; run \`cargo build --bins --examples\`, or set SCRATCHPROOF`);
    }
    const result = spawnSync(program, words.map(String), {encoding: 'utf8', maxBuffer: Infinity});
    if (result.error) throw result.error;
    if (result.status !== 0)
        throw new Error(`\`${program} ${words.join(' ')}\` failed:\n${result.stdout}${result.stderr}`);
    return result.stdout;
}

/** @param {(string | number)[]} words */
const scratchproof = (...words) => execute(BINARY, words);

/** @param {string} name @param {string} output */
const buildExample = (name, output) => execute(path.join(path.dirname(BINARY), 'examples', name), [output]);

/**
 * A path in `dist/`, where files stay for people to look at. Nothing is left there from an earlier run.
 * @param {'screenshots' | 'browser'} folder
 * @param {string} name
 */
function outputPath(folder, name) {
    const file = path.join(ROOT, 'dist', folder, name.replace(/[^\w.]+/g, '-'));
    fs.mkdirSync(path.dirname(file), {recursive: true});
    fs.rmSync(file, {force: true});
    return file;
}

module.exports = {BINARY, scratchproof, buildExample, outputPath};
