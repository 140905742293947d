//! Where a name is written, in `const` code too, and without `core::fmt`, which is slow.

/// Text that does not fit is counted but not stored.
pub(super) struct Buffer<'b> {
    bytes: &'b mut [u8],
    len: usize,
}

impl<'b> Buffer<'b> {
    #[inline]
    pub(super) const fn new(bytes: &'b mut [u8]) -> Self {
        Self { bytes, len: 0 }
    }

    #[inline]
    const fn set(&mut self, at: usize, byte: u8) {
        if at < self.bytes.len() {
            self.bytes[at] = byte;
        }
    }

    #[inline]
    pub(super) const fn text(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            self.set(self.len, *byte);
            (self.len, rest) = (self.len + 1, after);
        }
    }

    #[inline]
    pub(super) const fn number(&mut self, tag: &str, mut number: u64) {
        self.text(tag);
        let start = self.len;
        self.len += (number | 1).ilog10() as usize + 1;
        let mut at = self.len;
        while at > start {
            at -= 1;
            self.set(at, b'0' + (number % 10) as u8);
            number /= 10;
        }
    }

    /// All that was written, if it fits.
    #[inline]
    pub(super) fn finish(self) -> Option<&'b str> {
        core::str::from_utf8(self.bytes.get(..self.len)?).ok()
    }
}

/// Formats the start of a name, or one parameter.
#[inline]
pub(super) fn format(
    out: &mut dyn core::fmt::Write,
    write: impl FnOnce(&mut Buffer<'_>),
) -> core::fmt::Result {
    // The longest is a letter and two numbers, each with its tag.
    let mut bytes = [0; 43];
    let mut buffer = Buffer::new(&mut bytes);
    write(&mut buffer);
    out.write_str(buffer.finish().ok_or(core::fmt::Error)?)
}
