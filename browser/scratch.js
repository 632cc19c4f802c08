// Drives the real Scratch player and editor. The halves that run in the browser are in `page/`.

const fs = require('node:fs');
const path = require('node:path');
const {launchChromium} = require('./chromium.js');
const {distOf} = require('./packages.js');
const {serve} = require('./server.js');

/** @typedef {import('./page/controls.mjs').Scalar} Scalar */
/** @typedef {import('./page/controls.mjs').TargetState} TargetState */
/** @typedef {import('./page/editor.mjs').CodeArea} CodeArea */
/** @typedef {import('playwright-core').Page} Page */

const WINDOW = {width: 1400, height: 900};
const TIMEOUT_MILLISECONDS = 180_000;

/** What the player and the editor have in common. A project runs only while `step` is called. */
class Scratch {
    /** @type {string[]} What the page has thrown or logged as an error since the last `load` began. */
    errors = [];

    /** @param {Page} page @param {() => Promise<void>} close */
    constructor(page, close) {
        this.page = page;
        this.close = close;
        page.on('pageerror', error => this.errors.push(error.stack ?? error.message));
        page.on('console', message => {
            // Files that a page asks for by itself, such as its icon, say nothing about a project.
            const isAboutRequest = message.text().startsWith('Failed to load resource');
            if (message.type() === 'error' && !isAboutRequest) this.errors.push(message.text());
        });
    }

    /**
     * Calls a function that the page has put in its global `driver`.
     * @protected
     * @param {string} name
     * @param {unknown[]} parameters
     * @returns {Promise<any>}
     */
    call(name, ...parameters) {
        return this.page.evaluate(
            async ({name, parameters}) => (await /** @type {any} */ (globalThis).driver)[name](...parameters),
            {name, parameters}
        );
    }

    /** @param {string} file An .sb3. */
    async load(file) {
        this.errors = [];
        await this.call('load', fs.readFileSync(file, 'base64'));
    }

    greenFlag() {
        return this.call('greenFlag');
    }

    /** @param {number} frames */
    step(frames) {
        return this.call('step', frames);
    }

    /**
     * Taps a key: one frame down and one frame up.
     * @param {string} key Scratch's name for it.
     */
    press(key) {
        return this.call('press', key);
    }

    /** @param {number} x @param {number} y */
    moveMouse(x, y) {
        return this.call('moveMouse', x, y);
    }

    /**
     * Clicks a point of the stage: one frame down and one frame up.
     * @param {number} x
     * @param {number} y
     */
    click(x, y) {
        return this.call('click', x, y);
    }

    /**
     * Waits for a question, answers it and runs a frame.
     * @param {string} text
     */
    answer(text) {
        return this.call('answer', text);
    }

    /** @param {Record<string, Scalar | Scalar[]>} variables Of the stage, and its lists. */
    set(variables) {
        return this.call('set', variables);
    }

    /** @returns {Promise<TargetState[]>} The stage, the sprites and then the clones. */
    state() {
        return this.call('state');
    }
}

/** scratch-vm with scratch-render, and no monitors. */
class Player extends Scratch {
    static async start() {
        const names = /** @type {const} */ (['vm', 'render', 'storage', 'svg-renderer']);
        const folders = names.map(name => path.join(distOf(`@scratch/scratch-${name}`), 'web'));
        return start(Player, 'player.html', folders, 1);
    }

    /** @returns {Promise<Buffer>} A PNG. */
    async stagePicture() {
        return Buffer.from(await this.call('stagePicture'), 'base64');
    }
}

/** The whole of scratch-gui. */
class Editor extends Scratch {
    /** @param {number} [scale] The pixels of a picture for each pixel of the page. */
    static async start(scale = 1) {
        return start(Editor, 'editor.html', [distOf('@scratch/scratch-gui')], scale);
    }

    /** @returns {Promise<Buffer>} A PNG, with the monitors. */
    async stagePicture() {
        return this.page.screenshot({clip: await this.call('stageBox')});
    }

    /**
     * Selects a sprite, or `Stage`, and reads what Blockly has drawn.
     * @param {string} name
     * @returns {Promise<CodeArea>}
     */
    visit(name) {
        return this.call('visit', name);
    }

    /**
     * @param {string} name A sprite, or `Stage`.
     * @returns {Promise<Buffer>} A PNG of all its scripts and comments.
     */
    async scriptsPicture(name) {
        await this.visit(name);
        const {width, height} = await this.call('zoomToScripts');
        await this.page.setViewportSize({width: WINDOW.width + width, height: WINDOW.height + height});
        const picture = await this.page.screenshot({clip: await this.call('scrollToScripts')});
        await this.page.setViewportSize(WINDOW);
        return picture;
    }

    /** @returns {Promise<Buffer>} The file that "Save to your computer" gives. */
    async save() {
        return Buffer.from(await this.call('save'), 'base64');
    }
}

/** scratch-gui as a project's page on the website shows it. Input reaches it through `page`, as a person's does. */
class ProjectPage extends Scratch {
    static async start() {
        return start(ProjectPage, 'project-page.html', [distOf('@scratch/scratch-gui')], 1);
    }

    /** @returns {Promise<{x: number, y: number, width: number, height: number}>} In pixels of the page. */
    stageBox() {
        return this.call('stageBox');
    }

    /**
     * @param {string} name
     * @returns {Promise<number[]>} The point of the stage, nearest to the sprite's position, where a click reaches it.
     */
    findSprite(name) {
        return this.call('findSprite', name);
    }

    /** @returns {Promise<string[]>} The text that is drawn in each bubble. */
    bubbles() {
        return this.call('bubbles');
    }

    /**
     * Clicks the green flag, and leaves the frames to the browser's own timer until the next `load`.
     * `step` must not be called meanwhile.
     */
    runFreely() {
        return this.call('runFreely');
    }
}

/**
 * Opens a page that can reach nothing but its own server.
 * @template {Scratch} Driver
 * @param {new (page: Page, close: () => Promise<void>) => Driver} Kind
 * @param {string} document
 * @param {string[]} folders
 * @param {number} scale
 * @returns {Promise<Driver>}
 */
async function start(Kind, document, folders, scale) {
    const browser = await launchChromium();
    const server = await serve([path.join(__dirname, 'page'), ...folders]);
    const close = () => browser.close().finally(server.close);
    try {
        const context = await browser.newContext({viewport: WINDOW, deviceScaleFactor: scale, serviceWorkers: 'block'});
        context.setDefaultTimeout(TIMEOUT_MILLISECONDS);
        await context.route(
            address => address.origin !== server.origin,
            route => route.abort()
        );
        await context.routeWebSocket(/./, socket => socket.close());
        const driver = new Kind(await context.newPage(), close);
        await driver.page.goto(`${server.origin}/${document}`);
        await driver.page.waitForFunction('globalThis.driver?.then(Boolean)');
        return driver;
    } catch (error) {
        await close();
        throw error;
    }
}

module.exports = {Editor, Player, ProjectPage};
