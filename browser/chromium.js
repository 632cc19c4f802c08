// Finds and starts the installed Chromium.

const fs = require('node:fs');
const path = require('node:path');
const {chromium} = require('playwright-core');

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** @returns {string} */
function findChromium() {
    if (process.env.CHROMIUM) return process.env.CHROMIUM;
    const folders = (process.env.PATH ?? '').split(path.delimiter);
    const found = NAMES.flatMap(name => folders.map(folder => path.join(folder, name))).find(fs.existsSync);
    if (!found) throw new Error('cannot find Chromium on PATH; install it, or set CHROMIUM to its path');
    return found;
}

/** A browser that draws in software, so that pictures do not depend on the graphics card. */
function launchChromium() {
    return chromium.launch({
        executablePath: findChromium(),
        args: [
            '--use-angle=swiftshader',
            '--enable-unsafe-swiftshader',
            '--disable-gpu-compositing',
            '--disable-gpu-rasterization',
            '--disable-accelerated-2d-canvas',
            '--autoplay-policy=no-user-gesture-required',
            // Playwright's routing covers the page, and this covers Chromium's own requests.
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
        ]
    });
}

module.exports = {launchChromium};
