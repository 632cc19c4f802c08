// Project time for a VM that is stepped by hand. The rest of the page keeps the real time.

/** Scratch asks for a frame every 1000 / 30 ms, and `setInterval` drops the fraction. */
const MILLISECONDS_PER_FRAME = 33;
/** Each look at the clock takes this long, so a busy frame ends whatever the machine's speed. */
const MILLISECONDS_PER_LOOK = 1 / 400;

export class Clock {
    #start = Date.now();
    #frame = 0;
    /** @type {{due: number, callback: () => void}[]} */
    #timers = [];

    get #now() {
        return this.#start + this.#frame * MILLISECONDS_PER_FRAME;
    }

    /** Moves on by a frame. */
    advance() {
        this.#frame++;
        const due = this.#timers.filter(timer => timer.due <= this.#now);
        this.#timers = this.#timers.filter(timer => timer.due > this.#now);
        for (const timer of due) timer.callback();
    }

    /** @returns {() => void} Until it is called, the whole page sees project time. */
    install() {
        const [{now}, {setTimeout, clearTimeout}] = [Date, globalThis];
        let looks = 0;
        Date.now = () => this.#now + Math.floor(looks++ * MILLISECONDS_PER_LOOK);
        Object.assign(globalThis, {
            setTimeout: (/** @type {() => void} */ callback, delay = 0) => {
                const timer = {due: this.#now + (delay | 0), callback};
                this.#timers.push(timer);
                return timer;
            },
            clearTimeout: (/** @type {any} */ handle) => {
                this.#timers = this.#timers.filter(timer => timer !== handle);
                clearTimeout(handle);
            }
        });
        return () => {
            Date.now = now;
            Object.assign(globalThis, {setTimeout, clearTimeout});
        };
    }

    /** @param {() => void} action It sees project time. */
    during(action) {
        const uninstall = this.install();
        try {
            action();
        } finally {
            uninstall();
        }
    }
}
