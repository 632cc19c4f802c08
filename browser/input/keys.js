// Which keys reach a project, and how often.

const b = require('../stage/blocks.js');
const {log, stage, eachFrame, logged, click, press, wait} = require('./pieces.js');

/** @param {string} key */
const logHat = key => [b.whenKey(key), log(key)];
/** @param {string} key */
const logWhileDown = key => eachFrame(b.ifThen(b.keyPressed(key), [log('down')]));

/** @type {Record<string, import('./pieces.js').Case>} */
const KEYS = {
    'an open question takes the keys, and so does the next': {
        targets: [
            stage([b.whenFlag, b.ask('One?'), b.ask('Two?'), log(b.answer)], logHat('any'), logWhileDown('b'))
        ],
        steps: [
            ...[...press('a'), ...press('b'), {answer: 'first'}, ...press('a')],
            ...[{answer: 'second'}, ...logged('second'), ...press('a', 'any')]
        ]
    },
    'a click on the stage takes the keys back from a question': {
        targets: [stage([b.whenFlag, b.ask('One?'), b.ask('Two?')], logHat('a'))],
        steps: [...press('a'), ...click([0, 50], 'Stage'), ...press('a', 'a'), {answer: 'first'}, ...press('a')]
    },
    'a key that is held as a question opens stays down until its release': {
        targets: [stage([b.whenKey('a'), b.ask('Why?')], logWhileDown('a'))],
        steps: [{hold: 'a'}, wait(3), {release: 'a'}, wait(2), ...logged('down', 'down', 'down')]
    },
    'in version 1, a tap lasts a frame and a held key does not repeat': {
        targets: [stage(logHat('a'), logWhileDown('b'))],
        steps: [...press('b', 'down'), {hold: 'a'}, wait(20), ...logged('a')]
    },
    'in version 2, a tap lasts three frames': {
        version: 2,
        targets: [stage(logHat('a'), logWhileDown('b'))],
        steps: [...press('b', 'down', 'down', 'down'), ...press('a', 'a')]
    },
    'in version 2, a held key repeats after half a second': {
        version: 2,
        targets: [stage(logHat('a'))],
        steps: [
            ...[{hold: 'a'}, wait(15), ...logged('a')],
            ...[wait(3), {set: {log: []}}, wait(3), ...logged('a', 'a', 'a')],
            ...[{release: 'a'}, wait(3), ...logged()]
        ]
    },
    'in version 2, a repeat does not restart a script': {
        version: 2,
        targets: [stage([b.whenKey('a'), log('start'), b.wait(0.7), log('end')])],
        steps: [{hold: 'a'}, wait(26), ...logged('start', 'end', 'start')]
    },
    'in version 2, a question takes the repeats': {
        version: 2,
        targets: [stage([b.whenKey('a'), b.ask('Why?')], logHat('a'))],
        steps: [{hold: 'a'}, wait(20), ...logged('a'), {release: 'a'}]
    }
};

module.exports = {KEYS};
