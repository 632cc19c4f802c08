//! The functions in which `libm` and V8 differ, as V8 has them.

pub(super) fn log(x: f64) -> f64 {
    libm::log(x)
}

pub(super) fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
