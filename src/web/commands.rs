//! Turns the page's actions into the viewer's commands.

use glam::DVec2;
use isoterra_render::Sun;
use wasm_bindgen::JsError;

use super::timing;
use crate::{
    Param,
    saves::visit::Request,
    viewer::{
        action::Action,
        jobs,
        protocol::action::{Camera, PageAction},
        settings::parse_quality,
        shell::Command,
        tending::clock::Clock,
    },
};

/// An error is a fault of the page's script.
pub(super) fn command(action: PageAction) -> Result<Command, JsError> {
    use Command::Act;
    Ok(match action {
        PageAction::Link(pairs, bookmark) => Command::Follow(pairs, bookmark),
        PageAction::ReadStorage => Command::ReadStorage,
        PageAction::Error(text) => Command::Report(Err(text)),
        PageAction::Dismiss => Act(Action::Dismiss),
        PageAction::Group(group) => Act(Action::ShowGroup(group)),

        PageAction::Draft(which, text) => Act(Action::Draft(which, text)),
        PageAction::Preview => Act(Action::Preview),
        PageAction::Enter(which) => Act(Action::Enter(which)),
        PageAction::Roll { side, place, up } => Act(Action::Roll { side, place, up }),
        PageAction::Dice(which) => Command::Dice(which),
        PageAction::Today(zone) => Act(Action::Today(zone)),
        PageAction::Revisit(code) => Act(Action::Revisit(crate::Code::decode_name(&code)?)),
        PageAction::Pin => Act(Action::TogglePin),
        PageAction::Preset(name) => Act(Action::Preset(name.parse()?)),
        PageAction::Recipe(name) => Act(Action::Recipe(crate::Recipe::built_in(&name)?)),
        PageAction::Param(name, text) => {
            let param: Param = name.parse()?;
            match param.parse_value(&text) {
                Ok(value) => Act(Action::Param(param, value)),
                Err(error) => Command::Report(Err(error.to_string())),
            }
        }
        PageAction::Set(name, value) => Act(Action::Set(name, value)),
        PageAction::Write(writing) => Act(Action::Write(writing)),
        PageAction::Grey(name) => Act(Action::ShowGrey(name)),
        PageAction::Release => Act(Action::Release),
        PageAction::Rivers(on) => Act(Action::Rivers(on)),
        PageAction::Before(on) => Act(Action::ShowBefore(on)),
        PageAction::Comparing(on) => Act(Action::Compare(on)),
        PageAction::Difference(on) => Act(Action::ShowDifference(on)),
        PageAction::Gpu(which, on) => Act(Action::PreferGpu(which, on)),

        PageAction::Mode(Camera::Map) => Act(Action::ShowMap(true)),
        PageAction::Mode(Camera::Fly) => Act(Action::Fly(true)),
        PageAction::Mode(Camera::Landscape) => Act(Action::Fly(false)),
        PageAction::Walking(on) => Act(Action::Walk(on)),
        PageAction::Home => Command::Home,
        PageAction::Stick(tilt) => Command::Stick(tilt.into()),
        PageAction::Sun { azimuth, elevation } => Act(Action::Sun(Sun::new(azimuth, elevation))),
        PageAction::Quality(name) => Act(Action::Quality(parse_quality(&name)?)),
        PageAction::Overlay(on) => Act(Action::ShowOverlay(on)),
        PageAction::Barriers(on) => Act(Action::ShowBarriers(on)),
        PageAction::Levels(on) => Act(Action::ShowLevels(on)),

        PageAction::Brush(name) => Act(Action::Brush(name.map(|name| name.parse()).transpose()?)),
        PageAction::NewSketch => Act(Action::NewSketch),
        PageAction::BrushSize(notch) => Act(Action::BrushSize(notch)),
        PageAction::BrushStrength(strength) => Act(Action::BrushStrength(strength)),
        PageAction::BrushEdge(notch) => Act(Action::BrushEdge(notch)),
        PageAction::BrushKeeps(on) => Act(Action::BrushKeeps(on)),
        PageAction::BrushErodes(on) => Act(Action::BrushErodes(on)),
        PageAction::UpgradeEdits => Act(Action::UpgradeEdits),
        PageAction::Undo => Act(Action::Undo),
        PageAction::Redo => Act(Action::Redo),
        PageAction::ClearEdits => Act(Action::ClearEdits),
        PageAction::ShowEdits(on) => Act(Action::ShowEdits(on)),

        PageAction::Keep => Act(Action::Keep),
        PageAction::Open(key) => Act(Action::Open(key.parse()?)),
        PageAction::Tend(key) => Act(Action::Tend(key.parse()?)),
        PageAction::Rename(key, name) => Act(Action::Rename(key.parse()?, name)),
        PageAction::Delete(key) => Act(Action::Delete(key.parse()?)),
        PageAction::Restore(key) => Act(Action::Restore(key.parse()?)),
        PageAction::Erase(key) => Act(Action::Erase(key.parse()?)),

        PageAction::Life(speed) => Act(Action::Life(Some(speed.map_or(Clock::Real, Clock::Sped)))),
        PageAction::LeaveLife => Act(Action::Life(None)),
        PageAction::Tool(name) => Act(Action::Tool(name.map(|name| name.parse()).transpose()?)),
        PageAction::Gardener(on) => Act(Action::Gardener(on)),
        PageAction::HelpLife => Command::Tend(Request::Help),
        PageAction::ResetLife => Command::Tend(Request::Reset),
        PageAction::Away(answer) => Command::Answer(answer),

        PageAction::SavePicture => Command::SavePicture,
        PageAction::SaveHeightmap => Command::SaveHeights,
        PageAction::SaveWorld => Command::SaveWorld,
        PageAction::SaveLife => Command::SaveLife,
        PageAction::Verify => Command::Check(jobs::VERIFY),
        PageAction::TimeFills => Command::Check(timing::GENERATION),
        PageAction::TimeFrames => Command::Check(timing::FRAMES),

        PageAction::Embed => Command::Embed,
        PageAction::Places(places) => Command::Places(places.into_iter().map(DVec2::from).collect()),
        PageAction::Camera(text) => Command::LookFrom(text.parse()?),
        PageAction::Span(metres) => Command::Span(metres),
        PageAction::Retrace(log) => Command::Retrace(log),
        PageAction::PickMiddle => Command::PickMiddle,
    })
}
