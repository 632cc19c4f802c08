// What takes a click.

const b = require('../stage/blocks.js');
const {log, stage, square, eachFrame, logged, click, press, wait} = require('./pieces.js');

/** A point in the bubble of a square at 0, 0. */
const IN_BUBBLE = [60, 58];
const UNDER_BUBBLE = {x: 60, y: 58};
const VARIABLES = ['score', 'big', 'speed', 'unseen'];

/** @type {Record<string, import('./pieces.js').Case>} */
const CLICKS = {
    'hidden and wholly ghosted sprites cover nothing': {
        targets: [
            stage(),
            square('Cat', {}),
            square('Hidden', {size: 300, visible: false}),
            square('Ghost', {size: 300}, [b.whenFlag, b.effect('GHOST', 100)]),
            square('Faint', {x: 150}, [b.whenFlag, b.effect('GHOST', 99)])
        ],
        steps: [...click('Cat', 'Cat'), ...click([60, 0], 'Stage'), ...click([150, 0], 'Faint')]
    },
    'the hidden original of a clone covers nothing': {
        targets: [
            stage(),
            square('Cat', {}),
            square('Maker', {x: 150, size: 200}, [b.whenFlag, b.clone('_myself_'), b.hide, b.goTo(0, 0)])
        ],
        steps: [...click('Cat', 'Cat'), ...click([150, 0], 'Maker')]
    },
    'a bubble hands its clicks to the stage': {
        withPictures: true,
        targets: [
            stage(),
            square('Talker', {}, [b.whenFlag, b.say('Hello')], [b.whenKey('q'), b.say('')]),
            square('Cat', UNDER_BUBBLE)
        ],
        steps: [...click(IN_BUBBLE, 'Stage'), ...click('Cat', 'Cat'), ...press('q'), ...click(IN_BUBBLE, 'Cat')]
    },
    'a bubble is a layer, and only a new one comes to the front': {
        withPictures: true,
        targets: [
            stage(),
            square(
                'Talker',
                {},
                [b.whenFlag, b.think('Hmm')],
                [b.whenKey('t'), b.think('Aha')],
                [b.whenKey('n'), b.think(''), b.think('Oh')]
            ),
            square('Cat', UNDER_BUBBLE, [b.whenKey('f'), b.goLayers('forward', 1)])
        ],
        steps: [
            ...[...press('f'), ...click(IN_BUBBLE, 'Cat')],
            ...[...press('t'), ...click(IN_BUBBLE, 'Cat')],
            ...[...press('n'), ...click(IN_BUBBLE, 'Stage')]
        ]
    },
    'the right edge pushes a bubble to the left of its sprite': {
        withPictures: true,
        targets: [
            stage(),
            square('Left', {x: 140, y: 58}),
            square('Talker', {}, [b.whenFlag, b.say('Hello')], [b.whenKey('e'), b.goTo(200, 0)])
        ],
        steps: [...click([140, 58], 'Left'), ...press('e'), ...click([140, 58], 'Stage')]
    },
    'a monitor keeps a click from the sprites and the stage': {
        targets: [
            {
                ...stage([b.whenFlag, ...VARIABLES.map(name => b.set(name, 0)), b.add('bag', 1)]),
                monitors: [
                    {name: 'score', mode: 'default', x: 10, y: 10},
                    {name: 'big', mode: 'large', x: 10, y: 60},
                    {name: 'speed', mode: 'slider', x: 10, y: 110},
                    {name: 'unseen', mode: 'default', x: 10, y: 200, visible: false},
                    {name: 'bag', mode: 'list', x: 300, y: 20, width: 90, height: 120}
                ]
            },
            square('Cat', {x: -200, y: 159})
        ],
        steps: [
            ...[...click([-200, 159]), ...click('Cat', 'Cat'), ...click([-136, 159]), ...click([-124, 159], 'Stage')],
            ...[...click([-184, 108]), ...click([-176, 108], 'Stage')],
            ...[...click([-94, 60]), ...click([-84, 60], 'Stage'), ...click([-200, 24], 'Stage')],
            ...click([-200, -30], 'Stage'),
            ...[...click([150, 100]), ...click([154, 100], 'Stage'), ...click([100, 40]), ...click([100, 36], 'Stage')]
        ]
    },
    'over a monitor the mouse moves and goes up, but not down': {
        targets: [
            {
                ...stage([b.whenFlag, b.set('lives', 0)], eachFrame(log(b.join(b.mouseX, b.mouseDown)))),
                monitors: [{name: 'lives', mode: 'default', x: 240, y: 170}]
            }
        ],
        steps: [
            {set: {log: []}},
            ...click([30, 0], '30false', '30false'),
            ...[{move_mouse: [-30, 0]}, {hold: 'mouse'}, {move_mouse: [40, 0]}, wait(1), {release: 'mouse'}, wait(1)],
            ...logged('Stage', '40true', '40false')
        ]
    },
    'the question box keeps a click, and is higher when the stage asks': {
        targets: [stage([b.whenKey('s'), b.ask('Why?')]), square('Cat', {}, [b.whenFlag, b.ask('Who?')])],
        steps: [
            ...[...click([-236, -99]), ...click([-236, -93], 'Stage'), {answer: 'Ada'}],
            ...[...click([-236, -99], 'Stage'), ...press('s')],
            ...[...click([-236, -77]), ...click([-236, -71], 'Stage')]
        ]
    }
};

module.exports = {CLICKS};
