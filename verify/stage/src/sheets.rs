//! The colours that backdrops and resting sprites are sensed to have, row by row. Most `touching
//! color` blocks are about those.

use std::sync::{Arc, Mutex, PoisonError};

use super::art::Art;
use super::figure::Figure;
use super::geometry::{Bounds, Grid};
use super::texture::{CLEAR, Rgba};

/// Each takes up to 0.7 MB.
const MOST_SHEETS: usize = 32;
/// A drawable asks for its sheet each time that it has been asked about so many more points.
const POINTS_BETWEEN_REQUESTS: usize = 2_048;

/// A colour for each whole-numbered point of a part of the stage.
pub(super) struct Sheet {
    grid: Grid,
    colours: Vec<Rgba>,
}

impl Sheet {
    fn new(figure: &Figure, grid: Grid, art: &Art) -> Self {
        let silhouette = figure.silhouette(art);
        let colours = grid
            .clone()
            .points()
            .map(|point| silhouette.as_ref().map_or(CLEAR, |it| it.colour(point)));
        Sheet { grid, colours: colours.collect() }
    }

    /// The colours from a point of it to the right, and on in the next rows.
    #[inline]
    pub(super) fn row(&self, x: i32, y: i32) -> &[Rgba] {
        &self.colours[self.grid.position(x, y)..]
    }
}

/// A sheet, or how many points have been asked about without it.
#[derive(Clone)]
pub(super) enum Readiness {
    Asked(usize),
    Ready(Arc<Sheet>),
}

impl Readiness {
    /// Counts a question about `points`, and gives all so far if it is time to request the sheet.
    pub(super) fn count(&mut self, points: usize) -> Option<usize> {
        let Readiness::Asked(asked) = self else { return None };
        *asked += points;
        (*asked >= POINTS_BETWEEN_REQUESTS).then(|| std::mem::take(asked))
    }
}

/// Those of all runs of a project, the last requested at the end.
#[derive(Default)]
pub(super) struct Sheets(Mutex<Vec<(Figure, Readiness)>>);

impl Sheets {
    /// It is made once going without has cost about as much.
    pub(super) fn request(&self, figure: Figure, points: usize, art: &Art) -> Option<Arc<Sheet>> {
        let grid = figure.placement.bounds().snapped().overlap(Bounds::STAGE)?.grid();
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let old =
            known.iter().position(|(other, _)| *other == figure).map(|index| known.remove(index).1);
        let readiness = match old.unwrap_or(Readiness::Asked(0)) {
            Readiness::Asked(asked) if 2 * (asked + points) < grid.count() => {
                Readiness::Asked(asked + points)
            }
            Readiness::Asked(_) => Readiness::Ready(Sheet::new(&figure, grid, art).into()),
            ready @ Readiness::Ready(_) => ready,
        };
        if known.len() == MOST_SHEETS {
            let unready =
                known[..MOST_SHEETS / 2].iter().position(|it| matches!(it.1, Readiness::Asked(_)));
            known.remove(unready.unwrap_or(0));
        }
        known.push((figure, readiness.clone()));
        if let Readiness::Ready(sheet) = readiness { Some(sheet) } else { None }
    }
}
