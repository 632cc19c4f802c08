// Costumes for test projects. Most are lopsided, so that a flip or a wrong pivot shows.

const {PNG} = require('pngjs');

/**
 * @typedef {object} Costume
 * @property {string} name
 * @property {Buffer} bytes
 * @property {'svg' | 'png'} format
 * @property {number} resolution Its pixels for each of the stage's.
 * @property {number[]} pivot
 */

/** Each is in the middle of a range that Scratch takes for one colour, so rounding decides nothing. */
const COLOURS = {
    red: '#e42c28',
    green: '#2cac48',
    blue: '#2c54e8',
    yellow: '#f4d428',
    grey: '#808080',
    white: '#ffffff'
};
const {red, green, blue, yellow, grey} = COLOURS;

/** @type {(name: string, size: number[], pivot: number[], shapes: string, corner?: string) => Costume} */
function vector(name, [width, height], pivot, shapes, corner = '0 0') {
    const frame = `width="${width}" height="${height}" viewBox="${corner} ${width} ${height}"`;
    const bytes = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${shapes}</svg>`);
    return {name, bytes, format: 'svg', resolution: 1, pivot};
}

/**
 * @param {string} name
 * @param {number[]} size
 * @param {number[]} pivot
 * @param {number} resolution
 * @param {(across: number, down: number) => string | null} colourAt Both run from 0 to 1. A colour may have an alpha.
 * @returns {Costume}
 */
function bitmap(name, [width, height], pivot, resolution, colourAt) {
    const picture = new PNG({width, height});
    for (let index = 0; index < width * height; index++) {
        const colour = colourAt((index % width) / width, Math.floor(index / width) / height) ?? '#00000000';
        picture.data.write(colour.slice(1).padEnd(8, 'f'), index * 4, 'hex');
    }
    return {name, bytes: PNG.sync.write(picture), format: 'png', resolution, pivot};
}

/** @param {number} across @param {number} down */
function keyColour(across, down) {
    const radius = Math.hypot((across - 0.3) * 1.5, down - 0.5);
    if (radius < 0.42) return radius < 0.2 ? null : down < 0.5 ? red : yellow;
    if (across > 0.5 && across < 0.95 && down > 0.4 && down < 0.6) return blue;
    return across > 0.8 && across < 0.95 && down > 0.5 && down < 0.9 ? green : null;
}

/** @type {(x: number, y: number, width: number, height: number, fill: string) => string} */
const box = (x, y, width, height, fill) =>
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;

const ART = {
    blank: vector('blank', [2, 2], [1, 1], ''),
    dot: bitmap('dot', [4, 4], [2, 2], 2, () => grey),
    /** Its edges lie between pixels, so no painter blurs them. */
    flag: vector(
        'flag',
        [60, 40],
        [20, 24],
        box(4, 0, 8, 40, blue) + box(12, 4, 24, 16, red) + box(36, 4, 20, 8, green)
    ),
    fish: vector(
        'fish',
        [70.5, 41.3],
        [30.2, 18.7],
        `<path d="M-9 8L14 25L-9 44Z" fill="${green}"/>
         <ellipse cx="34" cy="26" rx="24" ry="17" fill="${yellow}" stroke="${blue}" stroke-width="3"/>
         <circle cx="45" cy="20" r="5" fill="${red}"/>`,
        '-10 5'
    ),
    /** It is drawn in pairs of pixels, since which of a pair shows at full size is up to the graphics card. */
    key: bitmap('key', [120, 80], [44, 36], 2, (across, down) =>
        keyColour((Math.round(across * 120) >> 1) / 60, (Math.round(down * 80) >> 1) / 40)
    ),
    coarseKey: bitmap('coarse key', [45, 31], [20, 11], 1, keyColour),
    glass: bitmap('glass', [100, 100], [50, 50], 2, across => `${blue}${across < 0.5 ? '80' : 'ff'}`),
    sunset: vector(
        'sunset',
        [60, 60],
        [30, 30],
        `<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#609"/><stop offset="1" stop-color="#f80" stop-opacity=".3"/></linearGradient>
         ${box(0, 0, 60, 45, 'url(#sky)')}${box(0, 45, 20, 15, '#000')}${box(20, 45, 20, 15, grey)}${box(40, 45, 20, 15, '#fff')}`
    ),
    wall: vector('wall', [600, 400], [300, 200], box(0, 0, 600, 400, grey)),
    fields: vector('fields', [480, 360], [240, 180], box(0, 0, 200, 150, green) + box(280, 210, 200, 150, yellow)),
    tiles: bitmap('tiles', [960, 720], [480, 360], 2, (across, down) =>
        (Math.floor(across * 8) + Math.floor(down * 6)) % 2 ? '#d8e8f8' : '#f8f0e0'
    )
};

/** A WebP of one blue pixel. */
const WEBP = 'UklGRh4AAABXRUJQVlA4TBEAAAAvAAAAAAdQqrIUvf+BiOh/AAA=';
const HOOK = 'M2 8H7V42H4';

/** What Scratch changes in an SVG before it draws it. */
const QUIRKS = Object.entries({
    'filter': `<filter id="f"><feOffset dx="1"/></filter>${box(0, 0, 20, 50, red)}
        <g filter="url(#f)">${box(20, 0, 20, 50, blue)}</g><g filter="url(#none)">${box(40, 0, 20, 30, green)}</g>`,
    'filter by class': `<style>.soft {filter: url(#f)}</style><filter id="f"/>${box(0, 0, 20, 50, red)}
        <g class="soft">${box(20, 0, 40, 50, blue)}</g>`,
    'prefixes': `<a:b/><g c:d="e">${box(0, 0, 30, 50, green)}</g><svg:rect x="30" width="30" height="50"/>`,
    'loose markup': `<g><RECT WIDTH=40 height=30 fill="${red}"></rect><a>${box(0, 30, 60, 10, blue)}</a></defs>`,
    'webp': `<image width="50" height="40" href="data:image/webp;base64,${WEBP}"/>`,
    'stretched path': `<g transform="scale(7 1)" fill="none" stroke="${red}" stroke-width="2"><path d="${HOOK}"/></g>`,
    'stretched polyline': `<polyline transform="scale(7 1)" points="2,8 7,8 7,42" fill="none" stroke="${red}"/>`,
    'width in a style': `<path transform="scale(7 1)" d="${HOOK}" style="fill:none;stroke:${blue};stroke-width:4"/>`,
    'dashes': `<path transform="scale(2)" d="M0 9H30" stroke="${blue}" stroke-width="8" stroke-dasharray="5"/>`,
    'stretched gradient': `<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" x2="6">
        <stop stop-color="${red}"/><stop offset="1" stop-color="${yellow}"/></linearGradient>
        <path transform="scale(10 5)" d="M0 0H6V9H0Z" fill="url(#g)"/>`
}).map(([name, shapes]) => vector(name, [60, 50], [30, 25], shapes));

/** Scratch shows a grey stand-in for each of these. */
const LOST = Object.entries({
    'no-break space': '<text>a&nbsp;b</text>',
    'no-break space in a title': '<title>a\u00a0b</title>',
    'undeclared xlink': '<image xlink:href="#a"/>',
    'control character': '<text>\u0001</text>'
}).map(([name, shapes]) => vector(name, [40, 40], [20, 20], box(0, 0, 40, 40, red) + shapes));

module.exports = {ART, COLOURS, LOST, QUIRKS, vector};
