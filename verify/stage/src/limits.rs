//! What the stage is willing to spend on a project that it does not trust.

/// Pixels in one picture. Scratch's editor saves at most 960x720; this leaves room for a photo
/// that another tool put in, and keeps a decoded picture within 64 MiB.
pub(super) const PICTURE_PIXELS: f64 = 4096.0 * 4096.0;
/// Pixels along one side of a picture, which is what graphics cards commonly accept.
pub(super) const PICTURE_SIDE: f64 = 8192.0;
/// Bytes of decoded costumes that a project keeps. Further ones are decoded for each use.
pub(super) const KEPT_TEXTURE_BYTES: usize = 512 << 20;
/// Samples along one side of a costume when its outline is traced. Only costumes several times
/// the size of the stage are traced more coarsely than Scratch does it.
pub(super) const OUTLINE_SAMPLES: f64 = 2048.0;

/// Bytes of one SVG: three times what the website saves.
pub(super) const SVG_BYTES: usize = 3 * scratchproof_sb3::limits::ASSET_BYTES;
/// Stage units along one side of an SVG. Scrolling games use some thousands.
pub(super) const SVG_SIDE: f64 = 100_000.0;
/// XML nodes in one SVG. Traced photos have some tens of thousands.
pub(super) const SVG_NODES: u32 = 400_000;
/// Nested elements, and those that they refer to. The SVG library recurses over both.
pub(super) const SVG_DEPTH: usize = 128;
/// Bytes of style sheet times elements, since every rule is tried on every element.
pub(super) const SVG_STYLE_WORK: usize = 50_000_000;
/// Bytes that any SVG may grow to when markers, masks and patterns are copied to their users.
pub(super) const SVG_EXPANDED_BYTES: f64 = 16_000_000.0;
/// Further such bytes for each byte of the file, so that big, honest drawings pass.
pub(super) const SVG_EXPANSION_RATIO: f64 = 16.0;
/// Estimated pixel writes to paint one SVG, which is the whole stage some thousands of times.
pub(super) const SVG_PAINT_WORK: f64 = 1e9;
/// How often the resolution may be halved to bring an SVG within the limits on pixels and work.
pub(super) const SVG_HALVINGS: u32 = 6;

/// Ids of drawables, which index a table. A run's memory holds fewer clones and bubbles.
pub(super) const DRAWABLES: usize = 1 << 24;
/// Pen marks that wait to be painted. Most projects erase sooner, and so never pay for pixels.
pub(super) const QUEUED_MARKS: usize = 1 << 16;
/// Pixels that waiting pen marks cover, so that painting them is never one long pause.
pub(super) const QUEUED_PIXELS: f64 = 2e7;
/// Monitors in a screenshot. The stage has room for fewer than a hundred.
pub(super) const MONITORS: usize = 200;
/// Characters in one line of a monitor or a question; more than fit across the stage.
pub(super) const LINE_CHARACTERS: usize = 200;
