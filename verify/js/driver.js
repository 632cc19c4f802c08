// The `t` that a test is given. `suite.d.ts` describes it.

const {AssertionError, AssumptionError, createAssertions} = require('./assertions.js');
const {ask, call, complete, lack, text} = require('./host.js');
const {STEP_MILLISECONDS} = require('./inputs.js');
const {Handle} = require('./runs.js');

/** @typedef {InstanceType<typeof import('./runs.js').Runs>} Runs */

/** A test may start over with one seed until the project draws what it needs, and that must end. */
const MOST_REPEATS_OF_A_SEED = 10;

/** @param {...unknown} words */
function log(...words) {
    ask({log: text(words.map(String).join(' '))});
}

/**
 * @param {Runs} runs
 * @param {Set<string>} missing Is given each name that the test asks for and the project lacks.
 * @returns {import('./suite.js').TestDriver}
 */
function createDriver(runs, missing) {
    const {cast, inputs, randomInputs, handles, hooks} = runs;
    /** @type {Map<string, number>} */
    const seeds = new Map();

    /** @param {string} name */
    const target = name => {
        const found = cast.originals.find(it => it.name === name && !it.isStage) ?? (name === 'Stage' ? cast.stage : undefined);
        if (!found) missing.add(name);
        return found;
    };
    /** @param {string} owner @param {string} name @param {unknown} value */
    const write = (owner, name, value) => {
        const variable = target(owner)?.getVariable(name);
        if (variable) cast.change({write: [Number(variable.sprite.id), name, text(value)]});
        return Boolean(variable);
    };
    /** @param {string} key @param {boolean} isDown @param {number} [steps] */
    const setKey = (key, isDown, steps) => {
        if (steps === undefined) inputs.setKey(key, isDown);
        else inputs.now({device: 'keyboard', key, isDown, steps});
    };
    /** @param {{id: string}} [sprite] */
    const click = sprite => void (sprite && cast.change({click: Number(sprite.id)}));
    /** @param {number} x @param {number} y @param {number} steps */
    const clickAt = (x, y, steps) => void inputs.now({device: 'mouse', x, y, isDown: true, steps});
    /** @param {number} x @param {number} y */
    const spritesAt = (x, y) =>
        cast.all().filter(it => !it.isStage && it.isPointInBounds(x, y)).sort((a, b) => b.layerOrder - a.layerOrder);
    /** The frame that is so many steps into this run, or else into the next. @param {number} steps */
    const frameAfter = steps => (runs.current ? runs.firstFrame : cast.frame) + steps;
    const runSteps = () => cast.frame - runs.firstFrame;
    /** @param {number} steps */
    const runForSteps = async steps => (await runs.run(null, undefined, steps)) / STEP_MILLISECONDS;
    const cancelRun = () => void (runs.current = null);

    /** @type {import('./suite.js').TestDriver} */
    const driver = {
        assert: createAssertions(AssertionError, 't.assert'),
        assume: createAssertions(AssumptionError, 't.assume'),
        log,
        seedScratch(seed) {
            const uses = (seeds.get(text(seed)) ?? 0) + 1;
            seeds.set(text(seed), uses);
            call({seed: text(seed) + (uses > MOST_REPEATS_OF_A_SEED ? ` ${uses}` : '')});
        },
        greenFlag() {
            cast.change('green_flag');
            [runs.hasScripts, inputs.isQuestionOpen] = [true, false];
        },
        end() {
            cancelRun();
            cast.change('stop');
            [runs.hasScripts, inputs.isQuestionOpen] = [false, false];
            Object.assign(hooks, {move: null, look: null, speech: null, write: null});
            inputs.releaseKeys();
            inputs.setMouse(0, 0, false);
        },

        run: (condition, milliseconds, steps) => runs.run(condition, milliseconds, steps),
        runForTime: milliseconds => runs.run(null, milliseconds),
        runUntil: (condition, milliseconds) => runs.run(condition, milliseconds),
        runUntilChanges(read, milliseconds) {
            const first = read();
            return runs.run(() => read() !== first, milliseconds);
        },
        runForSteps,
        wait: runForSteps,
        cancelRun,
        cancelScratchRun: cancelRun,
        isRunning: () => runs.current !== null,
        isScratchRunning: () => runs.current !== null,
        isProjectRunning: () => runs.hasScripts,
        isWhiskerRunning: () => runs.hasScripts,
        getTotalStepsExecuted: () => cast.frame,
        getRunStepsExecuted: runSteps,
        getTotalTimeElapsed: () => cast.frame * STEP_MILLISECONDS,
        getTotalRealTimeElapsed: () => cast.frame * STEP_MILLISECONDS,
        getRunTimeElapsed: () => runSteps() * STEP_MILLISECONDS,
        getRealRunTimeElapsed: () => runSteps() * STEP_MILLISECONDS,
        getAccelerationFactor: () => 1,
        isCoverageEnabled: () => false,

        getStage: () => cast.stage,
        getSprite: name => (name === 'Stage' ? cast.originals.find(it => it.name === name && !it.isStage) : target(name)),
        getSprites: (condition, skipStage = true) =>
            cast.all().filter(it => !(skipStage && it.isStage) && (!condition || condition(it))),
        getNewSprites: condition => cast.fresh(condition),
        getSpritesAtPoint: spritesAt,
        getSpriteAtPoint: (x, y) => spritesAt(x, y)[0] ?? null,
        getStageSize: () => ({width: 480, height: 360}),
        getSpriteVariable: (sprite, name) => target(sprite)?.getVariable(name)?.value,
        getGlobalVariable: name => cast.stage.getVariable(name)?.value,
        setSpriteVariable: write,
        setGlobalVariable: (name, value) => write('Stage', name, value),
        setVisibility(name, isVisible) {
            const sprite = target(name);
            if (sprite) cast.change({show: [Number(sprite.id), Boolean(isVisible)]});
        },
        getAnswer: () => call('answer'),
        isQuestionAsked: () => inputs.isQuestionOpen,

        onSpriteMoved: hook => void (hooks.move = hook),
        onSpriteVisualChange: hook => void (hooks.look = hook),
        onSayOrThink: hook => void (hooks.speech = hook),
        onVariableChange: hook => void (hooks.write = hook),
        addCallback: (action, afterStep, name) => new Handle(afterStep ? handles.after : handles.before, action, name),
        reAddCallback: callback => callback.enable(),
        removeCallback: callback => callback.disable(),
        clearCallbacks: () => [handles.before, handles.after].forEach(all => all.clear()),
        addConstraint: (action, name) => new Handle(handles.constraints, action, name),
        reAddConstraint: constraint => constraint.enable(),
        removeConstraint: constraint => constraint.disable(),
        clearConstraints: () => handles.constraints.clear(),
        onConstraintFailure: action => (runs.onConstraintFailure = action ?? runs.onConstraintFailure),

        keyPress: (key, steps) => setKey(key, true, steps),
        keyRelease: (key, steps) => setKey(key, false, steps),
        isKeyDown: key => inputs.isKeyDown(key),
        resetKeyboard: () => inputs.releaseKeys(),
        mouseMove: (x, y, steps) => void inputs.now({device: 'mouse', x: Math.trunc(x), y: Math.trunc(y), steps}),
        mouseDown: isDown => void inputs.now({device: 'mouse', isDown}),
        mouseDownForSteps: (steps = 1) => void inputs.now({device: 'mouse', isDown: true, steps}),
        getMousePos: () => ({...inputs.mouse}),
        isMouseDown: () => inputs.isMouseDown,
        resetMouse: () => inputs.setMouse(0, 0, false),
        clickStage: () => click(cast.stage),
        clickSprite: name => click(target(name)),
        clickClone: ({x, y}, steps = 1) => clickAt(x, y, steps),
        clickCloneByCoords(x, y, steps = 1) {
            if (cast.all().some(it => it.x === x && it.y === y)) clickAt(x, y, steps);
        },
        dragSprite(name, x, y, clone) {
            if (clone) lack('t.dragSprite with the id of a clone');
            const sprite = target(name);
            if (sprite) inputs.drag(sprite, x, y);
        },
        typeText: answer => void inputs.now({device: 'text', answer}),

        inputImmediate: (input, name) => inputs.now(/** @type {any} */ (input), name),
        addInput: (steps, data, name) => inputs.schedule(data, frameAfter(steps), name),
        addInputs(all) {
            for (const {steps, time = 0, input} of all) inputs.schedule(input, frameAfter(steps ?? time / STEP_MILLISECONDS));
        },
        reAddInput: (steps, input) => inputs.schedule(/** @type {any} */ (input), frameAfter(steps)),
        removeInput: input => inputs.remove(/** @type {any} */ (input)),
        clearInputs: () => void (inputs.pending = []),
        registerRandomInputs: all => randomInputs.register(all),
        clearRandomInputs: () => void (randomInputs.choices = []),
        setRandomInputInterval: milliseconds => void (randomInputs.milliseconds = milliseconds),
        detectRandomInputs: (ranges = {}) => randomInputs.detect(ranges)
    };
    return complete(driver, 't');
}

module.exports = {createDriver, log};
