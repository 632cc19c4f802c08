//! Fair checks from a model solution.
//!
//! The blocks suggest behaviours, and each is staged as checks. A check is kept if the model and
//! harmless variants of it pass, and the model without that behaviour's commands does not.

mod behaviours;
mod blocks;
mod staging;

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use scratchproof_base::files::Files;
use scratchproof_sb3::model::Project;

use self::behaviours::{Behaviour, behaviours_of};
use self::staging::{Stagehand, Staging};
use super::mutants::{Mutant, all_mutants_of, changed_copy};
use crate::play::{Places, Settings};
use crate::results::{Aspect, Change, Cue, Deed, Draft, DraftedCheck};
use crate::scenario::{Scenario, SeedBatch};
use crate::series::{counter, on_all_cores};
use crate::{Engine, Options, Result, Runner, Sb3};

/// For each variant: how much faster it goes, and how far its saved poses are from the model's.
/// No factor makes a whole turn of a common angle.
const VARIANTS: [(f64, i32); 3] = [(1.7, 1), (0.6, 2), (1.0, -1)];
const SEEDS_A_VARIANT: usize = 2;
/// Variants and mutants run as on a slow computer, so that a loop with no wait costs little.
const ROUNDS_A_FRAME: Option<NonZeroU32> = NonZeroU32::new(10);
/// A mutant that hangs must not take long to fail.
const WORK_BUDGET: u64 = 20_000_000;

struct Drafter<'a> {
    files: Arc<dyn Files>,
    model: &'a Sb3,
    mutants: Vec<Mutant>,
    /// The first is the model as `test` runs it.
    variants: Vec<Runner>,
    starter: Option<Runner>,
}

/// The checks of one behaviour. The first is that it happens.
type Group<'a> = (&'a Behaviour, Vec<DraftedCheck>);

/// `starter` is what the pupils are given. `progress` is told the steps done and those in all.
pub fn draft(
    files: Arc<dyn Files>,
    model: &Sb3,
    starter: Option<&Sb3>,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<Draft> {
    let as_tested = |file| Runner::new(file, Engine::FASTEST, Settings::default().options());
    // This refuses a damaged file before its blocks are read.
    let (mut variants, starter) = (vec![as_tested(model)?], starter.map(as_tested).transpose()?);
    let mutants = all_mutants_of(model);
    for (speed, shift) in VARIANTS {
        variants.push(changed(model, |project| vary(project, &mutants, speed, shift))?);
    }
    let drafter = Drafter { files, model, mutants, variants, starter };
    on_all_cores(|| drafter.draft(&progress))
}

fn changed(model: &Sb3, change: impl FnOnce(&mut Project)) -> Result<Runner> {
    let options = Options::default().rounds_per_frame(ROUNDS_A_FRAME).work_budget(WORK_BUDGET);
    Runner::new(&changed_copy(model, change)?, Engine::FASTEST, options)
}

fn vary(project: &mut Project, mutants: &[Mutant], speed: f64, shift: i32) {
    mutants.iter().filter_map(|it| it.at_speed(speed)).for_each(|it| it.apply_in(project));
    for target in project.targets.iter_mut().filter(|it| !it.is_stage) {
        let costumes = target.costumes.len().max(1) as i32;
        target.current_costume =
            (target.current_costume as i32).wrapping_add(shift).rem_euclid(costumes) as usize;
        let pose = [(&mut target.x, 17.0), (&mut target.y, -11.0), (&mut target.direction, 10.0)];
        for (part, step) in pose {
            *part = part.map(|it| it + step * f64::from(shift));
        }
    }
}

impl Drafter<'_> {
    fn draft(&self, progress: impl Fn(u64, u64) + Sync) -> Result<Draft> {
        let behaviours = behaviours_of(self.model.project());
        let stagehand = Stagehand::new(&self.variants[0], &behaviours);
        let removals: Vec<_> = self.mutants.iter().filter(|it| it.takes_out()).collect();
        let step = counter(behaviours.len() + removals.len(), progress);

        let groups = behaviours.par_iter().with_max_len(1).map(|behaviour| {
            step();
            self.checks_of(behaviour, &stagehand).map(|checks| (behaviour, checks))
        });
        let groups = without_repeats(groups.collect::<Result<_>>()?);
        let covered = removals.par_iter().with_max_len(1).map(|mutant| {
            step();
            self.catches(&groups, mutant)
        });
        let covered: Vec<bool> = covered.collect::<Result<_>>()?;

        let mut places = Places::new(self.model);
        let uncovered = removals.iter().zip(covered).filter(|(_, is_covered)| !is_covered);
        let uncovered = uncovered.map(|(mutant, _)| places.of(&mutant.command)).collect();
        let checks: Vec<_> = groups.into_iter().flat_map(|(_, checks)| checks).collect();
        // A sprite that no check names is listed too, so that no pattern takes it for another.
        let sprites =
            self.model.project().targets.iter().filter(|it| !it.is_stage).map(|it| &it.name);
        let names: BTreeSet<_> = sprites.chain(checks.iter().flat_map(data_in)).cloned().collect();
        Ok(Draft { checks, names: names.into_iter().collect(), uncovered })
    }

    fn checks_of(&self, behaviour: &Behaviour, stagehand: &Stagehand) -> Result<Vec<DraftedCheck>> {
        let Behaviour { way, effects, commands } = behaviour;
        let removals = self.mutants.iter().filter(|it| it.change == Change::Removed);
        let broken = self.without(removals.filter(|it| commands.contains(&it.command)))?;
        let starter_fails = |keys: &str| self.starter.as_ref().map(|it| !self.passes(keys, it, 1));
        let stagings = Staging::all_for(way);
        let telling = effects
            .iter()
            .filter(|it| it.deed != Deed::Position || !stagehand.comes_anyway(way, it));
        let mut tries = telling.flat_map(|effect| {
            stagings.iter().map(move |&it| (effect, it, stagehand.happens(way, effect, it)))
        });
        let mut tried = Vec::new();
        let Some((effect, staging, keys)) = tries.find(|(_, _, keys)| {
            // With a cue, only the mutant shows that the effect would not have come anyway.
            is_new(&mut tried, keys.clone())
                && self.is_fair(keys)
                && ((1..=2).all(|seed| !self.passes(keys, &broken, seed))
                    || way.cues.is_empty() && starter_fails(keys) == Some(true))
        }) else {
            return Ok(Vec::new());
        };
        let first_fair = |all: Vec<String>| all.into_iter().find(|keys| self.is_fair(keys));
        let all = [
            (Aspect::Happens, Some(keys)),
            (Aspect::Persists, first_fair(stagehand.persists(way, effect, staging))),
            (Aspect::Only, first_fair(stagehand.only(way, effect, staging))),
        ];
        let checks = Vec::from_iter(all.into_iter().filter_map(|(aspect, keys)| {
            let cues = Vec::from_iter(way.cues.last().cloned());
            let is_told = |it: &Cue| aspect != Aspect::Only && !matches!(it, Cue::Answer(_));
            let unless = way.unless.clone().filter(is_told);
            Some(DraftedCheck { aspect, cues, unless, effect: effect.clone(), keys: keys? })
        }));
        let is_given = checks.iter().all(|it| starter_fails(&it.keys) == Some(false));
        Ok(if is_given { Vec::new() } else { checks })
    }

    /// Only the checks whose way leads through the mutant's script are tried.
    fn catches(&self, groups: &[Group], mutant: &Mutant) -> Result<bool> {
        let mut places = Places::new(self.model);
        let script = places.top(&mutant.command);
        let near = groups.iter().filter(|(it, _)| {
            it.commands.iter().chain(&it.way.through).any(|command| places.top(command) == script)
        });
        let checks: Vec<_> = near.flat_map(|(_, checks)| checks).collect();
        if checks.is_empty() {
            return Ok(false);
        }
        let broken = self.without([mutant])?;
        Ok(checks.iter().any(|check| !self.passes(&check.keys, &broken, 1)))
    }

    fn without<'m>(&self, mutants: impl IntoIterator<Item = &'m Mutant>) -> Result<Runner> {
        changed(self.model, |project| mutants.into_iter().for_each(|it| it.apply_in(project)))
    }

    fn is_fair(&self, keys: &str) -> bool {
        let variants = self.variants[1..].iter().flat_map(|it| [it; SEEDS_A_VARIANT]);
        let mut runs = variants.zip(2..).chain([(&self.variants[0], 1)]);
        runs.all(|(runner, seed)| self.passes(keys, runner, seed))
    }

    /// A guess that makes no valid check, such as of a key that Scratch lacks, does not pass.
    fn passes(&self, keys: &str, runner: &Runner, seed: u64) -> bool {
        let text = format!("[[check]]\nname = ''\n{keys}");
        Scenario::parse(&text, Arc::clone(&self.files), Path::new("")).is_ok_and(|scenario| {
            let (scenario, settings) = (&scenario, &Settings::default());
            let check = &scenario.checks[0];
            let batch = SeedBatch { scenario, check, settings, plays_all: false, on_run: None };
            batch.play(runner, &[seed]).is_ok_and(|played| played.failure.is_none())
        })
    }
}

/// For each cue, one check is enough to show that its loop goes on, and one that it is waited for.
fn without_repeats(mut groups: Vec<Group>) -> Vec<Group> {
    let firsts: Vec<_> = groups.iter().filter_map(|(_, checks)| checks.first().cloned()).collect();
    let (mut loops, mut guards) = (Vec::new(), Vec::new());
    for (Behaviour { way, .. }, checks) in &mut groups {
        checks.retain_mut(|check| match check.aspect {
            Aspect::Happens => true,
            Aspect::Persists => is_new(&mut loops, (way.in_loop.clone(), way.cues.clone())),
            Aspect::Only => {
                let alike = firsts.iter().filter(|it| it.effect == check.effect);
                check.cues = alike.flat_map(|it| it.cues.clone()).collect();
                check.cues.dedup();
                is_new(&mut guards, check.cues.clone())
            }
        });
    }
    groups.retain(|(_, checks)| !checks.is_empty());
    groups
}

fn is_new<T: PartialEq>(known: &mut Vec<T>, one: T) -> bool {
    let is_new = !known.contains(&one);
    known.push(one);
    is_new
}

/// The variables and sounds that a check names.
fn data_in(DraftedCheck { cues, effect, .. }: &DraftedCheck) -> impl Iterator<Item = &String> {
    let is_data = matches!(effect.deed, Deed::Variable | Deed::Zeroes | Deed::Resets | Deed::Plays);
    let of_cues =
        cues.iter().filter_map(|it| if let Cue::Reaches(name, _) = it { Some(name) } else { None });
    of_cues.chain(effect.name.as_ref().filter(|_| is_data))
}
