//! The frame round every binary file. It is the same in every version, so that damage is told
//! apart from a format that is only newer.
//!
//! | bytes | hold |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | the kind's tag |
//! | 4 | the format version |
//! | 8 | the length of the content |
//! | that many | the content, which starts with one CBOR value |
//! | 8 | the XXH64 of all that comes before |
//!
//! Numbers are little-endian.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh64::xxh64;
use zaroff_core::{Error, ErrorKind, Result};

use crate::Scene;

/// Its ends are those that a transfer as text would change.
const MAGIC: [u8; 8] = *b"\x89zaroff\n";
const HEADER: usize = 24;
const CHECKSUM: usize = 8;
/// What to call a file that is given in place of another.
const KINDS: &[(&[u8; 4], &str)] = &[
    (b"SAVE", "a save"),
    (b"BAKE", "a baked level"),
    (b"WGHT", "weights"),
    (b"CMAP", "a cognitive map"),
    (b"CRWD", "a crowd"),
    (b"SENS", "senses"),
    (b"FOGW", "a fog of war"),
    (b"EXPL", "an explorer"),
    (b"SORT", "a sortie"),
    (b"GAME", "the command's scout, pilot or squad game"),
];

/// A kind of stored file. It serves zaroff's own packages, and is not promised.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub tag: [u8; 4],
    /// What errors call such a file.
    pub name: &'static str,
    /// The version that is written, and the newest that is read.
    pub version: u32,
}

impl Format {
    pub fn encode(&self, value: &impl Serialize) -> Vec<u8> {
        self.encode_with_bulk(value, &[])
    }

    /// `bulk` follows the value as it is, for arrays too long to be worth a head on each number.
    pub(crate) fn encode_with_bulk(&self, value: &impl Serialize, bulk: &[u8]) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &self.tag, &self.version.to_le_bytes(), &[0; 8]].concat();
        ciborium::into_writer(value, &mut bytes).expect("plain data is written to memory");
        bytes.extend_from_slice(bulk);
        let length = (bytes.len() - HEADER) as u64;
        bytes[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
        bytes.extend(xxh64(&bytes, 0).to_le_bytes());
        bytes
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        match self.decode_with_bulk(bytes)? {
            (value, []) => Ok(value),
            _ => Err(self.damaged("something follows its content")),
        }
    }

    pub(crate) fn decode_with_bulk<'a, T: DeserializeOwned>(
        &self,
        bytes: &'a [u8],
    ) -> Result<(T, &'a [u8])> {
        let mut content = self.content(bytes)?;
        let value = ciborium::from_reader(&mut content).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, cause) => self.damaged(cause),
            _ => self.damaged("its content is not sound CBOR"),
        })?;
        Ok((value, content))
    }

    /// Whether bytes say that they are of this kind, whole or not.
    pub fn claims(&self, bytes: &[u8]) -> bool {
        bytes.strip_prefix(&MAGIC).is_some_and(|rest| rest.starts_with(&self.tag))
    }

    /// Whether a file starts as every stored one does.
    #[cfg(feature = "formats")]
    pub(crate) fn is_framed(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == MAGIC
    }

    /// Reads a file and hands its bytes to `parse`. Errors name the file.
    pub fn read<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let read = || {
            // A pipe would wait for ever, and a device might never end.
            if !std::fs::metadata(path)?.is_file() {
                return Err(Error::new(ErrorKind::Io, "it is not a plain file"));
            }
            let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
            file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            if bytes == MAGIC {
                file.read_to_end(&mut bytes)?;
            }
            parse(&bytes)
        };
        read().map_err(|error| error.in_file(path))
    }

    /// The error for content that cannot be right, though its checksum is.
    pub fn damaged(&self, what: impl Display) -> Error {
        Error::new(ErrorKind::Malformed, format!("the {} is damaged: {what}", self.name))
            .with_remedy("use another copy, or make it again")
    }

    /// The [fingerprint](zaroff_scene::Model::fingerprint) that a file knows a scene's level by.
    pub fn level_of(scene: &Scene) -> u64 {
        scene.inner.level().fingerprint()
    }

    /// Refuses what was saved on a level with another fingerprint.
    pub fn check_level(&self, level: u64, scene: &Scene) -> Result<()> {
        if level == Self::level_of(scene) { Ok(()) } else { Err(self.for_another_level()) }
    }

    pub(crate) fn for_another_level(&self) -> Error {
        Error::new(ErrorKind::InvalidArgument, format!("the {} is for another level", self.name))
            .with_remedy("use the level that it was made on, with the same scale, up and materials")
    }

    fn content<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        if bytes.is_empty() {
            return Err(self.damaged("it is empty"));
        }
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            let message = format!("this is no zaroff {}, or its start is damaged", self.name);
            return Err(Error::new(ErrorKind::Malformed, message));
        }
        let Some((checked, checksum)) =
            bytes.split_last_chunk::<CHECKSUM>().filter(|(checked, _)| checked.len() >= HEADER)
        else {
            return Err(self.damaged("it is cut off"));
        };
        let (header, content) = checked.split_at(HEADER);
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, &b| sum << 8 | u64::from(b));
        let (tag, version, length) =
            (&header[8..12], number(&header[12..16]), number(&header[16..]));
        if length > content.len() as u64 {
            return Err(self.damaged("it is cut off"));
        }
        if length < content.len() as u64 || xxh64(checked, 0) != number(checksum) {
            return Err(self.damaged("its checksum does not match"));
        }
        if tag != self.tag {
            let kind = KINDS.iter().find(|kind| kind.0 == tag).map_or("other data", |kind| kind.1);
            let message = format!("this is no {}: it holds {kind}", self.name);
            return Err(Error::new(ErrorKind::Malformed, message));
        }
        if version > self.version.into() {
            let message = format!(
                "the {} is of format version {version}, and this zaroff reads up to version {}",
                self.name, self.version
            );
            return Err(
                Error::new(ErrorKind::Unsupported, message).with_remedy("use a newer zaroff")
            );
        }
        Ok(content)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVE: Format = Format { tag: *b"SAVE", name: "save", version: 3 };

    #[test]
    fn floats_come_back_bit_for_bit() {
        let numbers = ([0.1_f32, -0.0, f32::INFINITY, 1e-42], [0.1_f64, -0.0, f64::NEG_INFINITY]);
        let back: ([f32; 4], [f64; 3]) = SAVE.decode(&SAVE.encode(&numbers)).unwrap();
        assert_eq!(back.0.map(f32::to_bits), numbers.0.map(f32::to_bits));
        assert_eq!(back.1.map(f64::to_bits), numbers.1.map(f64::to_bits));
    }

    #[test]
    fn every_flipped_bit_and_every_cut_is_noticed() {
        let sound = SAVE.encode(&("words", [1, 2, 3]));
        let decode = |bytes: &[u8]| SAVE.decode::<(String, [u8; 3])>(bytes).map_err(|e| e.kind());
        assert_eq!(decode(&sound), Ok(("words".into(), [1, 2, 3])));
        for bit in 0..8 * sound.len() {
            let mut bytes = sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(decode(&bytes), Err(ErrorKind::Malformed), "bit {bit}");
            assert_eq!(decode(&sound[..bit / 8]), Err(ErrorKind::Malformed), "cut at {}", bit / 8);
        }
        assert!(decode(&[&sound[..], &[0]].concat()).is_err());
    }

    #[test]
    fn an_older_version_opens_and_a_newer_one_or_another_kind_is_named() {
        assert_eq!(SAVE.decode(&Format { version: 1, ..SAVE }.encode(&7)), Ok(7));
        let newer = SAVE.decode::<u8>(&Format { version: 4, ..SAVE }.encode(&7)).unwrap_err();
        assert_eq!(newer.kind(), ErrorKind::Unsupported);
        assert!(newer.message().contains("version 4"), "{newer}");
        let other = SAVE.decode::<u8>(&Format { tag: *b"BAKE", ..SAVE }.encode(&7)).unwrap_err();
        assert_eq!(other.message(), "this is no save: it holds a baked level");
    }
}
