//! A team's map as a renderer takes it: a texture, or a value for each vertex.

mod layout;

use std::ops::Range;

use glam::Vec3;
use zaroff_core::{Aabb, Jobs, Mapping, Result, Subject};
use zaroff_scene::Scene;

use super::cells::Zone;
use super::ledger::{Knowledge, Moment, PAGE};
use super::{Fog, Map};

/// WGSL that samples a [`Texture`].
pub const SHADER: &str = include_str!("sample.wgsl");
pub const TEXTURE_WIDTH: usize = 2048;
/// Changes with fewer values than this between them are listed as one, since each upload has a cost.
const LEAST_GAP: usize = 64;

/// Values that a renderer keeps a copy of, and the parts that the last refresh changed.
#[derive(Clone, Debug, Default)]
pub struct Mirror<T> {
    pub values: Vec<T>,
    pub changed: Vec<Range<usize>>,
    /// How many values there were before this refresh. All later ones count as changed.
    kept: usize,
}

impl<T: Copy + Default + PartialEq> Mirror<T> {
    /// Starts a refresh, in which values are to be set in rising order.
    fn begin(&mut self, len: usize) {
        self.changed.clear();
        self.kept = self.values.len().min(len);
        self.values.resize(len, T::default());
    }

    #[inline]
    fn set(&mut self, index: usize, value: T) {
        if std::mem::replace(&mut self.values[index], value) != value && index < self.kept {
            self.note(index..index + 1);
        }
    }

    fn note(&mut self, range: Range<usize>) {
        match self.changed.last_mut() {
            Some(last) if range.start < last.end + LEAST_GAP => last.end = range.end,
            _ => self.changed.push(range),
        }
    }

    fn end(&mut self) {
        if self.kept < self.values.len() {
            self.note(self.kept..self.values.len());
        }
    }
}

/// A byte for each texel in rows of [`TEXTURE_WIDTH`], and the words that lead from a place to one.
#[derive(Clone, Debug, Default)]
pub struct Texture {
    pub levels: Mirror<u8>,
    pub layout: layout::Layout,
    subject: Subject,
    refreshed: Moment,
}

impl Texture {
    pub fn refresh(&mut self, fog: &Fog, team: u8, mapping: &Mapping) {
        if !self.subject.is(&fog.identity) {
            *self = Self { subject: Subject::of(&fog.identity), ..Self::default() };
        }
        let pages = match &fog.map {
            Map::Surface(cells) => cells.groups.len(),
            Map::Voxels(voxels) => voxels.pages(),
        };
        // Growing in leaps spares the renderer most of its new textures.
        let pages = pages.next_power_of_two().max(TEXTURE_WIDTH / PAGE);
        self.layout.refresh(&fog.map, pages, mapping);
        self.levels.begin(pages * PAGE);
        let Moment { update, time } = self.refreshed;
        // What changed at one time was last seen by then, and has faded a `fade` later.
        let fade = f64::from(fog.settings.fade) * 1.001;
        let may_differ = |touched: Moment| touched.update >= update || touched.time + fade > time;
        if let Some(ledger) = fog.teams.ledger(team) {
            for page in (0..pages).filter(|&page| ledger.touched(page).is_some_and(may_differ)) {
                for texel in page * PAGE..(page + 1) * PAGE {
                    self.levels.set(texel, fog.byte(ledger.get(texel as u32)));
                }
            }
        }
        self.levels.end();
        self.refreshed = fog.teams.now;
    }
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    place: Vec3,
    normal: Vec3,
    texel: Option<u32>,
}

/// A byte for each vertex of a mesh that does not move.
#[derive(Clone, Debug)]
pub struct Vertices {
    pub levels: Mirror<u8>,
    vertices: Vec<Vertex>,
    subject: Subject,
    /// The versions of the scene and of the cells in which the texels were found.
    found_in: (u64, u64),
}

impl Vertices {
    /// Takes each vertex's place and normal, and makes the cells round them.
    pub fn new(
        fog: &mut Fog,
        scene: &Scene,
        vertices: &[(Vec3, Vec3)],
        jobs: &dyn Jobs,
    ) -> Result<Self> {
        fog.follow(scene)?;
        let reach = if let Map::Surface(cells) = &fog.map { 2.0 * cells.grid.cell } else { 0.0 };
        let zones = vertices.iter().map(|&(place, _)| Zone::ball(place, reach));
        fog.map.build(scene, zones, jobs, &mut fog.teams)?;
        let bind =
            |&(place, normal)| Vertex { place, normal, texel: fog.texel(scene, place, normal) };
        let vertices = vertices.iter().map(bind).collect();
        Ok(Self {
            levels: Mirror::default(),
            vertices,
            subject: Subject::of(&fog.identity),
            found_in: (fog.revision, fog.map.version()),
        })
    }

    pub fn refresh(&mut self, fog: &Fog, scene: &Scene, team: u8) {
        if !self.subject.is(&fog.identity) {
            for Vertex { place, normal, texel } in &mut self.vertices {
                *texel = fog.texel(scene, *place, *normal);
            }
            self.subject = Subject::of(&fog.identity);
            self.found_in = (fog.revision, fog.map.version());
        } else if let Map::Surface(cells) = &fog.map
            && self.found_in != (fog.revision, cells.version)
        {
            let changes = scene.changes_since(self.found_in.0);
            let changed = changes.fold(Aabb::EMPTY, |all, change| all.union(change.bounds));
            let remade = |texel: u32| {
                cells.groups.get(texel as usize / PAGE).is_none_or(|g| g.version > self.found_in.1)
            };
            for Vertex { place, normal, texel } in &mut self.vertices {
                if texel.is_none_or(remade) || changed.grown(cells.grid.cell).contains(*place) {
                    *texel = fog.texel(scene, *place, *normal);
                }
            }
            self.found_in = (fog.revision, cells.version);
        }
        self.levels.begin(self.vertices.len());
        for (index, vertex) in self.vertices.iter().enumerate() {
            self.levels.set(index, fog.byte(fog.knowledge(team, vertex.texel)));
        }
        self.levels.end();
    }
}

impl Map {
    fn version(&self) -> u64 {
        if let Self::Surface(cells) = self { cells.version } else { 0 }
    }
}

impl Fog {
    fn texel(&self, scene: &Scene, place: Vec3, normal: Vec3) -> Option<u32> {
        self.texels(scene, place, Some(normal)).into_iter().flatten().next()
    }

    /// 255 only for what is in sight, and 0 only for what is unknown.
    #[inline]
    fn byte(&self, knowledge: Knowledge) -> u8 {
        let brightest = if knowledge == Knowledge::Visible { 255.0 } else { 254.0 };
        (self.level(knowledge) * brightest + 0.999) as u8
    }
}
