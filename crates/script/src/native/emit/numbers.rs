//! Python's arithmetic on 64 bits, where overflow is a fault.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use fewest_files::Span;

use super::Words;
use super::builder::Emitter;
use crate::eval::arithmetic;
use crate::native::fault::Cause;
use crate::native::runtime::{helper, strings};
use crate::tree::{Builtin, Operator};

const NEGATIVE_SHIFT: Cause = Cause::Value("a shift or an exponent cannot be negative");

impl Emitter<'_, '_> {
    pub fn arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        span: &Span,
    ) -> Value {
        let known = (self.known(left), self.known(right));
        if let (Some(left), Some(right)) = known
            && let Ok(number) = arithmetic::apply(operator, left, right)
        {
            return self.number(number);
        }
        let (result, overflows) = match (operator, known) {
            (Operator::Add | Operator::Subtract, (_, Some(0)))
            | (Operator::Multiply, (_, Some(1))) => return left,
            (Operator::Add, (Some(0), _)) | (Operator::Multiply, (Some(1), _)) => return right,
            (Operator::Subtract, (Some(-1), _)) => return self.code.ins().bnot(right),
            (Operator::Add, _) => self.code.ins().sadd_overflow(left, right),
            (Operator::Subtract, _) => self.code.ins().ssub_overflow(left, right),
            (Operator::Multiply, _) => self.code.ins().smul_overflow(left, right),
            (Operator::Power, (_, Some(2))) => self.code.ins().smul_overflow(left, left),
            (Operator::Power, (Some(2), _)) => {
                let one = self.number(1);
                return self.shift_left(one, right, span);
            }
            (Operator::Power, _) => {
                return self.help(helper!(strings::power), &[left, right], 1, span)[0];
            }
            (Operator::FloorDivide, _) => return self.divide(left, right, true, span)[0],
            (Operator::Modulo, _) => return self.divide(left, right, false, span)[1],
            (Operator::ShiftLeft, _) => return self.shift_left(left, right, span),
            (Operator::ShiftRight, _) => {
                let amount = self.shift_amount(right, span);
                return self.code.ins().sshr(left, amount);
            }
            (Operator::And, _) => return self.code.ins().band(left, right),
            (Operator::Or, _) => return self.code.ins().bor(left, right),
            (Operator::Xor, _) => return self.code.ins().bxor(left, right),
            (Operator::Least, _) => return self.least(left, right),
            (Operator::Greatest, _) => return self.greatest(left, right),
        };
        self.fail_if(overflows, Cause::Overflow, span, &[]);
        result
    }

    /// The amount of a shift, cut to 63.
    fn shift_amount(&mut self, amount: Value, span: &Span) -> Value {
        let is_usual = self.test_against(IntCC::UnsignedLessThan, amount, 64);
        self.usually(
            is_usual,
            |_| vec![amount],
            |code| {
                let is_negative = code.test_against(IntCC::SignedLessThan, amount, 0);
                code.fail_if(is_negative, NEGATIVE_SHIFT, span, &[]);
                vec![code.number(63)]
            },
        )[0]
    }

    fn shift_left(&mut self, number: Value, amount: Value, span: &Span) -> Value {
        let is_usual = self.test_against(IntCC::UnsignedLessThan, amount, 63);
        let exactly = |code: &mut Self, amount: Value| {
            let shifted = code.code.ins().ishl(number, amount);
            let restored = code.code.ins().sshr(shifted, amount);
            let overflows = code.test(IntCC::NotEqual, restored, number);
            code.fail_if(overflows, Cause::Overflow, span, &[]);
            vec![shifted]
        };
        self.usually(
            is_usual,
            |code| match code.known(number) {
                Some(1) => vec![code.code.ins().ishl(number, amount)],
                _ => exactly(code, amount),
            },
            |code| {
                let cut = code.shift_amount(amount, span);
                let was_cut = code.test(IntCC::NotEqual, cut, amount);
                let zero = code.number(0);
                let overflows = code.select(was_cut, number, zero);
                code.fail_if(overflows, Cause::Overflow, span, &[]);
                exactly(code, cut)
            },
        )[0]
    }

    /// The quotient, rounded down, and the remainder. Only the quotient can overflow.
    pub fn divide(
        &mut self,
        left: Value,
        right: Value,
        needs_quotient: bool,
        span: &Span,
    ) -> Words {
        if let Some(divisor) = self.known(right).filter(|&divisor| divisor > 0) {
            if divisor.count_ones() == 1 {
                let quotient =
                    self.code.ins().sshr_imm_u(left, i64::from(divisor.trailing_zeros()));
                return vec![quotient, self.code.ins().band_imm_s(left, divisor - 1)];
            }
            return self.divide_signed(left, right);
        }
        // Dividing 32 bits is several times as fast on many processors, and needs no rounding.
        let below_divisor = self.plus(right, -1);
        let both = self.code.ins().bor(left, below_divisor);
        let is_small = self.test_against(IntCC::UnsignedLessThanOrEqual, both, i32::MAX.into());
        let small = |code: &mut Self| {
            let [narrow_left, narrow_right] =
                [left, right].map(|side| code.code.ins().ireduce(I32, side));
            let quotient = code.code.ins().udiv(narrow_left, narrow_right);
            let quotient = code.code.ins().uextend(I64, quotient);
            let multiple = code.code.ins().imul(quotient, right);
            vec![quotient, code.subtract(left, multiple)]
        };
        self.choose(is_small, small, |code| {
            let is_zero = code.test_against(IntCC::Equal, right, 0);
            code.fail_if(is_zero, Cause::Division, span, &[]);
            let is_usual = code.test_against(IntCC::NotEqual, right, -1);
            code.usually(
                is_usual,
                |code| code.divide_signed(left, right),
                |code| {
                    let zero = code.number(0);
                    vec![
                        if needs_quotient {
                            code.arithmetic(Operator::Subtract, zero, left, span)
                        } else {
                            zero
                        },
                        zero,
                    ]
                },
            )
        })
    }

    /// As [`divide`](Self::divide), by a number that is neither 0 nor -1.
    fn divide_signed(&mut self, left: Value, right: Value) -> Words {
        let quotient = self.code.ins().sdiv(left, right);
        let multiple = self.code.ins().imul(quotient, right);
        let remainder = self.subtract(left, multiple);
        // The machine rounds towards zero, which is up if a remainder and the divisor differ in sign.
        let signs = self.code.ins().bxor(remainder, right);
        let signs = if self.known(right).is_some_and(|right| right > 0) {
            remainder
        } else {
            self.select(remainder, signs, remainder)
        };
        let correction = self.code.ins().sshr_imm_u(signs, 63);
        let added = self.code.ins().band(correction, right);
        vec![self.add(quotient, correction), self.add(remainder, added)]
    }

    /// `abs`, `bit_count` or `bit_length`.
    pub fn of_magnitude(&mut self, builtin: Builtin, number: Value, span: &Span) -> Value {
        let magnitude = self.code.ins().iabs(number);
        match builtin {
            Builtin::BitCount => self.code.ins().popcnt(magnitude),
            Builtin::BitLength => {
                let (bits, zeros) = (self.number(64), self.code.ins().clz(magnitude));
                self.subtract(bits, zeros)
            }
            _ => {
                let overflows = self.test_against(IntCC::Equal, number, i64::MIN);
                self.fail_if(overflows, Cause::Overflow, span, &[]);
                magnitude
            }
        }
    }

    /// How many numbers the range with this start, stop and step has, as an unsigned word.
    pub fn range_length(&mut self, range: &[Value]) -> Value {
        let (start, stop, step) = (range[0], range[1], range[2]);
        let is_rising = self.test_against(IntCC::SignedGreaterThan, step, 0);
        let (low, high) =
            (self.select(is_rising, start, stop), self.select(is_rising, stop, start));
        let mut length = self.subtract(high, low);
        if !matches!(self.known(step), Some(1 | -1)) {
            let (last, stride) = (self.plus(length, -1), self.code.ins().iabs(step));
            let steps = self.code.ins().udiv(last, stride);
            length = self.plus(steps, 1);
        }
        let (has_any, zero) = (self.test(IntCC::SignedLessThan, low, high), self.number(0));
        self.select(has_any, length, zero)
    }

    /// The number at `position` in a range.
    pub fn range_item(&mut self, range: &[Value], position: Value) -> Value {
        let offset = self.code.ins().imul(position, range[2]);
        self.add(range[0], offset)
    }

    /// A flag for whether a range has `number`.
    pub fn range_has(&mut self, range: &[Value], number: Value) -> Value {
        let length = self.range_length(range);
        let is_rising = self.test_against(IntCC::SignedGreaterThan, range[2], 0);
        let (low, high) =
            (self.select(is_rising, range[0], number), self.select(is_rising, number, range[0]));
        let (distance, stride) = (self.subtract(high, low), self.code.ins().iabs(range[2]));
        let position = self.code.ins().udiv(distance, stride);
        let reached = self.range_item(range, position);
        let is_on_the_way = self.test(IntCC::SignedLessThanOrEqual, low, high);
        let is_hit = self.test(IntCC::Equal, reached, number);
        let is_within = self.test(IntCC::UnsignedLessThan, position, length);
        let is_reached = self.code.ins().band(is_on_the_way, is_hit);
        self.code.ins().band(is_reached, is_within)
    }
}
