//! Scratch's first step with an SVG: it reads it as HTML, keeps a list of elements and attributes,
//! and writes them out as XML.
//!
//! So unclosed tags, undeclared prefixes and the document type do no harm, and `<use>` and the
//! steps of filters are lost. But some of what it writes is not XML, and then the costume is lost.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, Tokenizer};

use super::limits;
use super::markup::{SVG_NAMESPACE, escaped};

/// What is kept. Any other element gives way to its content.
const ELEMENTS: &str = "circle clipPath defs desc ellipse filter font g glyph image line \
    linearGradient marker mask path pattern polygon polyline radialGradient rect stop style svg \
    switch symbol text textPath title tspan";
/// What is lost with its content.
const DISCARDED: &str = "audio foreignObject iframe math metadata script template video";
/// Elements of HTML, which end the drawing.
const HTML_ELEMENTS: &str = "b big blockquote body br center code dd div dl dt em embed h1 h2 h3 \
    h4 h5 h6 head hr i img li listing menu meta nobr ol p pre ruby s small span strike strong sub \
    sup table tt u ul var";
/// The attributes that are kept and bear on a still picture.
const ATTRIBUTES: &str = "d fill stroke stroke-width style transform id class x y width height \
    alignment-baseline baseline-shift clip-path clip-rule clipPathUnits color cx cy direction \
    display dx dy fill-opacity fill-rule filter font-family font-size font-stretch font-style \
    font-variant font-weight fx fy gradientTransform gradientUnits href image-rendering kerning \
    lengthAdjust letter-spacing marker-end marker-mid marker-start markerHeight markerUnits \
    markerWidth mask mask-type maskContentUnits maskUnits offset opacity orient overflow \
    paint-order path pathLength patternContentUnits patternTransform patternUnits points \
    preserveAspectRatio r refX refY rotate rx ry shape-rendering spreadMethod startOffset \
    stop-color stop-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin \
    stroke-miterlimit stroke-opacity systemLanguage text-anchor text-decoration text-rendering \
    textLength transform-origin viewBox visibility word-spacing writing-mode x1 x2 xlink:href \
    xml:space xmlns xmlns:xlink y1 y2";

/// HTML writes this as `&nbsp;`, which XML does not know.
const NO_BREAK_SPACE: char = '\u{a0}';
/// Scratch takes this for the rest of a document type, and cuts off the start of the file.
const END_OF_DOCUMENT_TYPE: &str = "]>";

/// The proper spelling of a name, if it is in a list. HTML ignores case.
fn listed(list: &'static str, name: &[u8]) -> Option<&'static str> {
    list.split_ascii_whitespace().find(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

/// A quick look for the usual signs of a file that Scratch loses.
pub(super) fn is_doubtful(text: &str) -> bool {
    let is_control = |byte: u8| byte < b' ' && !byte.is_ascii_whitespace();
    text.contains(NO_BREAK_SPACE)
        || ["&nbsp", "&#", END_OF_DOCUMENT_TYPE].into_iter().any(|sign| text.contains(sign))
        || text.bytes().any(is_control)
        || !text.contains("xmlns:xlink") && text.contains("xlink:href")
        || !text.trim_end().ends_with('>')
}

/// The `viewBox` of the outermost `<svg>`. Nothing after its start tag is read.
pub(super) fn view_box(text: &str) -> Result<Option<String>, String> {
    Ok(read(text, true)?.view_box)
}

/// The outermost `<svg>` as XML.
pub(super) fn sanitise(text: &str) -> Result<String, String> {
    let mut sanitiser = read(text, false)?;
    sanitiser.close_down_to(0);
    Ok(sanitiser.xml)
}

fn read(text: &str, stops_at_root: bool) -> Result<Sanitiser, String> {
    let mut sanitiser = Sanitiser::default();
    let emitter =
        CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| match sanitiser.take(event) {
            Err(reason) => Some(Err(reason)),
            Ok(()) => (stops_at_root && !sanitiser.xml.is_empty()).then_some(Ok(())),
        });
    let stop = Tokenizer::new_with_emitter(text, InsideSvg(emitter)).next();
    match stop {
        Some(Ok(Err(reason))) => Err(reason),
        _ if sanitiser.xml.is_empty() => Err("it has no <svg> element".to_owned()),
        _ => Ok(sanitiser),
    }
}

/// Tells the tokenizer that `<![CDATA[` starts text, which it does inside an SVG.
struct InsideSvg<E>(E);

impl<E: Emitter> ForwardingEmitter for InsideSvg<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Self::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        true
    }
}

#[derive(Default)]
struct Sanitiser {
    /// Empty until the outermost `<svg>` has begun.
    xml: String,
    view_box: Option<String>,
    /// The name of the start tag that is being read, and the attributes that it keeps.
    tag: Vec<u8>,
    attributes: Vec<(&'static str, String)>,
    is_value_kept: bool,
    /// The names of the open elements, with the spelling of those that are kept.
    open: Vec<(Vec<u8>, Option<&'static str>)>,
    /// The element whose content is being passed over, and how many of its name are open.
    discarded: Option<(Vec<u8>, usize)>,
}

impl Sanitiser {
    fn take(&mut self, event: CallbackEvent<'_>) -> Result<(), String> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = name.to_vec();
                self.attributes.clear();
            }
            CallbackEvent::AttributeName { name } => {
                let is_new = |name: &&str| self.attributes.iter().all(|known| known.0 != *name);
                let kept = listed(ATTRIBUTES, name).filter(is_new);
                self.is_value_kept = kept.is_some();
                self.attributes.extend(kept.map(|name| (name, String::new())));
            }
            CallbackEvent::AttributeValue { value } if self.is_value_kept => {
                if let Some((_, kept)) = self.attributes.last_mut() {
                    kept.push_str(String::from_utf8_lossy(value).trim());
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => self.start(self_closing)?,
            CallbackEvent::EndTag { name } => self.end(name),
            CallbackEvent::String { value } => self.text(&String::from_utf8_lossy(value))?,
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, is_empty: bool) -> Result<(), String> {
        let tag = std::mem::take(&mut self.tag);
        let is_in_prose = matches!(self.open.last(), Some((_, Some("title" | "desc"))));
        if let Some((name, depth)) = &mut self.discarded {
            *depth += usize::from(*name == tag && !is_empty);
        } else if self.xml.is_empty() && tag == b"svg" {
            self.check_root()?;
            self.enter(tag, is_empty)?;
        } else if listed(DISCARDED, &tag).is_some() {
            self.discarded = (!is_empty).then_some((tag, 1));
        } else if !self.open.is_empty() && !is_in_prose {
            match listed(HTML_ELEMENTS, &tag) {
                Some(_) => self.close_down_to(0),
                None => self.enter(tag, is_empty)?,
            }
        }
        Ok(())
    }

    fn check_root(&mut self) -> Result<(), String> {
        let value = |name: &str| {
            self.attributes.iter().find(|known| known.0 == name).map(|known| known.1.clone())
        };
        let (view_box, namespace) = (value("viewBox"), value("xmlns"));
        self.view_box = view_box.filter(|numbers| !numbers.is_empty());
        match namespace.as_deref() {
            None => self.attributes.push(("xmlns", SVG_NAMESPACE.to_owned())),
            Some(SVG_NAMESPACE) => {}
            Some(_) => return Err("Scratch refuses its `xmlns`".to_owned()),
        }
        Ok(())
    }

    fn enter(&mut self, tag: Vec<u8>, is_empty: bool) -> Result<(), String> {
        let depth = self.open.len();
        if depth >= limits::SVG_DEPTH {
            return Err(format!("its elements nest more than {} deep", limits::SVG_DEPTH));
        }
        let kept = listed(ELEMENTS, &tag);
        if let Some(element) = kept {
            self.xml.extend(["<", element]);
            for (name, value) in &self.attributes {
                self.xml.extend([" ", *name, "=\"", written(value)?.as_str(), "\""]);
            }
            self.xml.push('>');
        }
        self.open.push((tag, kept));
        if is_empty {
            self.close_down_to(depth);
        }
        Ok(())
    }

    fn end(&mut self, tag: &[u8]) {
        if let Some((name, depth)) = &mut self.discarded {
            *depth -= usize::from(name.as_slice() == tag);
            if *depth == 0 {
                self.discarded = None;
            }
        } else if let Some(depth) = self.open.iter().rposition(|(name, _)| name.as_slice() == tag) {
            self.close_down_to(depth);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        for element in self.open.drain(depth..).rev().filter_map(|(_, kept)| kept) {
            self.xml.extend(["</", element, ">"]);
        }
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        if self.xml.is_empty() || self.discarded.is_some() {
            return Ok(());
        }
        if self.open.is_empty() && text.bytes().any(|byte| byte > b' ') {
            return Err("Scratch refuses text that follows the drawing".to_owned());
        }
        if text.contains(END_OF_DOCUMENT_TYPE) {
            return Err(format!("Scratch refuses the text `{END_OF_DOCUMENT_TYPE}`"));
        }
        if !self.open.is_empty() {
            self.xml += &written(text)?;
        }
        Ok(())
    }
}

fn written(text: &str) -> Result<String, String> {
    if text.contains(NO_BREAK_SPACE) {
        return Err("Scratch refuses a no-break space".to_owned());
    }
    Ok(escaped(text))
}
