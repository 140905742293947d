//! Pads text that is written in pieces.

use core::fmt::{self, Alignment, Formatter, Write};

/// Pads what `write` writes, as `Formatter::pad` does. That needs the whole text, and there is no
/// heap to hold it. A precision is ignored, since text that is cut short means something else.
#[inline]
pub(crate) fn pad(
    f: &mut Formatter<'_>,
    write: impl Fn(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let Some(width) = f.width() else {
        return write(f);
    };
    let mut written = CharCount(0);
    write(&mut written)?;
    let padding = width.saturating_sub(written.0);
    let before = match f.align() {
        Some(Alignment::Right) => padding,
        Some(Alignment::Center) => padding / 2,
        Some(Alignment::Left) | None => 0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    write(f)?;
    (before..padding).try_for_each(|_| f.write_char(fill))
}

struct CharCount(usize);

impl Write for CharCount {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}
