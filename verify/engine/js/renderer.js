// A stand-in for scratch-render that hands everything to the stage in Rust.

const {tell, tellPosition, ask, askTouch, forgetTouches, number} = require('./wire.js');

/** @typedef {{color4f: number[], diameter: number}} Pen */

const PEN_DRAWABLE = -1;
const PEN_SKIN = 0;
/** The one skin of all bubbles. Their text is read from the VM when a click or a screenshot needs it. */
const BUBBLE_SKIN = 'bubble';

class Renderer {
    /**
     * @param {number[][]} skinSizes The size of each costume, by its skin id.
     * @param {boolean} keepsPen
     */
    constructor(skinSizes, keepsPen) {
        this.skinSizes = skinSizes;
        this.keepsPen = keepsPen;
        /** @type {(number | string | undefined)[]} The skin of each drawable. */
        this.skins = [];
        /** @type {number[]} */
        this.freeIds = [];
        /** @type {(number[] | null | undefined)[]} Where each drawable may go unfenced; null after one move. */
        this.unfenced = [];
    }

    setLayerGroupOrdering() {}
    draw() {}
    destroySkin() {}
    getNativeSize() {
        return [480, 360];
    }

    // Skins are assigned after loading, when each costume's place in the project is known.
    createSVGSkin() {
        return 0;
    }
    getSkinSize() {
        return [0, 0];
    }
    getSkinRotationCenter() {
        return [0, 0];
    }

    /** @param {string} layer */
    createDrawable(layer) {
        if (layer === 'pen') return PEN_DRAWABLE;
        // scratch-vm takes a bubble with the id 0 for no bubble, but the stage has taken 0 by then.
        const id = this.freeIds.pop() ?? this.skins.length;
        this.skins[id] = undefined;
        tell({create: [id, layer === 'background']});
        return id;
    }
    /** @param {number} id */
    destroyDrawable(id) {
        this.freeIds.push(id);
        tell({destroy: id});
    }
    /** @param {number} id @param {number | string} skin */
    updateDrawableSkinId(id, skin) {
        if (id === PEN_DRAWABLE || this.skins[id] === skin) return;
        this.skins[id] = skin;
        this.unfenced[id] = undefined;
        if (typeof skin === 'number') tell({skin: [id, skin]});
    }
    /** @param {number} id @param {number[]} position */
    updateDrawablePosition(id, position) {
        tellPosition(id, position);
    }
    /** @param {number} id @param {number} direction @param {number[]} scale */
    updateDrawableDirectionScale(id, direction, scale) {
        this.unfenced[id] = undefined;
        tell({turn: [id, number(direction), number(scale[0]), number(scale[1])]});
    }
    /** @param {number} id @param {boolean} visible */
    updateDrawableVisible(id, visible) {
        tell({visible: [id, visible]});
    }
    /** @param {number} id @param {string} effect @param {number} value */
    updateDrawableEffect(id, effect, value) {
        tell({effect: [id, effect, number(value)]});
    }
    /** @param {number} id @param {number} order @param {string} _layer @param {boolean} [isRelative] */
    setDrawableOrder(id, order, _layer, isRelative) {
        forgetTouches();
        return ask({order: [id, number(order), Boolean(isRelative)]});
    }

    // The stage lays a bubble out itself, so the VM's own layout gets dummy sizes.
    createTextSkin() {
        return BUBBLE_SKIN;
    }
    updateTextSkin() {}
    getBoundsForBubble() {
        return {left: 0, right: 0, top: 0, bottom: 0};
    }
    /** @param {number} id */
    getCurrentSkinSize(id) {
        const skin = this.skins[id];
        return typeof skin === 'number' ? this.skinSizes[skin] : [0, 0];
    }

    /** @param {number} id @param {number[]} position */
    getFencedPositionOfDrawable(id, position) {
        // Asking for the area pays only for a sprite that moves more often than it turns.
        if (this.unfenced[id] === null) this.unfenced[id] = ask({unfenced_area: id}).map(Number);
        const area = (this.unfenced[id] ??= null);
        if (area && position[0] > area[0] && position[0] < area[1] && position[1] > area[2] && position[1] < area[3]) {
            return position;
        }
        const [x, y] = ask({fence: [id, number(position[0]), number(position[1])]});
        return [x === null ? position[0] : Number(x), y === null ? position[1] : Number(y)];
    }
    /** @param {number} id */
    getBounds(id) {
        const [left, right, bottom, top] = ask({bounds: id}).map(Number);
        return {left, right, bottom, top};
    }
    /** @param {number} id @param {number[]} others */
    isTouchingDrawables(id, others) {
        return askTouch({touches_drawables: [id, others]});
    }
    /** @param {number} id @param {number | undefined} x @param {number} y */
    drawableTouching(id, x, y) {
        return x !== undefined && askTouch({touches_point: [id, [x, y]]});
    }
    /** @param {number} id @param {number[]} colour @param {number[]} [mask] */
    isTouchingColor(id, colour, mask) {
        return askTouch({touches_colour: [id, colour, mask ?? null]});
    }
    /** @param {number} x @param {number} y */
    pick(x, y) {
        return ask({pick: [x, y]});
    }

    createPenSkin() {
        return PEN_SKIN;
    }
    penClear() {
        if (this.keepsPen) tell({pen_clear: []});
    }
    /** @param {number} _skin @param {number} id */
    penStamp(_skin, id) {
        if (this.keepsPen) tell({pen_stamp: id});
    }
    /** @param {number} skin @param {Pen} pen @param {number} x @param {number} y */
    penPoint(skin, pen, x, y) {
        this.penLine(skin, pen, x, y, x, y);
    }
    /** @param {number} _skin @param {Pen} pen @param {number[]} ends */
    penLine(_skin, pen, ...ends) {
        if (this.keepsPen) tell({pen_line: [pen.color4f.map(number), number(pen.diameter), ends.map(number)]});
    }
}

module.exports = {Renderer};
