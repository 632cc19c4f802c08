// The last digit of these functions differs between versions of V8, so Rust works them out.

const {wrap} = require('./observer.js');
const {ask, number} = require('./wire.js');

const MOST_HEADINGS = 4096;
const {sin, cos} = Math;
/** @type {Map<number, number[]>} */
const headings = new Map();
/** Asking is slow, and the operators round that digit away. */
let isMoving = false;

/** @param {number} radians @returns {number[]} Its sine and cosine. */
function heading(radians) {
    if (headings.size > MOST_HEADINGS) headings.clear();
    const known = headings.get(radians) ?? ask({sin_cos: number(radians)}).map(Number);
    headings.set(radians, known);
    return known;
}

Math.log = value => Number(ask({log: number(value)}));
Math.pow = (base, exponent) => Number(ask({pow: [number(base), number(exponent)]}));
Math.sin = radians => (isMoving ? heading(radians)[0] : sin(radians));
Math.cos = radians => (isMoving ? heading(radians)[1] : cos(radians));

/** @param {any} runtime */
function moveAlike(runtime) {
    wrap(runtime, ['motion_movesteps', 'motion_ifonedgebounce'], primitive => (args, util) => {
        isMoving = true;
        primitive(args, util);
        isMoving = false;
    });
}

module.exports = {moveAlike};
