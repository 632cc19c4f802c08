// The one synchronous call to Rust. Updates are batched, and only queries wait.

/** @typedef {number | string | boolean} Scalar */

/** @type {object[]} */
let updates = [];
/** The drawable that moved last, and where to. Of several moves in a row, only the last matters. */
let movedId = -1;
let movedTo = [0, 0];
/** @type {Map<string, boolean>} What the stage has said of touches since it was last told something. */
const touches = new Map();

/**
 * Queues an update for the stage.
 * @param {object} update
 */
function tell(update) {
    forgetTouches();
    queueMove();
    if (updates.push(update) >= 10000) ask('poll');
}

/**
 * @param {number} id
 * @param {number[]} position
 */
function tellPosition(id, position) {
    forgetTouches();
    if (id !== movedId) queueMove();
    movedId = id;
    movedTo = position;
}

function queueMove() {
    if (movedId >= 0) updates.push({position: [movedId, number(movedTo[0]), number(movedTo[1])]});
    movedId = -1;
}

/**
 * Sends the queued updates and a query, and waits for the answer.
 * @param {object | string} query
 * @returns {any}
 */
function ask(query) {
    queueMove();
    const message = JSON.stringify([updates, query]);
    updates = [];
    return JSON.parse(/** @type {any} */ (globalThis).exchangeWithHost(message));
}

/**
 * Like `ask`, for what a waiting script asks in every round.
 * @param {object} query
 * @returns {boolean}
 */
function askTouch(query) {
    const key = JSON.stringify(query);
    const answer = touches.get(key) ?? ask(query);
    touches.set(key, answer);
    return answer;
}

function forgetTouches() {
    if (touches.size > 0) touches.clear();
}

/**
 * JSON has no NaN or infinities, so they travel as text.
 * @param {number} value
 * @returns {number | string}
 */
function number(value) {
    return Number.isFinite(value) ? value : String(value);
}

/**
 * A Scratch value in a form that JSON and Rust can hold.
 * @param {unknown} value
 * @returns {Scalar}
 */
function scalar(value) {
    if (typeof value === 'number') return number(value);
    return typeof value === 'boolean' ? value : text(value);
}

/**
 * A copy of a list. Most hold only numbers, which a built-in function can tell quickly.
 * @param {unknown[]} items
 * @returns {unknown[]}
 */
function scalars(items) {
    return items.every(Number.isFinite) ? items.slice() : items.map(scalar);
}

/**
 * Rust's text cannot hold half a surrogate pair.
 * @param {unknown} value
 * @returns {string}
 */
function text(value) {
    return String(value).toWellFormed();
}

/**
 * Boa has no `TextEncoder`.
 * @param {string} characters Each stands for one byte.
 * @returns {ArrayBuffer}
 */
function bytesOf(characters) {
    const bytes = new Uint8Array(characters.length);
    for (let index = 0; index < characters.length; index++) bytes[index] = characters.charCodeAt(index);
    return bytes.buffer;
}

/** Thrown through the VM when the project passes a limit; `limit` names it. */
class LimitPassed extends Error {
    /** @param {string} limit */
    constructor(limit) {
        super(limit);
        this.limit = limit;
    }
}

module.exports = {tell, tellPosition, ask, askTouch, forgetTouches, number, scalar, scalars, text, bytesOf, LimitPassed};
