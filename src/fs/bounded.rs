//! Reads input whose size is not known beforehand.

use std::io::{self, Read, Take};

use crate::limits::Limit;

impl Limit {
    /// Cuts `source` off one byte past the limit, which is enough to refuse it.
    pub(crate) fn bound<R: Read>(self, source: R) -> Take<R> {
        source.take(self.most as u64 + 1)
    }

    /// Fails if `read` takes more bytes from `source` than the limit allows.
    pub(crate) fn read<R: Read>(
        self,
        source: R,
        read: impl FnOnce(&mut Take<R>) -> io::Result<usize>,
    ) -> io::Result<()> {
        self.check(read(&mut self.bound(source))?).map_err(io::Error::other)
    }
}
