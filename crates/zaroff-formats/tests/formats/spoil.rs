//! Ways to damage a file. Those that know its format seal it again, so that the damage gets past
//! lengths, checksums and compression.

use std::io::{Read, Write};
use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde_json::Value;

use crate::{gltf, osm};

const ODD_NUMBERS: &str = "0 1 2 3 4 -1 -0 0.5 90 -180 255 256 65536 2147483647 -2147483648 \
    4294967295 4294967296 9223372036854775807 -9223372036854775808 18446744073709551615 \
    1e17 1e39 1e150 -1e308 1e-320 1e999 nan inf";
const ODD_FLOATS: [f64; 9] = [0.0, -1.0, 90.0, 1e-40, 1e17, -3e38, 1e300, f64::INFINITY, f64::NAN];
const ODD_WORDS: [u64; 12] =
    [0, 1, 2, 3, 8, 16, 32, 300, 0xffff, 0x7fff_ffff, 0xffff_ffff, u64::MAX];
const SCRAPS: [&str; 20] = [
    "", "\n", "\r", "\0", " ", "\"", "'", "\\", "#", ",", ";", "/", "<", ">", "&", "[", "{", "é",
    "\u{a0}", "\u{feff}",
];

/// One to three faults.
pub fn spoilt(sound: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    let spoil = match sound {
        _ if rng.random_ratio(1, 4) => any_bytes,
        [b'g', b'l', b'T', b'F', ..] => return glb(sound, rng),
        [0x89, b'P', b'N', b'G', ..] => return png(sound, rng),
        [0, 0, 0, _, 0x0a, 9, ..] => return pbf(sound, rng),
        [b'I', b'I', 42, 0, ..] => return tiff(sound, rng),
        _ if sound.contains(&0) => in_place,
        _ => text,
    };
    let mut bytes = sound.to_vec();
    for _ in 0..rng.random_range(1..4) {
        spoil(&mut bytes, rng);
    }
    bytes
}

fn some_range(bytes: &[u8], most: usize, rng: &mut Pcg32) -> Range<usize> {
    let start = rng.random_range(0..=bytes.len());
    start..bytes.len().min(start + rng.random_range(1..=most))
}

fn any_bytes(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let range = some_range(bytes, 8, rng);
    match rng.random_range(0..6) {
        0 => bytes.truncate(range.start),
        1 => drop(bytes.drain(range)),
        2 => drop(bytes.splice(range, bytes[some_range(bytes, 64, rng)].to_vec())),
        _ => in_place(bytes, rng),
    }
}

/// Writes over a byte or a number, and keeps the length.
#[expect(clippy::ptr_arg, reason = "it stands in for those that change the length")]
fn in_place(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let (word, float) = (ODD_WORDS.choose(rng).unwrap(), ODD_FLOATS.choose(rng).unwrap());
    let mut new = match rng.random_range(0..8) {
        0 => word.to_le_bytes()[..2].to_vec(),
        1 | 2 => word.to_le_bytes()[..4].to_vec(),
        3 => (*float as f32).to_le_bytes().into(),
        4 => float.to_le_bytes().into(),
        _ => vec![rng.random()],
    };
    if rng.random() {
        new.reverse();
    }
    let start = rng.random_range(0..=bytes.len());
    let start = if rng.random() { start } else { start - start % new.len() };
    bytes[start..].iter_mut().zip(new).for_each(|(old, new)| *old = new);
}

/// Changes a whole number, word or line.
fn text(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let (kind, is_in_number) = (rng.random_range(0..8), |b: &u8| b"0123456789.-".contains(b));
    let belongs = |byte: &u8| match kind {
        0..3 => is_in_number(byte),
        3..6 => byte.is_ascii_alphanumeric() || *byte == b'_',
        _ => *byte != b'\n',
    };
    let (mut pieces, mut end) = (Vec::new(), 0);
    for run in bytes.chunk_by(|a, b| belongs(a) == belongs(b)) {
        end += run.len();
        pieces.extend(belongs(&run[0]).then_some(end - run.len()..end));
    }
    let [Some(old), Some(other)] = [0; 2].map(|_| pieces.choose(rng).cloned()) else { return };
    let new = match kind {
        0 | 1 => odd_number(rng).into(),
        5 | 7 => SCRAPS.choose(rng).unwrap().as_bytes().to_vec(),
        _ => bytes[other].to_vec(),
    };
    bytes.splice(old, new);
}

fn odd_number(rng: &mut Pcg32) -> &'static str {
    ODD_NUMBERS.split(' ').collect::<Vec<_>>().choose(rng).unwrap()
}

fn word_at(bytes: &[u8], at: usize) -> [u8; 4] {
    *bytes[at..].first_chunk().unwrap()
}

fn glb(sound: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    let (text, rest) = sound[20..].split_at(u32::from_le_bytes(word_at(sound, 12)) as usize);
    let (mut document, mut buffer) = (serde_json::from_slice(text).unwrap(), rest[8..].to_vec());
    for _ in 0..rng.random_range(1..4) {
        if rng.random_ratio(1, 3) { in_place(&mut buffer, rng) } else { json(&mut document, rng) }
    }
    gltf::container(&document, &buffer)
}

fn json(document: &mut Value, rng: &mut Pcg32) {
    fn list(value: &Value, at: String, all: &mut Vec<String>) {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            list(item, format!("{at}/{index}"), all);
        }
        for (key, field) in value.as_object().into_iter().flatten() {
            list(field, format!("{at}/{key}"), all);
        }
        all.push(at);
    }
    let mut places = Vec::new();
    list(document, String::new(), &mut places);
    let [place, other] = [0; 2].map(|_| places.choose(rng).unwrap());
    let other = document.pointer(other).unwrap().clone();
    match document.pointer_mut(place).unwrap() {
        Value::Object(fields) => fields.retain(|_, _| rng.random_ratio(2, 3)),
        Value::Array(items) if rng.random() => items.extend(items.choose(rng).cloned()),
        Value::Array(items) => drop(items.pop()),
        Value::Number(number) => {
            let near = number.as_i64().map(|old| old.saturating_add(rng.random_range(-5..6)));
            let near = near.filter(|_| rng.random()).map(Into::into);
            *number = near.or(odd_number(rng).parse().ok()).unwrap_or(0.into());
        }
        value => *value = other,
    }
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn inflated(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    flate2::read::ZlibDecoder::new(bytes).read_to_end(&mut plain).ok().map(|_| plain)
}

fn png(sound: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    let (mut file, mut at) = (sound[..8].to_vec(), 8);
    while at < sound.len() {
        let (kind, length) = (word_at(sound, at + 4), u32::from_be_bytes(word_at(sound, at)));
        let mut content = sound[at + 8..][..length as usize].to_vec();
        at += 12 + content.len();
        match (rng.random(), &kind, inflated(&content)) {
            (false, ..) => {}
            (true, b"IDAT", Some(mut rows)) => {
                any_bytes(&mut rows, rng);
                content = deflated(&rows);
            }
            // The size, the depth, the kind of colour and the interlacing are all small numbers.
            (true, b"IHDR", _) if rng.random() => {
                content[*[3, 7, 8, 9, 12].choose(rng).unwrap()] =
                    *[0, 1, 2, 3, 4, 6, 8, 16].choose(rng).unwrap();
            }
            _ => any_bytes(&mut content, rng),
        }
        let (length, chunk) = (content.len() as u32, [&kind[..], &content].concat());
        let mut sum = flate2::Crc::new();
        sum.update(&chunk);
        file.extend([&length.to_be_bytes()[..], &chunk, &sum.sum().to_be_bytes()].concat());
    }
    file
}

/// Changes what an entry of the directory is, its type, its count or its value.
fn tiff(sound: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    const TAGS: [u16; 15] =
        [256, 258, 259, 262, 266, 277, 284, 317, 322, 323, 324, 325, 338, 339, 34264];
    let (mut bytes, directory) = (sound.to_vec(), u32::from_le_bytes(word_at(sound, 4)) as usize);
    for _ in 0..rng.random_range(1..4) {
        let entry = directory + 2 + 12 * rng.random_range(0..usize::from(sound[directory]));
        let word = (*ODD_WORDS.choose(rng).unwrap() as u32).to_le_bytes();
        match rng.random_range(0..8) {
            0 => bytes[entry..][..2].copy_from_slice(&TAGS.choose(rng).unwrap().to_le_bytes()),
            1 => bytes[entry + 2] = rng.random_range(0..19),
            2 => bytes[entry + 4..][..4].copy_from_slice(&word),
            3 | 4 => bytes[entry + 8..][..4].copy_from_slice(&word),
            5 => bytes[entry + 8] = rng.random_range(0..66),
            _ => in_place(&mut bytes, rng),
        }
    }
    bytes
}

fn pbf(mut sound: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    let mut file = Vec::new();
    while !sound.is_empty() {
        let (header, rest) = sound[4..].split_at(u32::from_be_bytes(word_at(sound, 0)) as usize);
        let header = fields(header).unwrap();
        let blob;
        (blob, sound) = rest.split_at(varint(&mut &header.last().unwrap().1[..]).unwrap() as usize);
        let (_, content) = fields(blob).unwrap().pop().unwrap();
        let mut block = inflated(&content).unwrap_or(content);
        for _ in 0..if header[0].1 == b"OSMData" { rng.random_range(1..4) } else { 0 } {
            message(&mut block, rng);
        }
        file.extend(osm::framed(&header[0].1, &block));
    }
    file
}

/// Changes one field of a protocol buffer, at any depth, and mends the lengths round it.
fn message(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let Some(mut fields) = fields(bytes).filter(|fields| !fields.is_empty()) else {
        let range = some_range(bytes, 1, rng);
        return drop(bytes.splice(range, osm::varint(*ODD_WORDS.choose(rng).unwrap())));
    };
    let at = rng.random_range(0..fields.len());
    match (rng.random_range(0..16), fields[at].0 & 7) {
        (0, _) => drop(fields.remove(at)),
        (1, _) => fields.push(fields[at].clone()),
        (2, kind) => fields[at].0 = rng.random_range(1..21) << 3 | kind,
        (_, 0) => fields[at].1 = osm::varint(*ODD_WORDS.choose(rng).unwrap()),
        _ => message(&mut fields[at].1, rng),
    }
    let written = |(key, value): (u64, Vec<u8>)| match key & 7 {
        0 => [osm::varint(key), value].concat(),
        _ => osm::field(key >> 3, &value),
    };
    *bytes = fields.into_iter().flat_map(written).collect();
}

/// Each field's key and bytes, if these are a message.
fn fields(mut bytes: &[u8]) -> Option<Vec<(u64, Vec<u8>)>> {
    let mut fields = Vec::new();
    while !bytes.is_empty() {
        let (key, number) = (varint(&mut bytes)?, varint(&mut bytes)?);
        fields.push(match key & 7 {
            0 if key > 7 => (key, osm::varint(number)),
            2 if key > 7 => (key, bytes.split_off(..number as usize)?.to_vec()),
            _ => return None,
        });
    }
    Some(fields)
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let digits = bytes.split_off(..=bytes.iter().position(|&byte| byte < 128)?)?;
    Some(digits.iter().rev().fold(0, |sum, &digit| sum << 7 | u64::from(digit & 127)))
}
