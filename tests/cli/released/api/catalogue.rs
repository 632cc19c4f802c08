//! `scratchproof::sb3::catalogue`

use scratchproof::sb3::model::LiteralKind;
use scratchproof::sb3::catalogue::{Opcode, Shape, Slot, SlotKind};

fn extension_of(opcode: &str) -> Option<&str> { scratchproof::sb3::catalogue::extension_of(opcode) }

mod opcode_items {
    use super::*;
    fn traits() where Opcode: Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash {}
    const VARIANTS: &[Opcode] = &[Opcode::MoveSteps, Opcode::TurnRight, Opcode::TurnLeft,
        Opcode::GoTo, Opcode::GoToMenu, Opcode::GoToXy, Opcode::GlideTo, Opcode::GlideToMenu,
        Opcode::GlideToXy, Opcode::PointInDirection, Opcode::PointTowards, Opcode::PointTowardsMenu,
        Opcode::ChangeX, Opcode::SetX, Opcode::ChangeY, Opcode::SetY, Opcode::IfOnEdgeBounce,
        Opcode::SetRotationStyle, Opcode::XPosition, Opcode::YPosition, Opcode::Direction,
        Opcode::SayForSeconds, Opcode::Say, Opcode::ThinkForSeconds, Opcode::Think,
        Opcode::SwitchCostume, Opcode::CostumeMenu, Opcode::NextCostume, Opcode::SwitchBackdrop,
        Opcode::SwitchBackdropAndWait, Opcode::BackdropMenu, Opcode::NextBackdrop,
        Opcode::ChangeSize, Opcode::SetSize, Opcode::ChangeEffect, Opcode::SetEffect,
        Opcode::ClearEffects, Opcode::Show, Opcode::Hide, Opcode::GoToFrontBack,
        Opcode::GoForwardBackward, Opcode::CostumeNumberName, Opcode::BackdropNumberName,
        Opcode::Size, Opcode::PlaySoundUntilDone, Opcode::StartSound, Opcode::SoundMenu,
        Opcode::StopAllSounds, Opcode::ChangeSoundEffect, Opcode::SetSoundEffect,
        Opcode::ClearSoundEffects, Opcode::ChangeVolume, Opcode::SetVolume, Opcode::Volume,
        Opcode::WhenFlagClicked, Opcode::WhenKeyPressed, Opcode::WhenSpriteClicked,
        Opcode::WhenStageClicked, Opcode::WhenBackdropSwitches, Opcode::WhenGreaterThan,
        Opcode::WhenReceived, Opcode::Broadcast, Opcode::BroadcastAndWait, Opcode::BroadcastMenu,
        Opcode::Wait, Opcode::Repeat, Opcode::Forever, Opcode::If, Opcode::IfElse,
        Opcode::WaitUntil, Opcode::RepeatUntil, Opcode::Stop, Opcode::WhenStartAsClone,
        Opcode::CreateClone, Opcode::CreateCloneMenu, Opcode::DeleteClone, Opcode::Touching,
        Opcode::TouchingMenu, Opcode::TouchingColour, Opcode::ColourTouchingColour,
        Opcode::DistanceTo, Opcode::DistanceToMenu, Opcode::Ask, Opcode::Answer, Opcode::KeyPressed,
        Opcode::KeyMenu, Opcode::MouseDown, Opcode::MouseX, Opcode::MouseY, Opcode::SetDragMode,
        Opcode::Loudness, Opcode::Timer, Opcode::ResetTimer, Opcode::PropertyOf,
        Opcode::PropertyOfMenu, Opcode::Current, Opcode::DaysSince2000, Opcode::Online,
        Opcode::Username, Opcode::Add, Opcode::Subtract, Opcode::Multiply, Opcode::Divide,
        Opcode::Random, Opcode::GreaterThan, Opcode::LessThan, Opcode::Equals, Opcode::And,
        Opcode::Or, Opcode::Not, Opcode::Join, Opcode::LetterOf, Opcode::LengthOf, Opcode::Contains,
        Opcode::Mod, Opcode::Round, Opcode::MathOp, Opcode::Variable, Opcode::SetVariable,
        Opcode::ChangeVariable, Opcode::ShowVariable, Opcode::HideVariable, Opcode::ListContents,
        Opcode::AddToList, Opcode::DeleteOfList, Opcode::DeleteAllOfList, Opcode::InsertAtList,
        Opcode::ReplaceItem, Opcode::ItemOfList, Opcode::ItemNumber, Opcode::LengthOfList,
        Opcode::ListContains, Opcode::ShowList, Opcode::HideList, Opcode::Definition,
        Opcode::Prototype, Opcode::Call, Opcode::Argument, Opcode::BooleanArgument,
        Opcode::PenClear, Opcode::PenStamp, Opcode::PenDown, Opcode::PenUp, Opcode::SetPenColour,
        Opcode::ChangePenParameter, Opcode::SetPenParameter, Opcode::PenParameterMenu,
        Opcode::ChangePenSize, Opcode::SetPenSize, Opcode::PlayDrum, Opcode::DrumMenu, Opcode::Rest,
        Opcode::PlayNote, Opcode::NoteMenu, Opcode::SetInstrument, Opcode::InstrumentMenu,
        Opcode::SetTempo, Opcode::ChangeTempo, Opcode::Tempo, Opcode::NumberLiteral,
        Opcode::PositiveLiteral, Opcode::WholeLiteral, Opcode::IntegerLiteral, Opcode::AngleLiteral,
        Opcode::ColourLiteral, Opcode::TextLiteral, Opcode::While, Opcode::ForEach,
        Opcode::AllAtOnce, Opcode::Counter, Opcode::IncrementCounter, Opcode::ClearCounter,
        Opcode::WhenTouching, Opcode::WhenTouchingMenu, Opcode::HideAllSprites,
        Opcode::ChangeStretch, Opcode::SetStretch, Opcode::ScrollRight, Opcode::ScrollUp,
        Opcode::AlignScene, Opcode::XScroll, Opcode::YScroll, Opcode::Loud, Opcode::UserId,
        Opcode::BeatsMenu, Opcode::SoundEffectMenu, Opcode::SetPenShade, Opcode::ChangePenShade,
        Opcode::SetPenHue, Opcode::ChangePenHue, Opcode::PlayMidiDrum, Opcode::SetMidiInstrument];
    const _: &[Opcode] = Opcode::ALL;
    fn from_name(name: &str) -> Option<Opcode> { Opcode::from_name(name) }
    fn name(it: Opcode) -> &'static str { it.name() }
    fn shape(it: Opcode) -> Shape { it.shape() }
    fn label(it: Opcode) -> &'static str { it.label() }
    fn slots(it: Opcode) -> &'static [Slot] { it.slots() }
    fn is_legacy(it: Opcode) -> bool { it.is_legacy() }
}

mod shape_items {
    use super::*;
    fn traits() where Shape: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[Shape] = &[Shape::Hat, Shape::Stack, Shape::Cap, Shape::Reporter,
        Shape::Boolean, Shape::Shadow];
}

mod slot_items {
    use super::*;
    fn traits() where Slot: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    fields!(Slot { name: &'static str, kind: SlotKind });
}

mod slot_kind_items {
    use super::*;
    fn traits() where SlotKind: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[SlotKind] = &[SlotKind::Message, SlotKind::Condition, SlotKind::Branch,
        SlotKind::Choice, SlotKind::VariableField, SlotKind::ListField, SlotKind::MessageField];
    const _: fn(LiteralKind) -> SlotKind = SlotKind::Literal;
    const _: fn(Opcode) -> SlotKind = SlotKind::Menu;
    fn is_field(it: SlotKind) -> bool { it.is_field() }
}
