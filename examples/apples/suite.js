// scratchproof test examples/apples/suite.js examples/apples

/** @typedef {import('../../verify/js/suite.js').TestDriver} TestDriver */

/** @param {TestDriver} t */
async function begin(t) {
    await t.runForSteps(1);
    const [apple, bowl, score] = [t.getSprite('Apple'), t.getSprite('Bowl'), t.getStage().getVariable('score')];
    if (!apple || !bowl || !score) throw new Error('the game needs an Apple, a Bowl and a score');
    return {apple, bowl, score};
}

/** Holds the arrow that takes the bowl towards a place. @param {TestDriver} t @param {() => number} way */
function steer(t, way) {
    t.addCallback(() => {
        t.resetKeyboard();
        if (Math.abs(way()) > 12) t.keyPress(way() < 0 ? 'left arrow' : 'right arrow');
    });
}

/** @type {import('../../verify/js/suite.js').Test[]} */
module.exports = [
    {
        name: 'The apple falls straight down',
        async test(t) {
            const {apple} = await begin(t);
            t.addConstraint(() => {
                t.assert.less(apple.y, apple.old.y, 'The apple must fall.');
                t.assert.equal(apple.x, apple.old.x, 'The apple must not drift.');
            });
            await t.runForSteps(10);
        }
    },
    {
        name: 'A caught apple gives 5 points',
        points: 2,
        async test(t) {
            const {apple, bowl, score} = await begin(t);
            steer(t, () => apple.x - bowl.x);
            // The apple is back at the top before the frame ends, so only a hook sees it touch.
            let catches = 0;
            t.onSpriteMoved(sprite => {
                if (sprite === apple && apple.isTouchingSprite('Bowl')) catches++;
            });
            await t.runUntil(() => catches === 2, 5000);
            t.assume.greater(catches, 0, 'The bowl must reach an apple.');
            t.assert.equal(score.value, 5 * catches, 'Each apple must give 5 points.');
        }
    },
    {
        name: 'A missed apple ends the game',
        async test(t) {
            const {apple, bowl, score} = await begin(t);
            steer(t, () => (apple.x < 0 ? 200 : -200) - bowl.x);
            await t.runUntil(() => apple.sayText, 3000);
            t.assert.matches(apple.sayText, /over/i);
            t.assert.equal(score.value, 0, 'A missed apple must give no points.');
        }
    }
];
