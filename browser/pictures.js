// Pictures of the real stage.

const {PNG} = require('pngjs');
const {write} = require('./scratchproof.js');

/** Saves the stage for people to look at. @param {{stagePicture(): Promise<Buffer>}} scratch @param {string} name */
async function photograph(scratch, name) {
    const picture = await scratch.stagePicture();
    write(`${name}.png`, picture);
    return PNG.sync.read(picture);
}

/** @type {(picture: PNG, box: number[], isWanted: (colour: Buffer) => boolean) => number} */
function countPixels({data, width}, [left, top, right, bottom], isWanted) {
    let count = 0;
    for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
            const start = 4 * (y * width + x);
            if (isWanted(data.subarray(start, start + 3))) count++;
        }
    }
    return count;
}

module.exports = {countPixels, photograph};
