// Scratch's own VM, renderer and storage, put together as the website does.

import {Controls, decode} from './controls.mjs';

const {VirtualMachine, ScratchRender, ScratchStorage, ScratchSVGRenderer} = /** @type {any} */ (globalThis);

class Player extends Controls {
    constructor() {
        super(new VirtualMachine());
        this.canvas = document.body.appendChild(document.createElement('canvas'));
        this.renderer = new ScratchRender(this.canvas);
        this.renderer.resize(480, 360);
        this.vm.attachRenderer(this.renderer);
        this.vm.attachStorage(new ScratchStorage.ScratchStorage());
        this.vm.attachV2BitmapAdapter(new ScratchSVGRenderer.BitmapAdapter());
    }

    /** @param {string} base64 */
    async load(base64) {
        await this.vm.loadProject(decode(base64));
        // An SVG costume has no pixels until the browser has decoded it, and nothing waits for that.
        const isDecoding = (/** @type {any} */ skin) => skin?._svgImageLoaded === false && skin.size[0] > 0;
        while (this.renderer._allSkins.some(isDecoding)) await new Promise(requestAnimationFrame);
        this.renderer.draw();
    }

    stagePicture() {
        this.renderer.draw();
        return this.canvas.toDataURL('image/png').split(',')[1];
    }
}

Object.assign(globalThis, {driver: Promise.resolve(new Player())});
