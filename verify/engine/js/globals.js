// The parts of a browser that scratch-vm needs in order to load. None reaches outside.

const clock = require('./clock.js');

/** @param {Record<string, unknown>} globals */
function defineGlobals(globals) {
    for (const [name, value] of Object.entries(globals)) {
        Object.defineProperty(globalThis, name, {value, configurable: true, writable: true});
    }
}

const ignore = () => {};

defineGlobals({
    self: globalThis,
    console: {log: ignore, info: ignore, warn: ignore, error: ignore, debug: ignore},
    setTimeout: clock.setTimeout,
    clearTimeout: clock.clearTimeout,
    Date: clock.ProjectDate,
    // Only the id of a run comes from here, and nothing reads it.
    crypto: {getRandomValues: (/** @type {Uint8Array} */ bytes) => bytes},
    URL: class {},
    DOMPurify: {addHook: ignore},
    fetch: undefined,
    WebSocket: undefined
});

module.exports = {defineGlobals};
