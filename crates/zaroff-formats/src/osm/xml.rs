//! OpenStreetMap XML, as the website, Overpass and JOSM write it.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zaroff_core::{Error, Result};

use super::elements::Elements;
use super::tags::Tags;
use crate::earth::LatLon;
use crate::source::Source;
use crate::{cut_off, malformed};

/// The way or relation that is being read.
#[derive(Default)]
struct Parser {
    elements: Elements,
    id: i64,
    /// False among the nodes that a map starts with, whose tags mean nothing to a level.
    has_begun: bool,
    is_deleted: bool,
    nodes: Vec<i64>,
    members: Vec<(i64, bool)>,
    tags: Vec<(String, String)>,
}

pub fn read(source: Source) -> Result<Elements> {
    let mut reader =
        quick_xml::Reader::from_reader(Counted { text: source.into_unicode()?, line: 1 });
    let (mut parser, mut buffer, mut depth) = (Parser::default(), Vec::new(), 0);
    loop {
        buffer.clear();
        let outcome = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => {
                depth += 1;
                parser.open(&tag)
            }
            Ok(Event::Empty(tag)) => parser.open(&tag).and_then(|()| parser.close(tag.name().0)),
            Ok(Event::End(tag)) => {
                depth -= 1;
                parser.close(tag.name().0)
            }
            Ok(Event::Eof) if depth == 0 => return Ok(parser.elements),
            Ok(Event::Eof) => Err(cut_off("the map")),
            Ok(_) => Ok(()),
            Err(error) => Err(damaged(error)),
        };
        outcome.map_err(|error| error.at_line(reader.get_ref().line))?;
    }
}

impl Parser {
    fn open(&mut self, tag: &BytesStart) -> Result<()> {
        let [id, reference, lat, lon, action, visible, key, value, kind, role] = attributes(
            tag,
            ["id", "ref", "lat", "lon", "action", "visible", "k", "v", "type", "role"],
        )?;
        let is_deleted = action == "delete" || visible == "false";
        let place =
            || Result::<_>::Ok(LatLon { lat: parsed("lat", &lat)?, lon: parsed("lon", &lon)? });
        match tag.name().0 {
            "node" if !is_deleted => self.elements.add_node(parsed("id", &id)?, place()?)?,
            "way" | "relation" => {
                (self.id, self.has_begun, self.is_deleted) = (parsed("id", &id)?, true, is_deleted);
                self.nodes.clear();
                self.members.clear();
                self.tags.clear();
            }
            "nd" if lat.is_empty() && reference.is_empty() => {}
            "nd" if lat.is_empty() => self.nodes.push(parsed("ref", &reference)?),
            // Overpass's `out geom` gives places in the ways, and no numbers inside a relation.
            "nd" => {
                let place = place()?;
                let id =
                    if reference.is_empty() { id_for(place) } else { parsed("ref", &reference)? };
                self.nodes.push(id);
                self.elements.add_node(id, place)?;
            }
            "member" if kind == "way" => {
                self.members.push((parsed("ref", &reference)?, role == "inner"))
            }
            "tag" if self.has_begun => self.tags.push((key.into_owned(), value.into_owned())),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<()> {
        match (name, self.members.last()) {
            _ if self.is_deleted => {}
            ("way", _) => self.elements.add_way(self.id, &self.nodes, Tags(&self.tags))?,
            ("relation", _) => self.elements.add_relation(self.id, &self.members, Tags(&self.tags)),
            ("member", Some(member)) if !self.nodes.is_empty() => {
                // The way itself may be in the file too, with its nodes' own numbers.
                let id = member.0 | MADE_UP;
                self.elements.add_way(id, &std::mem::take(&mut self.nodes), Tags::<&str>(&[]))?;
                self.members.last_mut().into_iter().for_each(|member| member.0 = id);
            }
            _ => {}
        }
        Ok(())
    }
}

/// A bit that no real element's number has, unless it is negative and small.
const MADE_UP: i64 = i64::MIN;

fn id_for(place: LatLon) -> i64 {
    let steps = |degrees: f64| (degrees * 1e7).round() as u32;
    MADE_UP | i64::from(steps(place.lat + 90.0)) << 32 | i64::from(steps(place.lon + 180.0))
}

/// The values of these attributes, empty where they are absent.
fn attributes<'a, const N: usize>(
    tag: &'a BytesStart,
    names: [&str; N],
) -> Result<[std::borrow::Cow<'a, str>; N]> {
    let mut values = names.map(|_| "".into());
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        if let Some(at) = names.iter().position(|&name| name == attribute.key.0) {
            values[at] =
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
        }
    }
    Ok(values)
}

fn parsed<T: std::str::FromStr>(name: &str, text: &str) -> Result<T> {
    text.trim().parse().or_else(|_| text.trim().replace(',', ".").parse()).map_err(|_| {
        let start: String = text.chars().take(40).collect();
        malformed(format!("`{name}` is {start:?}, which is not a number"))
            .with_remedy("export the map again")
    })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    malformed(format!("its XML is cut off or damaged ({cause})"))
        .with_remedy("export the map again")
}

/// Counts the lines that the parser has passed.
struct Counted<R> {
    text: R,
    line: u64,
}

impl<R: BufRead> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: BufRead> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        if let Some(passed) = self.text.fill_buf().ok().and_then(|text| text.get(..count)) {
            self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        }
        self.text.consume(count);
    }
}
