// Takes a picture of a project in the real Scratch editor.

const fs = require('node:fs');
const path = require('node:path');
const {parseArgs} = require('node:util');
const {Editor} = require('./scratch.js');

const USAGE = `Usage: node browser/screenshot.js FILE.sb3 OUT.png [OPTIONS]

Clicks the green flag, runs two frames, gives the inputs in the order written, and saves the stage.

  --keys g,t        Tap keys, such as space or "up arrow"
  --click X,Y       Click a point of the stage
  --answer TEXT     Wait for a question and answer it
  --set NAME=VALUE  Set a variable of the stage
  --frames N        Run frames; without this option, 30 follow the last input
  --scripts SPRITE  Save the code area of a sprite, or of Stage, and run nothing
  --scale N         Pixels in the picture for each on the page [default: 1]`;

const TEXT = /** @type {const} */ ({type: 'string'});
const OPTIONS = {keys: TEXT, click: TEXT, answer: TEXT, set: TEXT, frames: TEXT, scripts: TEXT, scale: TEXT};

/** @param {string} option @param {string} text @param {RegExp} form @param {string} example */
function parts(option, text, form, example) {
    const match = form.exec(text);
    if (!match) throw new Error(`--${option} takes a value such as ${example}, not "${text}"`);
    return match.slice(1);
}

/**
 * @param {string} option
 * @param {string} value
 * @returns {((editor: Awaited<ReturnType<typeof Editor.start>>) => Promise<unknown>)[]}
 */
function actionsOf(option, value) {
    switch (option) {
        case 'keys':
            return value.split(',').map(key => editor => editor.press(key));
        case 'click': {
            const [x, y] = parts(option, value, /^(-?\d+), *(-?\d+)$/, '-100,50').map(Number);
            return [editor => editor.click(x, y)];
        }
        case 'answer':
            return [editor => editor.answer(value)];
        case 'set': {
            const [name, content] = parts(option, value, /^([^=]+)=(.*)$/s, 'seed=7');
            return [editor => editor.set({[name]: content})];
        }
        case 'frames': {
            const [frames] = parts(option, value, /^(\d+)$/, '30').map(Number);
            return [editor => editor.step(frames)];
        }
        default:
            return [];
    }
}

async function main() {
    // Strict parsing would take the -100 of `--click -100,50` for an option.
    const {positionals, tokens} = parseArgs({options: OPTIONS, strict: false, tokens: true});
    const options = tokens.filter(token => token.kind === 'option');
    const isKnown = options.every(({name, value}) => Object.hasOwn(OPTIONS, name) && value !== undefined);
    if (positionals.length !== 2 || !isKnown) throw new Error(USAGE);
    const [file, output] = positionals;
    const {scripts, frames, scale = '1'} = Object.fromEntries(options.map(({name, value}) => [name, value]));
    const actions = options.flatMap(({name, value = ''}) => actionsOf(name, value));
    if (frames === undefined) actions.push(editor => editor.step(30));
    fs.accessSync(file);

    const editor = await Editor.start(Number(parts('scale', scale, /^([1-4](?:\.\d+)?)$/, '2')[0]));
    try {
        await editor.load(file);
        if (scripts === undefined) {
            await editor.run(2);
            for (const action of actions) await action(editor);
        }
        const picture = await (scripts === undefined ? editor.stagePicture() : editor.scriptsPicture(scripts));
        fs.mkdirSync(path.dirname(output), {recursive: true});
        fs.writeFileSync(output, picture);
        for (const error of editor.errors) console.error(`The editor reported: ${error}`);
        if (editor.errors.length > 0) process.exitCode = 1;
    } finally {
        await editor.close();
    }
}

main().catch(error => {
    console.error(error.message.replace(/^page\.evaluate: (Error: )?|\n +at .*/g, ''));
    process.exitCode = 2;
});
