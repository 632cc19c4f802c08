// Dragging sprites.

const b = require('../stage/blocks.js');
const {log, stage, square, eachFrame, logged, click, press, isAt, wait} = require('./pieces.js');

/** @typedef {import('./person.js').Step} Step */

const draggable = true;

/** @type {(x: number, y: number) => Step[]} */
const grab = (x, y) => [{move_mouse: [x, y]}, {hold: 'mouse'}, wait(1)];
/** @type {(x: number, y: number) => Step[]} */
const moveTo = (x, y) => [{move_mouse: [x, y]}, wait(1)];
const LET_GO = [{release: 'mouse'}, wait(1)];

/** @type {Record<string, import('./pieces.js').Case>} */
const DRAGS = {
    'only a draggable sprite is dragged, and it comes to the front unclicked': {
        targets: [
            stage(),
            square('Piece', {x: -100, y: 50, draggable}),
            square('Rock', {x: 100}, [b.whenKey('d'), b.dragMode('draggable')])
        ],
        steps: [
            ...[{drag: 'Piece', to: [70, 40]}, isAt('Piece', 70, 40), ...logged(), ...click([85, 20], 'Piece')],
            ...[...grab(100, 0), ...moveTo(0, -100), ...LET_GO, isAt('Rock', 100, 0), ...logged('Rock')],
            ...[...press('d'), {drag: 'Rock', to: [0, -100]}, isAt('Rock', 0, -100), ...logged()]
        ]
    },
    'a draggable sprite is clicked as the button goes up, if the mouse moved 3 steps at most': {
        targets: [stage(), square('Piece', {draggable})],
        steps: [
            ...[...grab(0, 0), ...moveTo(3, 0), ...logged(), ...LET_GO, ...logged('Piece'), isAt('Piece', 0, 0)],
            ...[...grab(0, 0), ...moveTo(4, 0), ...LET_GO, ...logged(), isAt('Piece', 4, 0)]
        ]
    },
    'a button that is held for 0.4 s starts a drag': {
        targets: [stage(), square('Piece', {draggable})],
        steps: [
            ...[...grab(0, 0), wait(11), ...LET_GO, ...logged('Piece')],
            ...[...grab(0, 0), wait(13), ...LET_GO, ...logged()]
        ]
    },
    'a dragged sprite keeps its offset from the mouse, and is fenced': {
        targets: [stage(), square('Piece', {draggable})],
        steps: [
            ...[...grab(-28, 10), ...moveTo(50, 50), isAt('Piece', 78, 40)],
            ...[...moveTo(238, 0), isAt('Piece', 255, -10), ...LET_GO, ...logged()]
        ]
    },
    'blocks do not move a dragged sprite': {
        targets: [stage(), square('Piece', {draggable}, [b.whenKey('m'), b.move(10), log(b.x)])],
        steps: [...grab(0, 0), ...moveTo(50, 0), ...press('m', 50), ...LET_GO, ...press('m', 60)]
    },
    'a dragged sprite feels others, but they do not feel it': {
        targets: [
            stage(),
            square('Bowl', {x: 100}, [b.whenKey('b'), log(b.touching('Piece'))]),
            square('Piece', {draggable}, [b.whenKey('p'), log(b.touching('Bowl'))])
        ],
        steps: [
            ...[...grab(0, 0), ...moveTo(100, 0), ...press('p', 'true'), ...press('b', 'false')],
            ...[...LET_GO, ...press('b', 'true')]
        ]
    },
    'a drag draws no line': {
        targets: [
            stage(),
            square(
                'Piece',
                {x: -100, draggable},
                [b.whenFlag, b.penClear, b.penColour('#00ff00'), b.penSize(10), b.penDown],
                [b.whenKey('g'), b.goTo(-100, 0)]
            ),
            square('Judge', {}, [b.whenKey('j'), log(b.touchingColour('#00ff00'))])
        ],
        steps: [{drag: 'Piece', to: [100, 0]}, ...press('j', 'false'), ...press('g'), ...press('j', 'true')]
    },
    'a drag reaches through a sprite that is not draggable': {
        targets: [stage(), square('Piece', {draggable}), square('Lid', {size: 200})],
        steps: [...grab(0, 0), ...moveTo(150, 0), ...LET_GO, isAt('Piece', 150, 0), ...logged('Lid')]
    },
    'of two draggable sprites the later one is dragged, whatever their layers': {
        targets: [
            stage(),
            square('Early', {draggable}, [b.whenFlag, b.goToLayer('front')]),
            square('Late', {draggable})
        ],
        steps: [...grab(0, 0), ...moveTo(150, 0), ...LET_GO, isAt('Early', 0, 0), isAt('Late', 150, 0)]
    },
    'a sprite that walks is taken from where it is when the drag starts': {
        targets: [stage(), square('Piece', {draggable}, eachFrame(b.move(5)))],
        steps: [...grab(0, 0), ...moveTo(100, 50), isAt('Piece', 110, 50), ...LET_GO, isAt('Piece', 115, 50)]
    }
};

module.exports = {DRAGS};
