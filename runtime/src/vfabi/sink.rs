//! Where a name is written.

use core::fmt;

/// A destination for text. Unlike `fmt::Write`, it can take a number without `core::fmt`, which is slow.
pub(super) trait Sink {
    fn text(&mut self, text: &str) -> fmt::Result;

    fn number(&mut self, number: u64) -> fmt::Result;

    fn tagged(&mut self, tag: &str, number: u64) -> fmt::Result {
        self.text(tag)?;
        self.number(number)
    }
}

pub(super) struct Formatted<'a, 'f>(pub(super) &'a mut fmt::Formatter<'f>);

impl Sink for Formatted<'_, '_> {
    fn text(&mut self, text: &str) -> fmt::Result {
        self.0.write_str(text)
    }

    fn number(&mut self, number: u64) -> fmt::Result {
        write!(self.0, "{number}")
    }
}

pub(super) struct Buffer<'b> {
    pub(super) bytes: &'b mut [u8],
    pub(super) len: usize,
}

impl Buffer<'_> {
    #[inline]
    fn claim(&mut self, len: usize) -> Result<&mut [u8], fmt::Error> {
        let start = self.len;
        self.len += len;
        self.bytes.get_mut(start..self.len).ok_or(fmt::Error)
    }
}

impl Sink for Buffer<'_> {
    #[inline]
    fn text(&mut self, text: &str) -> fmt::Result {
        self.claim(text.len())?.copy_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline]
    fn number(&mut self, mut number: u64) -> fmt::Result {
        for digit in self.claim(digits(number))?.iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        Ok(())
    }
}

/// Counts characters, for padding.
pub(super) struct Counter(pub(super) usize);

impl Sink for Counter {
    fn text(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }

    fn number(&mut self, number: u64) -> fmt::Result {
        self.0 += digits(number);
        Ok(())
    }
}

#[inline]
fn digits(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}
