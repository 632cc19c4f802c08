// One project in one scratch-vm.

const {Budget} = require('./budget.js');
const {createVm, setCaps} = require('./caps.js');
const clock = require('./clock.js');
const {obeyDraws} = require('./draws.js');
const {moveAlike} = require('./maths.js');
const {createAudioEngine, createStorage} = require('./media.js');
const observer = require('./observer.js');
const {Pace} = require('./pace.js');
const {randomStream} = require('./random.js');
const {Renderer} = require('./renderer.js');
const {bubbleOf, find, snapshot} = require('./state.js');
const {giveWholeTurns} = require('./turns.js');
const {makeHeadless} = require('./headless.js');
const {bytesOf, scalar, tell, text} = require('./wire.js');
const {Watcher, senses} = require('./watcher.js');

/**
 * @typedef {object} Setup
 * @property {string} json The project, in ASCII.
 * @property {number[][]} skin_sizes
 * @property {number[]} random
 * @property {number} time
 * @property {number} work
 * @property {import('./budget.js').Limits & import('./pace.js').Allowance} limits
 * @property {Record<string, number>[]} turn_costs
 * @property {boolean} caps
 * @property {boolean} list_cap
 * @property {boolean} whole_turns
 * @property {boolean} headless
 * @property {boolean} keeps_pen
 * @property {boolean} counts_blocks
 * @property {import('./observer.js').Sampling | null} sampling
 */

/** @typedef {import('./state.js').Who} Who */

const forIds = randomStream([1, 2, 3, 4]);

/** Each method is a command from Rust. One that returns a generator yields to let promises settle. */
class Run {
    /** @param {Setup} setup */
    constructor(setup) {
        Math.random = forIds;
        clock.reset(setup.time);
        this.setup = setup;
        this.frame = 0;
        this.forBlocks = randomStream(setup.random);
        this.vm = createVm();
        this.runtime = this.vm.runtime;
        this.runtime.currentStepTime = 1000 / 30;
        this.vm.attachStorage(createStorage());
        this.vm.attachAudioEngine(createAudioEngine());
        this.vm.attachRenderer(new Renderer(setup.skin_sizes, setup.keeps_pen));
        const pace = new Pace(setup.limits, setup.turn_costs);
        this.budget = new Budget(this.runtime.sequencer, setup.limits, setup.work, pace, !setup.counts_blocks);
        /** @type {Map<string, number>[]} */
        this.counts = [];
        /** @type {{sprite: any, hats: string[]}[]} */
        this.timerHats = [];
        /** @type {string | null} */
        this.question = null;
        /** @type {number[] | undefined} */
        this.draws = undefined;
        /** Taken now, before they are wrapped to be counted and watched. */
        this.primitives = {...this.runtime._primitives};
    }

    /** @returns {Generator<void, string | null>} Why scratch-vm refused the project, if it did. */
    *load() {
        /** @type {string | null} */
        let refusal = 'it never finished loading';
        // Text loads sooner, but only for bytes does the VM tell what its validation found.
        this.vm.loadProject(this.setup.json).catch(() => this.vm.loadProject(bytesOf(this.setup.json))).then(
            () => (refusal = null),
            (/** @type {unknown} */ error) => (refusal = text(error))
        );
        yield;
        if (refusal === null) this.prepare();
        return refusal;
    }

    prepare() {
        const {runtime, setup} = this;
        let skin = 0;
        for (const [index, target] of runtime.targets.entries()) {
            target.sprite.projectIndex = index;
            for (const costume of target.getCostumes()) costume.skinId = skin++;
            target.updateAllDrawableProperties();
        }
        // These would be undefined until the mouse first moves.
        Object.assign(runtime.ioDevices.mouse, {_scratchX: 0, _scratchY: 0});
        // Only the editor shows these, and they cost time in every frame.
        runtime._updateGlows = () => {};
        runtime._pushMonitors = () => {};
        this.vm.emitTargetsUpdate = () => {};
        runtime._primitives.sensing_online = () => false;
        // These would keep a reading for two frames.
        runtime._primitives.sensing_loudness = () => runtime.audioEngine.getLoudness();
        runtime._primitives.sensing_loud = () => runtime.audioEngine.getLoudness() > 10;
        let clones = 0;
        runtime.on('targetWasCreated', (/** @type {any} */ clone) => (clone.cloneNumber = ++clones));
        setCaps(runtime, setup.caps, setup.list_cap);
        if (setup.headless) makeHeadless(runtime);
        if (setup.whole_turns) giveWholeTurns(runtime, this.budget);
        moveAlike(runtime);
        observer.noteMoves(runtime);
        observer.reportSpeech(runtime);
        observer.reportMonitors(runtime);
        observer.markHarmlessErrors(runtime);
        observer.limitText(runtime, setup.limits.text);
        observer.separateIds(runtime, forIds);
        if (setup.sampling) observer.reportWrites(runtime, setup.sampling);
        if (setup.counts_blocks) this.counts = observer.countBlocks(runtime);
        this.followQuestions();
        for (const {sprite} of runtime.targets) {
            const hats = sprite.blocks.getScripts().filter((/** @type {string} */ id) => {
                const {opcode, fields} = sprite.blocks.getBlock(id);
                return opcode === 'event_whengreaterthan' && /^timer$/i.test(fields.WHENGREATERTHANMENU?.value);
            });
            if (hats.length > 0) this.timerHats.push({sprite, hats});
        }
    }

    /** A visible sprite asks through its bubble, and the event that follows carries no text. */
    followQuestions() {
        let lastBubble = '';
        this.runtime.on('SAY', (/** @type {any} */ _target, /** @type {any} */ _kind, /** @type {any} */ said) => {
            lastBubble = said;
        });
        this.runtime.on('QUESTION', (/** @type {string | null} */ question) => {
            this.question = question === null ? null : text(question || lastBubble);
        });
        const ask = this.runtime._primitives.sensing_askandwait;
        this.runtime._primitives.sensing_askandwait = (/** @type {any} */ args, /** @type {any} */ util) => {
            lastBubble = '';
            return ask(args, util);
        };
    }

    /** @param {number} time */
    *step(time) {
        clock.advance(time);
        yield;
        this.budget.spend();
        const {work} = this.budget;
        Math.random = this.forBlocks;
        this.runtime.watcher?.noticeTouches();
        try {
            this.runtime._step();
        } catch (error) {
            if (!(error instanceof observer.FrameCutShort)) throw error;
        }
        Math.random = forIds;
        yield;
        this.runtime.watcher?.noticeTouches();
        this.frame++;
        const isRunning = this.runtime.threads.some((/** @type {any} */ thread) => !thread.isKilled);
        return [isRunning, this.mayWake(this.budget.work < work), this.question];
    }

    /** @param {boolean} hasRun Whether a script ran in this frame, and so may have reset the timer. */
    mayWake(hasRun) {
        for (const {sprite, hats} of this.timerHats) {
            for (const target of sprite.clones) {
                if (hasRun || !hats.every(hat => target._edgeActivatedHatValues[hat])) return true;
            }
        }
        return false;
    }

    *green_flag() {
        this.vm.greenFlag();
        yield;
    }

    /** @param {{key: string, isDown: boolean}} event */
    key(event) {
        this.vm.postIOData('keyboard', event);
    }

    /** @param {{x: number, y: number, isDown: boolean, wasDragged: boolean}} event */
    mouse(event) {
        this.vm.postIOData('mouse', {...event, canvasWidth: 480, canvasHeight: 360});
    }

    /** @param {number} drawable */
    start_drag(drawable) {
        const target = this.runtime.getTargetByDrawableId(drawable);
        target.goToFront();
        target.startDrag();
    }

    /** @param {number[]} position */
    drag_to([x, y]) {
        this.dragged()?.setXY(x, y, true);
    }

    stop_drag() {
        this.dragged()?.stopDrag();
    }

    dragged() {
        return this.runtime.targets.find((/** @type {any} */ target) => target.dragging);
    }

    /** @param {string} answer */
    *answer(answer) {
        this.question = null;
        this.runtime.emit('ANSWER', answer);
        yield;
    }

    /** @param {string} message */
    broadcast(message) {
        this.runtime.startHats('event_whenbroadcastreceived', {BROADCAST_OPTION: message});
    }

    /** @param {[number, number[]]} request */
    place([drawable, [x, y]]) {
        this.runtime.getTargetByDrawableId(drawable).setXY(x, y, true);
    }

    /** @param {[number, string, [string, unknown][]]} request */
    dress([drawable, opcode, slots]) {
        this.primitives[opcode](Object.fromEntries(slots), {target: this.runtime.getTargetByDrawableId(drawable)});
    }

    /** @param {number} loudness */
    hear(loudness) {
        this.runtime.audioEngine.getLoudness = () => loudness;
    }

    /** @param {number} drawable */
    click(drawable) {
        const target = this.runtime.getTargetByDrawableId(drawable);
        this.runtime.startHats('event_whenthisspriteclicked', null, target);
        this.runtime.startHats('event_whenstageclicked', null, target);
    }

    *stop() {
        this.vm.stopAll();
        yield;
    }

    /** @param {number[]} state */
    seed(state) {
        this.forBlocks = randomStream(state);
    }

    /** @param {import('./watcher.js').Subscription} subscription */
    subscribe(subscription) {
        this.runtime.watcher ??= new Watcher(this.runtime, subscription, selection => this.snapshot(selection));
        this.runtime.watcher.subscription = subscription;
    }

    touches_and_sounds() {
        return this.runtime.watcher?.take() ?? [[], []];
    }

    /** @param {import('./state.js').Selection} selection */
    snapshot(selection) {
        return snapshot(this.runtime, selection, this.frame, this.primitives.sensing_answer());
    }

    /** @param {Who} who @param {string} name @param {boolean} isList */
    data(who, name, isList) {
        return find(this.runtime, who)?.lookupVariableByNameAndType(name, isList ? 'list' : '', true);
    }

    /** @param {[Who, string, boolean]} request */
    read([who, name, isList]) {
        const found = this.data(who, name, isList);
        if (!found) return null;
        return isList ? found.value.map(scalar) : scalar(found.value);
    }

    /** @param {[Who, string, unknown]} request */
    write([who, name, value]) {
        const found = this.data(who, name, Array.isArray(value));
        if (found) found.value = value;
        return Boolean(found);
    }

    /** @param {[Who, string | number[]]} request With a `touching` choice or a colour. */
    touches([who, sensor]) {
        const target = find(this.runtime, who);
        return target && senses(target, sensor);
    }

    /** @param {number[]} results */
    fix_draws(results) {
        if (!this.draws) obeyDraws(this.runtime, (this.draws = []));
        this.draws.length = 0;
        for (const result of results) this.draws.push(result);
    }

    send_bubbles() {
        for (const target of this.runtime.targets) {
            const bubble = bubbleOf(target);
            if (bubble?.drawable) tell({bubble: [bubble.drawable, target.drawableID, bubble.kind, bubble.text]});
        }
        return this.question;
    }

    block_counts() {
        return this.counts.flatMap((own, target) => [...own].map(([block, count]) => [[target, block], count]));
    }

    /** @returns {[number, string][]} */
    backtrace() {
        const {stack = [], target} = this.budget.thread ?? {};
        const [command, ...outer] = stack.filter(Boolean).reverse();
        const calls = [...new Set(outer)].filter(id => target.blocks.getBlock(id)?.opcode === 'procedures_call');
        return command ? [command, ...calls].map(id => [target.sprite.projectIndex, id]) : [];
    }

    /** @param {number} work */
    set_work(work) {
        this.budget.work = work;
    }
}

module.exports = {Run};
