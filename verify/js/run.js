// One project in one scratch-vm.

const {Budget} = require('./budget.js');
const clock = require('./clock.js');
const {createAudioEngine, createStorage} = require('./media.js');
const observer = require('./observer.js');
const {randomStream} = require('./random.js');
const {Renderer} = require('./renderer.js');
const {bubbleOf, readState} = require('./state.js');
const {scalar, tell, text} = require('./wire.js');

/**
 * @typedef {object} Setup
 * @property {string} json The project, in ASCII.
 * @property {number[][]} skin_sizes
 * @property {number[]} random
 * @property {number} time
 * @property {number} work
 * @property {import('./budget.js').Limits} limits
 * @property {boolean} keeps_pen
 * @property {boolean} counts_blocks
 * @property {import('./observer.js').Watch | null} watch
 */

/** @typedef {{sprite: string | null, name: string, is_list: boolean}} Address */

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
        this.vm = new (/** @type {any} */ (globalThis).VirtualMachine)();
        this.runtime = this.vm.runtime;
        this.runtime.currentStepTime = 1000 / 30;
        this.vm.attachStorage(createStorage());
        this.vm.attachAudioEngine(createAudioEngine());
        this.vm.attachRenderer(new Renderer(setup.skin_sizes, setup.keeps_pen));
        this.budget = new Budget(this.runtime.sequencer, setup.limits, setup.work);
        /** @type {Map<string, number>[]} */
        this.counts = [];
        /** @type {string | null} */
        this.question = null;
        /** @type {() => string} Taken now, before primitives are wrapped to be counted. */
        this.readAnswer = this.runtime._primitives.sensing_answer;
    }

    /** @returns {Generator<void, string | null>} Why scratch-vm refused the project, if it did. */
    *load() {
        const {json} = this.setup;
        // Given text, the VM would hide what its validation found.
        const bytes = new Uint8Array(json.length);
        for (let index = 0; index < json.length; index++) bytes[index] = json.charCodeAt(index);
        /** @type {string | null} */
        let refusal = 'it never finished loading';
        this.vm.loadProject(bytes.buffer).then(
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
        runtime._primitives.sensing_online = () => false;
        observer.reportSpeech(runtime);
        observer.reportMonitors(runtime);
        observer.markHarmlessErrors(runtime);
        observer.limitText(runtime, setup.limits.text);
        observer.separateIds(runtime, forIds);
        if (setup.watch) observer.reportWrites(runtime, setup.watch);
        if (setup.counts_blocks) this.counts = observer.countBlocks(runtime);
        this.followQuestions();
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
        Math.random = this.forBlocks;
        try {
            this.runtime._step();
        } catch (error) {
            if (!(error instanceof observer.FrameCutShort)) throw error;
        }
        Math.random = forIds;
        yield;
        this.frame++;
        return [this.runtime.threads.some((/** @type {any} */ thread) => !thread.isKilled), this.question];
    }

    *green_flag() {
        this.vm.greenFlag();
        yield;
    }

    /** @param {{key: string, isDown: boolean}} event */
    key(event) {
        this.vm.postIOData('keyboard', event);
    }

    /** @param {{x: number, y: number, isDown: boolean}} event */
    mouse(event) {
        this.vm.postIOData('mouse', {...event, canvasWidth: 480, canvasHeight: 360});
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

    state() {
        return readState(this.runtime, this.frame, this.readAnswer());
    }

    /** @param {Address} address */
    find({sprite, name, is_list}) {
        const target = sprite === null ? this.runtime.getTargetForStage() : this.runtime.getSpriteTargetByName(sprite);
        return target?.lookupVariableByNameAndType(name, is_list ? 'list' : '', true);
    }

    /** @param {Address} address */
    read(address) {
        const found = this.find(address);
        if (!found) return null;
        return address.is_list ? found.value.map(scalar) : scalar(found.value);
    }

    /** @param {[Address, unknown]} request */
    write([address, value]) {
        const found = this.find(address);
        if (found) found.value = value;
        return Boolean(found);
    }

    /** @param {[string, string | number[]]} request A sprite, and a `touching` choice or a colour. */
    is_touching([name, sensor]) {
        /** @type {any[] | undefined} */
        const clones = this.runtime.getSpriteTargetByName(name)?.sprite.clones;
        if (!clones) return null;
        return clones.some(clone => (typeof sensor === 'string' ? clone.isTouchingObject(sensor) : clone.isTouchingColor(sensor)));
    }

    send_bubbles() {
        for (const target of this.runtime.targets) {
            const bubble = bubbleOf(target);
            if (bubble?.drawable) tell({bubble: [bubble.drawable, target.drawableID, bubble.kind, bubble.text]});
        }
        return this.question;
    }

    block_counts() {
        return this.counts.flatMap((own, target) => [...own].map(([block, blocks_run]) => ({target, block, blocks_run})));
    }

    /** @param {number} work */
    set_work(work) {
        this.budget.work = work;
    }
}

module.exports = {Run};
