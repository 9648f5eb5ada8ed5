//! `zaroff cover`: where can a body hide from an eye?

mod answer;
mod choosing;
mod drawing;
pub mod ground;

use std::path::PathBuf;

use zaroff::{Body, Cover, CoverMethod, CoverQuery, CoverSearch, Level, Protection, Threat, Up};

use self::answer::Answer;
use self::choosing::ChoosingArgs;
use self::ground::GroundArgs;
use crate::body_args::BodyArgs;
use crate::flags::{self, PostureArgs};
use crate::picture::PictureArgs;
use crate::places::{self, Place};
use crate::questions::{Pair, Questions};
use crate::scene_args::SceneArgs;
use crate::{Context, Failure, Result};

/// Metres of ground that are baked round a place, for each metre of `--within`.
const BAKED_REACH: f64 = 2.5;
/// Metres within which hidden regions are drawn, which is as far as the shadow method goes.
const DRAWN_REACH: f64 = 50.0;

#[derive(Debug, clap::Args)]
#[command(after_help = "--from is the threat's eye, and --to the feet of the body that hides.")]
pub struct Args {
    #[command(flatten)]
    questions: Questions,
    /// Another eye to hide from; may be repeated
    #[arg(long, value_name = "X,Y,Z")]
    threat: Vec<Place>,
    /// Metres by which each eye may be away from where it is said to be
    #[arg(long, value_name = "M", default_value_t = 0.0, value_parser = flags::within(0.0..=1e3))]
    spread: f64,
    /// Metres that a spot may be from the body, in a straight line
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = flags::within(0.1..=200.0))]
    within: f64,
    /// How places are found
    #[arg(long, default_value = "grid", ignore_case = true)]
    #[arg(value_parser = flags::one_of(CoverMethod::ALL, CoverMethod::name))]
    method: CoverMethod,
    /// What must be stopped
    #[arg(long, value_enum, ignore_case = true, default_value_t = Against::Sight)]
    against: Against,
    /// What the body wants with --from
    #[arg(long, value_enum, ignore_case = true, default_value_t = Purpose::Hide)]
    purpose: Purpose,
    /// A place that must be in sight from the spot, if only by peeking; may be repeated
    #[arg(long, value_name = "X,Y,Z")]
    watch: Vec<Place>,
    /// Test and rank only these places: a table with the columns x,y,z and distance (metres walked)
    #[arg(long, value_name = "FILE.csv", conflicts_with = "method")]
    candidates: Option<PathBuf>,
    /// Also find the least exposed path to this place for feet
    #[arg(long, value_name = "X,Y,Z")]
    goal: Option<Place>,
    /// Metres of hidden walking that a metre in sight is worth, on the way to --goal
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = flags::within(0.0..=1e3))]
    wariness: f64,
    /// Bake no ground: find it by rays, and walk in one straight leg or two
    #[arg(long, conflicts_with_all = ["goal", "locked"])]
    legs: bool,
    #[command(flatten)]
    body: BodyArgs,
    #[command(flatten)]
    posture: PostureArgs,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    choosing: ChoosingArgs,
    #[command(flatten)]
    ground: GroundArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Against {
    Sight,
    #[value(alias = "shots")]
    Shot,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Purpose {
    /// To be hidden from it
    Hide,
    /// To see it
    Watch,
    /// To be hidden from it, and see it by peeking
    Ambush,
}

/// All that the questions share.
struct Brief {
    query: CoverQuery,
    threats: Vec<[f64; 3]>,
    spread: f64,
    purpose: Purpose,
    against: Protection,
    within: f64,
}

impl Brief {
    /// The eyes to hide from, in the order by which answers number them.
    fn eyes(&self, pair: Pair) -> impl Iterator<Item = [f64; 3]> {
        let first = (self.purpose != Purpose::Watch).then_some(pair.from);
        first.into_iter().chain(self.threats.iter().copied())
    }

    fn query(&self, pair: Pair) -> CoverQuery {
        let threats = self.eyes(pair).map(|eye| Threat::within(eye, self.spread));
        let query = threats.fold(self.query.clone().with_feet(pair.to), CoverQuery::with_threat);
        if self.purpose == Purpose::Hide { query } else { query.watching(pair.from) }
    }
}

impl Args {
    fn brief(&self, level: &Level, body: &Body, context: &Context) -> Result<Brief> {
        let on_level = |places: &[Place]| -> zaroff::Result<Vec<_>> {
            places.iter().map(|place| place.on(level)).collect()
        };
        let against = match self.against {
            Against::Sight => Protection::Sight,
            Against::Shot => Protection::Shots,
            Against::Both => Protection::Both,
        };
        let mut query = (CoverQuery::new([0.0; 3]).with_method(self.method).within(self.within))
            .against(against)
            .with_body(body)
            .with_postures(self.posture.posture.as_slice());
        if body.postures().count() == 1 {
            let ahead =
                if level.frame().up() == Up::Z { [0.0, -1.0, 0.0] } else { [0.0, 0.0, 1.0] };
            query = query.with_facing(ahead);
        }
        if let Some(path) = &self.candidates {
            let table = places::read_table(path, &[""], &["distance"], context)?;
            let walks = table.numbers(["distance"])?.into_iter().map(|[walk]| walk);
            query =
                query.with_candidates(places::in_table(&table, "", level)?.into_iter().zip(walks));
        }
        let query = on_level(&self.watch)?.into_iter().fold(query, CoverQuery::watching);
        let (query, threats) = (self.choosing.apply(query, level)?, on_level(&self.threat)?);
        Ok(Brief {
            query,
            threats,
            spread: self.spread,
            purpose: self.purpose,
            against,
            within: self.within,
        })
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if args.legs && matches!(args.method, CoverMethod::Depth | CoverMethod::Shadow) {
        return Err(Failure::usage(
            "--legs bakes no ground, which the depth and shadow methods need",
        ));
    }
    let level = args.scene.level.load(context)?;
    let pairs = args.questions.read(&level, context)?;
    let body = args.body.load(&level, context)?;
    let brief = args.brief(&level, &body, context)?;
    let goal = args.goal.map(|goal| goal.on(&level)).transpose()?;
    let scene = args.scene.build(&level, context)?;

    let feet: Vec<_> = pairs.iter().map(|pair| pair.to).collect();
    let around = goal
        .is_none()
        .then_some((&feet[..], args.choosing.longest_walk().max(BAKED_REACH * args.within)));
    let surface =
        (!args.legs).then(|| args.ground.bake(&scene, &body, around, context)).transpose()?;
    let cover = || surface.iter().fold(Cover::new(&scene), Cover::on);
    let answers = pairs.answer(context, CoverSearch::default, |search, pair| {
        let query = brief.query(pair);
        let route = goal.map(|goal| cover().least_exposed_path(&query, goal, args.wariness));
        Ok(Answer::new(search.find(cover(), &query)?, args.method, route.transpose()?))
    })?;

    let Some(mut picture) = args.picture.start(&level, drawing::title(&answers)) else {
        return Ok(());
    };
    if let [pair] = pairs[..] {
        drawing::shade(&mut picture, &scene, &brief, pair);
        if surface.is_some() && args.candidates.is_none() && brief.eyes(pair).next().is_some() {
            let all = cover().find(
                &brief
                    .query(pair)
                    .with_method(CoverMethod::Shadow)
                    .within(args.within.min(DRAWN_REACH))
                    .with_reasons(false),
            );
            all.iter().for_each(|all| drawing::regions(&mut picture, &all.regions));
        }
    }
    for (&pair, answer) in pairs.iter().zip(&answers) {
        drawing::answer(&mut picture, &level, &brief, pair, answer);
    }
    picture.save(context)
}
