// The stage, the sprites and the clones. Each asks for its pose when it is first read after a change.

const {call, complete, text} = require('./host.js');
const {Variable} = require('./variables.js');

/** @typedef {InstanceType<typeof import('./variables.js').Variable>} Variable */
/** @typedef {import('./suite.js').Bounds} Bounds */
/** @typedef {{name: string, isStage: boolean, costumes: import('./suite.js').Costume[], variables: string[], lists: string[]}} Description */

const NO_EFFECTS = {color: 0, fisheye: 0, whirl: 0, pixelate: 0, mosaic: 0, brightness: 0, ghost: 0};

/** @param {any[]} pose As Rust sends it. */
function named([x, y, direction, size, visible, currentCostume, layerOrder, volume, sayText, effects]) {
    return {
        x, y, pos: {x, y}, direction, size, visible, currentCostume, layerOrder, volume, sayText,
        effects: {...NO_EFFECTS, ...effects}
    };
}

/** Scratch takes a colour's parts as bytes. @param {Iterable<number>} rgb */
function bytes(rgb) {
    return [...rgb].slice(0, 3).map(part => part & 255);
}

/** All targets of a run. One target is always the same object. */
class Cast {
    /** The frames run so far. */
    frame = 0;
    /** Goes up whenever what a sprite has read may no longer hold. */
    version = 0;
    /** @type {Variable[]} */
    lists = [];
    /** @type {Sprite[] | null} */
    living = null;
    /** @type {Map<number, Sprite>} */
    known = new Map();

    constructor() {
        /** @type {Description[]} */
        this.descriptions = call('project');
        this.originals = this.descriptions.map((_, id) => this.sprite(id, id));
        this.stage = /** @type {Sprite} */ (this.originals.find(sprite => sprite.isStage));
    }

    /** @param {number} id @param {number} original */
    sprite(id, original) {
        let sprite = this.known.get(id);
        if (!sprite) this.known.set(id, (sprite = new Sprite(this, id, original)));
        return sprite;
    }

    /** @param {boolean} [mayHaveClones] */
    forget(mayHaveClones = true) {
        this.version++;
        this.living = mayHaveClones ? null : this.originals;
    }

    /** Asks for something that changes the project. @param {object | string} request */
    change(request) {
        call(request);
        this.forget();
    }

    /** @returns {Sprite[]} */
    all() {
        return (this.living ??= this.originals.concat(
            call('clones').map((/** @type {number[]} */ [id, original]) => this.sprite(id, original))
        ));
    }

    /** @type {Set<Sprite>} */
    #reported = new Set();

    /** Those that no earlier call has given. @param {(sprite: Sprite) => unknown} [condition] */
    fresh(condition) {
        const found = this.all().filter(sprite => !this.#reported.has(sprite) && (!condition || condition(sprite)));
        for (const sprite of found) this.#reported.add(sprite);
        return found;
    }
}

class Sprite {
    #cast;
    #id;
    #original;
    #version = -1;
    /** @type {any[]} */
    #pose = [];
    #oldFrame = -1;
    /** @type {any[]} */
    #oldPose = [];
    /** @type {Variable[] | null} */
    #variables = null;
    /** @type {Map<string, Variable>} */
    #lists = new Map();
    /** @type {(() => void) | null} */
    #onMoved = null;
    /** @type {(() => void) | null} */
    #onVisualChange = null;

    /** How many sprites have each hook of their own. */
    static hooks = {moves: 0, looks: 0};

    /** @param {Cast} cast @param {number} id @param {number} original */
    constructor(cast, id, original) {
        this.#cast = cast;
        this.#id = id;
        this.#original = original;
        this.id = String(id);
        this.name = cast.descriptions[original].name;
        this.isStage = cast.descriptions[original].isStage;
        this.isOriginal = id === original;
    }

    #read() {
        if (this.#version !== this.#cast.version) {
            this.#pose = call({pose: [this.#id, false]});
            this.#version = this.#cast.version;
        }
        return this.#pose;
    }

    get x() { return this.#read()[0]; }
    get y() { return this.#read()[1]; }
    get pos() { return {x: this.x, y: this.y}; }
    get direction() { return this.#read()[2]; }
    get size() { return this.#read()[3]; }
    get visible() { return this.#read()[4]; }
    get currentCostume() { return this.#read()[5]; }
    get layerOrder() { return this.#read()[6]; }
    get volume() { return this.#read()[7]; }
    get sayText() { return this.#read()[8]; }
    get effects() { return named(this.#read()).effects; }
    get exists() { return this.#read()[10]; }
    /** @returns {Bounds} */
    get bounds() { return call({bounds: this.#id}) ?? {left: this.x, right: this.x, bottom: this.y, top: this.y}; }

    get old() {
        if (this.#oldFrame !== this.#cast.frame) {
            this.#oldPose = call({pose: [this.#id, true]});
            this.#oldFrame = this.#cast.frame;
        }
        return named(this.#oldPose);
    }

    updateOld() {
        this.#oldPose = this.#read();
        this.#oldFrame = this.#cast.frame;
    }

    get onMoved() { return this.#onMoved; }
    set onMoved(hook) {
        Sprite.hooks.moves += Number(Boolean(hook)) - Number(Boolean(this.#onMoved));
        this.#onMoved = hook;
    }

    get onVisualChange() { return this.#onVisualChange; }
    set onVisualChange(hook) {
        Sprite.hooks.looks += Number(Boolean(hook)) - Number(Boolean(this.#onVisualChange));
        this.#onVisualChange = hook;
    }

    /** @param {number} x @param {number} y */
    isPointInBounds(x, y) {
        return this.isIntersectingBounds({left: x, right: x, bottom: y, top: y});
    }

    /** @param {Bounds} other */
    isIntersectingBounds(other) {
        const {left, right, bottom, top} = this.bounds;
        return left <= other.right && other.left <= right && bottom <= other.top && other.bottom <= top;
    }

    /** @param {object | string} thing */
    #touches(thing) { return call({touches: [this.#id, thing]}) === true; }
    isTouchingMouse() { return this.#touches('mouse'); }
    isTouchingEdge() { return this.#touches('edge'); }
    /** @param {string} name */
    isTouchingSprite(name) { return this.#touches({sprite: text(name)}); }
    /** @param {number[]} rgb */
    isTouchingColor(rgb) { return this.#touches({colour: [bytes(rgb), null]}); }
    /** @param {number[]} rgb @param {number[]} own */
    isColorTouchingColor(rgb, own) { return this.#touches({colour: [bytes(rgb), bytes(own)]}); }

    /** @param {((variable: Variable) => unknown) | null} [condition] @returns {Variable[]} */
    getVariables(condition, skipStage = true) {
        const cast = this.#cast;
        this.#variables ??= cast.descriptions[this.#original].variables.map(name => new Variable(cast, this, name, false));
        const all = this.#variables.concat(skipStage || this.isStage ? [] : cast.stage.getVariables());
        return condition ? all.filter(variable => condition(variable)) : all;
    }

    /** @param {string} name */
    getVariable(name, skipStage = true) {
        return this.getVariables(null, skipStage).find(variable => variable.name === name);
    }

    /** @returns {Variable[]} */
    getLists(skipStage = true) {
        const own = this.#cast.descriptions[this.#original].lists.map(name => this.#list(name));
        return skipStage || this.isStage ? own : own.concat(this.#cast.stage.getLists());
    }

    /** @param {string} name @returns {Variable | undefined} */
    getList(name, skipStage = true) {
        if (this.#cast.descriptions[this.#original].lists.includes(name)) return this.#list(name);
        return skipStage ? undefined : this.#cast.stage.getList(name);
    }

    /** @param {string} name */
    #list(name) {
        let list = this.#lists.get(name);
        if (!list) {
            this.#lists.set(name, (list = new Variable(this.#cast, this, name, true)));
            this.#cast.lists.push(list);
        }
        return list;
    }

    /** @returns {Sprite} */
    getOriginal() { return this.#cast.originals[this.#original]; }
    getInstances() { return this.getClones(true); }
    /** @returns {Sprite[]} */
    getClones(withSelf = false) {
        return this.#cast.all().filter(other => other.#original === this.#original && (withSelf || !other.isOriginal));
    }

    /** @param {number} index */
    getClone(index) { return this.getClones()[index]; }
    getCloneCount(withSelf = false) { return this.getClones(withSelf).length; }
    /** @returns {Sprite[]} */
    getNewClones() {
        if (this.#cast.living === this.#cast.originals) return [];
        return this.#cast.fresh(other => !other.isOriginal && other.#original === this.#original);
    }

    getCostumes() { return this.#cast.descriptions[this.#original].costumes.map(it => complete({...it}, 'costume')); }
    /** @param {number} index */
    getCostumeByIndex(index) { return this.getCostumes()[index]; }
    /** @param {string} name */
    getCostumeByName(name) { return this.getCostumes().find(costume => costume.name === name); }
    getCostumeCount() { return this.getCostumes().length; }
}

complete(Sprite.prototype, 'sprite');

module.exports = {Cast, Sprite};
