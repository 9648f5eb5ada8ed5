//! A scenario, written as its file would have it.

use super::{Lined, Part, Place, Scenario};

impl Scenario {
    /// The text of a scenario file, but for the keys that name other files or say how those are read.
    /// Put `level` and `rules` before it.
    pub fn to_toml(&self) -> String {
        #[rustfmt::skip]
        let Self {
            variables, home, region, seekers, hiders, knowledge, cover, listed, rules: _, file: _,
        } = self;
        let mut text = lines([
            ("version", Some(super::file::VERSION.to_string())),
            ("home", home.as_ref().map(|home| place(&home.value))),
            ("region", Some(format!("{region:?}"))),
            ("seekers", seekers.map(|count| count.to_string())),
            ("hiders", hiders.map(|count| count.to_string())),
            ("knows", knowledge.map(|knowledge| quoted(knowledge.name()))),
            ("cover", Some(quoted(cover.name()))),
        ]);
        for Lined { value: (name, value), .. } in variables {
            text += &format!("variables.{} = {value:?}\n", quoted(name));
        }
        text + &listed.iter().map(|part| character(&part.value)).collect::<String>()
    }
}

fn character(Part { name, role, at, facing, posts, knowledge, cover, stays }: &Part) -> String {
    let list = |posts: &Vec<_>| format!("[{}]", Vec::from_iter(posts.iter().map(place)).join(", "));
    let keys = lines([
        ("name", name.as_deref().map(quoted)),
        ("role", Some(quoted(role.name()))),
        ("at", at.as_ref().map(place)),
        ("facing", facing.map(|facing| format!("{facing:?}"))),
        ("posts", posts.as_ref().map(list)),
        ("knows", knowledge.map(|knowledge| quoted(knowledge.name()))),
        ("cover", cover.map(|cover| quoted(cover.name()))),
        ("stay", stays.then(|| "true".into())),
    ]);
    format!("\n[[character]]\n{keys}")
}

fn place(place: &Place) -> String {
    match place {
        Place::Local(xyz) => format!("{xyz:?}"),
        Place::Geographic([lat, lon, height]) => {
            format!("{{ lat = {lat:?}, lon = {lon:?}, height = {height:?} }}")
        }
    }
}

fn lines<const N: usize>(keys: [(&str, Option<String>); N]) -> String {
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// `text` has no control characters.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
