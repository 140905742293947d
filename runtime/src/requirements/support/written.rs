//! The text of a value, kept on the stack in place of the value.

use alloc::string::String;
use core::fmt::{self, Debug, Display, Write};

/// How many bytes of text fit without an allocation.
const ROOM: usize = 256;

/// Text that both `Debug` and `Display` print as it is.
pub struct Written {
    start: [u8; ROOM],
    len: usize,
    rest: String,
}

impl Written {
    pub(super) fn debug(value: impl Debug) -> Self {
        Self::new(format_args!("{value:?}"))
    }

    pub(super) fn display(value: impl Display) -> Self {
        Self::new(format_args!("{value}"))
    }

    fn new(text: fmt::Arguments<'_>) -> Self {
        let mut written = Self {
            start: [0; ROOM],
            len: 0,
            rest: String::new(),
        };
        // Only the value's own formatting can fail, and then its text so far is kept.
        _ = written.write_fmt(text);
        written
    }
}

impl Write for Written {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        match self.start[self.len..].get_mut(..text.len()) {
            Some(room) if self.rest.is_empty() => {
                room.copy_from_slice(text.as_bytes());
                self.len += text.len();
            }
            _ => self.rest.push_str(text),
        }
        Ok(())
    }
}

impl Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = String::from_utf8_lossy(&self.start[..self.len]);
        write!(f, "{start}{}", self.rest)
    }
}

impl Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
