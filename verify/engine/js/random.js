/**
 * xoshiro128**, as in `engine/random.rs`.
 * @param {number[]} state Four 32-bit words.
 * @returns {() => number} A stand-in for `Math.random`.
 */
function randomStream(state) {
    let [a, b, c, d] = state;
    const word = () => {
        const scaled = Math.imul(b, 5);
        const result = Math.imul((scaled << 7) | (scaled >>> 25), 9);
        const shifted = b << 9;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = (d << 11) | (d >>> 21);
        return result;
    };
    return () => (((word() >>> 5) * 67108864) + (word() >>> 6)) / 9007199254740992;
}

module.exports = {randomStream};
