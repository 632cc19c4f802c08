// Runs the harness in Node.js, over blocking standard input and output. The first line is the
// harness with scratch-vm, as a JSON string.

const fs = require('node:fs');
const {runInThisContext} = require('node:vm');

const chunk = Buffer.alloc(1 << 16);

/** @returns {string} Rust sends one line and then waits, so no read runs past a line's end. */
function readLine() {
    const parts = [];
    for (;;) {
        const length = fs.readSync(0, chunk);
        if (length === 0) process.exit(0);
        const part = chunk.subarray(0, length);
        if (chunk[length - 1] === 10) return (parts.length > 0 ? Buffer.concat([...parts, part]) : part).toString();
        parts.push(Buffer.from(part));
    }
}

/** Each line ends with the CPU time so far. @param {string} line @returns {string} */
function exchangeWithHost(line) {
    const {user, system} = process.cpuUsage();
    const bytes = Buffer.from(`${line} ${user + system}\n`);
    for (let written = 0; written < bytes.length;) written += fs.writeSync(1, bytes, written);
    return readLine();
}

Object.assign(globalThis, {exchangeWithHost});
// The editor ignores these too.
process.on('unhandledRejection', () => {});
runInThisContext(JSON.parse(readLine()));

function turn() {
    /** @type {any} */ (globalThis).resume();
    setImmediate(turn);
}
turn();
