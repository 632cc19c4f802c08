//! The picture of several series: a row for each, with a histogram of each figure.

use super::{Spread, grouped};
use crate::report::xml_text;

const WIDTH: f64 = 880.0;
const MARGIN: f64 = 28.0;
const TOP: f64 = 108.0;
const ROW_HEIGHT: f64 = 76.0;
const BAR_HEIGHT: f64 = 42.0;
const FOOT_HEIGHT: f64 = 62.0;

/// The picture has a background of its own, so it can be read on any page even where the reader's
/// colour scheme is unknown.
const STYLE: &str = "\
text{font:12px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;fill:#59636e}\
.title{font-size:18px}.name{font-size:14px}.title,.name{font-weight:600;fill:#1f2328}\
.card{fill:#fff;stroke:#d1d9e0}.grid{stroke:#e8ecf0}.base{stroke:#b7c0c9}\
.range{stroke:#1f2328;stroke-width:2;stroke-linecap:round}.median{fill:#fff;stroke:#1f2328;stroke-width:2}\
@media(prefers-color-scheme:dark){text{fill:#9da7b3}.title,.name{fill:#f0f6fc}\
.card{fill:#0d1117;stroke:#3d444d}.grid{stroke:#1e252e}.base{stroke:#4a525c}\
.range{stroke:#f0f6fc}.median{fill:#0d1117;stroke:#f0f6fc}}";

/// One column of histograms, on a common axis.
pub(crate) struct Panel {
    pub heading: &'static str,
    pub left: f64,
    pub width: f64,
    /// The highest value on the axis.
    pub highest: usize,
    pub ticks: Vec<usize>,
    /// The narrowest that a bar may be, in pixels.
    pub bar_width: f64,
}

/// One series.
pub(crate) struct Row {
    pub name: &'static str,
    pub remark: String,
    pub colour: &'static str,
    /// For each panel, the figure of each game.
    pub values: Vec<Vec<usize>>,
}

impl Panel {
    /// How many whole values share a bar.
    fn bin_size(&self) -> usize {
        (self.highest + 1).div_ceil((self.width / self.bar_width) as usize)
    }

    fn bins(&self) -> usize {
        self.highest / self.bin_size() + 1
    }

    /// Each whole value has a stretch of the axis, and this is its middle.
    fn x(&self, value: f64) -> f64 {
        self.left + self.width * (value + 0.5) / (self.bins() * self.bin_size()) as f64
    }

    fn draw_axis(&self, svg: &mut Vec<String>, bottom: f64) {
        svg.push(text(self.left, TOP - 14.0, "name", "start", self.heading));
        for &tick in &self.ticks {
            let x = self.x(tick as f64);
            svg.push(format!(r#"<path class="grid" d="M{x:.1} {TOP}V{bottom}"/>"#));
            svg.push(text(x, bottom + 16.0, "tick", "middle", &grouped(tick)));
        }
    }

    fn draw_row(&self, svg: &mut Vec<String>, values: &[usize], fill: &str, base: f64) {
        let mut counts = vec![0_usize; self.bins()];
        for value in values {
            counts[value / self.bin_size()] += 1;
        }
        let tallest = counts.iter().copied().max().unwrap_or(1) as f64;
        let pitch = self.width / counts.len() as f64;
        let mut outline = String::new();
        for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            // A rare result must not vanish.
            let height = (BAR_HEIGHT * count as f64 / tallest).max(1.5);
            let (x, width) = (self.left + pitch * bin as f64 + 0.25, pitch - 0.5);
            outline += &format!("M{x:.1} {base}v-{height:.1}h{width:.1}V{base}z");
        }
        let (left, width) = (self.left, self.width);
        svg.push(format!(r#"<path class="base" d="M{left} {base}h{width}"/>"#));
        svg.push(format!(r#"<path class="bars" fill="{fill}" d="{outline}"/>"#));

        let spread = Spread::of(values.to_vec());
        let [low, median, high] = [spread.p5, spread.median, spread.p95].map(|value| self.x(value));
        let y = base + 11.0;
        svg.push(format!(r#"<path class="range" d="M{low:.1} {y}H{high:.1}"/>"#));
        svg.push(format!(r#"<circle class="median" cx="{median:.1}" cy="{y}" r="3"/>"#));
        let has_room_after = high + 100.0 < left + width;
        let (x, anchor) = if has_room_after { (high + 9.0, "start") } else { (low - 9.0, "end") };
        let label = format!("median {}", grouped(spread.median.round()));
        svg.push(text(x, y + 4.0, "figure", anchor, &label));
    }
}

/// At most seven ticks, which are 1, 2, 5, 10, 20 or the like apart.
pub(crate) fn round_ticks(highest: usize) -> Vec<usize> {
    let mut spacings = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let spacing = spacings.find(|&spacing| highest / spacing < 7).unwrap_or(highest);
    (0..=highest).step_by(spacing).collect()
}

fn text(x: f64, y: f64, class: &str, anchor: &str, words: &str) -> String {
    let words = xml_text(words);
    format!(r#"<text class="{class}" x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}

/// The picture as SVG. `figures` says what the panels show, for those who cannot see them.
pub(crate) fn draw(
    title: &str,
    figures: &str,
    caption: &str,
    panels: &[Panel],
    rows: &[Row],
) -> String {
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let height = bottom + FOOT_HEIGHT;
    let (card_width, card_height) = (WIDTH - 1.0, height - 1.0);

    let mut svg = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img">"#
        ),
        format!("<title>{}: {}</title>", xml_text(title), xml_text(figures)),
        format!("<style>{STYLE}</style>"),
        format!(
            r#"<rect class="card" x="0.5" y="0.5" width="{card_width}" height="{card_height}" rx="10"/>"#
        ),
        text(MARGIN, 38.0, "title", "start", title),
        text(MARGIN, 58.0, "caption", "start", caption),
    ];
    for panel in panels {
        panel.draw_axis(&mut svg, bottom);
    }
    for (index, row) in rows.iter().enumerate() {
        let base = TOP + ROW_HEIGHT * index as f64 + BAR_HEIGHT + 10.0;
        svg.push(text(MARGIN, base - 18.0, "name", "start", row.name));
        svg.push(text(MARGIN, base, "caption", "start", &row.remark));
        for (panel, values) in panels.iter().zip(&row.values) {
            panel.draw_row(&mut svg, values, row.colour, base);
        }
    }
    let legend = "Each histogram is scaled to its own peak. The line under it runs from 5% to 95% \
                  of the games.";
    svg.push(text(MARGIN, height - 18.0, "caption", "start", legend));
    svg.push("</svg>\n".to_owned());
    svg.join("\n")
}
