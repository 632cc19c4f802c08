// A variable or a list of one sprite or clone. Its values are always text.

const {call, complete} = require('./host.js');

/** @typedef {InstanceType<typeof import('./sprites.js').Cast>} Cast */
/** @typedef {InstanceType<typeof import('./sprites.js').Sprite>} Sprite */

class Variable {
    /** @type {{frame: number, value: any} | null} What `updateOld` took, which holds until the next frame. */
    #kept = null;
    #cast;
    #id;
    #isList;

    /**
     * @param {Cast} cast
     * @param {Sprite} sprite
     * @param {string} name
     * @param {boolean} isList
     */
    constructor(cast, sprite, name, isList) {
        this.#cast = cast;
        this.#id = Number(sprite.id);
        this.#isList = isList;
        this.sprite = sprite;
        this.name = name;
        if (isList) this.updateOld();
    }

    /** @returns {any} */
    get value() {
        return call(this.#isList ? {list: [this.#id, this.name]} : {variable: [this.#id, this.name, false]});
    }

    get valueAsNumber() {
        return this.#isList ? this.value.map(Number) : Number(this.value);
    }

    /** Rust keeps no past of lists, so each one that a test holds is updated before every frame. */
    get old() {
        const kept = this.#kept;
        if (kept && (this.#isList || kept.frame === this.#cast.frame)) return {value: kept.value};
        return {value: call({variable: [this.#id, this.name, true]})};
    }

    updateOld() {
        this.#kept = {frame: this.#cast.frame, value: this.value};
    }
}

complete(Variable.prototype, 'variable');

module.exports = {Variable};
