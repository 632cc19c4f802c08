//! Estimates what arcs and circles cost the SVG library, which cuts them into curves as it reads.
//! A few bytes with a vast radius can stand for millions of curves.

/// The library draws a straight line for a radius below this.
const SMALLEST_RADIUS: f64 = 1e-5;
/// An arc has seven numbers, but its two flags may be joined to the next.
const NUMBERS_AN_ARC: f64 = 5.0;

/// The cost of the curves that an attribute stands for, in bytes of an SVG's allowance.
pub(super) fn bytes(name: &str, value: &str) -> f64 {
    match name {
        "r" | "rx" | "ry" => arc_bytes(largest(value)),
        "d" if value.contains(['a', 'A']) => path_bytes(value),
        _ => 0.0,
    }
}

fn path_bytes(data: &str) -> f64 {
    let span = largest(data);
    let is_command = |letter: char| letter.is_ascii_alphabetic() && !matches!(letter, 'e' | 'E');
    let commands = data.split(['a', 'A']).skip(1).filter_map(|rest| rest.split(is_command).next());
    let costs = commands.map(|arcs| {
        let radii = magnitudes(arcs).filter(|&number| number >= SMALLEST_RADIUS);
        // Radii that are too small to join an arc's ends are scaled up together.
        let growth = (span / radii.fold(f64::MAX, f64::min)).max(1.0);
        magnitudes(arcs).count() as f64 / NUMBERS_AN_ARC * arc_bytes(largest(arcs) * growth)
    });
    costs.sum()
}

/// The curves grow with the sixth root of the radius, and the time with their square.
fn arc_bytes(radius: f64) -> f64 {
    let curves = radius.sqrt().cbrt();
    curves * (8.0 + curves / 8.0)
}

fn largest(text: &str) -> f64 {
    magnitudes(text).fold(0.0, f64::max)
}

/// The numbers in a text, without their signs. SVG needs no space in `1.5.5` or `1-2`.
fn magnitudes(mut text: &str) -> impl Iterator<Item = f64> {
    std::iter::from_fn(move || {
        let rest = &text[text.find(|letter: char| letter.is_ascii_digit() || letter == '.')?..];
        let bytes = rest.as_bytes();
        let after_digits = |from: usize| {
            from + bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count()
        };
        let mut end = after_digits(0);
        if bytes.get(end) == Some(&b'.') {
            end = after_digits(end + 1);
        }
        match bytes[end..] {
            [b'e' | b'E', b'0'..=b'9', ..] => end = after_digits(end + 1),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = after_digits(end + 2),
            _ => {}
        }
        text = &rest[end..];
        Some(rest[..end].parse::<f64>().unwrap_or(0.0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_need_no_spaces() {
        let numbers: Vec<f64> = magnitudes("M1.5.5-2e3 é 4em,5E-1.").collect();
        assert_eq!(numbers, [1.5, 0.5, 2000.0, 4.0, 0.5, 0.0]);
    }
}
