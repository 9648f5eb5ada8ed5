//! The game of hide and seek, under any rules.

use zaroff::{CharacterId, Error, ErrorKind, Happening, World};

use super::Stage;
use super::audience::Audience;
use super::save::State;
use super::setup::Plan;
use super::story::{self, Story};
use crate::Result;

#[derive(Debug, Default, clap::Args)]
#[group(id = "hiding")]
#[command(next_help_heading = "Hide and seek")]
pub struct Args {
    /// Explain a character each time that it does something, and at the end; may be repeated
    #[arg(long, value_name = "NAME")]
    why: Vec<String>,
}

impl Args {
    /// The first flag that was given.
    pub fn given(&self) -> Option<&'static str> {
        (!self.why.is_empty()).then_some("--why")
    }
}

pub fn play(args: &Args, stage: Stage) -> Result<()> {
    let Stage { context, save, seed, plan: Plan { tick, .. }, .. } = stage;
    let ticks = (stage.seconds / tick).round() as u64;
    let mut world = stage.plan.world(&stage.level, &stage.path, context)?;
    let explained = args.why.iter().map(|name| named(&world, name)).collect::<Result<Vec<_>>>()?;
    let (mut story, mut events) = (Story::default(), Vec::new());
    context.print(&story::opening(&world, &stage.path))?;
    let mut audience = Audience::new(stage);
    audience.follow(&world, &events)?;
    for _ in 0..ticks {
        world.step(tick, context.jobs(), &mut events)?;
        audience.follow(&world, &events)?;
        let mut in_the_news = Vec::new();
        for event in &events {
            let line = story.tell(&world, event)?;
            if let Happening::Fault { message, .. } = &event.what {
                context.warn(format_args!("the rules, at {:.1} s: {message}", event.time));
            }
            let is_news = story.is_news(&world, event, &line)?;
            if is_news {
                audience.hear(&line)?;
                in_the_news.push(event.who);
            }
            if is_news || context.is_json() {
                context.print(&line)?;
            }
        }
        for &id in explained.iter().filter(|id| in_the_news.contains(id)) {
            context.print(&story::why(events[0].time, &world.character(id)?))?;
        }
    }
    for &id in &explained {
        context.print(&story::why(world.time(), &world.character(id)?))?;
    }
    context.print(&story.ending(&world))?;
    audience.finish(&world)?;
    save.map_or(Ok(()), |path| State::HideAndSeek(world.snapshot().into()).write(path, seed))
}

fn named(world: &World, name: &str) -> Result<CharacterId> {
    let exact = world.characters().find(|character| character.name() == name);
    let loose =
        || world.characters().find(|other| other.name().to_lowercase() == name.to_lowercase());
    let missing = || {
        let names: Vec<_> = world.characters().take(20).map(|character| character.name()).collect();
        Error::new(ErrorKind::NotFound, format!("--why names {name:?}, who is not in the game"))
            .with_remedy(format!("the players are {}", names.join(", ")))
    };
    Ok(exact.or_else(loose).ok_or_else(missing)?.id())
}
