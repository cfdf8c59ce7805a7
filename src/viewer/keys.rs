//! What each key does, in any keyboard layout.

use winit::keyboard::{Key, KeyCode, NamedKey};

/// One line of the help.
pub(crate) struct Help {
    pub control: &'static str,
    pub effect: &'static str,
    /// Its effect where there is only the 2D map, if it has one.
    #[cfg_attr(
        not(any(test, target_arch = "wasm32")),
        expect(dead_code, reason = "the desktop always has the 3D view")
    )]
    pub without_3d: Option<&'static str>,
}

const fn help(control: &'static str, effect: &'static str, without_3d: Option<&'static str>) -> Help {
    Help { control, effect, without_3d }
}

pub(crate) const HELP: [Help; 17] = [
    help("Drag", "Turn, or move the map", Some("Move")),
    help("Right drag, Shift drag", "Move", None),
    help("Wheel, pinch, + −", "Zoom", Some("Zoom")),
    help("Two fingers", "Move and turn", Some("Move")),
    help("Click, tap", "Pick where to walk from", Some("Pick where to walk from")),
    help("W A S D", "Move, fly or walk", Some("Move, or walk")),
    help("Arrows", "Turn, or move the map", Some("Move")),
    help("M, F", "Map or 3D; free flight", None),
    help("G, Shift", "Go on foot; run", Some("Go on foot; run")),
    help("T", "Brush or tend the middle of the view", Some("Brush or tend the middle of the view")),
    help("With a brush", "Drag shapes, a right drag turns, Shift drag moves", Some("Drag shapes, a right drag moves")),
    help("Ctrl Z, Ctrl Y", "Undo and redo edits", Some("Undo and redo edits")),
    help("Q E", "Fly or look down and up", None),
    help("H, R", "Whole island; random seed", Some("Whole island; random seed")),
    help("[ ]", "Move the sun", None),
    help("O", "Frame time and tiles", Some("Frame time and tiles")),
    help("L", "Levels of detail", None),
];

/// What a key does for as long as it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Motion {
    Forward,
    Back,
    Left,
    Right,
    Down,
    Up,
    ArrowUp,
    ArrowDown,
    ArrowLeft,
    ArrowRight,
    ZoomIn,
    ZoomOut,
    SunBack,
    SunOn,
}

/// What a key does once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Map,
    Fly,
    Walk,
    Home,
    Dice,
    Tend,
    Overlay,
    Levels,
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Hold(Motion),
    Press(Shortcut),
}

/// The character that a key has on a US keyboard, for the keys that are bound by character.
fn us_character(place: KeyCode) -> Option<char> {
    use KeyCode::{BracketLeft, BracketRight, KeyF, KeyG, KeyH, KeyL, KeyM, KeyO, KeyR, KeyT};
    let table = [
        (KeyM, 'm'),
        (KeyF, 'f'),
        (KeyG, 'g'),
        (KeyH, 'h'),
        (KeyR, 'r'),
        (KeyT, 't'),
        (KeyO, 'o'),
        (KeyL, 'l'),
        (BracketLeft, '['),
        (BracketRight, ']'),
    ];
    table.into_iter().find(|row| row.0 == place).map(|row| row.1)
}

/// The control of a key, from its place on the keyboard and what it types.
///
/// The six keys that steer go by place, as in any game, so they are Z Q S D and A E on a French
/// keyboard. The rest go by what they type. A layout or input method with no Latin letters has
/// them in their US places.
pub(crate) fn control(place: KeyCode, typed: &Key) -> Option<Control> {
    use Control::{Hold, Press};
    /// Where the Latin alphabets end in Unicode.
    const LAST_LATIN: char = '\u{24f}';
    let character = match (place, typed) {
        (KeyCode::KeyW, _) => return Some(Hold(Motion::Forward)),
        (KeyCode::KeyS, _) => return Some(Hold(Motion::Back)),
        (KeyCode::KeyA, _) => return Some(Hold(Motion::Left)),
        (KeyCode::KeyD, _) => return Some(Hold(Motion::Right)),
        (KeyCode::KeyQ, _) => return Some(Hold(Motion::Down)),
        (KeyCode::KeyE, _) => return Some(Hold(Motion::Up)),
        (_, Key::Named(NamedKey::ArrowUp)) => return Some(Hold(Motion::ArrowUp)),
        (_, Key::Named(NamedKey::ArrowDown)) => return Some(Hold(Motion::ArrowDown)),
        (_, Key::Named(NamedKey::ArrowLeft)) => return Some(Hold(Motion::ArrowLeft)),
        (_, Key::Named(NamedKey::ArrowRight)) => return Some(Hold(Motion::ArrowRight)),
        (_, Key::Named(NamedKey::Home)) => return Some(Press(Shortcut::Home)),
        (_, Key::Character(text)) => {
            text.chars().next().filter(|character| *character <= LAST_LATIN).or(us_character(place))?
        }
        (_, Key::Named(NamedKey::Process) | Key::Unidentified(_)) => us_character(place)?,
        (_, Key::Named(_) | Key::Dead(_)) => return None,
    };
    // On Colemak, steering has the keys that type R and F, so letters with no use keep their US meaning.
    let in_us_place = || us_character(place).filter(|us| us.is_alphabetic() && character.is_alphabetic());
    bound_to(character).or_else(|| bound_to(in_us_place()?))
}

/// What a key does with Ctrl or Command. A layout with no Latin letters has these in their US places.
pub(crate) fn with_control_key(place: KeyCode, typed: &Key, has_shift: bool) -> Option<Shortcut> {
    let letter = typed.to_text().and_then(|text| text.chars().next()).filter(char::is_ascii_alphabetic);
    match (letter.map(|letter| letter.to_ascii_lowercase()), place) {
        (Some('z'), _) | (None, KeyCode::KeyZ) => Some(if has_shift { Shortcut::Redo } else { Shortcut::Undo }),
        (Some('y'), _) | (None, KeyCode::KeyY) => Some(Shortcut::Redo),
        _ => None,
    }
}

fn bound_to(character: char) -> Option<Control> {
    use Control::{Hold, Press};
    match character.to_ascii_lowercase() {
        '+' | '=' => Some(Hold(Motion::ZoomIn)),
        '-' | '_' => Some(Hold(Motion::ZoomOut)),
        '[' => Some(Hold(Motion::SunBack)),
        ']' => Some(Hold(Motion::SunOn)),
        'm' => Some(Press(Shortcut::Map)),
        'f' => Some(Press(Shortcut::Fly)),
        'g' => Some(Press(Shortcut::Walk)),
        'h' => Some(Press(Shortcut::Home)),
        'r' => Some(Press(Shortcut::Dice)),
        't' => Some(Press(Shortcut::Tend)),
        'o' => Some(Press(Shortcut::Overlay)),
        'l' => Some(Press(Shortcut::Levels)),
        _ => None,
    }
}
