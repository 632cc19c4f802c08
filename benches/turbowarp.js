// Times a project in TurboWarp's VM: `node benches/turbowarp.js FILE.sb3`.
//
// The settings are those that make TurboWarp fastest. Its compiler is on and has run before the clock
// starts, the warp timer is off, nothing is drawn, and one frame follows another with no pause.

const fs = require('node:fs');
const path = require('node:path');
const {setImmediate: nextTurn} = require('node:timers/promises');
const {runInThisContext} = require('node:vm');
const {distOf} = require('../browser/packages.js');

const ignore = () => {};

/** @returns {any} */
function createVm() {
    const bundle = path.join(distOf('@turbowarp/scaffolding'), 'scaffolding-min.js');
    const element = () => ({style: {}, appendChild: ignore, getContext: ignore});
    Object.assign(globalThis, {
        window: globalThis,
        self: globalThis,
        document: {createElement: element, head: element(), documentElement: element()}
    });
    // It warns of each costume and sound, since it has nothing to show or play them with.
    Object.assign(console, {log: ignore, info: ignore, warn: ignore, error: ignore});
    runInThisContext(fs.readFileSync(bundle, 'utf8'), {filename: bundle});
    return new /** @type {any} */ (globalThis).Scaffolding.Packages.VM();
}

/** @param {string} reason @returns {never} */
function fail(reason) {
    fs.writeSync(process.stderr.fd, `${reason}\n`);
    process.exit(2);
}

/** @param {Buffer} project @returns {Promise<{said: string[], seconds: number}>} */
async function run(project) {
    const vm = createVm();
    const {runtime} = vm;
    /** @type {string[]} */
    const said = [];
    runtime.on('SAY', (/** @type {unknown} */ _target, /** @type {string} */ _kind, /** @type {unknown} */ text) => {
        if (text !== '') said.push(String(text));
    });
    runtime.on('QUESTION', (/** @type {string | null} */ question) => {
        if (question !== null) fail('the project asks a question, and a benchmark has no input');
    });
    // It would fall back to its interpreter, and the time would be unfair to it.
    runtime.on('COMPILE_ERROR', (/** @type {unknown} */ _target, /** @type {unknown} */ error) => {
        fail(`TurboWarp cannot compile the project: ${error}`);
    });

    vm.convertToPackagedRuntime();
    await vm.loadProject(project);
    vm.setCompilerOptions({enabled: true, warpTimer: false});
    runtime.currentStepTime = 1000 / 30;
    runtime.precompile();

    const start = performance.now();
    vm.greenFlag();
    while (runtime.threads.some((/** @type {any} */ thread) => !thread.updateMonitor)) {
        runtime._step();
        await nextTurn();
    }
    return {said, seconds: (performance.now() - start) / 1000};
}

async function main() {
    if (process.argv.length !== 3) fail('Usage: node benches/turbowarp.js FILE.sb3');
    const result = await run(fs.readFileSync(process.argv[2]));
    process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit());
}

main().catch(error => fail(String(error)));
