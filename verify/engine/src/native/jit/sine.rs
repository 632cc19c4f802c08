//! Machine code for `sin` and `cos`. It has no call in the usual course, so Cranelift works out a
//! repeated one only once, and moves one that never changes out of its loop.

use std::f64::consts::PI;
use std::sync::LazyLock;

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};

use super::emitter::Emitter;

/// Up to so many degrees, the result here is within 1e-12 of what Scratch rounds to ten places.
const LARGEST_ANGLE: f64 = 1e5;

/// The sine and the cosine of each whole degree.
static CIRCLE: LazyLock<[[f64; 2]; 360]> = LazyLock::new(|| {
    std::array::from_fn(|degrees| libm::sincos(PI * degrees as f64 / 180.0).into())
});

impl Emitter<'_> {
    /// The sine of `degrees + ahead`, rounded as Scratch does, and whether that is sure. It is not
    /// near a tie, or at 0, whose sign is in doubt.
    pub fn sine(&mut self, degrees: ir::Value, ahead: i64) -> (ir::Value, ir::Value) {
        let (whole, bits) = (self.builder.ins().nearest(degrees), self.with_integer_bits(degrees));
        let index = self.builder.ins().ireduce(I32, bits);
        let index = self.builder.ins().iadd_imm_s(index, 360_000 + ahead);
        let index = self.builder.ins().urem_imm_u(index, 360);
        let (index, circle) = (self.builder.ins().uextend(I64, index), self.address_of(&*CIRCLE));
        let row = self.element(circle, index, size_of::<[f64; 2]>());
        let flags = MemFlagsData::trusted().with_readonly().with_can_move();
        let [sine, cosine] = [0, 8].map(|offset| self.builder.ins().load(F64, flags, row, offset));

        let rest = self.builder.ins().fsub(degrees, whole);
        let square = self.builder.ins().fmul(rest, rest);
        let radian = PI / 180.0;
        let [sine_over_rest, cosine_of_rest] = [
            [radian.powi(5) / 120.0, -radian.powi(3) / 6.0, radian],
            [radian.powi(4) / 24.0, -radian.powi(2) / 2.0, 1.0],
        ]
        .map(|series| {
            let [high, middle, low] = series.map(|factor| self.float(factor * 1e10));
            let inner = self.builder.ins().fma(square, high, middle);
            self.builder.ins().fma(square, inner, low)
        });
        let sine_of_rest = self.builder.ins().fmul(sine_over_rest, rest);
        let turned = self.builder.ins().fmul(cosine, sine_of_rest);
        let scaled = self.builder.ins().fma(sine, cosine_of_rest, turned);
        let nearest = self.builder.ins().nearest(scaled);

        let error = self.builder.ins().fsub(scaled, nearest);
        let tests = [
            (degrees, FloatCC::LessThan, LARGEST_ANGLE),
            (error, FloatCC::LessThan, 0.49),
            (nearest, FloatCC::GreaterThan, 0.0),
        ];
        let [is_small, is_clear, is_not_zero] = tests.map(|(number, comparison, bound)| {
            let (size, bound) = (self.builder.ins().fabs(number), self.float(bound));
            self.builder.ins().fcmp(comparison, size, bound)
        });
        let (is_sure, scale) = (self.builder.ins().band(is_small, is_clear), self.float(1e10));
        (self.builder.ins().fdiv(nearest, scale), self.builder.ins().band(is_sure, is_not_zero))
    }
}
