// Counts work where scratch-vm would read the time.

const {ask, LimitPassed} = require('./wire.js');

/**
 * @typedef {object} Limits
 * @property {number} rounds In a frame.
 * @property {number} checks In a warp slice.
 * @property {number} stack Blocks that one script is inside of.
 * @property {number} text UTF-16 units in one value.
 */

/** How much work passes between looks at the real time, which only Rust knows. */
const WORK_PER_POLL = 2048;

class Budget {
    /**
     * @param {any} sequencer
     * @param {Limits} limits
     * @param {number} work
     */
    constructor(sequencer, limits, work) {
        this.work = work;
        this.untilPoll = WORK_PER_POLL;
        this.roundsLeft = 0;
        this.checksLeft = 0;
        /** Whether the script at hand yields even in warp. */
        this.mustYield = false;
        /** @type {any} The script that has the turn, or had it last. */
        this.thread = null;
        const budget = this;

        sequencer.timer.start = () => {
            budget.roundsLeft = limits.rounds;
        };
        sequencer.timer.timeElapsed = () => (budget.roundsLeft-- > 0 ? 0 : Infinity);

        // The VM makes a warp timer only for a thread that has none, so it is given this one.
        const warpTimer = {
            timeElapsed() {
                if (budget.mustYield) return Infinity;
                budget.spend();
                if (--budget.checksLeft > 0) return 0;
                budget.roundsLeft = 0;
                return Infinity;
            }
        };
        const {stepThread, stepToProcedure} = sequencer;
        sequencer.stepThread = function (/** @type {any} */ thread) {
            budget.thread = thread;
            if (!thread.updateMonitor) budget.spend();
            budget.checksLeft = limits.checks;
            budget.mustYield = false;
            thread.warpTimer = warpTimer;
            stepThread.call(sequencer, thread);
        };
        sequencer.stepToProcedure = function (/** @type {any} */ thread, /** @type {string} */ code) {
            if (!thread.peekStackFrame().warpMode) budget.spend();
            if (thread.stack.length > limits.stack) throw new LimitPassed('recursion');
            stepToProcedure.call(sequencer, thread, code);
        };
    }

    spend() {
        if (--this.work < 0) throw new LimitPassed('work');
        if (--this.untilPoll > 0) return;
        this.untilPoll = WORK_PER_POLL;
        if (!ask('poll')) throw new LimitPassed('time');
    }
}

module.exports = {Budget};
