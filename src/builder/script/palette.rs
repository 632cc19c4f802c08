//! The commands that are one Scratch block each.

use scratchproof_sb3::catalogue::Opcode;

use super::Script;
use crate::builder::expr::operand;
use crate::builder::{
    Bool, Colour, Drum, Effect, Expr, Instrument, Int, Is, Message, Num, PenParameter,
    RotationStyle, SoundEffect, Target, Text, Value,
};
use crate::ir::tree::Node;

/// Scratch takes a typed-in or stored number for a costume's name first, but not a computed one.
fn computed(number: impl Is<Int>) -> Expr<Int> {
    Expr::block(Opcode::Round, [operand(number)])
}

fn menu(message: Message) -> Expr<Text> {
    Expr::leaf(Node::Message(message.id))
}

macro_rules! commands {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident: $type:ty),*) = $opcode:ident[$($operand:expr),*];)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(&mut self, $($parameter: $type),*) {
            let operands = [$(self.place($operand)),*];
            self.command(Opcode::$opcode, operands);
        }
    )*};
}

/// Motion. Only sprites have these.
impl Script {
    commands! {
        /// `move steps`
        move_steps(steps: impl Is<Num>) = MoveSteps[steps];
        /// `turn right`
        turn_right(degrees: impl Is<Num>) = TurnRight[degrees];
        /// `turn left`
        turn_left(degrees: impl Is<Num>) = TurnLeft[degrees];
        /// `go to x y`
        go_to(x: impl Is<Num>, y: impl Is<Num>) = GoToXy[x, y];
        /// `go to` a sprite
        go_to_sprite(sprite: Target<'_>) = GoTo[sprite.menu()];
        /// `go to mouse-pointer`
        go_to_mouse() = GoTo["_mouse_"];
        /// `go to random position`
        go_to_random() = GoTo["_random_"];
        /// `glide to x y`
        glide_to(seconds: impl Is<Num>, x: impl Is<Num>, y: impl Is<Num>) = GlideToXy[seconds, x, y];
        /// `glide to` a sprite
        glide_to_sprite(seconds: impl Is<Num>, sprite: Target<'_>) = GlideTo[seconds, sprite.menu()];
        /// `glide to mouse-pointer`
        glide_to_mouse(seconds: impl Is<Num>) = GlideTo[seconds, "_mouse_"];
        /// `glide to random position`
        glide_to_random(seconds: impl Is<Num>) = GlideTo[seconds, "_random_"];
        /// `point in direction`, in degrees clockwise from up
        point_in_direction(degrees: impl Is<Num>) = PointInDirection[degrees];
        /// `point towards` a sprite
        point_towards(sprite: Target<'_>) = PointTowards[sprite.menu()];
        /// `point towards mouse-pointer`
        point_towards_mouse() = PointTowards["_mouse_"];
        /// `change x`
        change_x(by: impl Is<Num>) = ChangeX[by];
        /// `set x`
        set_x(x: impl Is<Num>) = SetX[x];
        /// `change y`
        change_y(by: impl Is<Num>) = ChangeY[by];
        /// `set y`
        set_y(y: impl Is<Num>) = SetY[y];
        /// `if on edge, bounce`
        bounce_on_edge() = IfOnEdgeBounce[];
        /// `set rotation style`
        set_rotation_style(style: RotationStyle) = SetRotationStyle[style.choice()];
    }
}

/// Looks.
impl Script {
    commands! {
        /// `say`; empty text removes the bubble
        say(message: impl Value) = Say[message];
        /// `say for seconds`
        say_for(message: impl Value, seconds: impl Is<Num>) = SayForSeconds[message, seconds];
        /// `think`
        think(message: impl Value) = Think[message];
        /// `think for seconds`
        think_for(message: impl Value, seconds: impl Is<Num>) = ThinkForSeconds[message, seconds];
        /// `switch costume`, by name
        switch_costume(name: impl Is<Text>) = SwitchCostume[name];
        /// `switch costume`, by number from 1
        switch_costume_number(number: impl Is<Int>) = SwitchCostume[computed(number)];
        /// `next costume`
        next_costume() = NextCostume[];
        /// `switch backdrop`, by name or to `previous backdrop` or `random backdrop`
        switch_backdrop(name: impl Is<Text>) = SwitchBackdrop[name];
        /// `switch backdrop`, by number from 1
        switch_backdrop_number(number: impl Is<Int>) = SwitchBackdrop[computed(number)];
        /// `switch backdrop and wait` for the scripts that this starts
        switch_backdrop_and_wait(name: impl Is<Text>) = SwitchBackdropAndWait[name];
        /// `next backdrop`
        next_backdrop() = NextBackdrop[];
        /// `change size`
        change_size(by: impl Is<Num>) = ChangeSize[by];
        /// `set size`
        set_size(percent: impl Is<Num>) = SetSize[percent];
        /// `change effect`
        change_effect(effect: Effect, by: impl Is<Num>) = ChangeEffect[effect.choice(), by];
        /// `set effect`
        set_effect(effect: Effect, value: impl Is<Num>) = SetEffect[effect.choice(), value];
        /// `clear graphic effects`
        clear_effects() = ClearEffects[];
        /// `show`
        show() = Show[];
        /// `hide`
        hide() = Hide[];
        /// `go to front layer`
        go_to_front() = GoToFrontBack["front"];
        /// `go to back layer`
        go_to_back() = GoToFrontBack["back"];
        /// `go forward layers`
        go_forward_layers(layers: impl Is<Int>) = GoForwardBackward["forward", layers];
        /// `go backward layers`
        go_backward_layers(layers: impl Is<Int>) = GoForwardBackward["backward", layers];
    }
}

/// Sound.
impl Script {
    commands! {
        /// `play sound until done`
        play_sound_until_done(name: impl Is<Text>) = PlaySoundUntilDone[name];
        /// `start sound`
        start_sound(name: impl Is<Text>) = StartSound[name];
        /// `stop all sounds`
        stop_all_sounds() = StopAllSounds[];
        /// `change effect` of sounds; waits for the next frame, even in warp
        change_sound_effect(effect: SoundEffect, by: impl Is<Num>) = ChangeSoundEffect[effect.choice(), by];
        /// `set effect` of sounds; waits for the next frame, even in warp
        set_sound_effect(effect: SoundEffect, value: impl Is<Num>) = SetSoundEffect[effect.choice(), value];
        /// `clear sound effects`
        clear_sound_effects() = ClearSoundEffects[];
        /// `change volume`; waits for the next frame, even in warp
        change_volume(by: impl Is<Num>) = ChangeVolume[by];
        /// `set volume`; waits for the next frame, even in warp
        set_volume(percent: impl Is<Num>) = SetVolume[percent];
    }
}

/// Events, waits, clones and sensing.
impl Script {
    commands! {
        /// `broadcast`
        broadcast(message: Message) = Broadcast[menu(message)];
        /// `broadcast and wait`
        broadcast_and_wait(message: Message) = BroadcastAndWait[menu(message)];
        /// `broadcast` of a message whose name is computed
        broadcast_named(name: impl Is<Text>) = Broadcast[name];
        /// `broadcast and wait` of a message whose name is computed
        broadcast_named_and_wait(name: impl Is<Text>) = BroadcastAndWait[name];
        /// `wait seconds`
        wait(seconds: impl Is<Num>) = Wait[seconds];
        /// `wait until`. If the condition holds a call, `min` or `max`, other scripts run once more
        /// after it has passed, so it cannot guard a lock.
        wait_until(condition: impl Is<Bool>) = WaitUntil[condition];
        /// `stop all`
        stop_all() = Stop["all"];
        /// `stop other scripts in sprite`, or in the stage
        stop_other_scripts() = Stop["other scripts in sprite"];
        /// `create clone of myself`
        create_clone() = CreateClone["_myself_"];
        /// `create clone of` a sprite
        create_clone_of(sprite: Target<'_>) = CreateClone[sprite.menu()];
        /// `delete this clone`
        delete_this_clone() = DeleteClone[];
        /// `ask and wait`; the reply is in [`answer`](crate::reporters::answer)
        ask(question: impl Value) = Ask[question];
        /// `set drag mode`
        set_draggable(draggable: bool) = SetDragMode[if draggable { "draggable" } else { "not draggable" }];
        /// `reset timer`
        reset_timer() = ResetTimer[];
    }
}

/// Pen.
impl Script {
    commands! {
        /// `erase all`
        erase_all() = PenClear[];
        /// `stamp`
        stamp() = PenStamp[];
        /// `pen down`
        pen_down() = PenDown[];
        /// `pen up`
        pen_up() = PenUp[];
        /// `set pen color`
        set_pen_colour(colour: impl Is<Colour>) = SetPenColour[colour];
        /// `change pen` hue, saturation, brightness or transparency
        change_pen(parameter: PenParameter, by: impl Is<Num>) = ChangePenParameter[parameter.choice(), by];
        /// `set pen` hue, saturation, brightness or transparency
        set_pen(parameter: PenParameter, value: impl Is<Num>) = SetPenParameter[parameter.choice(), value];
        /// `change pen size`
        change_pen_size(by: impl Is<Num>) = ChangePenSize[by];
        /// `set pen size`
        set_pen_size(size: impl Is<Num>) = SetPenSize[size];
    }
}

/// Music.
impl Script {
    commands! {
        /// `play drum`
        play_drum(drum: Drum, beats: impl Is<Num>) = PlayDrum[drum.choice(), beats];
        /// `rest`
        rest_for_beats(beats: impl Is<Num>) = Rest[beats];
        /// `play note`; 60 is middle C
        play_note(note: impl Is<Num>, beats: impl Is<Num>) = PlayNote[note, beats];
        /// `set instrument`
        set_instrument(instrument: Instrument) = SetInstrument[instrument.choice()];
        /// `set tempo`
        set_tempo(beats_a_minute: impl Is<Num>) = SetTempo[beats_a_minute];
        /// `change tempo`
        change_tempo(by: impl Is<Num>) = ChangeTempo[by];
    }
}
