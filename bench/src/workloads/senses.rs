//! Whole-body sight, noticing and hearing.

use anyhow::{Result, ensure};
use embree::Call;
use glam::Vec3;
use rand::RngExt;
use zaroff::{
    Body, Eye, Hearing, Pose, Posture, Scene, Senses, Serial, Sight, SightModel, SightScratch,
    Sound, Viewport,
};

use super::Workload;
use crate::bench::Bench;
use crate::report::Row;
use crate::site::{EYE_HEIGHT, Site, heading, seeded};

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "exact", run: |bench| partly_hidden(bench, "exact", SightModel::Exact) },
    Workload { name: "raster", run: |bench| partly_hidden(bench, "raster", SightModel::RASTER) },
    Workload { name: "sight-errors", run: sight_errors },
    Workload { name: "senses", run: |bench| senses(bench, "senses", false) },
    Workload { name: "senses-footsteps", run: |bench| senses(bench, "senses-footsteps", true) },
    Workload { name: "hearing", run: hearing },
];

/// An eye, and a human who is 2 m to 50 m from it.
type Case = ([f32; 3], Pose);

/// Up to `count` standing humans, facing any way, of whom the exact model sees a `wanted` fraction.
fn cases(site: &Site, count: usize, wanted: impl Fn(f64) -> bool) -> Result<Vec<Case>> {
    let (mut rng, mut scratch, mut cases) = (seeded(5), SightScratch::default(), Vec::new());
    let (look, human) = (site.scene.look(SightModel::Exact), Body::human());
    for (from, to) in site.pairs(4, 100 * count, 50.0) {
        let eye = (from + Vec3::Y * EYE_HEIGHT).to_array();
        let pose = Pose::at(to.to_array()).with_facing(heading(rng.random()).to_array());
        if from.distance(to) >= 2.0 && wanted(look.see(eye, &human, pose, &mut scratch)?.fraction())
        {
            cases.push((eye, pose));
        }
        if cases.len() == count {
            break;
        }
    }
    ensure!(!cases.is_empty(), "{} has no body that is seen as much as wanted", site.name);
    Ok(cases)
}

fn is_partly(fraction: f64) -> bool {
    fraction > 0.0 && fraction < 0.98
}

/// The seconds of one look, and every answer.
fn time_looks(
    bench: &Bench,
    site: &Site,
    model: SightModel,
    cases: &[Case],
) -> Result<(f64, Vec<Sight>)> {
    let (look, human, mut scratch) =
        (site.scene.look(model), Body::human(), SightScratch::default());
    let mut see = |&(eye, pose): &Case| look.see(eye, &human, pose, &mut scratch);
    let seconds = bench.time(|| {
        cases.iter().filter_map(|case| see(case).ok()).map(|sight| sight.fraction()).sum::<f64>()
    });
    Ok((seconds / cases.len() as f64, cases.iter().map(see).collect::<zaroff::Result<_>>()?))
}

fn partly_hidden(bench: &Bench, workload: &str, model: SightModel) -> Result<()> {
    for site in bench.sites()? {
        let cases = cases(site, if bench.quick { 100 } else { 500 }, is_partly)?;
        let (seconds, _) = time_looks(bench, site, model, &cases)?;
        bench.report(Row::in_rays(workload, &site.name, seconds, site.ray_seconds()));
    }
    Ok(())
}

/// The share of a dense grid of rays to the body that Embree finds clear.
fn embree_fraction(site: &Site, (eye, pose): Case) -> Result<f64> {
    let (from, human, empty) = (Vec3::from(eye), Body::human(), Scene::empty(site.scene.frame())?);
    let middle = glam::DVec3::from(pose.feet()).as_vec3()
        + Vec3::Y * human.height(Posture::Stand) as f32 / 2.0;
    let fov = 2.0 * libm::asin(1.0 / f64::from(from.distance(middle)).max(1.01)).to_degrees();
    let mut viewport = Viewport::new(128, 128)?.with_fov(fov)?;
    // A tilted grid also meets slivers between upright edges.
    let (gaze, up) =
        (middle - from, Vec3::Y + (middle - from).cross(Vec3::Y).normalize_or_zero() * 0.3);
    let image =
        viewport.render_among(&empty, eye, gaze.to_array(), up.to_array(), &[(&human, pose)])?;
    let (mut ends, mut weights) = (Vec::new(), Vec::new());
    for pixel in image.pixels().flatten() {
        // Just under the skin, so that a floor hides the soles that stand on it.
        let end = (glam::DVec3::from(pixel.position()) - glam::DVec3::from(pixel.normal()) * 0.001)
            .as_vec3();
        let cosine = pixel.depth() / f64::from(end.distance(from));
        ends.push(end.to_array());
        weights.push(cosine * cosine * cosine);
    }
    let mut clear = vec![false; ends.len()];
    site.embree.clear(Call::Single, |index| (eye, ends[index]), &mut clear);
    let shown: f64 =
        weights.iter().zip(clear).map(|(weight, clear)| weight * f64::from(clear)).sum();
    Ok(shown / weights.iter().sum::<f64>())
}

/// One model's errors over every level.
#[derive(Default)]
struct Errors {
    /// How many were wrong, and of how many.
    false_seen: [f64; 2],
    false_hidden: [f64; 2],
    plainly_false_hidden: [f64; 2],
    fraction: [f64; 2],
    /// The sums of the logarithms of the seconds of a look and of a ray.
    log_seconds: [f64; 2],
}

impl Errors {
    fn add(&mut self, site: &Site, eye: [f32; 3], sight: &Sight, truth: f64) {
        let count = |tally: &mut [f64; 2], among: bool, error: f64| {
            *tally = if among { [tally[0] + error, tally[1] + 1.0] } else { *tally };
        };
        // A sliver between the grid's rays is real if Embree can reach the point that is aimed at.
        let mut reached = [false];
        if let Some(aim) = sight.aim() {
            site.embree.clear(Call::Single, |_| (eye, aim.map(|x| x as f32)), &mut reached);
        }
        count(&mut self.false_seen, truth == 0.0, f64::from(sight.is_visible() && !reached[0]));
        count(&mut self.false_hidden, truth > 0.0, f64::from(!sight.is_visible()));
        count(&mut self.plainly_false_hidden, truth > 0.02, f64::from(!sight.is_visible()));
        count(&mut self.fraction, is_partly(truth), (sight.fraction() - truth).abs());
    }
}

/// The paper's table of errors, against Embree, on bodies of which a third each are hidden, partly
/// hidden and in full view.
fn sight_errors(bench: &Bench) -> Result<()> {
    let models = [
        ("exact", SightModel::Exact),
        ("raster", SightModel::RASTER),
        ("rays", SightModel::RAYS),
        ("line", SightModel::Line),
    ];
    let (mut errors, sites) = (models.map(|_| Errors::default()), bench.sites()?);
    for site in sites {
        let count = if bench.quick { 100 } else { 300 };
        let kinds: [fn(f64) -> bool; 3] = [|seen| seen == 0.0, is_partly, |seen| seen >= 0.98];
        let cases = kinds
            .map(|kind| cases(site, count, kind))
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .concat();
        let truths = cases.iter().map(|&case| embree_fraction(site, case));
        let (truths, ray) = (truths.collect::<Result<Vec<_>>>()?, site.ray_seconds());
        for (errors, (_, model)) in errors.iter_mut().zip(models) {
            let (seconds, sights) = time_looks(bench, site, model, &cases)?;
            errors.log_seconds[0] += libm::log(seconds);
            errors.log_seconds[1] += libm::log(ray);
            for ((sight, &truth), case) in sights.iter().zip(&truths).zip(&cases) {
                errors.add(site, case.0, sight, truth);
            }
        }
    }
    for (errors, (name, _)) in errors.iter().zip(models) {
        let [seconds, ray] = errors.log_seconds.map(|sum| libm::exp(sum / sites.len() as f64));
        let share = |[wrong, among]: [f64; 2]| wrong / among.max(1.0);
        let row = Row::in_rays(&format!("sight-errors-{name}"), "all", seconds, ray)
            .with("bodies", errors.false_seen[1] + errors.false_hidden[1])
            .with("false_seen", share(errors.false_seen))
            .with("false_hidden", share(errors.false_hidden))
            .with("false_hidden_over_2_percent", share(errors.plainly_false_hidden))
            .with("fraction_error", share(errors.fraction));
        bench.report(row);
    }
    Ok(())
}

/// A thousand people, each an observer and a target, pace to and fro at 60 ticks a second. Their
/// range is set so that each has about 20 others in its cone. The time is one tick's, moving included.
fn senses(bench: &Bench, workload: &str, footsteps: bool) -> Result<()> {
    const TICKS: u32 = 60;
    const FOV: f64 = 120.0;
    for site in bench.sites()? {
        let mut rng = seeded(6);
        let people: Vec<_> =
            site.feet().iter().take(1000).map(|&at| (at, heading(rng.random()))).collect();
        let mut distances: Vec<f32> = (people.iter())
            .flat_map(|&(at, gaze)| {
                let offsets = people.iter().map(move |&(other, _)| other - at - Vec3::Y * 0.8);
                offsets.filter(move |offset| offset.normalize().dot(gaze) >= 0.5).map(Vec3::length)
            })
            .collect();
        let pairs = (20 * people.len()).min(distances.len() - 1);
        let range = f64::from(*distances.select_nth_unstable_by(pairs, f32::total_cmp).1);

        let (mut senses, human, mut ids) = (Senses::new(&site.scene), Body::human(), Vec::new());
        for &(at, _) in &people {
            let (observer, target) =
                (senses.add_observer(at.to_array())?, senses.add_target(&human, at.to_array())?);
            senses.observer_mut(observer)?.set_own_body(Some(target));
            senses.target_mut(target)?.set_footsteps(footsteps.then_some(0.0))?;
            ids.push((observer, target));
        }
        let mut second = || -> zaroff::Result<[usize; 2]> {
            let mut work = [0; 2];
            for tick in 0..TICKS {
                for (index, (&(home, gaze), &(observer, target))) in
                    (0..).zip(people.iter().zip(&ids))
                {
                    let pace = ((tick + index) % 20).abs_diff(10) as f32 - 5.0;
                    let (feet, gaze) = (home + gaze * pace * 1.4 / TICKS as f32, gaze.to_array());
                    let eye = Eye::at((feet + Vec3::Y * EYE_HEIGHT).to_array());
                    senses
                        .observer_mut(observer)?
                        .set_eye(eye.with_cone(gaze, FOV).with_range(range))?;
                    senses
                        .target_mut(target)?
                        .set_pose(Pose::at(feet.to_array()).with_facing(gaze))?;
                }
                senses.step(&site.scene, 1.0 / f64::from(TICKS), &Serial)?;
                work = [work[0] + senses.looks(), work[1] + senses.backlog()];
            }
            Ok(work)
        };
        second()?;
        let [looks, backlog] = second()?;
        ensure!(looks >= 5 * pairs, "{}: {looks} looks a second at {pairs} pairs", site.name);
        let seconds = bench.time(second) / f64::from(TICKS);
        let row = Row::in_rays(workload, &site.name, seconds, site.ray_seconds());
        bench.report(
            row.with("range", range).with("looks_per_second", looks).with("backlog", backlog),
        );
    }
    Ok(())
}

/// One sound of 60 dB to one ear up to 20 m away and out of its sight, once the cells are built.
fn hearing(bench: &Bench) -> Result<()> {
    for site in bench.sites()? {
        let ear = |feet: Vec3| (feet + Vec3::Y * EYE_HEIGHT).to_array();
        let pairs = site.pairs(7, 4000, 20.0).into_iter().map(|(from, to)| (ear(from), ear(to)));
        let blocked = pairs.filter(|&(from, to)| site.scene.is_clear(from, to) == Ok(false));
        let (pairs, mut hearing): (Vec<_>, _) = (blocked.take(50).collect(), Hearing::default());
        let mut hear = |from, to| hearing.hear(&site.scene, Sound::new(from, 60.0), to).ok()?;
        let seconds = bench.time(|| pairs.iter().filter_map(|&(from, to)| hear(from, to)).count());
        bench.report(Row::in_rays(
            "hearing",
            &site.name,
            seconds / pairs.len().max(1) as f64,
            site.ray_seconds(),
        ));
    }
    Ok(())
}
