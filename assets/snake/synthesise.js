// Writes Snake's sounds beside this file: `node assets/snake/synthesise.js`.

const fs = require('node:fs');
const path = require('node:path');

const RATE = 22050;

/** @typedef {{start: number, seconds: number, from: number, to: number}} Note In seconds and hertz. */

/**
 * A plucked tone with one overtone, whose pitch glides.
 * @param {Note} note
 * @param {number} time
 */
function sample({start, seconds, from, to}, time) {
    const age = time - start;
    if (age < 0 || age > seconds) return 0;
    const phase = 2 * Math.PI * age * (from + ((to - from) * age / seconds / 2));
    const loudness = Math.min(1, age / 0.004) * ((1 - (age / seconds)) ** 2);
    return 0.22 * loudness * (Math.sin(phase) + (0.3 * Math.sin(2 * phase)));
}

/** @param {string} name @param {Note[]} notes */
function write(name, notes) {
    const count = Math.ceil(RATE * Math.max(...notes.map(note => note.start + note.seconds)));
    const file = Buffer.alloc(44 + (2 * count));
    file.write('RIFF....WAVEfmt ');
    file.write('data', 36);
    // 16-bit mono PCM.
    const fields = [[4, file.length - 8], [16, 16], [20, 0x10001], [24, RATE], [28, 2 * RATE], [32, 0x100002], [40, 2 * count]];
    for (const [offset, value] of fields) file.writeUInt32LE(value, offset);
    for (let index = 0; index < count; index++) {
        const level = notes.reduce((sum, note) => sum + sample(note, index / RATE), 0);
        file.writeInt16LE(Math.round(32767 * level), 44 + (2 * index));
    }
    fs.writeFileSync(path.join(__dirname, `${name}.wav`), file);
}

write('bite', [{start: 0, seconds: 0.09, from: 520, to: 940}]);
write('win', [523, 659, 784, 1047].map((pitch, beat) => ({start: beat * 0.11, seconds: 0.5, from: pitch, to: pitch})));
write('lose', [330, 262, 196].map((pitch, beat) => ({start: beat * 0.16, seconds: 0.35, from: pitch, to: pitch * 0.9})));
