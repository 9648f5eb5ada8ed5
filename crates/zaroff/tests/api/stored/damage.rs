//! Damage that the checksum does not catch, since it is sealed again afterwards. The command's
//! tests use this file too.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ciborium::Value;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use xxhash_rust::xxh64::xxh64;

const HEADER: usize = 24;

/// A stored file's CBOR value, and the bytes after it.
pub fn opened(bytes: &[u8]) -> (Value, Vec<u8>) {
    let mut content = &bytes[HEADER..bytes.len() - 8];
    (ciborium::from_reader(&mut content).unwrap(), content.to_vec())
}

pub fn sealed(like: &[u8], value: &Value, bulk: &[u8]) -> Vec<u8> {
    let mut content = Vec::new();
    ciborium::into_writer(value, &mut content).unwrap();
    content.extend(bulk);
    let mut bytes = [&like[..HEADER - 8], &(content.len() as u64).to_le_bytes(), &content].concat();
    bytes.extend(xxh64(&bytes, 0).to_le_bytes());
    bytes
}

/// `ZAROFF_FUZZ` multiplies the number of cases.
pub fn seeds(cases: u64) -> std::ops::Range<u64> {
    0..cases * std::env::var("ZAROFF_FUZZ").map_or(1, |text| text.parse().unwrap())
}

/// Hands spoilt copies of a file to `open`, which says whether it was accepted and must not panic.
pub fn fuzz(sound: &[u8], cases: u64, mut open: impl FnMut(&[u8]) -> bool) {
    let (value, bulk) = opened(sound);
    assert!(open(&sealed(sound, &value, &bulk)), "the sound file is refused");
    let (mut refused, mut panics) = (0, Vec::new());
    for seed in seeds(cases) {
        let (mut rng, mut value, mut bulk) =
            (Pcg32::seed_from_u64(seed), value.clone(), bulk.clone());
        let what = if bulk.is_empty() || rng.random_ratio(1, 4) {
            spoil(&mut value, &mut rng)
        } else {
            let at = rng.random_range(0..bulk.len());
            bulk[at] = rng.random();
            format!("byte {at}")
        };
        match catch_unwind(AssertUnwindSafe(|| open(&sealed(sound, &value, &bulk)))) {
            Ok(accepted) => refused += u64::from(!accepted),
            Err(_) => panics.push(format!("seed {seed}: {what}")),
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(refused > 0, "no damage was noticed");
}

/// Changes one part, and says which. A field is as likely as any other, however long its list.
fn spoil(value: &mut Value, rng: &mut Pcg32) -> String {
    match value {
        Value::Map(fields) if !fields.is_empty() => {
            let weights: Vec<_> = fields.iter().map(|field| variety(&field.1)).collect();
            let mut pick = rng.random_range(0..weights.iter().sum());
            let index = weights
                .iter()
                .position(|&weight| pick.checked_sub(weight).map(|rest| pick = rest).is_none());
            let (name, field) = &mut fields[index.unwrap()];
            return format!(".{}{}", name.as_text().unwrap_or("?"), spoil(field, rng));
        }
        Value::Array(items) if !items.is_empty() => {
            let index = rng.random_range(0..items.len());
            match rng.random_range(0..24) {
                0 => items.clear(),
                1 => drop(items.remove(index)),
                2 => items.push(items[index].clone()),
                _ => return format!("[{index}]{}", spoil(&mut items[index], rng)),
            }
            return format!(" has {} items", items.len());
        }
        Value::Bytes(file) if rng.random_ratio(9, 10) => {
            let (mut inner, bulk) = opened(file);
            let what = spoil(&mut inner, rng);
            *file = sealed(file, &inner, &bulk);
            return what;
        }
        Value::Integer(number) => {
            let next = u64::try_from(*number).unwrap_or(0).wrapping_add(1);
            let odd = [0, next, 63, 255, 9999, u32::MAX.into(), u64::MAX];
            *value = (*odd.choose(rng).unwrap()).into();
        }
        Value::Float(number) => {
            let odd = [0.0, -*number, -1.0, 1e-30, 1e6, 1e30, f64::INFINITY, f64::NAN];
            *number = *odd.choose(rng).unwrap();
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Text(text) => text.push('x'),
        _ => *value = Value::Null,
    }
    format!(" = {value:?}")
}

/// About how many different fields there are in a value.
fn variety(value: &Value) -> u32 {
    match value {
        Value::Map(fields) => fields.iter().map(|field| variety(&field.1)).sum::<u32>().max(1),
        Value::Array(items) => items.iter().take(8).map(variety).max().unwrap_or(1),
        // A file within the file, which has its own tests.
        Value::Bytes(_) => 8,
        _ => 1,
    }
}
