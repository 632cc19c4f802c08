//! Tells a picture that was edited from one that the editor has only saved in its own way.

use roxmltree::{Document, Node, ParsingOptions};

/// The editor drops what it does not know from an SVG. It keeps these, and any edit changes one.
const ELEMENTS: &str = "svg g path rect circle ellipse line polyline polygon text tspan image linearGradient radialGradient stop";
const ATTRIBUTES: &str = "viewBox width height transform d points x y x1 y1 x2 y2 cx cy r rx ry offset fill fill-opacity \
    stroke stroke-width stroke-opacity opacity stop-color stop-opacity font-family font-size style";
/// Two decoders of JPEG differ by so much in a colour.
const TOLERANCE: u8 = 32;

/// How many elements of the SVG the editor has dropped, if it has changed no other.
pub fn dropped_elements(built: &[u8], edited: &[u8]) -> Option<usize> {
    let (built, edited) = (elements(built, true)?, elements(edited, false)?);
    let mut rest = built.iter();
    edited.iter().all(|kept| rest.any(|it| it == kept)).then(|| built.len() - edited.len())
}

/// Each as its name, its attributes and its text, with no spaces.
fn elements(svg: &[u8], allow_dtd: bool) -> Option<Vec<String>> {
    let text = String::from_utf8_lossy(svg).replace("&nbsp;", " ").replace('\u{feff}', "");
    let options = ParsingOptions { allow_dtd, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).ok()?;
    let is_known = |node: &Node| ELEMENTS.split(' ').any(|name| node.tag_name().name() == name);
    let describe = |node: Node| {
        let values = ATTRIBUTES.split(' ').map(|key| node.attribute(key).unwrap_or_default());
        let pictures = node.attributes().map(|it| it.value()).filter(|it| it.starts_with("data:"));
        let texts = node.children().filter(Node::is_text).filter_map(|it| it.text());
        let parts: Vec<_> = values.chain(pictures).collect();
        let description = parts.join("|") + node.tag_name().name() + &texts.collect::<String>();
        description.replace(char::is_whitespace, "")
    };
    Some(document.descendants().filter(is_known).map(describe).collect())
}

/// The editor doubles a bitmap that has one pixel for a step.
pub fn is_doubled(built: &[u8], edited: &[u8]) -> bool {
    let [Ok(small), Ok(large)] =
        [built, edited].map(|bytes| image::load_from_memory(bytes).map(|it| it.into_rgba8()))
    else {
        return false;
    };
    let seen = |[red, green, blue, alpha]: [u8; 4]| {
        [red, green, blue, 255].map(|it| (u32::from(it) * u32::from(alpha) / 255) as u8)
    };
    large.dimensions() == (2 * small.width(), 2 * small.height())
        && large.enumerate_pixels().all(|(x, y, pixel)| {
            let mut pairs = seen(pixel.0).into_iter().zip(seen(small.get_pixel(x / 2, y / 2).0));
            pairs.all(|(one, other)| {
                one.abs_diff(other) <= if built.starts_with(b"\x89PNG") { 2 } else { TOLERANCE }
            })
        })
}
