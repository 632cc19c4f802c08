//! The fixed menus of blocks.

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $choice:literal,)* })*) => {
        /// Each menu's name, with the name and the saved text of each choice.
        pub(crate) const MENUS: &[(&str, &[(&str, &str)])] =
            &[$((stringify!($name), &[$((stringify!($variant), $choice)),*])),*];
    $(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("The choice `", $choice, "`.")] $variant,)*
        }

        impl $name {
            pub(super) fn choice(self) -> &'static str {
                match self { $($name::$variant => $choice),* }
            }
        }
    )*};
}

choices! {
    /// A graphic effect.
    Effect {
        Colour "COLOR",
        Fisheye "FISHEYE",
        Whirl "WHIRL",
        Pixelate "PIXELATE",
        Mosaic "MOSAIC",
        Brightness "BRIGHTNESS",
        Ghost "GHOST",
    }
    /// A sound effect.
    SoundEffect {
        Pitch "PITCH",
        Pan "PAN",
    }
    /// How a sprite's costume follows its direction.
    RotationStyle {
        AllAround "all around",
        LeftRight "left-right",
        Fixed "don't rotate",
    }
    /// A part of the pen's colour, from 0 to 100.
    PenParameter {
        Hue "color",
        Saturation "saturation",
        Brightness "brightness",
        Transparency "transparency",
    }
    /// A part of the current date or time.
    DatePart {
        Year "YEAR",
        Month "MONTH",
        Date "DATE",
        DayOfWeek "DAYOFWEEK",
        Hour "HOUR",
        Minute "MINUTE",
        Second "SECOND",
    }
    /// A number that one sprite can read from another, or from the stage.
    Property {
        X "x position",
        Y "y position",
        Direction "direction",
        CostumeNumber "costume #",
        Size "size",
        Volume "volume",
    }
    /// A drum of the music extension.
    Drum {
        SnareDrum "1",
        BassDrum "2",
        SideStick "3",
        CrashCymbal "4",
        OpenHiHat "5",
        ClosedHiHat "6",
        Tambourine "7",
        HandClap "8",
        Claves "9",
        WoodBlock "10",
        Cowbell "11",
        Triangle "12",
        Bongo "13",
        Conga "14",
        Cabasa "15",
        Guiro "16",
        Vibraslap "17",
        Cuica "18",
    }
    /// An instrument of the music extension.
    Instrument {
        Piano "1",
        ElectricPiano "2",
        Organ "3",
        Guitar "4",
        ElectricGuitar "5",
        Bass "6",
        Pizzicato "7",
        Cello "8",
        Trombone "9",
        Clarinet "10",
        Saxophone "11",
        Flute "12",
        WoodenFlute "13",
        Bassoon "14",
        Choir "15",
        Vibraphone "16",
        MusicBox "17",
        SteelDrum "18",
        Marimba "19",
        SynthLead "20",
        SynthPad "21",
    }
}
