// Whole turns: a script runs until it waits or ends, even if that takes several frames.

const {wrap} = require('./observer.js');

/** Two of the statuses of scratch-vm's threads. */
const [YIELDING, DONE] = [2, 4];

/**
 * Every script runs in warp, but its waits yield as they do outside it.
 * @param {any} runtime
 * @param {{mustYield: boolean, checksLeft: number}} budget
 */
function giveWholeTurns(runtime, budget) {
    const {sequencer, _primitives: primitives} = runtime;
    /** @type {any} The thread whose turn a frame ended in. No other may run before it. */
    let interrupted = null;
    let isFirstRound = true;

    primitives.looks_sayforsecs = primitives.looks_say;
    primitives.looks_thinkforsecs = primitives.looks_think;
    // A call yields only for recursion, or because the warp slice is spent.
    wrap(runtime, Object.keys(primitives).filter(opcode => opcode !== 'procedures_call'), primitive => (args, util) => {
        const {thread} = util;
        const result = primitive(args, util);
        budget.mustYield = thread.status === YIELDING;
        return result;
    });
    wrap(runtime, ['sensing_askandwait'], primitive => (args, util) => {
        interrupted = util.thread;
        return primitive(args, util);
    });

    const {stepThread, timer} = sequencer;
    const {start, timeElapsed} = timer;
    timer.start = () => {
        if (!runtime.threads.includes(interrupted) || interrupted.status === DONE) interrupted = null;
        isFirstRound = true;
        start();
    };
    timer.timeElapsed = () => {
        if (interrupted && !isFirstRound) return Infinity;
        isFirstRound = false;
        return timeElapsed();
    };
    sequencer.stepThread = (/** @type {any} */ thread) => {
        if (interrupted && interrupted !== thread) return;
        interrupted = null;
        thread.peekStackFrame().warpMode = true;
        stepThread.call(sequencer, thread);
        if (budget.checksLeft <= 0) interrupted = thread;
    };
}

module.exports = {giveWholeTurns};
