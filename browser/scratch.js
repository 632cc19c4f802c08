// Drives the real Scratch player and editor. The halves that run in the browser are in `page/`.

const fs = require('node:fs');
const path = require('node:path');
const {launchChromium} = require('./chromium.js');
const {distOf} = require('./packages.js');
const {serve} = require('./server.js');

/**
 * The methods of the global `driver` of a page, as they are called from here.
 * @template Driver
 * @typedef {{[Name in keyof Driver]: Driver[Name] extends (...all: infer All) => infer Result
 *     ? (...all: All) => Promise<Awaited<Result>> : never}} Remote
 */

const WINDOW = {width: 1400, height: 900};
const TIMEOUT_MILLISECONDS = 180_000;

/** The half of a driver that runs here. A project runs only while `step` is called. */
class Scratch {
    /** @type {string[]} What the page has thrown or logged as an error since the last `load` began. */
    errors = [];

    /** @param {import('playwright-core').Page} page @param {() => Promise<void>} close */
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

    /** @protected @param {string} name @param {unknown[]} parameters @returns {Promise<any>} */
    call(name, ...parameters) {
        return this.page.evaluate(
            async ({name, parameters}) => (await /** @type {any} */ (globalThis).driver)[name](...parameters),
            {name, parameters}
        );
    }

    /** @returns {any} This, with the methods of the page's `driver` for those that it lacks. */
    withPageMethods() {
        /** @type {(own: any, name: string) => unknown} `await` looks for a `then`. */
        const get = (own, name) => (name in own || name === 'then' ? own[name] : own.call.bind(own, name));
        return new Proxy(this, {get});
    }

    /** @param {string} file An .sb3. */
    async load(file) {
        this.errors = [];
        await this.call('load', fs.readFileSync(file, 'base64'));
    }

    /** Clicks the green flag, and runs frames. @param {number} frames */
    async run(frames) {
        await this.call('greenFlag');
        await this.call('step', frames);
    }
}

/** scratch-vm with scratch-render, and no monitors. */
class Player extends Scratch {
    /** @returns {Promise<Player & Remote<import('./page/controls.mjs').Controls>>} */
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
    /**
     * @param {number} [scale] The pixels of a picture for each pixel of the page.
     * @returns {Promise<Editor & Remote<import('./page/editor.mjs').Editor>>}
     */
    static async start(scale = 1) {
        return start(Editor, 'editor.html', [distOf('@scratch/scratch-gui')], scale);
    }

    /** @returns {Promise<Buffer>} A PNG, with the monitors. */
    async stagePicture() {
        return this.page.screenshot({clip: await this.call('stageBox')});
    }

    /**
     * @param {string} name A sprite, or `Stage`.
     * @returns {Promise<Buffer>} A PNG of all its scripts and comments.
     */
    async scriptsPicture(name) {
        await this.call('visit', name);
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
    /** @returns {Promise<ProjectPage & Remote<import('./page/project-page.mjs').ProjectPage>>} */
    static async start() {
        return start(ProjectPage, 'project-page.html', [distOf('@scratch/scratch-gui')], 1);
    }
}

/**
 * Opens a page that can reach nothing but its own server.
 * @param {typeof Scratch} Kind
 * @param {string} document
 * @param {string[]} folders
 * @param {number} scale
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
        return driver.withPageMethods();
    } catch (error) {
        await close();
        throw error;
    }
}

module.exports = {Editor, Player, ProjectPage};
