//! The inputs that matter to a project, read from its blocks.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use scratchproof_engine::NAMED_KEYS;
use scratchproof_engine::instruments::Observed;
use scratchproof_sb3::catalogue::{Opcode, extension_of};
use scratchproof_sb3::model::{Block, Project, Target};

use crate::lint::may_be_hat;
use crate::play::{Slider, Spot, in_toml, key_named};
use crate::results::Factor;
use crate::scenario::ExploreTable;

/// Where a click on the stage is tried. Sprites seldom cover them all.
pub(crate) const STAGE_POINTS: [[f64; 2]; 5] =
    [[0.0, 0.0], [-230.0, -170.0], [230.0, -170.0], [230.0, 170.0], [-230.0, 170.0]];
const MOST_WORDS: usize = 500;
const LONGEST_WORD: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Controls {
    pub keys: IndexSet<String>,
    /// Those that start a script, and those that a block asks about. Either may have `any`.
    pressed: HashSet<String>,
    polled: HashSet<String>,
    pub clicks: Vec<Spot>,
    /// Whether the scenario allows no other places.
    pub are_clicks_given: bool,
    pub draggable: Vec<String>,
    pub polls_button: bool,
    pub reads_mouse: bool,
    pub reads_timer: bool,
    pub reads_answer: bool,
    pub computes_keys: bool,
    pub is_stage_clickable: bool,
    /// A level from each range that blocks can tell from the others.
    pub loudness: BTreeSet<u8>,
    /// What can sway the project, and is not ruled out.
    pub factors: BTreeSet<Factor>,
    /// The only answers that the scenario allows.
    pub answers: Option<Vec<String>>,
    /// Texts from comparisons and lists, which may be answers or codes.
    pub words: IndexSet<String>,
}

impl Controls {
    pub fn of(project: &Project, given: &ExploreTable, rules: &Observed) -> Self {
        let mut controls = Controls { reads_mouse: rules.mouse, ..Controls::default() };
        for target in &project.targets {
            for (id, _) in target.scripts().filter(|(_, top)| may_be_hat(top)) {
                target.blocks_from(id).into_iter().for_each(|it| controls.read(target, it.1));
            }
            if target.draggable == Some(true) {
                controls.draggable.push(target.name.clone());
            }
        }
        let mut variables = project.targets.iter().flat_map(|target| target.variables.values());
        let factors = [
            (Factor::GreenFlag, true),
            (Factor::StopSign, true),
            (Factor::Speed, true),
            (Factor::Drags, !controls.draggable.is_empty()),
            (Factor::Loudness, !controls.loudness.is_empty()),
            (Factor::Sliders, project.monitors.iter().any(|it| Slider::of(project, it).is_some())),
            (Factor::Cloud, variables.any(|variable| variable.is_cloud)),
        ];
        controls.factors.extend(factors.into_iter().filter(|it| it.1).map(|it| it.0));
        let lists = project.targets.iter().flat_map(|target| target.lists.values());
        lists.flat_map(|list| &list.items).for_each(|item| controls.note_word(item.to_string()));
        if controls.pressed.contains("any") || controls.polled.contains("any") {
            // One key that no block names, too.
            let spare = ('a'..='z').map(String::from).find(|key| !controls.keys.contains(key));
            controls.keys.extend(spare);
        }
        if controls.polls_button && controls.clicks.is_empty() {
            controls.clicks.push(Spot::Point(STAGE_POINTS[0]));
        }
        if let Some(keys) = &given.keys {
            controls.keys = keys.iter().cloned().collect();
        }
        if let Some(clicks) = &given.clicks {
            (controls.clicks, controls.are_clicks_given) = (clicks.clone(), true);
            controls.draggable.clear();
        }
        controls.answers.clone_from(&given.answers);
        controls.computes_keys &= given.keys.is_none();
        controls.factors.retain(|factor| !given.without.contains(factor));
        controls.draggable.retain(|_| controls.factors.contains(&Factor::Drags));
        controls.loudness.retain(|_| controls.factors.contains(&Factor::Loudness));
        controls
    }

    pub fn starts_script(&self, key: &str) -> bool {
        self.pressed.contains(&key.to_lowercase()) || self.pressed.contains("any")
    }

    pub fn is_polled(&self, key: &str) -> bool {
        self.polled.contains(&key.to_lowercase()) || self.polled.contains("any")
    }

    /// Each kind of input, as the keys of `[explore]` would give it.
    pub fn in_words(&self) -> Vec<String> {
        let text = |it: &String| in_toml(&it.as_str().into());
        let kinds: [(&str, Vec<String>); 3] = [
            ("keys", self.keys.iter().map(text).collect()),
            ("clicks", self.clicks.iter().map(Spot::to_string).collect()),
            ("answers", self.answers.iter().flatten().map(text).collect()),
        ];
        let used = kinds.into_iter().filter(|(_, all)| !all.is_empty());
        used.map(|(kind, all)| format!("{kind} = [{}]", all.join(", "))).collect()
    }

    fn read(&mut self, target: &Target, block: &Block) {
        use Opcode::*;
        let Some(opcode) = Opcode::from_name(&block.opcode) else {
            return self.factors.extend(extension_of(&block.opcode).map(|_| Factor::Extensions));
        };
        let first = opcode.slots().last().and_then(|slot| target.constant(block, slot.name));
        let menu = || target.constant(block, "WHENGREATERTHANMENU").unwrap_or_default();
        match opcode {
            WhenKeyPressed | KeyPressed => self.note_key(first, opcode == KeyPressed),
            WhenSpriteClicked | WhenStageClicked if target.is_stage => {
                self.is_stage_clickable = true;
                STAGE_POINTS.into_iter().for_each(|point| self.note_click(Spot::Point(point)));
            }
            WhenSpriteClicked | WhenStageClicked => {
                self.note_click(Spot::Sprite(target.name.clone()))
            }
            MouseDown => self.polls_button = true,
            MouseX | MouseY => self.reads_mouse = true,
            Touching | WhenTouching | DistanceTo | GoTo | GlideTo | PointTowards
                if first.as_deref().is_none_or(|choice| choice == "_mouse_") =>
            {
                self.reads_mouse = true;
                if matches!(opcode, Touching | WhenTouching) && !target.is_stage {
                    self.note_click(Spot::Sprite(target.name.clone()));
                }
            }
            SetDragMode if !target.is_stage && first.as_deref() != Some("not draggable") => {
                self.draggable.push(target.name.clone())
            }
            WhenGreaterThan if !menu().eq_ignore_ascii_case("timer") => {
                match first.and_then(|bound| bound.parse::<f64>().ok()) {
                    Some(bound) => self.loudness.extend([0, (bound + 1.0).clamp(0.0, 100.0) as u8]),
                    None => self.loudness.extend(0..=100),
                }
            }
            Loud => self.loudness.extend([0, 100]),
            Loudness => self.loudness.extend(0..=100),
            Timer | WhenGreaterThan => self.reads_timer = true,
            Current | DaysSince2000 => _ = self.factors.insert(Factor::Date),
            Username => _ = self.factors.insert(Factor::Username),
            Online => _ = self.factors.insert(Factor::Extensions),
            Answer => self.reads_answer = true,
            Equals | LessThan | GreaterThan | Contains | ListContains => {
                let words = opcode.slots().iter().filter(|slot| !slot.kind.is_field());
                let words = words.filter_map(|slot| target.constant(block, slot.name));
                words.for_each(|word| self.note_word(word));
            }
            // The others are named one by one, by category, so that a new block does not compile until
            // someone has thought about it. First, motion.
            MoveSteps | TurnRight | TurnLeft | GoTo | GoToMenu | GoToXy | GlideTo | GlideToMenu
            | GlideToXy | PointInDirection | PointTowards | PointTowardsMenu | ChangeX | SetX
            | ChangeY | SetY | IfOnEdgeBounce | SetRotationStyle | XPosition | YPosition
            | Direction => {}
            // Looks
            SayForSeconds | Say | ThinkForSeconds | Think | SwitchCostume | CostumeMenu
            | NextCostume | ChangeSize | SetSize | ChangeEffect | SetEffect | ClearEffects
            | Show | Hide | GoToFrontBack | GoForwardBackward | CostumeNumberName | Size => {}
            SwitchBackdrop
            | SwitchBackdropAndWait
            | BackdropMenu
            | NextBackdrop
            | BackdropNumberName => {}
            // Sound
            PlaySoundUntilDone | StartSound | SoundMenu | StopAllSounds | ChangeSoundEffect
            | SetSoundEffect | ClearSoundEffects | ChangeVolume | SetVolume | Volume => {}
            // Events and control
            WhenFlagClicked | WhenBackdropSwitches | WhenReceived | Broadcast
            | BroadcastAndWait | BroadcastMenu | Wait | Repeat | Forever | If | IfElse
            | WaitUntil | RepeatUntil | Stop | WhenStartAsClone | CreateClone | CreateCloneMenu
            | DeleteClone => {}
            // Sensing
            Touching | TouchingMenu | TouchingColour | ColourTouchingColour | DistanceTo
            | DistanceToMenu | Ask | KeyMenu | SetDragMode | ResetTimer | PropertyOf
            | PropertyOfMenu => {}
            // Operators
            Add | Subtract | Multiply | Divide | Random | And | Or | Not | Join | LetterOf
            | LengthOf | Mod | Round | MathOp => {}
            // Variables, lists and custom blocks
            Variable | SetVariable | ChangeVariable | ShowVariable | HideVariable
            | ListContents | AddToList | DeleteOfList | DeleteAllOfList | InsertAtList
            | ReplaceItem | ItemOfList | ItemNumber | LengthOfList | ShowList | HideList
            | Definition | Prototype | Call | Argument | BooleanArgument => {}
            // Pen and music
            PenClear | PenStamp | PenDown | PenUp | SetPenColour | ChangePenParameter
            | SetPenParameter | PenParameterMenu | ChangePenSize | SetPenSize | PlayDrum
            | DrumMenu | Rest | PlayNote | NoteMenu | SetInstrument | InstrumentMenu | SetTempo
            | ChangeTempo | Tempo => {}
            // Typed-in values
            NumberLiteral | PositiveLiteral | WholeLiteral | IntegerLiteral | AngleLiteral
            | ColourLiteral | TextLiteral => {}
            // Those that are not in the palette
            While | ForEach | AllAtOnce | Counter | IncrementCounter | ClearCounter
            | WhenTouching | WhenTouchingMenu | HideAllSprites | ChangeStretch | SetStretch
            | ScrollRight | ScrollUp | AlignScene | XScroll | YScroll | UserId | BeatsMenu
            | SoundEffectMenu | SetPenShade | ChangePenShade | SetPenHue | ChangePenHue
            | PlayMidiDrum | SetMidiInstrument => {}
        }
    }

    /// A key whose name is computed may be any.
    fn note_key(&mut self, name: Option<String>, is_polled: bool) {
        let known = if is_polled { &mut self.polled } else { &mut self.pressed };
        let Some(name) = name.map(|name| name.to_lowercase()) else {
            known.insert("any".to_owned());
            self.computes_keys = true;
            let characters = ('a'..='z').chain('0'..='9').map(String::from);
            let named = NAMED_KEYS.iter().map(|key| key.0.to_owned());
            return self.keys.extend(named.chain(characters));
        };
        // A number, unlike the same digits as text, is a key's code.
        let coded = match name.parse::<u8>() {
            Ok(code @ 48..=90) => Some(char::from(code.to_ascii_lowercase()).to_string()),
            Ok(32) => Some("space".to_owned()),
            Ok(code @ 37..=40) => Some(NAMED_KEYS[usize::from(code) - 35].0.to_owned()),
            _ => None,
        };
        known.extend(coded.clone());
        self.keys.extend(coded);
        // Scratch goes by the first letter of a name that it does not know.
        let initial = || key_named(&name.chars().take(1).collect::<String>());
        let spelled = key_named(&name).or_else(|_| initial()).ok().filter(|_| name != "any");
        known.insert(spelled.clone().unwrap_or(name));
        self.keys.extend(spelled);
    }

    fn note_click(&mut self, place: Spot) {
        if !self.clicks.contains(&place) {
            self.clicks.push(place);
        }
    }

    fn note_word(&mut self, word: String) {
        if self.words.len() < MOST_WORDS && word.len() <= LONGEST_WORD {
            self.words.insert(word);
        }
    }
}
