// Project time. It moves only between frames.

let now = 0;
let lastTimerId = 0;
/** @type {Map<number, {due: number, callback: () => void}>} */
const timers = new Map();

/**
 * As in a browser, a delay is cut to whole milliseconds, and one that does not fit 31 bits is 0.
 * @param {() => void} callback
 * @param {number} [delay]
 * @returns {number}
 */
function setTimeout(callback, delay = 0) {
    timers.set(++lastTimerId, {due: now + (delay > 0 && delay < 2 ** 31 ? Math.trunc(delay) : 0), callback});
    return lastTimerId;
}

/** @param {number} id */
function clearTimeout(id) {
    timers.delete(id);
}

/** @param {number} time Milliseconds since 1970. */
function reset(time) {
    now = time;
    timers.clear();
}

/** @param {number} time Milliseconds since 1970. */
function advance(time) {
    now = time;
    for (const [id, timer] of [...timers]) {
        if (timer.due <= now && timers.delete(id)) timer.callback();
    }
}

/** A date on project time and in UTC, whatever the machine's zone. */
class ProjectDate extends Date {
    /** @param {any[]} parts */
    constructor(...parts) {
        super(parts.length > 1 ? Date.UTC(parts[0], ...parts.slice(1)) : parts[0] ?? now);
    }
    static now() {
        return now;
    }
    getTimezoneOffset() {
        return 0;
    }
}
for (const part of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds']) {
    const prototype = /** @type {any} */ (ProjectDate.prototype);
    prototype[`get${part}`] = prototype[`getUTC${part}`];
}

module.exports = {setTimeout, clearTimeout, reset, advance, ProjectDate};
