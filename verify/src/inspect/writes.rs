//! Which block wrote a variable, a list or a pose.

use scratchproof_engine::watch::{Keeping, Part, Subject, Write};
use scratchproof_sb3::model::Project;

use crate::play::{Places, Session, folded};
use crate::results::{LastWrite, Place, Suspect};
use crate::text::{printable, quoted, suggestion};
use crate::{Error, Event, Player, Result};

impl Suspect {
    /// To be called before the first frame of a run that repeats the one that failed.
    pub fn follow(&self, player: &mut dyn Player) -> Result<()> {
        player.subscribe(&|it| {
            (it.subjects, it.keeping) = (vec![self.subject.clone()], Keeping::Last(self.clone));
        })
    }

    pub fn last_write(&self, session: &mut Session) -> Option<LastWrite> {
        let (frame, player) = (session.frame(), &mut session.player);
        session.inside.note(player.take_events(), frame);
        let write = session.inside.last_write.take();
        let command = write.as_ref().and_then(|write| write.command.as_ref());
        Some(LastWrite {
            of: name_of(&self.subject.part).to_owned(),
            frame: write.as_ref().map(|write| write.frame),
            place: command.map(|command| Places::new(player.file()).of(command)),
            is_in_clone: self.clone.is_some(),
            command: command.cloned(),
        })
    }
}

pub(crate) fn name_of(part: &Part) -> &str {
    match part {
        Part::Variable(name) | Part::List(name) => name,
        Part::Pose(key) => key,
    }
}

/// Each write to some variables and lists, as a line.
pub struct Trace {
    subjects: Vec<Subject>,
    places: Places,
}

impl Trace {
    pub fn start(names: &[String], player: &mut dyn Player) -> Result<Self> {
        let file = player.file().clone();
        let mut subjects = Vec::new();
        for name in names {
            subjects.extend(called(name, file.project())?);
        }
        super::inspector::need_native(player)?;
        player.subscribe(&|it| it.subjects.clone_from(&subjects))?;
        Ok(Trace { subjects, places: Places::new(&file) })
    }

    /// Adds the writes among these events.
    pub fn add_lines(&mut self, events: &[Event], text: &mut String) {
        for event in events {
            let Event::Write(write) = event else { continue };
            let place = write.command.as_ref().map(|command| self.places.of(command));
            let traced = TracedWrite { subject: &self.subjects[write.subject], write, place };
            text.extend([&printable(&traced.to_string()), "\n"]);
        }
    }
}

pub(crate) struct TracedWrite<'a> {
    pub subject: &'a Subject,
    pub write: &'a Write,
    pub place: Option<Place>,
}

/// All variables and lists with this name, which may have their sprite's in front. A struct's name
/// stands for its fields.
fn called(wanted: &str, project: &Project) -> Result<Vec<Subject>> {
    let mut all = Vec::new();
    for target in &project.targets {
        let variables = target.variables.values().map(|it| Part::Variable(it.name.clone()));
        let lists = target.lists.values().map(|it| Part::List(it.name.clone()));
        let sprite = (!target.is_stage).then(|| target.name.clone());
        all.extend(variables.chain(lists).map(|part| Subject { sprite: sprite.clone(), part }));
    }
    let (loose, as_struct) = (folded(wanted), format!("{wanted}."));
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name == wanted, &|name| name.starts_with(&as_struct), &|name| {
            folded(name) == loose
        }];
    for test in tests {
        let fits = |it: &&Subject| {
            let (owner, name) = (it.sprite.as_deref().unwrap_or("Stage"), name_of(&it.part));
            test(name) || wanted != owner && test(&format!("{owner}.{name}"))
        };
        let found: Vec<Subject> = all.iter().filter(fits).cloned().collect();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let near = suggestion(wanted, all.iter().map(|it| name_of(&it.part)));
    let hint = near.as_deref().unwrap_or("`scratchproof show --all` lists those that it has");
    Err(Error::input(format!("the project has no variable or list {}; {hint}", quoted(wanted))))
}
