//! Reads the commands that the HTML controls send.

use glam::DVec2;
use isoterra_core::input::measure::decimal;
use isoterra_render::Sun;

use super::timing;
use crate::{
    Code, Param,
    saves::visit::{Answer, Errand},
    viewer::{
        action::{Action, Which},
        jobs,
        settings::parse_quality,
        shell::Command,
        tending::clock::Clock,
    },
};

/// Keys and values that come in turn, as pairs.
pub(super) fn pairs(flat: &[String]) -> Vec<(String, String)> {
    flat.as_chunks().0.iter().map(|[key, value]| (key.clone(), value.clone())).collect()
}

/// `None` is a fault of the page's script. What a user typed is judged by the state.
pub(super) fn parse(name: &str, values: &[String]) -> Option<Command> {
    let side = |name: &str| if name == "b" { Which::B } else { Which::A };
    let words: Vec<&str> = values.iter().map(String::as_str).collect();
    let on = words.last() == Some(&"true");
    let action = match (name, &words[..]) {
        ("link", _) => return Some(Command::Follow(pairs(values))),
        ("settings", []) => return Some(Command::ReadSettings),
        ("dice", [which]) => return Some(Command::Dice(side(which))),
        ("home", []) => return Some(Command::Home),
        ("picture", []) => return Some(Command::SavePicture),
        ("heightmap", []) => return Some(Command::SaveHeights),
        ("save-world", []) => return Some(Command::SaveWorld),
        ("verify", []) => return Some(Command::Check(jobs::VERIFY)),
        ("bench", ["fills"]) => return Some(Command::Check(timing::GENERATION)),
        ("bench", ["frames"]) => return Some(Command::Check(timing::FRAMES)),
        ("stick", [right, up]) => {
            let percent = DVec2::new(right.parse::<i64>().ok()? as f64, up.parse::<i64>().ok()? as f64);
            return Some(Command::Stick(percent / 100.0));
        }
        ("embed", []) => return Some(Command::Embed),
        ("places", numbers) => {
            let place = |[east, south]: &[&str; 2]| Some(DVec2::new(decimal(east)?, decimal(south)?));
            return numbers.as_chunks().0.iter().map(place).collect::<Option<_>>().map(Command::Places);
        }
        ("camera", [viewpoint]) => return viewpoint.parse().ok().map(Command::LookFrom),
        ("span", [metres]) => return decimal(metres).map(Command::Span),
        ("retrace", bytes) => {
            return bytes.iter().map(|byte| byte.parse().ok()).collect::<Option<_>>().map(Command::Retrace);
        }
        ("error", [text]) => return Some(Command::Report(Err((*text).into()))),
        ("tend", ["help"]) => return Some(Command::Tend(Errand::Help)),
        ("tend", ["reset"]) => return Some(Command::Tend(Errand::Reset)),
        ("away", ["live"]) => return Some(Command::Answer(Answer::Live)),
        ("away", ["skip"]) => return Some(Command::Answer(Answer::Skip)),
        ("life", ["off"]) => Action::Life(None),
        ("life", ["real"]) => Action::Life(Some(Clock::Real)),
        ("life", ["real", world]) => Action::LifeOf(world.parse().or(world.parse::<Code>().map(Into::into)).ok()?),
        ("life", [speed]) => Action::Life(Some(speed.parse().ok()?)),
        ("tool", [care]) => Action::Tool(care.parse().ok()),
        ("gardener", [_]) => Action::Gardener(on),
        ("brush", [tool]) => Action::Brush(tool.parse().ok()),
        ("brush-size", [notch]) => Action::BrushSize(notch.parse().ok()?),
        ("brush-strength", [strength]) => Action::BrushStrength(strength.parse().ok()?),
        ("undo", []) => Action::Undo,
        ("redo", []) => Action::Redo,
        ("clear-edits", []) => Action::ClearEdits,
        ("bring-back", []) => Action::BringBack,
        ("show-edits", [_]) => Action::ShowEdits(on),
        ("open-world", [file]) => Action::OpenFile(file.parse().ok()?),
        ("today", [zone]) => Action::Today((*zone).into()),
        ("draft", [which, text]) => Action::Draft(side(which), (*text).into()),
        ("preview", []) => Action::Preview,
        ("enter", [which]) => Action::Enter(side(which)),
        ("release", []) => Action::Release,
        ("dismiss", []) => Action::Dismiss,
        ("roll", [which, place, _]) => Action::Roll { side: side(which), place: place.parse().ok()?, up: on },
        ("gpu", [which, _]) => Action::PreferGpu(side(which), on),
        ("revisit", [code]) => Action::Revisit(code.parse().ok()?),
        ("preset", [preset]) => Action::Preset(preset.parse().ok()?),
        ("param", [param, value]) => {
            let param: Param = param.parse().ok()?;
            match param.parse_value(value) {
                Ok(value) => Action::Param(param, value),
                Err(error) => return Some(Command::Report(Err(error.to_string()))),
            }
        }
        ("mode", ["map"]) => Action::ShowMap(true),
        ("mode", [mode]) => Action::Fly(*mode == "fly"),
        ("sun", [azimuth, elevation]) => {
            Action::Sun(Sun::new(azimuth.parse::<u16>().ok()?.into(), elevation.parse::<u16>().ok()?.into()))
        }
        ("quality", [quality]) => Action::Quality(parse_quality(quality).ok()?),
        ("walking", [_]) => Action::Walk(on),
        ("comparing", [_]) => Action::Compare(on),
        ("rivers", [_]) => Action::Rivers(on),
        ("before", [_]) => Action::ShowBefore(on),
        ("difference", [_]) => Action::ShowDifference(on),
        ("overlay", [_]) => Action::ShowOverlay(on),
        ("levels", [_]) => Action::ShowLevels(on),
        ("pin", []) => Action::TogglePin,
        _ => return None,
    };
    Some(Command::Act(action))
}
