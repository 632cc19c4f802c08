// Reads the VM into the shape of Rust's `State`.

const {number, scalar, text} = require('./wire.js');

/** @param {any} target @param {string} type @param {(value: any) => unknown} convert */
function dataOf(target, type, convert) {
    const own = Object.values(target.variables).filter(variable => variable.type === type);
    // Of two with one name, blocks find the first.
    return Object.fromEntries(own.reverse().map(variable => [text(variable.name), convert(variable.value)]));
}

/** @param {any} target */
function bubbleOf(target) {
    const bubble = target.getCustomState('Scratch.looks');
    return bubble?.text ? {kind: bubble.type, text: text(bubble.text), drawable: bubble.drawableId} : null;
}

/** @param {any} runtime @param {any} target */
function targetState(runtime, target) {
    const bubble = bubbleOf(target);
    const effects = Object.entries(target.effects).filter(([, value]) => value !== 0);
    return {
        name: text(target.getName()),
        is_stage: target.isStage,
        is_clone: !target.isOriginal,
        x: number(target.x),
        y: number(target.y),
        direction: target.direction,
        size: target.size,
        visible: target.visible,
        costume: text(target.getCurrentCostume().name),
        costume_number: target.currentCostume + 1,
        layer: runtime.executableTargets.indexOf(target),
        volume: target.volume,
        effects: Object.fromEntries(effects.map(([name, value]) => [name, number(value)])),
        bubble: bubble && [bubble.kind, bubble.text],
        variables: dataOf(target, '', scalar),
        lists: dataOf(target, 'list', items => items.map(scalar))
    };
}

/** @param {any} runtime @param {number} frame @param {string} answer */
function readState(runtime, frame, answer) {
    return {
        frame,
        timer: runtime.ioDevices.clock.projectTimer(),
        answer: text(answer),
        targets: runtime.targets.map((/** @type {any} */ target) => targetState(runtime, target))
    };
}

module.exports = {readState, bubbleOf};
