//! Which code runs each block of the catalogue.
//!
//! This file does not compile until every block is named in it, and each family is an enum of its
//! own, so the `match` that runs a family must have an arm for each of its blocks.

use scratchproof_sb3::catalogue::{Opcode, Shape};

macro_rules! families {
    ($($(#[$comment:meta])* $family:ident: $($block:ident)*;)*) => {
        $(
            $(#[$comment])*
            #[derive(Clone, Copy, PartialEq, Eq)]
            pub enum $family { $($block),* }
        )*

        #[derive(Clone, Copy)]
        pub enum Role {
            $($family($family),)*
            /// The loader turns it into operations, constants or a trigger.
            Loaded,
        }

        const fn role(opcode: Opcode) -> Option<Role> {
            Some(match opcode {
                $($(Opcode::$block => Role::$family($family::$block),)*)*
                _ if is_loaded(opcode) => Role::Loaded,
                _ => return None,
            })
        }
    };
}

families! {
    Motion: MoveSteps TurnRight TurnLeft GoTo GoToXy PointInDirection PointTowards ChangeX SetX
        ChangeY SetY IfOnEdgeBounce SetRotationStyle ScrollRight ScrollUp AlignScene;
    Looks: Say Think SwitchCostume NextCostume SwitchBackdrop NextBackdrop ChangeSize SetSize
        ChangeEffect SetEffect ClearEffects Show Hide GoToFrontBack GoForwardBackward
        HideAllSprites ChangeStretch SetStretch;
    Monitor: ShowVariable HideVariable ShowList HideList;
    ListEdit: AddToList DeleteOfList DeleteAllOfList InsertAtList ReplaceItem;
    #[expect(clippy::enum_variant_names, reason = "they are named as the opcodes are")]
    Drawing: PenClear PenStamp PenDown PenUp;
    PenSetting: SetPenColour ChangePenParameter SetPenParameter ChangePenSize SetPenSize
        SetPenShade ChangePenShade SetPenHue ChangePenHue;
    /// The other commands after which a script goes straight on.
    Action: Broadcast CreateClone StartSound StopAllSounds ClearSoundEffects ResetTimer SetDragMode
        SetTempo ChangeTempo IncrementCounter ClearCounter SetInstrument SetMidiInstrument;
    /// Commands that may wait, or stop their own script.
    Control: Wait WaitUntil Stop DeleteClone BroadcastAndWait SwitchBackdropAndWait GlideTo GlideToXy
        SayForSeconds ThinkForSeconds Ask PlaySoundUntilDone SetVolume ChangeVolume SetSoundEffect
        ChangeSoundEffect PlayDrum PlayMidiDrum Rest PlayNote;
    Operator: Add Subtract Multiply Divide Mod LessThan Equals GreaterThan And Or Not Random Join
        LetterOf LengthOf Contains MathOp;
    ListReporter: ItemOfList ListContents ItemNumber LengthOfList ListContains;
    /// Reporters about the world, and the conditions of hats.
    Sense: XPosition YPosition Direction Size Volume CostumeNumberName BackdropNumberName Touching
        WhenTouching TouchingColour ColourTouchingColour DistanceTo Answer KeyPressed MouseDown
        MouseX MouseY Loudness Loud Online Timer WhenGreaterThan PropertyOf Current DaysSince2000
        Username Counter Tempo XScroll YScroll UserId;
}

const fn is_loaded(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode.shape(), Shape::Shadow)
        || matches!(
            opcode,
            WhenFlagClicked
                | WhenKeyPressed
                | WhenSpriteClicked
                | WhenStageClicked
                | WhenBackdropSwitches
                | WhenReceived
                | WhenStartAsClone
                | Definition
                | Call
                | Argument
                | BooleanArgument
                | Repeat
                | Forever
                | If
                | IfElse
                | RepeatUntil
                | While
                | ForEach
                | AllAtOnce
                | Round
                | Variable
                | SetVariable
                | ChangeVariable
        )
}

const ROLES: [Role; Opcode::ALL.len()] = {
    let (mut roles, mut index) = ([Role::Loaded; Opcode::ALL.len()], 0);
    while index < roles.len() {
        let opcode = Opcode::ALL[index];
        roles[opcode as usize] = role(opcode).expect("a block of the catalogue is in no family");
        index += 1;
    }
    roles
};

impl Role {
    #[inline]
    pub fn of(opcode: Opcode) -> Role {
        ROLES[opcode as usize]
    }
}
