// Scratch's caps on lists and clones: tells Rust what they drop, or lifts them.

const {wrap} = require('./observer.js');
const {tell, text} = require('./wire.js');

/** @type {{owner: any, name: string, value: number}[]} The list's cap and the clones', as the VM has them. */
let caps = [];

/**
 * The class that holds the cap on lists shows itself only when the VM binds its blocks.
 * @returns {any} A new VM.
 */
function createVm() {
    const create = () => new (/** @type {any} */ (globalThis).VirtualMachine)();
    if (caps.length > 0) return create();
    const {bind} = Function.prototype;
    const classes = new Set();
    Function.prototype.bind = function (/** @type {any} */ owner, /** @type {any[]} */ ...rest) {
        classes.add(owner?.constructor);
        return bind.call(this, owner, ...rest);
    };
    const vm = create();
    Function.prototype.bind = bind;
    const candidates = [...classes, vm.runtime.constructor];
    caps = ['LIST_ITEM_LIMIT', 'MAX_CLONES'].map(name => {
        const owner = candidates.find(candidate => candidate?.[name]);
        return {owner, name, value: owner[name]};
    });
    return vm;
}

/** @param {any} runtime @param {boolean} areOn @param {boolean} includeLists */
function setCaps(runtime, areOn, includeLists) {
    const [mostItems, mostClones] = [areOn && includeLists, areOn].map((isOn, index) => isOn ? caps[index].value : Infinity);
    Object.defineProperty(caps[0].owner, caps[0].name, {value: mostItems});
    Object.defineProperty(caps[1].owner, caps[1].name, {value: mostClones});
    if (!areOn) return;
    const told = new Set();
    /** @param {string | null} list */
    const tellOnce = list => {
        if (!told.has(list)) tell({capped: list});
        told.add(list);
    };
    wrap(runtime, ['data_addtolist', 'data_insertatlist'], primitive => (args, util) => {
        const list = util.target.lookupOrCreateList(args.LIST.id, args.LIST.name);
        if (list.value.length >= mostItems) tellOnce(text(list.name));
        return primitive(args, util);
    });
    const {clonesAvailable} = runtime;
    runtime.clonesAvailable = () => {
        const isAvailable = clonesAvailable.call(runtime);
        if (!isAvailable) tellOnce(null);
        return isAvailable;
    };
}

module.exports = {createVm, setCaps};
