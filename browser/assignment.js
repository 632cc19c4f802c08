// Pupils' versions of the example assignment.

const fs = require('node:fs');
const path = require('node:path');
const {execFileSync} = require('node:child_process');

const ASSIGNMENT = path.join(__dirname, '..', 'examples', 'assignment');

/**
 * Builds the solution with each `[old, new]` replaced in its source.
 * @param {string} binary
 * @param {string} folder Where it may write.
 * @param {[string, string][]} changes
 */
function buildSubmission(binary, folder, changes) {
    const copy = fs.mkdtempSync(path.join(folder, 'source-'));
    fs.cpSync(path.join(ASSIGNMENT, 'solution'), copy, {recursive: true});
    const main = path.join(copy, 'main.scratch');
    const source = changes.reduce((text, [old, now]) => text.replace(old, now), fs.readFileSync(main, 'utf8'));
    fs.writeFileSync(main, source);
    execFileSync(binary, ['build', main, '-o', path.join(copy, 'out.sb3')], {stdio: 'pipe'});
    return fs.readFileSync(path.join(copy, 'out.sb3'));
}

module.exports = {CHECKS: path.join(ASSIGNMENT, 'checks.toml'), buildSubmission};
