//! What C spells out again, its defaults and its enums, is as in Rust.

use std::fmt::Debug;

use zaroff::{Acoustics, CrowdOptions, FogOptions, LoadOptions, Perception, Unit};

use crate::crowd::ZaroffCrowdOptions;
use crate::fog::ZaroffFogOptions;
use crate::fog_units::ZaroffUnit;
use crate::hearing::ZaroffAcoustics;
use crate::level::ZaroffLoadOptions;
use crate::observers::ZaroffPerception;

fn assert_same<T: Debug>(c: T, rust: T) {
    assert_eq!(format!("{c:?}"), format!("{rust:?}"));
}

#[test]
fn defaults_are_those_of_rust() {
    assert_same(ZaroffAcoustics::default().checked().unwrap(), Acoustics::default());
    assert_same(ZaroffCrowdOptions::default().into(), CrowdOptions::default());
    assert_same(ZaroffFogOptions::default().checked().unwrap(), FogOptions::default());
    assert_same(ZaroffLoadOptions::default().checked().unwrap(), LoadOptions::default());
    assert_same(ZaroffPerception::default().checked().unwrap(), Perception::default());
    assert_same(ZaroffUnit::default().into(), Unit::new(0, [0.0; 3]));
}

/// The Rust enums are not exhaustive, so the compiler does not see a variant that C lacks.
#[test]
fn enums_have_every_variant_of_rusts() {
    let api = include_str!("../../../crates/zaroff/api.txt");
    let header = include_str!("../include/zaroff.h");
    let values = header.replace('_', "");
    let enums = api.lines().filter_map(|line| line.split_once("pub enum ")?.1.split_once(" { "));
    // A happening that C has no name for is `Other`, and Rust's `Status` is that of a net.
    let mirrored: Vec<_> = enums
        .filter(|&(name, _)| {
            !["Happening", "Status"].contains(&name)
                && header.contains(&format!("enum Zaroff{name}\n"))
        })
        .collect();
    assert!(mirrored.len() >= 22, "only {} enums were read", mirrored.len());
    for (name, variants) in mirrored {
        for variant in variants.trim_end_matches([',', ' ', '}']).split(", ") {
            let variant = variant.split('(').next().unwrap();
            let value = format!("Zaroff{name}{variant} = ").to_uppercase();
            assert!(values.contains(&value), "C lacks {name}::{variant}");
        }
    }
}
