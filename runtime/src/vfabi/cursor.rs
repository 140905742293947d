//! Reads the tokens of a name.

use super::isa::ISAS;
use super::{Error, ErrorKind, Isa, Lanes, Lmul, Param, ParamKind, Step};

/// A table, since a `match` is a jump that a library's mix of ISAs keeps mispredicting.
static ISA_BY_LETTER: [Option<Isa>; 256] = {
    let mut table = [None; 256];
    let mut rest = ISAS.as_slice();
    while let [row, others @ ..] = rest {
        if let [letter] = row.isa.token().as_bytes() {
            table[*letter as usize] = Some(row.isa);
        }
        rest = others;
    }
    table
};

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

    /// A run of digits, if there is one. Overflow is an error of this `kind`.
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

    /// A run of digits that must be there, and that `convert` must accept.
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
        if let Some(isa) = ISA_BY_LETTER[usize::from(self.peek())] {
            self.at += 1;
            Ok(isa)
        } else if self.eat_str(Isa::Llvm.token()) {
            Ok(Isa::Llvm)
        } else {
            Err(self.error(unknown_isa(&self.text.as_bytes()[self.at..])))
        }
    }

    pub(super) fn lmul(&mut self) -> Option<Lmul> {
        let lmul = match self.peek() {
            b'e' => Lmul::Eighth,
            b'q' => Lmul::Quarter,
            b'h' => Lmul::Half,
            b'1' => Lmul::One,
            b'2' => Lmul::Two,
            b'4' => Lmul::Four,
            b'8' => Lmul::Eight,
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
            let in_range = |lanes| u32::try_from(lanes).ok().filter(|&lanes| lanes > 0);
            return self.required(ErrorKind::Lanes, in_range).map(Lanes::Fixed);
        }
        if !isa.is_scalable() {
            return Err(self.error(ErrorKind::NotScalable));
        }
        self.at += 1;
        Ok(Lanes::Scalable)
    }

    /// One parameter. `xla` allows `s`.
    pub(super) fn param(&mut self, xla: bool) -> Result<Param<'a>, Error> {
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
            b's' if xla && self.peek() != b'a' => (ParamKind::Scalar, None),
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

#[cold]
fn not_a_variant(text: &str) -> Error {
    let kind = match text.as_bytes() {
        [b'_', b'_', b'Z', b'G', b'V', rest @ ..] if is_guard(rest) => ErrorKind::GuardVariable,
        [b'_', b'_', b'Z', b'G', b'V', ..] => ErrorKind::MachOUnderscore,
        _ => ErrorKind::NotAVariant,
    };
    Error::at_byte(kind, 0)
}

#[cold]
fn unknown_isa(rest: &[u8]) -> ErrorKind {
    if is_guard(rest) {
        ErrorKind::GuardVariable
    } else {
        ErrorKind::UnknownIsa
    }
}

/// Whether an Itanium C++ object name starts here: local, nested, standard, internal or plain.
fn is_guard(rest: &[u8]) -> bool {
    match rest {
        [b'Z', local @ ..] => local.contains(&b'E') && !is_intels(local),
        [b'N' | b'S' | b'L' | b'1'..=b'9', ..] => true,
        _ => false,
    }
}

/// Whether what follows a `Z` is a variant's, for which Intel uses that letter, and not a local
/// name's. Both can start as `N4v_`: in a local name, the number is an identifier's length, and
/// more identifiers or an `E` follow that one.
fn is_intels(rest: &[u8]) -> bool {
    let [b'M' | b'N', counted @ ..] = rest else {
        return false;
    };
    let digits = counted.iter().take_while(|byte| byte.is_ascii_digit());
    let add = |sum: usize, digit: &u8| {
        sum.saturating_mul(10)
            .saturating_add(usize::from(digit - b'0'))
    };
    let (number, after) = (digits.clone().fold(0, add), &counted[digits.count()..]);
    let is_param = |byte: &&u8| byte.is_ascii_digit() || b"vulRLUnsa".contains(byte);
    let has_params = after.get(after.iter().take_while(is_param).count()) == Some(&b'_');
    let nests = after.get(number..).is_some_and(|name| {
        let goes_on = matches!(name, [b'0'..=b'9' | b'B' | b'I' | b'L' | b'a'..=b'p', ..]);
        goes_on && name.iter().filter(|&&byte| byte == b'E').count() >= 2
    });
    number > 0 && has_params && !nests
}
