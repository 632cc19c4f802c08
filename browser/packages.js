// Fetches Scratch's and TurboWarp's own bundles. They are self-contained, so `npm pack` spares the
// large tree of dependencies that `npm install` would bring.

const {execFileSync} = require('node:child_process');
const {createHash} = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

/** The version of each package, and the SHA-256 of its archive. */
const PINS = {
    '@scratch/scratch-gui': ['15.2.0', '85d60daef98f4a4a7f2a47d832a444b8c996efb93f27c9169a572fecb107f04b'],
    '@scratch/scratch-render': ['15.1.1', '63370099ab1c93777318d65e746361bf5c6029ab7709e976907ebdc4feef44fe'],
    '@scratch/scratch-storage': ['15.1.1', '71a00306edc626cc08de78e0dd98461e5214176d308453ecde3f5c133d2a710b'],
    '@scratch/scratch-svg-renderer': ['15.1.1', 'c988974da28d6fc9a70f52f6af1a6825c492bfb0422022bbef32421b473afa2d'],
    '@scratch/scratch-vm': ['15.1.1', 'de269e0a0df88cec634a6beae1dd02384516aede098ca69961fc35b7e8c73a44'],
    '@turbowarp/scaffolding': ['0.4.0', 'd8dfc4b52c132f043b8341291074c0806f4e807d62a2da5d3068b83937722e4d'],
    'scratch-render-fonts': ['1.0.252', '4a6aae6de5b985dd343f6332a4e46ca5c2510b4341d70a42f4cfb76dd6c0d906']
};

const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'scratchproof', 'packages');

/**
 * The folder of a pinned package that browsers load, which is fetched on first use.
 * @param {keyof typeof PINS} name
 * @param {string} [part] Its name in the package.
 * @returns {string}
 */
function distOf(name, part = 'dist') {
    const [version, sha256] = PINS[name];
    const folder = path.join(CACHE, `${path.basename(name)}-${version}`);
    if (!fs.existsSync(folder)) download(`${name}@${version}`, sha256, part, folder);
    return folder;
}

/**
 * @param {string} specifier
 * @param {string} sha256
 * @param {string} part
 * @param {string} destination It appears whole or not at all.
 */
function download(specifier, sha256, part, destination) {
    console.error(`Fetching ${specifier}`);
    fs.mkdirSync(CACHE, {recursive: true});
    const cwd = fs.mkdtempSync(path.join(CACHE, 'partial-'));
    try {
        execFileSync('npm', ['pack', '--ignore-scripts', '--loglevel=error', '--pack-destination', cwd, specifier]);
        const [archive] = fs.readdirSync(cwd);
        const found = createHash('sha256')
            .update(fs.readFileSync(path.join(cwd, archive)))
            .digest('hex');
        if (found !== sha256) throw new Error(`the SHA-256 of ${specifier} is ${found}, not ${sha256}`);
        execFileSync('tar', ['-xzf', archive, '--exclude=*.map', `package/${part}`], {cwd});
        // Another process may have got there first.
        if (!fs.existsSync(destination)) fs.renameSync(path.join(cwd, 'package', part), destination);
    } finally {
        fs.rmSync(cwd, {recursive: true, force: true});
    }
}

module.exports = {distOf};
