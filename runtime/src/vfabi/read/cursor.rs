//! Reads the tokens of a name.

use super::lookalikes::{not_a_variant, unknown_isa};
use crate::vfabi::isa::isa_by_letter;
use crate::vfabi::{Error, ErrorKind, Isa, Lanes, Param, ParamKind, Step, rules};

/// A position in the text of a name.
#[derive(Clone, Debug)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The next byte, or NUL at the end.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn is_done(&self) -> bool {
        self.at >= self.text.len()
    }

    #[inline]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn eat_str(&mut self, token: &str) -> bool {
        let found = self.text.as_bytes()[self.at..].starts_with(token.as_bytes());
        self.at += if found { token.len() } else { 0 };
        found
    }

    #[inline]
    pub(super) fn error(&self, kind: ErrorKind) -> Error {
        Error::at_byte(kind, self.at)
    }

    /// Reads a run of digits, if there is one. Overflow is an error of this `kind`.
    #[inline]
    fn number(&mut self, kind: ErrorKind) -> Result<Option<u64>, Error> {
        let start = self.at;
        let mut value = 0_u64;
        while let digit @ b'0'..=b'9' = self.peek() {
            let longer = value
                .checked_mul(10)
                .and_then(|tens| tens.checked_add(u64::from(digit - b'0')));
            value = longer.ok_or(Error::at_byte(kind, start))?;
            self.at += 1;
        }
        Ok((self.at > start).then_some(value))
    }

    /// Reads a number. It is an error of this `kind` if there is none, or if `convert` refuses it.
    #[inline]
    fn required<T>(
        &mut self,
        kind: ErrorKind,
        convert: impl FnOnce(u64) -> Option<T>,
    ) -> Result<T, Error> {
        let error = self.error(kind);
        self.number(kind)?.and_then(convert).ok_or(error)
    }

    #[inline]
    pub(super) fn isa(&mut self) -> Result<Isa, Error> {
        if !self.eat_str("_ZGV") {
            return Err(not_a_variant(self.text));
        }
        if let Some(isa) = isa_by_letter(self.peek()) {
            self.at += 1;
            Ok(isa)
        } else if self.eat_str(Isa::Llvm.token()) {
            Ok(Isa::Llvm)
        } else {
            Err(self.error(unknown_isa(&self.text.as_bytes()[self.at..])))
        }
    }

    pub(super) fn lmul(&mut self) -> Option<&'static &'static str> {
        let lmul = match self.peek() {
            b'e' => &"1/8",
            b'q' => &"1/4",
            b'h' => &"1/2",
            b'1' => &"1",
            b'2' => &"2",
            b'4' => &"4",
            b'8' => &"8",
            _ => return None,
        };
        self.at += 1;
        Some(lmul)
    }

    #[inline]
    pub(super) fn masked(&mut self) -> Result<bool, Error> {
        let letter = self.peek();
        if !matches!(letter, b'M' | b'N') {
            return Err(self.error(ErrorKind::Mask));
        }
        self.at += 1;
        Ok(letter == b'M')
    }

    #[inline]
    pub(super) fn lanes(&mut self, isa: Isa) -> Result<Lanes, Error> {
        if self.peek() != b'x' {
            let in_range = |lanes| rules::fixed_lanes(lanes).ok().map(|()| lanes as u32);
            return self.required(ErrorKind::Lanes, in_range).map(Lanes::Fixed);
        }
        rules::scalable_lanes(isa).map_err(|kind| self.error(kind))?;
        self.at += 1;
        Ok(Lanes::Scalable)
    }

    /// Reads one parameter.
    pub(super) fn param(&mut self, allows_xla_scalar: bool) -> Result<Param<'a>, Error> {
        let start = self.at;
        let letter = self.peek();
        self.at += 1;
        let (kind, step) = match letter {
            b'v' => (ParamKind::Vector, None),
            b'u' => (ParamKind::Uniform, None),
            b'l' => (ParamKind::Linear, Some(self.step()?)),
            b'R' => (ParamKind::LinearRef, Some(self.step()?)),
            b'L' => (ParamKind::LinearVal, Some(self.step()?)),
            b'U' => (ParamKind::LinearUval, Some(self.step()?)),
            b's' if self.peek().is_ascii_digit() => {
                return Err(Error::at_byte(ErrorKind::Clang14Step, start));
            }
            b's' if allows_xla_scalar && self.peek() != b'a' => (ParamKind::Scalar, None),
            b's' => return Err(Error::at_byte(ErrorKind::XlaScalar, start)),
            _ => return Err(Error::at_byte(ErrorKind::UnknownParam, start)),
        };
        let mut align = None;
        if self.peek() == b'a' {
            self.at += 1;
            align =
                Some(self.required(ErrorKind::Alignment, |bytes| (bytes > 0).then_some(bytes))?);
        }
        let spelling = self.text.get(start..self.at).unwrap_or_default();
        Ok(Param {
            kind,
            step,
            align,
            spelling,
        })
    }

    #[inline]
    fn step(&mut self) -> Result<Step, Error> {
        // Without a digit, the `s` is XLA's and belongs to the next parameter.
        if let [b's', b'0'..=b'9' | b'-', ..] = self.text.as_bytes()[self.at..] {
            self.at += 1;
            let position = |position| usize::try_from(position).ok();
            return self
                .required(ErrorKind::StepPosition, position)
                .map(Step::Arg);
        }
        let error = self.error(ErrorKind::Step);
        // clang 14 writes `-` for `n`.
        let minus = self.eat(b'-');
        let negative = minus || self.eat(b'n');
        let step = match self.number(ErrorKind::Step)? {
            None if minus || self.peek() == b'-' => None,
            None => Some(if negative { -1 } else { 1 }),
            Some(magnitude) if negative => 0_i64.checked_sub_unsigned(magnitude),
            Some(magnitude) => i64::try_from(magnitude).ok(),
        };
        step.map(Step::Constant).ok_or(error)
    }
}
