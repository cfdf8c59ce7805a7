//! Reads the commands that the HTML controls send.

use crate::{
    Param,
    render::Sun,
    viewer::{
        app::now,
        link,
        shell::Command,
        state::{Action, Which, parse_quality},
    },
};

/// Keys and values that come in turn, as pairs.
pub(super) fn pairs(flat: &[String]) -> Vec<(String, String)> {
    flat.as_chunks().0.iter().map(|[key, value]| (key.clone(), value.clone())).collect()
}

/// `None` is a fault of the page's script. What a user typed is judged by the state.
pub(super) fn parse(name: &str, values: Vec<String>) -> Option<Command> {
    let side = |name: &str| if name == "b" { Which::B } else { Which::A };
    let words: Vec<&str> = values.iter().map(String::as_str).collect();
    let on = words.last() == Some(&"true");
    let action = match (name, &words[..]) {
        ("link", _) => {
            return Some(Command::Edit(Box::new(move |state| link::follow(state, &pairs(&values), now().0))));
        }
        ("dice", [which]) => return Some(Command::Dice(side(which))),
        ("today", [zone]) => return Some(Command::Today((*zone).into())),
        ("home", []) => return Some(Command::Home),
        ("picture", []) => return Some(Command::SavePicture),
        ("heightmap", []) => return Some(Command::SaveHeights),
        ("verify", []) => return Some(Command::Verify),
        ("bench", [what]) => return Some(Command::Bench { frames: *what == "frames" }),
        ("type", [which, text]) => Action::Type(side(which), (*text).into()),
        // A seed that is still being typed is not a mistake yet.
        ("draft", [which, text]) if crate::Code::from_seed_or_code(text, crate::Preset::default()).is_ok() => {
            Action::Type(side(which), (*text).into())
        }
        ("draft", [_, _]) | ("dismiss", []) => Action::Dismiss,
        ("roll", [which, place, _]) => Action::Roll { side: side(which), place: place.parse().ok()?, up: on },
        ("gpu", [which, _]) => Action::PreferGpu(side(which), on),
        ("revisit", [code]) => Action::Revisit(code.parse().ok()?),
        ("preset", [preset]) => Action::Preset(preset.parse().ok()?),
        ("param", [param, value]) => {
            let param: Param = param.parse().ok()?;
            match param.parse_value(value) {
                Ok(value) => Action::Param(param, value),
                Err(error) => return Some(Command::Edit(Box::new(move |state| state.report(Err(error.to_string()))))),
            }
        }
        ("mode", ["map"]) => Action::ShowMap(true),
        ("mode", [mode]) => Action::Fly(*mode == "fly"),
        ("sun", [azimuth, elevation]) => Action::Sun(Sun {
            azimuth: azimuth.parse::<u16>().ok()?.into(),
            elevation: elevation.parse::<u16>().ok()?.into(),
        }),
        ("quality", [quality]) => Action::Quality(parse_quality(quality).ok()?),
        ("comparing", [_]) => Action::Compare(on),
        ("before", [_]) => Action::ShowBefore(on),
        ("difference", [_]) => Action::ShowDifference(on),
        ("overlay", [_]) => Action::ShowOverlay(on),
        ("levels", [_]) => Action::ShowLevels(on),
        ("pin", [_]) => Action::Pin(on),
        _ => return None,
    };
    Some(Command::Act(action))
}
