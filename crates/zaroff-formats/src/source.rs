//! A level's file, opened for one pass that reports its progress.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use zaroff_core::{Error, ErrorKind, Result};

use crate::{malformed, text, too_large, unreadable};

/// The most bytes in a level's file or in one of its buffers.
pub const MAX_FILE_BYTES: u64 = 16 << 30;
/// How much of a file's start is looked at to tell what it is.
const HEAD: u64 = 4096;
const MAX_EDITED_BYTES: u64 = 32 << 20;

pub struct Source<'a> {
    file: File,
    pub length: u64,
    pub head: Vec<u8>,
    position: u64,
    progress: &'a dyn Fn(f64),
}

impl<'a> Source<'a> {
    pub fn open(path: &Path, progress: &'a dyn Fn(f64)) -> Result<Self> {
        let (mut file, length) = open_regular(path, MAX_FILE_BYTES)?;
        if length == 0 {
            return Err(malformed("the file is empty").with_remedy("export or copy it again"));
        }
        let mut head = Vec::new();
        file.by_ref().take(HEAD).read_to_end(&mut head)?;
        file.rewind()?;
        Ok(Self { file, length, head, position: 0, progress })
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        self.rewind()?;
        let mut bytes = reserved(self.length)?;
        let length = self.length;
        self.by_ref().take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn buffered(self) -> BufReader<Self> {
        BufReader::with_capacity(1 << 18, self)
    }

    /// The file without a byte-order mark, in an encoding that extends ASCII.
    pub fn into_text(self) -> Result<Box<dyn BufRead + 'a>> {
        if is_utf16(&self.head) {
            return self.into_decoded();
        }
        let mut reader = self.buffered();
        while reader.fill_buf()?.starts_with(b"\xEF\xBB\xBF") {
            reader.consume(3);
        }
        Ok(Box::new(reader))
    }

    /// The file as UTF-8. One small enough to have been through an editor may be in any encoding.
    pub fn into_unicode(self) -> Result<Box<dyn BufRead + 'a>> {
        if self.length > MAX_EDITED_BYTES {
            return self.into_text();
        }
        self.into_decoded()
    }

    fn into_decoded(self) -> Result<Box<dyn BufRead + 'a>> {
        Ok(Box::new(Cursor::new(text::decode(&self.into_bytes()?)?)))
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 << 22);
        let count = self.file.read(&mut buffer[..most])?;
        self.position += count as u64;
        (self.progress)((self.position as f64 / self.length as f64).min(1.0));
        Ok(count)
    }
}

impl Seek for Source<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}

pub fn is_utf16(head: &[u8]) -> bool {
    matches!(
        head,
        [0xFF, 0xFE, ..]
            | [0xFE, 0xFF, ..]
            | [1..=255, 0, 1..=255, 0, ..]
            | [0, 1..=255, 0, 1..=255, ..]
    )
}

/// Opens a file and gives its length. A pipe or a device is refused before opening it can block.
pub fn open_regular(path: &Path, limit: u64) -> Result<(File, u64)> {
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "is a folder" } else { "is not a regular file" };
        return Err(Error::new(ErrorKind::Io, what).with_remedy("name a file on disk"));
    }
    if metadata.len() > limit {
        return Err(too_large(limit));
    }
    Ok((File::open(path).map_err(unreadable)?, metadata.len()))
}

/// An empty list with room for `count` items, or an error if the memory is not there.
pub fn reserved<T>(count: u64) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let fits = usize::try_from(count).is_ok_and(|count| items.try_reserve_exact(count).is_ok());
    fits.then_some(items).ok_or_else(|| {
        let megabytes = count.saturating_mul(size_of::<T>() as u64) >> 20;
        Error::new(ErrorKind::TooLarge, format!("needs {megabytes} MB more memory than there is"))
    })
}
