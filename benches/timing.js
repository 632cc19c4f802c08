const path = require('node:path');

const BINARY = path.resolve(process.env.SCRATCHPROOF || path.join(__dirname, '../target/release/scratchproof'));

/** @param {number[]} times */
function median(times) {
    return [...times].sort((one, other) => one - other)[times.length >> 1];
}

module.exports = {BINARY, median};
