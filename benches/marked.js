// Usage: node benches/marked.js SCENARIO PROJECT.sb3 [SCENARIO PROJECT.sb3 ...]
// Plants one mistake at a time, and counts how often the first block that a pupil's page marks is the planted one.
// The scenarios in benches/marked/ are for the projects of the same names.

const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {strFromU8, strToU8, unzipSync, zipSync} = require('fflate');
const {BINARY, temporaryFolder} = require('./timing.js');

const PAIRS = ['operator_lt operator_gt', 'operator_equals operator_lt', 'operator_and operator_or', 'looks_show looks_hide',
    'data_changevariableby data_setvariableto', 'motion_turnright motion_turnleft'].map(pair => pair.split(' '));
/** @type {Record<string, string>} Another choice for a menu. */
const CHOICES = {KEY_OPTION: 'z', TOUCHINGOBJECTMENU: '_edge_', BROADCAST_OPTION: 'another'};

/** Each is its kind, the blocks that count as finding it, and the edit. A block that is gone is found by its neighbours.
 * @param {any} blocks @param {string} id @returns {Generator<[string, string[], (copy: any) => unknown]>} */
function* mistakes(blocks, id) {
    const {opcode, inputs = {}, fields = {}, parent, next, shadow} = blocks[id];
    const leadsTo = (/** @type {string} */ at) => {
        const above = blocks[blocks[at].parent];
        return !above || above.next === at ? 'next' : Object.keys(above.inputs).find(name => above.inputs[name][1] === at);
    };
    let command = id;
    while (!/^(next|SUBSTACK)/.test(leadsTo(command) ?? 'next')) command = blocks[command].parent;
    for (const pair of PAIRS.filter(pair => pair.includes(opcode))) {
        yield ['changed', [command], copy => (copy[id].opcode = pair.find(other => other !== opcode))];
    }
    for (const name of Object.keys(fields).filter(name => name in CHOICES)) {
        yield ['changed', [command], copy => (copy[id].fields[name] = [CHOICES[name], null])];
    }
    for (const [name, [, literal]] of Object.entries(inputs).filter(([, input]) => Array.isArray(input[1]) && /^([4-8]|10)$/.test(input[1][0]))) {
        const number = Number(literal[1]);
        for (const value of Number.isNaN(number) ? ['oops'] : [number * 10 || 10, -number || -1]) {
            yield ['changed', [command], copy => (copy[id].inputs[name][1][1] = String(value))];
        }
    }
    if (command !== id || !parent || shadow) return;
    const [slot, body] = [leadsTo(id) ?? 'next', inputs.SUBSTACK?.[1]];
    yield ['taken out', [parent, body ?? next], copy => {
        let last = body;
        while (copy[last]?.next) last = copy[last].next;
        if (last) copy[last].next = next;
        if (slot === 'next') copy[parent].next = body ?? next;
        else copy[parent].inputs[slot] = [2, body ?? next];
        delete copy[id];
    }];
}

/** @type {Record<string, [number, number]>} Found, and caught by a check. */
const counts = {};
for (let at = 2; at < process.argv.length; at += 2) {
    const [scenario, project] = process.argv.slice(at).map(file => path.resolve(file));
    const [folder, files] = [temporaryFolder(), unzipSync(fs.readFileSync(project))];
    const text = strFromU8(files['project.json']);
    /** @type {[string, string[]][]} */
    const planted = [];
    for (const [index, {blocks}] of JSON.parse(text).targets.entries()) {
        for (const [kind, places, edit] of Object.keys(blocks).filter(id => blocks[id].opcode).flatMap(id => [...mistakes(blocks, id)])) {
            const copy = JSON.parse(text);
            edit(copy.targets[index].blocks);
            const zip = zipSync({...files, 'project.json': strToU8(JSON.stringify(copy))}, {level: 0});
            fs.writeFileSync(path.join(folder, `${planted.push([kind, places]) - 1}.sb3`), zip);
        }
    }
    const words = ['test', scenario, '.', '--json', '--report', 'pages'];
    for (const result of JSON.parse(spawnSync(BINARY, words, {cwd: folder, encoding: 'utf8', maxBuffer: Infinity}).stdout).projects) {
        const [kind, places] = planted[parseInt(path.basename(result.project))];
        const marked = result.checks.map((/** @type {any} */ check) => check.failure?.likeliest?.block).find(Boolean);
        for (const row of result.ok ? [] : [`${path.basename(project)}, ${kind}`, `all, ${kind}`, 'all']) {
            const [found, caught] = counts[row] ?? [0, 0];
            counts[row] = [found + Number(Boolean(marked) && places.includes(marked)), caught + 1];
        }
    }
}
console.log('| mistakes | marked | of | % |\n|---|--:|--:|--:|');
for (const [row, [found, caught]] of Object.entries(counts).sort()) {
    console.log(`| ${row} | ${found} | ${caught} | ${Math.round((100 * found) / caught)} |`);
}
