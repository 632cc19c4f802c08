use super::Arguments;
use super::role::{Drawing, PenSetting};
use crate::native::casts::{clamp, wrap};
use crate::native::heap::{Heap, Spelling};
use crate::native::machine::{Machine, drawable};
use crate::native::value::Value;
use scratchproof_stage::{Ink, PenStroke, floor};

/// Hue, saturation, brightness and transparency run from 0 to 100.
#[derive(Clone, Copy)]
pub struct Pen {
    pub is_down: bool,
    hue: f64,
    saturation: f64,
    brightness: f64,
    transparency: f64,
    /// For the blocks of Scratch 2, from 0 to 200.
    shade: f64,
    diameter: f64,
    /// Until then it is a blue that the settings just miss.
    has_set_colour: bool,
    /// A colour, as `0xRRGGBB`, whose hue and saturation are yet to be worked out. Few are ever needed.
    pending: Option<u32>,
}

impl Default for Pen {
    fn default() -> Self {
        Pen {
            is_down: false,
            hue: 66.66,
            saturation: 100.0,
            brightness: 100.0,
            transparency: 0.0,
            shade: 50.0,
            diameter: 1.0,
            has_set_colour: false,
            pending: None,
        }
    }
}

impl Pen {
    pub fn settings(&self) -> [f64; 7] {
        let Pen {
            hue,
            saturation,
            brightness,
            transparency,
            shade,
            diameter,
            has_set_colour,
            is_down: _,
            pending: _,
        } = self.settled();
        [hue, saturation, brightness, transparency, shade, diameter, has_set_colour.into()]
    }

    fn settled(mut self) -> Pen {
        if let Some(rgb) = self.pending.take() {
            [self.hue, self.saturation] = hue_and_saturation(rgb);
        }
        self
    }

    fn stroke(&self) -> PenStroke {
        fn mix([hue, saturation, brightness, transparency]: [f64; 4]) -> [f64; 4] {
            let [red, green, blue] = to_rgb(hue, saturation / 100.0, brightness / 100.0);
            [red / 255.0, green / 255.0, blue / 255.0, 1.0 - transparency / 100.0]
        }
        fn mix_pending([rgb, _, brightness, transparency]: [f64; 4]) -> [f64; 4] {
            let [hue, saturation] = hue_and_saturation(rgb as u32);
            mix([hue, saturation, brightness, transparency])
        }
        let settings = |first: f64| [first, self.saturation, self.brightness, self.transparency];
        let ink = match self.pending {
            Some(rgb) => Ink { settings: settings(rgb.into()), mix: mix_pending },
            None if self.has_set_colour => Ink { settings: settings(self.hue), mix },
            None => [0.0, 0.0, 1.0, 1.0].into(),
        };
        PenStroke { ink, diameter: self.diameter }
    }
}

impl Machine {
    #[inline(never)]
    pub(super) fn draw(&mut self, block: Drawing) {
        match block {
            Drawing::PenClear => self.stage.pen_clear(),
            Drawing::PenStamp => self.stage.pen_stamp(drawable(self.me)),
            Drawing::PenDown => {
                self.target().pen.is_down = true;
                self.draw_line_from(self.targets[self.me].position);
            }
            Drawing::PenUp => return self.target().pen.is_down = false,
        }
        self.note_mark();
    }

    pub(super) fn set_pen(&mut self, block: PenSetting, [first, second, _]: Arguments) {
        // No block can read the pen's settings, so they matter only if its marks are kept.
        if self.program.options.pictures {
            self.targets[self.me].pen.adjust(&self.heap, block, first, second);
        }
    }

    pub(super) fn draw_line_from(&mut self, from: [f64; 2]) {
        if self.program.options.pictures {
            let target = &self.targets[self.me];
            self.stage.pen_line(target.pen.stroke(), from, target.position);
        }
        self.note_mark();
    }

    fn note_mark(&mut self) {
        self.time.wants_redraw = true;
        // A mark that is kept may cover the whole stage.
        self.heap.effort += if self.program.options.pictures { 10_000 } else { 0 };
    }
}

impl Pen {
    #[inline(never)]
    fn adjust(&mut self, heap: &Heap, block: PenSetting, first: Value, second: Value) {
        use PenSetting::*;
        let is_change =
            matches!(block, ChangePenParameter | ChangePenSize | ChangePenHue | ChangePenShade);
        let new = |amount: f64, old: f64| if is_change { amount + old } else { amount };
        let amount =
            if matches!(block, SetPenParameter | ChangePenParameter) { second } else { first };
        let amount = heap.number(amount);
        match block {
            SetPenSize | ChangePenSize => {
                return self.diameter = clamp(new(amount, self.diameter), 1.0, 1200.0);
            }
            SetPenColour => {
                let ([red, green, blue], alpha) = colour_of(heap, first);
                self.pending = Some(u32::from_be_bytes([0, red, green, blue]));
                self.brightness = f64::from(red.max(green).max(blue)) / 255.0 * 100.0;
                self.transparency = 100.0 * (1.0 - f64::from(alpha) / 255.0);
                self.shade = self.brightness / 2.0;
            }
            SetPenParameter | ChangePenParameter => {
                let share = |old: f64| clamp(new(amount, old), 0.0, 100.0);
                if heap.is(first, "color") {
                    *self = self.settled();
                    self.hue = wrap(new(amount, self.hue), 0.0, 100.0);
                } else if heap.is(first, "brightness") {
                    self.brightness = share(self.brightness);
                } else if heap.is(first, "saturation") {
                    *self = self.settled();
                    self.saturation = share(self.saturation);
                } else if heap.is(first, "transparency") {
                    self.transparency = share(self.transparency);
                }
            }
            SetPenHue | ChangePenHue => {
                *self = self.settled();
                self.hue = wrap(new(amount / 2.0, self.hue), 0.0, 100.0);
                self.transparency = if is_change { self.transparency } else { 0.0 };
                self.apply_shade();
            }
            SetPenShade | ChangePenShade => {
                *self = self.settled();
                self.shade = new(amount, self.shade).rem_euclid(200.0);
                self.apply_shade();
            }
        }
        self.has_set_colour = true;
    }

    /// Mixes the pure hue with black below a shade of 50, and with white above.
    fn apply_shade(&mut self) {
        let shade = if self.shade > 100.0 { 200.0 - self.shade } else { self.shade };
        let mix = |from: f64, to: f64, share: f64| (1.0 - share) * from + share * to;
        let shaded = |pure: f64| {
            if shade < 50.0 {
                mix(0.0, pure, (10.0 + shade) / 60.0)
            } else {
                mix(pure, 255.0, (shade - 50.0) / 60.0)
            }
        };
        let [degrees, saturation, value] = to_hsv(to_rgb(self.hue, 1.0, 1.0).map(shaded));
        // Scratch scales the hue in another order here, and the last digit adds up in a loop.
        (self.hue, self.saturation, self.brightness) =
            (100.0 * degrees / 360.0, 100.0 * saturation, 100.0 * value);
    }
}

fn hue_and_saturation(rgb: u32) -> [f64; 2] {
    let [_, parts @ ..] = rgb.to_be_bytes().map(f64::from);
    let [degrees, saturation, _] = to_hsv(parts);
    [degrees / 360.0 * 100.0, 100.0 * saturation]
}

/// Degrees, and two shares.
fn to_hsv(rgb: [f64; 3]) -> [f64; 3] {
    let [red, green, blue] = rgb.map(|part| part / 255.0);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let (slope, sector) = match () {
        // As an infinite hue gives.
        () if (red + green + blue).is_nan() => return [f64::NAN; 3],
        () if least == most => return [0.0, 0.0, most],
        () if red == least => (green - blue, 3.0),
        () if green == least => (blue - red, 5.0),
        () => (red - green, 1.0),
    };
    [within_circle((sector - slope / (most - least)) * 60.0), (most - least) / most, most]
}

/// Whole numbers up to 255.
fn to_rgb(hue: f64, saturation: f64, value: f64) -> [f64; 3] {
    let sixths = within_circle(hue * 360.0 / 100.0) / 60.0;
    let dimmed = |share: f64| value * (1.0 - saturation * share);
    let part = sixths - floor(sixths);
    let (low, falling, rising) = (dimmed(1.0), dimmed(part), dimmed(1.0 - part));
    let rgb = match sixths as u8 {
        1 => [falling, value, low],
        2 => [low, value, rising],
        3 => [low, falling, value],
        4 => [rising, low, value],
        5 => [value, low, falling],
        _ => [value, rising, low],
    };
    rgb.map(|part| floor(part * 255.0))
}

/// A remainder takes a call, and is seldom needed.
fn within_circle(degrees: f64) -> f64 {
    if (0.0..360.0).contains(&degrees) { degrees } else { degrees.rem_euclid(360.0) }
}

/// Red, green and blue, and alpha: from `#rgb`, `#rrggbb` or the number `0xAARRGGBB`.
pub(super) fn colour_of(heap: &Heap, value: Value) -> ([u8; 3], u8) {
    let spelling = &mut Spelling::default();
    let text = if value.is_text() { heap.units(value, spelling) } else { &[] };
    let bits = if let Some(digits) = text.strip_prefix(&[u16::from(b'#')]) {
        let add = |bits: u32, unit: &u16| {
            let digit = char::from_u32((*unit).into())?.to_digit(16)?;
            Some(if digits.len() == 3 { bits << 8 | (digit * 17) } else { bits << 4 | digit })
        };
        matches!(digits.len(), 3 | 6).then(|| digits.iter().try_fold(0, add)).flatten().unwrap_or(0)
    } else if heap.number(value).abs() < 1e18 {
        heap.number(value) as i64 as u32
    } else {
        heap.number(value).trunc().rem_euclid(4_294_967_296.0) as u32
    };
    let [alpha, red, green, blue] = bits.to_be_bytes();
    ([red, green, blue], if alpha == 0 { 255 } else { alpha })
}
