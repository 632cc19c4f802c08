//! The clock that all engines share. Work is counted, never timed.

/// Scratch asks for a frame every 1000/30 ms, and a browser cuts that to whole milliseconds.
pub(super) const FRAME_MILLISECONDS: u64 = 33;
/// Times that a warp slice may ask whether it is over. A spent slice also ends the frame.
pub(super) const CHECKS_PER_SLICE: i64 = 200_000;
/// When every run starts, in milliseconds since 1970: 1 January 2026, 00:00 UTC.
pub(super) const START: f64 = 1_767_225_600_000.0;

/// The time during a frame, counted from 0. The first comes one interval after the start.
pub(super) fn time_of(frame: u64) -> f64 {
    START + ((frame + 1) * FRAME_MILLISECONDS) as f64
}

/// How long a sound plays at a pitch effect, where 120 is an octave.
pub(super) fn sound_milliseconds(seconds: f64, pitch: f64) -> f64 {
    1000.0 * seconds / libm::exp2(pitch / 120.0)
}
