// Serves Rust's commands. The host calls `resume` again whenever promise jobs have run.

const {convert} = require('./convert.js');
const {defineGlobals} = require('./globals.js');
const {Run} = require('./run.js');
const {ask, text, LimitPassed} = require('./wire.js');

/** @returns {Generator<void, never>} */
function* serve() {
    /** @type {any} */
    let run;
    /** @type {object} */
    let outcome = {done: null};
    for (;;) {
        const [command, argument] = ask(outcome);
        try {
            if (command === 'load') run = new Run(argument);
            const result = command === 'convert' ? convert(argument) : run[command](argument);
            outcome = {done: (typeof result?.next === 'function' ? yield* result : result) ?? null};
        } catch (error) {
            outcome = error instanceof LimitPassed ? {passed: error.limit} : {threw: text(error)};
        }
    }
}

const server = serve();
defineGlobals({resume: () => void server.next()});
