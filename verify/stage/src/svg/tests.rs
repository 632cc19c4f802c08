use base64::Engine as _;

use super::*;
use crate::fixtures::png;
use crate::texture::Rgba;

const RED: Rgba = [255, 0, 0, 255];
const RED_SQUARE: &str = r#"<rect width="10" height="10" fill="red"/>"#;

fn middle(text: &str) -> Result<Rgba, String> {
    let frame = measure(text.as_bytes())?;
    Ok(paint(text.as_bytes(), frame, 1.0)?.drawn_colour([0.5, 0.5], false))
}

/// The colour in the middle of a 10x10 drawing.
fn check(content: &str) -> Result<Rgba, String> {
    middle(&format!(r#"<svg viewBox="0 0 10 10">{content}</svg>"#))
}

#[test]
fn the_view_box_gives_the_size() {
    let frame = measure(br#"<!-- <svg> --><svg width="7" viewBox="1,2 30 40"/>"#).unwrap();
    assert_eq!((frame.origin, frame.size), ([1.0, 2.0], [30.0, 40.0]));
    assert_eq!(measure(br#"<svg viewBox="0 0 -1 nan"/>"#).unwrap().size, [0.0; 2]);
    assert!(measure(br#"<svg viewBox="0 0 1 1""#).is_err());
}

#[test]
fn without_a_view_box_the_shapes_and_strokes_give_the_size() {
    let text = r#"<svg width="9" height="9"><rect x="50" y="60" width="20" height="10"
        fill="red" stroke="blue" stroke-width="4"/></svg>"#;
    let frame = measure(text.as_bytes()).unwrap();
    assert_eq!((frame.origin, frame.size), ([48.0, 58.0], [24.0, 14.0]));
    assert_eq!(middle(text), Ok(RED));
}

#[test]
fn style_sheets_and_references_apply() {
    let content = r#"<style>/* a note */ .b, .a { fill: url('#paint') }</style>
        <linearGradient id="paint"><stop stop-color="red"/><stop offset="1" stop-color="red"/>
        </linearGradient><g clip-path="url(#clip)"><clipPath id="clip"><circle r="99"/></clipPath>
        <rect class="a" width="10" height="10"/></g>"#;
    assert_eq!(check(content), Ok(RED));
}

#[test]
fn text_has_a_font() {
    assert_eq!(check("<text y='20' font-size='30' fill='red'>\u{2588}</text>"), Ok(RED));
}

#[test]
fn only_embedded_bitmaps_show() {
    let image = |link: &str| check(&format!(r#"<image width="10" height="10" href="{link}"/>"#));
    let bytes = png(2, 2, |_, _| RED);
    let encoded = base64::engine::general_purpose::STANDARD.encode(&bytes);
    assert_eq!(image(&format!("data:image/png;base64,{encoded}")), Ok(RED));
    for format in [ImageFormat::WebP, ImageFormat::Bmp] {
        let mut other = std::io::Cursor::new(Vec::new());
        image::load_from_memory(&bytes).unwrap().write_to(&mut other, format).unwrap();
        let encoded = base64::engine::general_purpose::STANDARD.encode(other.into_inner());
        assert_eq!(image(&format!("data:{};base64,{encoded}", format.to_mime_type())), Ok(RED));
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("red.png");
    std::fs::write(&path, bytes).unwrap();
    assert_eq!(image(path.to_str().unwrap()), Ok(CLEAR));
}

#[test]
fn entities_are_not_expanded() {
    let text = format!(
        r#"<!DOCTYPE svg [<!ENTITY cover "<rect width='10' height='10'/>">]>
        <svg xmlns:x="&ns_extend;" viewBox="0 0 10 10">{RED_SQUARE}&cover;</svg>"#
    );
    assert_eq!(middle(&text), Ok(RED));
}

#[test]
fn use_elements_do_nothing() {
    assert_eq!(
        check(&format!(r##"<defs><g id="a">{RED_SQUARE}</g></defs><use href="#a"/>"##)),
        Ok(CLEAR)
    );
}

#[test]
fn a_filter_hides_what_it_is_applied_to() {
    let filtered = |attributes: &str| {
        check(&format!(
            r#"<style>.soft {{ filter: url(#f) }}</style><filter id="f"><feFlood/></filter>
            <g {attributes}>{RED_SQUARE}</g>"#
        ))
    };
    for hiding in ["filter='url(#f)'", "style='filter:url(#f)'", "class='soft'"] {
        assert_eq!(filtered(hiding), Ok(CLEAR), "{hiding}");
    }
    let overruled = "class='soft' style='filter:none'";
    for showing in ["filter='url(#other)'", "style='filter:blur(1e6px) !important'", overruled] {
        assert_eq!(filtered(showing), Ok(RED), "{showing}");
    }
}

#[test]
fn what_html_forgives_is_drawn() {
    for content in [
        "<a:b/><g c:d='e'><rect width='10' height='10' fill='red'/></g>",
        "<g><g><RECT WIDTH=10 height=10 fill=red fill=blue></rect></defs>",
        "<a><rect width='10' height='10' fill='red'/></a><svg:rect width='10' height='10'/>",
        "<metadata>&nbsp;</metadata><foreignObject><p>a<br></foreignObject><circle r='99' fill='red'/>",
        "<style><![CDATA[svg > rect { fill: red }]]></style><rect width='10' height='10'/>",
        "<rect width='10' height='10' fill='red'/><b></b><rect width='10' height='10'/>",
    ] {
        assert_eq!(check(content), Ok(RED), "{content}");
    }
}

#[test]
fn what_scratch_loses_has_no_size() {
    for content in [
        "<text>a&nbsp;b</text>",
        "<title>a\u{a0}b</title>",
        "<g id='a&#160;b'/>",
        "<text>\u{1}</text>",
        "<text>[a]></text>",
        "<image xlink:href='#a'/>",
    ] {
        let text = format!("<svg viewBox='0 0 10 10'>{content}</svg>");
        assert!(measure(text.as_bytes()).is_err(), "{content}");
    }
    assert!(measure(b"<svg xmlns='&ns_svg;' viewBox='0 0 10 10'/>").is_err());
}

#[test]
fn a_stretched_path_has_an_even_line() {
    // Stretched by 7 and 1, a width of 1 becomes 5 in every direction.
    let stretched =
        |shape: &str| check(&format!("<g transform='scale(7 1)' stroke='red'>{shape}</g>"));
    assert_eq!(stretched("<path d='M0 3.9H2'/>"), Ok(RED));
    assert_eq!(stretched("<path d='M1.25 0V10'/>"), Ok(CLEAR));
    assert_eq!(stretched("<line y1='3.9' x2='2' y2='3.9'/>"), Ok(CLEAR));
    assert_eq!(stretched("<path d='M0 3.9H2' style='stroke-width:1'/>"), Ok(CLEAR));
}

#[test]
fn a_gradient_follows_its_path() {
    let content = r#"<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" x2="1">
        <stop offset=".9" stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <path transform="scale(10)" d="M0 0H1V1H0Z" fill="url(#g)"/>"#;
    assert_eq!(check(content), Ok(RED));
}

#[test]
fn costly_drawings_are_refused() {
    let refusal = |content: &str| check(content).unwrap_err();
    assert!(refusal(&("<g>".repeat(5_000) + &"</g>".repeat(5_000))).contains("nest"));

    let zigzag =
        |next: usize| format!("<path d='M0 0{}' marker-mid='url(#m{next})'/>", "h1v1".repeat(50));
    let markers: Vec<String> = (0..8)
        .map(|level| format!("<marker id='m{level}'>{}</marker>", zigzag(level + 1)))
        .collect();
    assert!(refusal(&(markers.concat() + &zigzag(0))).contains("repeat"));

    let tile = format!(
        r#"<pattern id="p" width="1e7" height="1e7" patternUnits="userSpaceOnUse">{RED_SQUARE}
        </pattern><rect width="10" height="10" fill="url(#p)"/>"#
    );
    assert!(refusal(&tile).contains("time or memory"));
    let dashes = r#"<path d="M0 0L9 9" stroke="red" stroke-dasharray="0.00001"/>"#;
    assert!(refusal(dashes).contains("time or memory"));
}

#[test]
fn vast_geometry_is_refused() {
    let refusal = |content: &str| check(content).unwrap_err();
    assert!(refusal(r#"<path d="M0 0A1e30 1e30 0 1 1 1e30 1e20"/>"#).contains("arcs"));
    assert!(refusal(r#"<path d="M0 0A1e-4 1e15 0 1 1 1e15 1e15"/>"#).contains("arcs"));
    assert!(refusal(r#"<circle r="1e38"/>"#).contains("arcs"));
    let wide = r#"<path d="M0 0C9 0 9 9 5 1" stroke="red" stroke-width="1e9"/>"#;
    assert!(refusal(wide).contains("time or memory"));
    assert_eq!(check(r#"<path d="M0 5a5 5 0 1110 0A5 5 0 1 1 0 5" fill="red"/>"#), Ok(RED));
}

#[test]
fn a_huge_canvas_gets_fewer_pixels() {
    let text =
        br#"<svg viewBox="0 0 90000 900"><rect width="90000" height="900" fill="red"/></svg>"#;
    let texture = paint(text, measure(text).unwrap(), 1.0).unwrap();
    assert_eq!(texture.pixels().len(), (90_000 / 16) * (900 / 16));
    assert_eq!(texture.drawn_colour([0.5, 0.5], false), RED);
}
