// What a bubble makes of a number.

const b = require('../stage/blocks.js');
const {stage, square} = require('./pieces.js');

/** @type {[import('../stage/blocks.js').Input, string][]} What is said, and what is shown. */
const NUMBERS = [
    [b.divide(10, 3), '3.33'],
    [b.divide(-2, 3), '-0.67'],
    [b.divide(1, 8), '0.13'],
    [b.divide(1005, 1000), '1.00'],
    [b.divide(1, 128), '0.0078125'],
    ['2.71828', '2.71828']
];

/** @type {Record<string, import('./pieces.js').Case>} */
const SPEECH = {
    'a number is matched as the bubble shows it': {
        targets: [
            stage(),
            square('Cat', {}, ...NUMBERS.map(([value], digit) => [b.whenKey(String(digit)), b.say(value)]))
        ],
        steps: NUMBERS.flatMap(([, said], digit) => [{press: String(digit)}, {expect: {said}}])
    }
};

module.exports = {SPEECH};
