// Watches the VM's primitives, for speech, samples and counts.

const {tell, scalar, scalars, text, LimitPassed} = require('./wire.js');

/** @typedef {(args: any, util: any) => unknown} Primitive */
/** @typedef {{trigger: string, variables: string[], lists: string[]}} Sampling */

/**
 * @param {any} runtime
 * @param {string[]} opcodes
 * @param {(primitive: Primitive, opcode: string) => Primitive} wrapper
 */
function wrap(runtime, opcodes, wrapper) {
    for (const opcode of opcodes) runtime._primitives[opcode] = wrapper(runtime._primitives[opcode], opcode);
}

/** Keeps each sprite's `lastMove`, and tells the watcher. @param {any} runtime */
function noteMoves(runtime) {
    /** @param {any} target */
    const follow = target => {
        const {setXY} = target;
        target.setXY = (/** @type {number} */ x, /** @type {number} */ y, /** @type {boolean} */ isForced) => {
            if (!target.isStage && (isForced || !target.dragging)) {
                target.lastMove = {count: (target.lastMove?.count ?? 0) + 1, from: [target.x, target.y]};
            }
            setXY.call(target, x, y, isForced);
            if (!isForced && !target.isStage && !target.dragging) runtime.watcher?.noticeMove(target);
        };
    };
    runtime.targets.forEach(follow);
    runtime.on('targetWasCreated', follow);
}

/**
 * The `SAY` event also fires for questions, so speech is taken from the blocks.
 * @param {any} runtime
 */
function reportSpeech(runtime) {
    wrap(runtime, ['looks_say', 'looks_sayforsecs', 'looks_think', 'looks_thinkforsecs'], (primitive, opcode) => {
        const kind = opcode.includes('say') ? 'say' : 'think';
        return (args, util) => {
            const [result, whole] = [primitive(args, util), text(args.MESSAGE)];
            const shown = typeof args.MESSAGE === 'number' ? util.target.getCustomState('Scratch.looks').text : whole;
            tell({speech: [text(util.target.getName()), kind, whole, shown === whole ? null : shown]});
            return result;
        };
    });
}

/** @param {any} runtime */
function reportMonitors(runtime) {
    wrap(runtime, ['data_showvariable', 'data_hidevariable', 'data_showlist', 'data_hidelist'], (primitive, opcode) =>
        (args, util) => {
            tell({monitor: [String((args.VARIABLE ?? args.LIST).id), opcode.includes('show')]});
            return primitive(args, util);
        });
}

/** @param {any} runtime @param {Sampling} sampling */
function reportWrites(runtime, sampling) {
    const stage = runtime.getTargetForStage();
    const trigger = stage.lookupVariableByNameAndType(sampling.trigger, '');
    const variables = sampling.variables.map(name => stage.lookupVariableByNameAndType(name, ''));
    const lists = sampling.lists.map(name => stage.lookupVariableByNameAndType(name, 'list'));
    // The VM tells of each write to a cloud variable, so writes to the others cost nothing more.
    trigger.isCloud = true;
    runtime.ioDevices.cloud.requestUpdateVariable = (/** @type {string} */ name) => {
        if (name !== trigger.name) return;
        tell({sample: [variables.map(variable => scalar(variable.value)), lists.map(list => scalars(list.value))]});
    };
}

class FrameCutShort extends Error {}

/**
 * `switch backdrop and wait` throws just after it has started scripts. In a browser that only ends
 * the frame, and the block goes on waiting in the next.
 * @param {any} runtime
 */
function markHarmlessErrors(runtime) {
    wrap(runtime, ['looks_switchbackdroptoandwait'], primitive => (args, util) => {
        const {stackFrame} = util;
        try {
            return primitive(args, util);
        } catch (error) {
            throw stackFrame.startedThreads ? new FrameCutShort() : error;
        }
    });
}

/** @param {any} runtime @param {number} limit */
function limitText(runtime, limit) {
    wrap(runtime, ['operator_join', 'data_listcontents'], primitive => (args, util) => {
        const result = primitive(args, util);
        if (typeof result === 'string' && result.length > limit) throw new LimitPassed('text');
        return result;
    });
}

/**
 * Bubbles and clones get ids from `Math.random`. While they do, it is another stream.
 * @param {any} runtime
 * @param {() => number} forIds
 */
function separateIds(runtime, forIds) {
    const opcodes = [
        'looks_say', 'looks_sayforsecs', 'looks_think', 'looks_thinkforsecs', 'sensing_askandwait',
        'control_create_clone_of', 'control_delete_this_clone', 'control_stop'
    ];
    wrap(runtime, opcodes, primitive => (args, util) => {
        const forBlocks = Math.random;
        Math.random = forIds;
        const result = primitive(args, util);
        Math.random = forBlocks;
        return result;
    });
}

/**
 * @param {any} runtime
 * @returns {Map<string, number>[]} For each target, the blocks run for each command.
 */
function countBlocks(runtime) {
    const counts = runtime.targets.map(() => new Map());
    const opcodes = Object.keys(runtime._primitives).filter(opcode => opcode !== 'procedures_definition');
    wrap(runtime, opcodes, primitive => (args, util) => {
        const {thread} = util;
        if (!thread.atStackTop()) {
            const own = counts[thread.target.sprite.projectIndex];
            own.set(thread.peekStack(), (own.get(thread.peekStack()) ?? 0) + 1);
        }
        return primitive(args, util);
    });
    return counts;
}

module.exports = {
    wrap, noteMoves, reportSpeech, reportMonitors, reportWrites, markHarmlessErrors, FrameCutShort, limitText, separateIds,
    countBlocks
};
