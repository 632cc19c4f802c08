// Project time for a VM that is stepped by hand. The rest of the page keeps the real time.

/** Each look at the clock takes this long, so a busy frame ends whatever the machine's speed. */
const MILLISECONDS_PER_LOOK = 1 / 400;

export class Clock {
    #start = Date.now();
    #frame = 0;
    /** @type {{due: number, callback: () => void}[]} */
    #timers = [];

    get #now() {
        return this.#start + Math.floor((this.#frame * 100) / 3);
    }

    /** Moves on by 1/30 s. */
    advance() {
        this.#frame++;
        const due = this.#timers.filter(timer => timer.due <= this.#now);
        this.#timers = this.#timers.filter(timer => timer.due > this.#now);
        for (const timer of due) timer.callback();
    }

    /** @param {() => void} action It sees project time. */
    during(action) {
        const [{now}, {setTimeout}] = [Date, globalThis];
        let looks = 0;
        Date.now = () => this.#now + Math.floor(looks++ * MILLISECONDS_PER_LOOK);
        Object.assign(globalThis, {
            setTimeout: (/** @type {() => void} */ callback, delay = 0) => {
                this.#timers.push({due: this.#now + delay, callback});
            }
        });
        try {
            action();
        } finally {
            Date.now = now;
            Object.assign(globalThis, {setTimeout});
        }
    }
}
