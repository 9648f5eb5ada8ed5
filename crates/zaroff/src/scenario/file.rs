//! The keys of a scenario file.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use zaroff_core::Up;
use zaroff_formats::text::Spanned;

use crate::{CoverMethod, Knowledge, Role, Winding};

pub(super) const VERSION: u32 = 1;

/// All are optional, since one key may be set by itself.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub level: Option<Spanned<String>>,
    pub scale: Option<Spanned<f64>>,
    pub up: Option<Up>,
    pub opaque: Option<bool>,
    pub winding: Option<Winding>,
    pub pixel_size: Option<Spanned<Spacing>>,
    pub height_scale: Option<Spanned<f64>>,
    pub materials: Option<Spanned<String>>,
    pub terrain: Option<Spanned<String>>,
    pub rules: Option<Spanned<String>>,
    #[serde(default)]
    pub variables: BTreeMap<String, Spanned<f64>>,
    pub home: Option<Spanned<PlaceKeys>>,
    pub region: Option<Spanned<f64>>,
    pub tick: Option<Spanned<f64>>,
    pub seekers: Option<Spanned<u32>>,
    pub hiders: Option<Spanned<u32>>,
    pub knows: Option<Knowledge>,
    pub cover: Option<CoverMethod>,
    #[serde(default)]
    pub character: Vec<Spanned<CharacterKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CharacterKeys {
    pub name: Option<Spanned<String>>,
    pub role: Option<Role>,
    pub at: Option<Spanned<PlaceKeys>>,
    pub facing: Option<Spanned<Vec<f64>>>,
    pub posts: Option<Vec<Spanned<PlaceKeys>>>,
    pub knows: Option<Knowledge>,
    pub cover: Option<CoverMethod>,
    pub stay: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "metres, as 30 or as [across, down]")]
pub(super) enum Spacing {
    Square(f64),
    Oblong(Vec<f64>),
}

pub(super) enum PlaceKeys {
    Local(Vec<f64>),
    Geographic(GeographicKeys),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GeographicKeys {
    pub lat: f64,
    pub lon: f64,
    #[serde(default)]
    pub height: f64,
}

/// By hand, since an untagged enum would hide what is wrong inside either form.
impl<'de> Deserialize<'de> for PlaceKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlaceVisitor)
    }
}

struct PlaceVisitor;

impl<'de> Visitor<'de> for PlaceVisitor {
    type Value = PlaceKeys;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a place such as [2, 0, -1.5] or { lat = 49.72, lon = 11.31 }")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<PlaceKeys, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(numbers)).map(PlaceKeys::Local)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<PlaceKeys, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(keys)).map(PlaceKeys::Geographic)
    }
}
