// The page of `scratchproof serve`: the real Scratch player and editor, kept at the server's last good build.

/** @typedef {{name: string, build: string | null, error: string | null}} ServerState */
/** @typedef {{title: string, text: string}} Problem */

const POLL_MILLISECONDS = 150;
/** A suspended server accepts a request and never answers it. */
const PATIENCE_MILLISECONDS = 10_000;

const {GUI} = /** @type {any} */ (globalThis);

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Writing the same text again would drop the user's selection, and have a screen reader repeat it.
 * @param {Element} node
 * @param {string} text
 */
function write(node, text) {
    if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLElement} button @param {() => void} act */
function onPress(button, act) {
    button.addEventListener('click', () => {
        // Scratch ignores the keyboard while a button has the focus.
        button.blur();
        act();
    });
}

/** @param {unknown} failure The VM rejects with errors, strings and plain objects. */
function explain(failure) {
    if (failure instanceof Error) return failure.message;
    return typeof failure === 'string' ? failure : JSON.stringify(failure);
}

/** The panel that lies over the stage. */
class ProblemPanel {
    #panel = element('problem');
    #title = element('problem-title');
    #text = element('problem-text');
    /** @type {Problem | null} */
    #problem = null;
    #isDismissed = false;

    constructor() {
        onPress(element('dismiss'), () => this.#dismiss(true));
        onPress(element('recall'), () => this.#dismiss(false));
    }

    /** @param {Problem | null} problem */
    show(problem) {
        if (problem?.text !== this.#problem?.text) this.#isDismissed = false;
        this.#problem = problem;
        this.#draw();
    }

    /** @param {boolean} isDismissed */
    #dismiss(isDismissed) {
        this.#isDismissed = isDismissed;
        this.#draw();
    }

    #draw() {
        // Each view makes a stage of its own. Inside it, the panel follows its size and full screen.
        const holder = document.querySelector('[class*="stage_stage-wrapper_"]') ?? document.body;
        if (this.#panel.parentElement !== holder) holder.append(this.#panel);
        write(this.#title, this.#problem?.title ?? '');
        write(this.#text, this.#problem?.text ?? '');
        this.#panel.hidden = !this.#problem || this.#isDismissed;
        element('recall').hidden = !this.#problem || !this.#isDismissed;
    }
}

/** scratch-gui, whose player and editor share one VM. */
class Scratch {
    #editor;
    #vm;
    /** Only the stop button undoes this, so a project that has stopped itself is tried again. */
    #shouldRun = false;
    /** @type {ArrayBuffer | null} */
    #lastGood = null;

    /** @returns {Promise<Scratch>} Once the default project is in, which would replace any loaded sooner. */
    static start() {
        return new Promise(resolve => {
            if (!GUI) throw new Error('Its script did not load. Reload the page.');
            if (!document.createElement('canvas').getContext('webgl')) {
                throw new Error('It needs WebGL, which this browser lacks or has turned off.');
            }
            const editor = new GUI.EditorState({locale: 'en', isPlayerOnly: true});
            GUI.createStandaloneRoot(editor, element('gui')).render({
                projectId: '0',
                noBeforeUnloadHandler: true,
                onProjectLoaded: () => resolve(editor)
            });
        }).then(editor => new Scratch(editor));
    }

    /** @param {any} editor */
    constructor(editor) {
        this.#editor = editor;
        const vm = (this.#vm = this.#state.vm);
        vm.on('PROJECT_START', () => (this.#shouldRun = true));
        // The button goes through the VM. The flag, a load and `stop all` go straight to its runtime.
        const stopAll = vm.stopAll.bind(vm);
        vm.stopAll = () => {
            this.#shouldRun = false;
            stopAll();
        };
        // Without a good build, the stage is to be empty.
        vm.deleteSprite(vm.editingTarget.id);
        // The player would wait for the flag before it drew a new build.
        vm.start();
    }

    get #state() {
        return this.#editor.store.getState().scratchGui;
    }

    get hasProject() {
        return this.#lastGood !== null;
    }

    /** @param {boolean} isInside */
    seeInside(isInside) {
        this.#editor.dispatch(GUI.setPlayer(!isInside));
    }

    /** @param {string} title What "Save to your computer" calls its file. */
    setTitle(title) {
        if (title !== this.#state.projectTitle) this.#editor.dispatch({type: 'projectTitle/SET_PROJECT_TITLE', title});
    }

    /**
     * If Scratch refuses the file, this goes back to the last one that it took, and throws.
     * @param {ArrayBuffer} file
     */
    async load(file) {
        const vm = this.#vm;
        const {runtime, editingTarget: selected} = vm;
        const stage = runtime.getTargetForStage();
        const skins = runtime.targets.flatMap((/** @type {any} */ target) =>
            target.isOriginal ? target.getCostumes().map((/** @type {any} */ costume) => costume.skinId) : []
        );
        const isRunning = runtime.threads.some((/** @type {any} */ thread) => !thread.updateMonitor);
        const wasReplaced = () => runtime.getTargetForStage() !== stage;
        const hadProject = this.hasProject;
        this.#shouldRun ||= isRunning;

        // Scratch would ask its website for a costume or sound that the file lacks.
        const {storage} = this.#state.config;
        const {assetHost} = storage;
        storage.setAssetHost(location.origin);
        // Drawing blocks is slow, and the VM would draw the first sprite's before the selected one's.
        vm.emitWorkspaceUpdate = () => {};
        try {
            await vm.loadProject(file);
            this.#lastGood = file;
        } catch (failure) {
            if (wasReplaced() && this.#lastGood) await vm.loadProject(this.#lastGood);
            throw failure;
        } finally {
            storage.setAssetHost(assetHost);
            if (hadProject && selected) this.#select(selected);
            delete vm.emitWorkspaceUpdate;
            if (wasReplaced() && vm.editingTarget) {
                vm.emitWorkspaceUpdate();
                if (this.#shouldRun) vm.greenFlag();
            }
            // The VM never frees a project's pictures, which adds up over a day of saves.
            if (wasReplaced()) for (const skin of skins) if (vm.renderer._allSkins[skin]) vm.renderer.destroySkin(skin);
        }
    }

    /** @param {any} old A target of the build before, whose namesake gets its place in the code area. */
    #select(old) {
        const {runtime} = this.#vm;
        const target = old.isStage ? runtime.getTargetForStage() : runtime.getSpriteTargetByName(old.getName());
        if (!target) return;
        const place = this.#state.workspaceMetrics.targets[old.id];
        if (place) {
            this.#editor.dispatch({type: 'scratch-gui/workspace-metrics/UPDATE_METRICS', ...place, targetID: target.id});
        }
        this.#vm.setEditingTarget(target.id);
    }
}

/** @param {string} path */
async function get(path) {
    const response = await fetch(path, {cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MILLISECONDS)});
    if (!response.ok) throw new Error(`${path} gave ${response.status}`);
    return response;
}

/** @param {string} text @param {boolean} [isAlarm] */
function setStatus(text, isAlarm = false) {
    write(element('status'), text);
    element('status').classList.toggle('alarm', isAlarm);
}

/** @param {Scratch} scratch */
function offerSwitch(scratch) {
    const button = element('switch');
    button.removeAttribute('disabled');
    onPress(button, () => {
        const isInside = document.body.dataset.view === 'player';
        document.body.dataset.view = isInside ? 'editor' : 'player';
        write(button, isInside ? 'Back to Player' : 'See Inside');
        scratch.seeInside(isInside);
    });
}

/**
 * One loop both asks and loads, so loads never overlap, and builds that come and go during one are skipped.
 * @param {Scratch} scratch
 * @param {ProblemPanel} panel
 */
async function follow(scratch, panel) {
    /** @type {string | null} */
    let tried = null;
    /** @type {Problem | null} */
    let refusal = null;
    /** @type {string | null} */
    let error = null;
    let status = 'No build yet';

    for (;;) {
        try {
            const state = /** @type {ServerState} */ (await (await get('/state')).json());
            error = state.error;
            write(element('name'), state.name);
            document.title = `${state.name} - scratchproof`;
            scratch.setTitle(state.name);
            if (state.build && state.build !== tried) {
                const file = await (await get('/project.sb3')).arrayBuffer();
                tried = state.build;
                try {
                    await scratch.load(file);
                    refusal = null;
                    status = `Loaded at ${new Date().toLocaleTimeString()}`;
                    document.body.dataset.build = tried;
                } catch (failure) {
                    refusal = {title: 'Scratch cannot load this build.', text: explain(failure)};
                }
            }
            setStatus(status);
        } catch {
            setStatus('The server is gone. Waiting…', true);
        }
        const problem = error ? {title: 'The build failed.', text: error} : refusal;
        const kept = scratch.hasProject ? ' The last good one stays.' : '';
        panel.show(problem && {...problem, title: problem.title + kept});
        document.body.dataset.ready = '';
        await new Promise(resolve => setTimeout(resolve, POLL_MILLISECONDS));
    }
}

const panel = new ProblemPanel();
Scratch.start().then(scratch => {
    offerSwitch(scratch);
    follow(scratch, panel);
}).catch(failure => {
    setStatus('');
    panel.show({title: 'Scratch cannot start.', text: explain(failure)});
});
