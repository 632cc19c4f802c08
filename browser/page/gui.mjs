// What the editor and the project page, both made of scratch-gui, have in common.

import {Controls, decode} from './controls.mjs';

const {GUI} = /** @type {any} */ (globalThis);

/** React and Blockly both draw a little after they are told to. */
export async function settle() {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    await new Promise(resolve => setTimeout(resolve, 100));
}

export class GuiControls extends Controls {
    /** @param {string} base64 */
    async load(base64) {
        await this.vm.loadProject(decode(base64));
        await settle();
        // From here on, only `step` runs frames.
        this.vm.runtime.quit();
    }

    async stageBox() {
        await settle();
        this.vm.renderer.draw();
        const {x, y, width, height} = this.vm.renderer.canvas.getBoundingClientRect();
        return {x, y, width, height};
    }
}

/**
 * @param {{isPlayerOnly: boolean}} mode
 * @returns {Promise<any>} The VM, once the default project is in, which would replace any loaded sooner.
 */
export function startGui(mode) {
    return new Promise(resolve => {
        /** @type {unknown} */
        let vm;
        GUI.createStandaloneRoot(new GUI.EditorState({locale: 'en', ...mode}), document.getElementById('gui')).render({
            projectId: '0',
            onVmInit: (/** @type {unknown} */ made) => (vm = made),
            onProjectLoaded: () => resolve(settle().then(() => vm))
        });
    });
}
