//! Bytes in any common encoding, as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use zaroff_core::{Error, ErrorKind, Result};

use crate::{malformed, too_large, unreadable};

/// How much of a file's start is looked at to tell what it is.
const SAMPLE: usize = 4096;

/// Reads and [`decode`]s a file or a pipe of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    read_bytes(path, limit).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

/// UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, as text whose lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Error::new(ErrorKind::Unsupported, "is a workbook or an archive, not text")
            .with_remedy("save the sheet as CSV"));
    }
    let (text, _, _) = encoding_without_mark(bytes).decode(bytes);
    let is_binary = |c: &char| c.is_ascii_control() && !c.is_ascii_whitespace();
    let sample = || text.chars().take(SAMPLE);
    if sample().filter(is_binary).count() > 2 + sample().count() / 20 {
        return Err(malformed("is not a text file")
            .with_remedy("check the path, or save it again as UTF-8"));
    }
    // Some tools add a second mark, and DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn encoding_without_mark(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let mostly_zero = |first| {
        sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > sample.len() / 4
    };
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "café €\nb\n".into(),
            "\u{feff}café €\r\nb\r\n".into(),
            b"caf\xe9 \x80\rb\r".to_vec(),
            utf16("\u{feff}café €\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}café €\nb\n", u16::to_be_bytes),
            utf16("café €\nb\n", u16::to_le_bytes),
            utf16("café €\nb\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "café €\nb\n", "{bytes:?}");
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert_eq!(decode(b"PK\x03\x04...").unwrap_err().remedy(), Some("save the sheet as CSV"));
        assert_eq!(decode(&[0; 64]).unwrap_err().kind(), ErrorKind::Malformed);
    }

    #[test]
    fn a_file_beyond_the_limit_is_refused_by_name() {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
        let error = read_text(path, 10).unwrap_err();
        assert_eq!((error.kind(), error.file()), (ErrorKind::TooLarge, Some(path)));
    }
}
