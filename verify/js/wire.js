// The one synchronous call to Rust. Updates are batched, and only queries wait.

/** @typedef {number | string | boolean} Scalar */

/** @type {object[]} */
let updates = [];

/**
 * Queues an update for the stage.
 * @param {object} update
 */
function tell(update) {
    if (updates.push(update) >= 10000) ask('poll');
}

/**
 * Sends the queued updates and a query, and waits for the answer.
 * @param {object | string} query
 * @returns {any}
 */
function ask(query) {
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

module.exports = {tell, ask, number, scalar, text, LimitPassed};
