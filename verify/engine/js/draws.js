// Gives random blocks the results that a scenario has fixed.

const {wrap} = require('./observer.js');
const {LimitPassed} = require('./wire.js');

/** @typedef {(result: number, index: number) => number} ToFraction */

/** @param {number} result @param {number} low @param {number} high */
function demandWhole(result, low, high) {
    if (result < low || result > high || !Number.isInteger(result - low)) throw new LimitPassed('draw');
}

/** @param {number} count @returns {ToFraction} */
const oneOf = count => result => (demandWhole(result, 1, count), (result - 0.5) / count);

/** @param {number} side @param {number} result */
const fromMiddle = (side, result) => (demandWhole(result, -side / 2, side / 2), result / side + 0.5);

/** @param {any} args @param {any} util */
const lengthOf = (args, util) => util.target.lookupOrCreateList(args.LIST.id, args.LIST.name).value.length;

/** For each block that draws, the fraction from which it makes a wanted result. */
/** @type {[string[], (args: any, util: any) => ToFraction][]} */
const BLOCKS = [
    [['data_itemoflist', 'data_deleteoflist', 'data_replaceitemoflist'], (args, util) => oneOf(lengthOf(args, util))],
    [['data_insertatlist'], (args, util) => oneOf(lengthOf(args, util) + 1)],
    [['motion_goto', 'motion_glideto'], () => (result, index) => fromMiddle(index === 0 ? 480 : 360, result)],
    [['motion_pointtowards'], () => result => fromMiddle(360, result)],
    [
        ['looks_switchbackdropto', 'looks_switchbackdroptoandwait'],
        (_, util) => oneOf(util.runtime.getTargetForStage().getCostumes().length - 1)
    ]
];

/** As scratch-vm's `Cast.isInt`. @param {unknown} value */
const isWhole = value =>
    typeof value === 'number' ? isNaN(value) || value === parseInt(`${value}`, 10) : value !== undefined && !`${value}`.includes('.');

/**
 * @param {any} runtime
 * @param {number[]} results Each draw takes the first, while there is one. The stream still moves on.
 */
function obeyDraws(runtime, results) {
    for (const [opcodes, toFraction] of BLOCKS) {
        wrap(runtime, opcodes, primitive => (args, util) => {
            const stream = Math.random;
            let index = 0;
            Math.random = () => {
                const [drawn, fixed] = [stream(), results.shift()];
                return fixed === undefined ? drawn : toFraction(args, util)(fixed, index++);
            };
            try {
                return primitive(args, util);
            } finally {
                Math.random = stream;
            }
        });
    }
    wrap(runtime, ['operator_random'], primitive => (args, util) => {
        const drawn = primitive(args, util);
        const [one, other] = [args.FROM, args.TO].map(bound => Number(bound) || 0);
        const fixed = one === other ? undefined : results.shift();
        if (fixed === undefined) return drawn;
        const [low, high] = [Math.min(one, other), Math.max(one, other)];
        if (isWhole(args.FROM) && isWhole(args.TO)) demandWhole(fixed, low, high);
        if (fixed < low || fixed > high) throw new LimitPassed('draw');
        return fixed;
    });
    // The VM has cached the blocks that have run, with their old primitives.
    for (const target of runtime.targets) target.blocks.resetCache();
}

module.exports = {obeyDraws};
