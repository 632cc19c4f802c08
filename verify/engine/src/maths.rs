//! The functions whose last digit JavaScript leaves to the engine. All engines use `libm`'s, so that
//! a run repeats on any machine.

/// V8 has this one special case; otherwise it gives the same as `libm`.
pub(super) fn exp(exponent: f64) -> f64 {
    if exponent == 1.0 { std::f64::consts::E } else { libm::exp(exponent) }
}
