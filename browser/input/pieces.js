// The sprites and steps that input cases are made of. Every project writes what happens to it in the list `log`.

const {ART} = require('../stage/art.js');
const b = require('../stage/blocks.js');

/** @typedef {import('../stage/blocks.js').Block} Block */
/** @typedef {import('../stage/project.js').Target} Target */
/** @typedef {import('./person.js').Scalar} Scalar */
/** @typedef {import('./person.js').Step} Step */

/**
 * @typedef {object} Case
 * @property {Target[]} targets
 * @property {Step[]} steps They must hold both in Scratch and in scratchproof.
 * @property {1 | 2} [version] Of the scenario format.
 * @property {boolean} [withPictures] They must also hold if a picture is taken before each input.
 */

/** @param {import('../stage/blocks.js').Input} item */
const log = item => b.add('log', item);

/** A stage that logs its clicks. @param {Block[][]} scripts @returns {Target} */
const stage = (...scripts) => ({
    name: 'Stage',
    costumes: [ART.blank],
    scripts: [[b.whenStageClicked, log('Stage')], ...scripts]
});

/**
 * A sprite, 60 steps wide and high, that logs its clicks.
 * @param {string} name
 * @param {object} pose
 * @param {Block[][]} scripts
 * @returns {Target}
 */
const square = (name, pose, ...scripts) => ({
    name,
    costumes: [ART.sunset],
    pose: {x: 0, y: 0, ...pose},
    scripts: [[b.whenClicked, log(name)], ...scripts]
});

/** A script that runs `body` once a frame. @param {Block[]} body */
const eachFrame = (...body) => [b.whenFlag, b.forever([...body, b.wait(0)])];

/** Expects exactly these items since the last such step. @param {Scalar[]} items @returns {Step[]} */
const logged = (...items) => [{expect: {lists: {log: items}}}, {set: {log: []}}];

/** @param {string | number[]} place @param {Scalar[]} items What the click must log. @returns {Step[]} */
const click = (place, ...items) => [{click: place}, ...logged(...items)];

/** @param {string} key @param {Scalar[]} items What the tap must log. @returns {Step[]} */
const press = (key, ...items) => [{press: key}, ...logged(...items)];

/** @type {(sprite: string, x: number, y: number) => Step} */
const isAt = (sprite, x, y) => ({expect: {sprite, x, y}});

/** @type {(frames: number) => Step} */
const wait = frames => ({wait_frames: frames});

module.exports = {log, stage, square, eachFrame, logged, click, press, isAt, wait};
