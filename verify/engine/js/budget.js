// Counts work where scratch-vm would read the time.

const {isIdleTurn} = require('./idle.js');
const {ask, LimitPassed} = require('./wire.js');

/**
 * @typedef {object} Limits
 * @property {number} checks In a warp slice.
 * @property {number} stack Blocks that one script is inside of.
 * @property {number} text UTF-16 units in one value.
 */

/** How much work passes between looks at the real time, which only Rust knows. */
const WORK_PER_POLL = 2048;
/** The status of a thread that goes on in the next round. */
const RUNNING = 0;

/**
 * The VM reads these several times for each block, through getters, and Boa is slow at calls.
 * @param {{constructor: any}} instance
 */
function settleConstants({constructor}) {
    for (const [name, {get}] of Object.entries(Object.getOwnPropertyDescriptors(constructor))) {
        if (get && name === name.toUpperCase()) Object.defineProperty(constructor, name, {value: get()});
    }
}

class Budget {
    /**
     * @param {any} sequencer
     * @param {Limits} limits
     * @param {number} work
     * @param {InstanceType<typeof import('./pace.js').Pace>} pace
     * @param {boolean} skipsRounds Whether rounds that change nothing are only counted.
     */
    constructor(sequencer, limits, work, pace, skipsRounds) {
        this.work = work;
        this.untilPoll = WORK_PER_POLL;
        this.checksLeft = 0;
        /** Whether the script at hand yields even in warp. */
        this.mustYield = false;
        /** @type {any} The script that has the turn, or had it last. */
        this.thread = null;
        const budget = this;

        let [workBeforeRound, isIdle] = [work, false];
        sequencer.timer.start = () => pace.startFrame();
        // The VM asks before each round.
        sequencer.timer.timeElapsed = () => {
            if (pace.rounds > 0) {
                const steps = workBeforeRound - budget.work;
                const more = pace.endRound(steps);
                if (more === 0 || sequencer.runtime.redrawRequested) return Infinity;
                if (isIdle) {
                    budget.spend(more * steps);
                    return Infinity;
                }
            }
            // Looks grow rarer, so that a busy loop pays for few.
            isIdle = skipsRounds && pace.rounds > 0 && (pace.rounds & (pace.rounds - 1)) === 0;
            pace.rounds++;
            workBeforeRound = budget.work;
            return 0;
        };

        // The VM makes a warp timer only for a thread that has none, so it is given this one.
        const warpTimer = {
            timeElapsed() {
                if (budget.mustYield) return Infinity;
                budget.spend();
                if (--budget.checksLeft > 0) return 0;
                pace.left = 0;
                return Infinity;
            }
        };
        const {stepThread, stepToProcedure} = sequencer;
        sequencer.stepThread = function (/** @type {any} */ thread) {
            if (!budget.thread) [thread, sequencer].forEach(settleConstants);
            budget.thread = thread;
            if (!thread.updateMonitor) budget.spend();
            budget.checksLeft = limits.checks;
            budget.mustYield = false;
            thread.warpTimer = warpTimer;
            if (isIdle) isIdle = isIdleTurn(thread, () => stepThread.call(sequencer, thread));
            else stepThread.call(sequencer, thread);
            if (thread.status === RUNNING) pace.chargeTurn(thread);
        };
        sequencer.stepToProcedure = function (/** @type {any} */ thread, /** @type {string} */ code) {
            const {warpMode} = thread.peekStackFrame();
            if (!warpMode) budget.spend();
            if (thread.stack.length > limits.stack) throw new LimitPassed('recursion');
            stepToProcedure.call(sequencer, thread, code);
            // In warp a recursive call of a plain block yields in vain. It is still one step.
            if (warpMode && thread.status !== RUNNING && budget.checksLeft > 0 && !budget.mustYield) {
                budget.checksLeft++;
                budget.work++;
            }
        };
    }

    spend(work = 1) {
        this.work -= work;
        if (this.work < 0) throw new LimitPassed('work');
        if (--this.untilPoll > 0) return;
        this.untilPoll = WORK_PER_POLL;
        if (!ask('poll')) throw new LimitPassed('time');
    }
}

module.exports = {Budget};
