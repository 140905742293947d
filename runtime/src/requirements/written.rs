//! A value's `Debug` text, kept in place of the value.

use alloc::string::String;
use core::fmt::{self, Debug, Write};

/// The bytes that take no allocation.
const ROOM: usize = 128;

/// Its `Debug` is that of the value that it was made from.
pub struct Written {
    start: [u8; ROOM],
    len: usize,
    rest: String,
}

impl Written {
    pub(super) fn new(value: &dyn Debug) -> Self {
        let mut written = Self {
            start: [0; ROOM],
            len: 0,
            rest: String::new(),
        };
        // Only the value's own `Debug` can fail, and what it wrote until then is all there is.
        _ = write!(written, "{value:?}");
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

impl Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = String::from_utf8_lossy(&self.start[..self.len]);
        write!(f, "{start}{}", self.rest)
    }
}
