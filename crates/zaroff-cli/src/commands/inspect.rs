//! `zaroff inspect`: what was read, and what looks wrong with it?

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use zaroff::{Channel, Level};

use crate::level_args::{LevelArgs, up_name};
use crate::picture::PictureArgs;
use crate::{Context, Result, axes, text};

/// How many names of a list people are shown, unless they ask for all.
const FEW: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// List every object, material and door, for writing a materials file
    #[arg(long)]
    names: bool,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Debug, Serialize)]
struct Answer<'a> {
    format: &'static str,
    triangles: u64,
    bounds: [[f64; 3]; 2],
    up: &'static str,
    up_is_guessed: bool,
    scale: f64,
    /// Metres along the two level axes, and then up.
    size: [f64; 3],
    /// The latitude and longitude of a map's zero.
    origin: Option<[f64; 2]>,
    roads: usize,
    areas: usize,
    rivers: usize,
    doors: Vec<&'a str>,
    materials: BTreeSet<Material<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<BTreeSet<&'a str>>,
    warnings: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Material<'a> {
    name: &'a str,
    blocks: Vec<&'static str>,
    holes: bool,
}

impl<'a> Answer<'a> {
    fn new(level: &'a Level, with_objects: bool) -> Self {
        let (frame, bounds) = (level.frame(), level.bounds().unwrap_or_default());
        let (mut materials, mut objects, mut latest) = (BTreeSet::new(), BTreeSet::new(), None);
        for triangle in level.coarse_triangles(64) {
            let kind = (triangle.object, triangle.material, triangle.blocks, triangle.cut_out);
            if latest.replace(kind) != Some(kind) {
                let stopped =
                    Channel::ALL.iter().filter(|&&channel| triangle.blocks.contains(channel));
                let blocks = stopped.map(|channel| channel.name()).collect();
                materials.insert(Material {
                    name: triangle.material,
                    blocks,
                    holes: triangle.cut_out,
                });
                objects.insert(triangle.object);
            }
        }
        let diagnoses = level.diagnose().into_iter().map(|diagnosis| diagnosis.to_string());
        Self {
            format: level.format().unwrap_or("generated"),
            triangles: level.triangle_count(),
            bounds,
            up: up_name(frame.up()),
            up_is_guessed: level.up_is_guessed(),
            scale: frame.scale(),
            size: axes::order(frame)
                .map(|axis| (bounds[1][axis] - bounds[0][axis]) * frame.scale()),
            origin: level.geographic_origin(),
            roads: level.roads().len(),
            areas: level.areas().len(),
            rivers: level.rivers().len(),
            doors: level.doors().collect(),
            materials,
            objects: with_objects.then_some(objects),
            warnings: level.warnings().iter().cloned().chain(diagnoses).collect(),
        }
    }

    fn list(&self, f: &mut fmt::Formatter<'_>, label: &str, names: &[&str]) -> fmt::Result {
        let shown = if self.objects.is_some() { names.len() } else { names.len().min(FEW) };
        let named =
            names[..shown].iter().map(|name| if name.is_empty() { "(no name)" } else { name });
        let separator = if self.objects.is_some() { "\n           " } else { ", " };
        write!(f, "\n{label:<10} {}", named.collect::<Vec<_>>().join(separator))?;
        match names.len() - shown {
            0 if shown == 0 => f.write_str("none"),
            0 => Ok(()),
            more => write!(f, " and {more} more (--names lists all)"),
        }
    }

    /// A line for each way of blocking, with the materials that block so.
    fn list_materials(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut materials: Vec<&Material> = self.materials.iter().collect();
        materials.sort_by_key(|m| (std::cmp::Reverse(m.blocks.len()), &m.blocks, m.holes));
        for alike in materials.chunk_by(|a, b| (&a.blocks, a.holes) == (&b.blocks, b.holes)) {
            let what = match alike[0].blocks.len() {
                0 => "nothing".into(),
                count if count == Channel::ALL.len() => "everything".into(),
                _ => alike[0].blocks.join(", "),
            };
            let holes = if alike[0].holes { ", but for a texture's holes" } else { "" };
            write!(f, "\nblocking   {what}{holes}:")?;
            self.list(f, "", &alike.iter().map(|material| material.name).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([min, max], [across, along, tall]) =
            (self.bounds.map(text::point), self.size.map(text::number));
        let guessed = if self.up_is_guessed { " (a guess; say which with --up)" } else { "" };
        writeln!(f, "format     {}", self.format)?;
        writeln!(f, "triangles  {}", self.triangles)?;
        writeln!(f, "size       {across} by {along} m, and {tall} m tall")?;
        writeln!(f, "bounds     {min} to {max}, in units of {} m", self.scale)?;
        write!(f, "up         {}{guessed}", self.up)?;
        if let Some([lat, lon]) = self.origin {
            write!(f, "\norigin     latitude {lat:.7}, longitude {lon:.7}, at sea level")?;
        }
        if self.roads + self.areas + self.rivers > 0 {
            write!(
                f,
                "\nfeatures   roads: {}, areas: {}, rivers: {}",
                self.roads, self.areas, self.rivers
            )?;
        }
        self.list(f, "doors", &self.doors)?;
        self.list_materials(f)?;
        if let Some(objects) = &self.objects {
            self.list(f, "objects", &objects.iter().copied().collect::<Vec<_>>())?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning    {warning}"))
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let LevelArgs { level: path, flags } = &args.level;
    let level = flags.load_quietly(path, context)?;
    context.print(&Answer::new(&level, args.names))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if let Some(mut picture) = args.picture.start(&level, name) {
        picture.oblique();
        picture.save(context)?;
    }
    Ok(())
}
