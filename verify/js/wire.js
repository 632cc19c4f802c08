// The one synchronous call to Rust. Updates are batched, and only queries wait.

/** @typedef {number | string | boolean} Scalar */

/** @type {object[]} */
let updates = [];
/** The drawable that moved last, and where to. Of several moves in a row, only the last matters. */
let movedId = -1;
let movedTo = [0, 0];

/**
 * Queues an update for the stage.
 * @param {object} update
 */
function tell(update) {
    queueMove();
    if (updates.push(update) >= 10000) ask('poll');
}

/**
 * @param {number} id
 * @param {number[]} position
 */
function tellPosition(id, position) {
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

/** Thrown through the VM when the project passes a limit; `limit` names it. */
class LimitPassed extends Error {
    /** @param {string} limit */
    constructor(limit) {
        super(limit);
        this.limit = limit;
    }
}

module.exports = {tell, tellPosition, ask, number, scalar, scalars, text, LimitPassed};
