// Has scratch-vm convert a project of Scratch 2 or 1.4. With no storage attached, it leaves the
// costumes and sounds alone, and Rust packs them.

const {createVm} = require('./caps.js');
const {randomStream} = require('./random.js');
const {bytesOf, text} = require('./wire.js');

/** @typedef {{file: string, text_layer: string | null, md5: string}} Source */

/**
 * Gives each costume and sound its index in `sources` in place of a hash, which may be wrong.
 * @param {any} object The stage or a sprite, as Scratch 2 saves it.
 * @param {Source[]} sources
 */
function numberAssets(object, sources) {
    /** @param {any} asset @param {string} hashKey @param {string} idKey @param {string} usualFormat */
    const number = (asset, hashKey, idKey, usualFormat) => {
        const [md5, named] = String(asset[hashKey]).toLowerCase().split('.');
        const format = named || usualFormat;
        asset[hashKey] = `${sources.length}.${format}`;
        const text_layer = asset.textLayerMD5 ? `${asset.textLayerID}.png` : null;
        sources.push({file: `${asset[idKey]}.${format}`, text_layer, md5: md5.padStart(32, '0')});
    };
    for (const costume of object.costumes ?? []) number(costume, 'baseLayerMD5', 'baseLayerID', 'png');
    for (const sound of object.sounds ?? []) number(sound, 'md5', 'soundID', 'wav');
    for (const child of object.children ?? []) numberAssets(child, sources);
}

/** @param {Uint8Array} bytes */
function characters(bytes) {
    return Array.from(bytes, byte => String.fromCharCode(byte)).join('');
}

/**
 * @param {string} input A Scratch 2 `project.json` or a whole Scratch 1.4 file, a character for each byte.
 * @returns {Generator<void, object>}
 */
function* convert(input) {
    // The same file gets the same ids every time.
    Math.random = randomStream([5, 6, 7, 8]);
    const vm = createVm();
    // Some would open a camera or a socket, and saving needs none.
    vm.extensionManager.loadExtensionURL = () => Promise.resolve();
    /** @type {Source[]} */
    const sources = [];
    /** @type {Record<string, string>} */
    const files = {};
    const {deserializeProject} = vm;
    vm.deserializeProject = async (/** @type {any} */ project, /** @type {any} */ zip) => {
        numberAssets(project, sources);
        for (const name of sources.flatMap(source => [source.file, source.text_layer ?? ''])) {
            const file = zip?.file(name);
            if (file) files[name] = characters(await file.async('uint8array'));
        }
        return deserializeProject.call(vm, project, null);
    };
    /** @type {unknown} */
    let failure = 'it never finished loading';
    vm.loadProject(bytesOf(input)).then(() => (failure = null), (/** @type {unknown} */ error) => (failure = error));
    yield;
    if (failure !== null) throw failure;
    const project = JSON.parse(vm.toJSON());
    // The VM saves the layers only when it has a renderer to ask.
    for (const [index, target] of vm.runtime.targets.entries()) {
        project.targets[index].layerOrder = vm.runtime.executableTargets.indexOf(target);
    }
    return {json: text(JSON.stringify(project)), sources, files};
}

module.exports = {convert};
