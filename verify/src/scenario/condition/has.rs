//! `has`: what a project is made of, whatever it does.

use indexmap::IndexMap;
use scratchproof_sb3::catalogue::{Opcode, extension_of};
use serde::Deserialize;

use super::inventory::count;
use super::{Verdict, mismatch};
use crate::lint::is_uncatalogued;
use crate::play::Session;
use crate::results::{Counted, Expected, Operand, Seen, Test, Wanted};
use crate::scenario::matcher::{Compared, Tests, Written};
use crate::text::{quoted, suggestion};
use crate::{Error, Result, Scalar};

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Has {
    sprites: Option<Count>,
    non_cat_sprites: Option<Count>,
    scripts: Option<Count>,
    loops: Option<Count>,
    conditions: Option<Count>,
    variables: Option<Count>,
    lists: Option<Count>,
    custom_blocks: Option<Count>,
    custom_blocks_with_inputs: Option<Count>,
    costumes: Option<Count>,
    sounds: Option<Count>,
    blocks: IndexMap<String, Count>,
}

/// At least so many, or a value test.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written<Scalar, Tests>")]
struct Count(Wanted);

impl TryFrom<Written<Scalar, Tests>> for Count {
    type Error = &'static str;

    fn try_from(written: Written<Scalar, Tests>) -> Result<Self, Self::Error> {
        let matcher = match written {
            Written::Value(Scalar::Number(least)) if least >= 1.0 => {
                Test::AtLeast(Operand::Value(least.into())).into()
            }
            Written::Table(_) => Wanted::read(written)?,
            _ => {
                return Err("a count is a number from 1 up, which means at least so many, or a \
                            test; for none, write `{ equals = 0 }`");
            }
        };
        if matcher.needs_earlier_value() {
            return Err("what a project has does not `change`");
        }
        Ok(Count(matcher))
    }
}

impl Has {
    /// Each count that is asked for, with its test.
    pub fn counts(&self) -> impl Iterator<Item = (Counted, &Wanted)> {
        let fixed = [
            (Counted::Sprites, &self.sprites),
            (Counted::NonCatSprites, &self.non_cat_sprites),
            (Counted::Scripts, &self.scripts),
            (Counted::Loops, &self.loops),
            (Counted::Conditions, &self.conditions),
            (Counted::Variables, &self.variables),
            (Counted::Lists, &self.lists),
            (Counted::CustomBlocks, &self.custom_blocks),
            (Counted::CustomBlocksWithInputs, &self.custom_blocks_with_inputs),
            (Counted::Costumes, &self.costumes),
            (Counted::Sounds, &self.sounds),
        ];
        let blocks = self.blocks.iter().map(|(name, it)| (Counted::Blocks(name.clone()), &it.0));
        fixed.into_iter().filter_map(|(what, it)| Some((what, &it.as_ref()?.0))).chain(blocks)
    }

    /// Refuses a `has` that asks for nothing, or for a block that does not exist.
    pub fn check(&self) -> Result<()> {
        if *self == Has::default() {
            return Err(Error::input("this `has` counts nothing; add a count, as in `loops = 1`"));
        }
        let is_misspelled = |opcode: &&String| {
            Opcode::from_name(opcode).is_none()
                && extension_of(opcode).is_none_or(|name| !is_uncatalogued(name))
        };
        let Some(opcode) = self.blocks.keys().find(is_misspelled) else { return Ok(()) };
        let near = suggestion(opcode, Opcode::ALL.iter().map(|known| known.name()));
        let advice = near.as_deref().unwrap_or("give its opcode, such as \"motion_movesteps\"");
        Err(Error::input(format!("Scratch has no block {}; {advice}", quoted(opcode))))
    }

    /// `sprite` narrows the counts to that one.
    pub fn test(&self, session: &Session, sprite: Option<&str>, compared: &Compared) -> Verdict {
        let own = sprite.map(|name| session.sprite_name(name)).transpose()?;
        let mut targets = Vec::from_iter(&session.file.project().targets);
        targets.retain(|target| own.is_none_or(|own| !target.is_stage && target.name == own));
        let missed = self.counts().filter_map(|(what, wanted)| {
            let seen = count(&what, &targets);
            let holds = wanted.matches(&Scalar::Number(seen as f64), compared);
            (!holds).then(|| ((what, wanted.clone()), seen))
        });
        let (wanted, seen): (Vec<_>, Vec<_>) = missed.unzip();
        if seen.is_empty() {
            return Ok(None);
        }
        Ok(mismatch(Expected::Has(sprite.map(str::to_owned), wanted), Seen::Counts(seen)))
    }

    pub fn wanted(&self) -> Vec<(Counted, Wanted)> {
        self.counts().map(|(what, wanted)| (what, wanted.clone())).collect()
    }
}
