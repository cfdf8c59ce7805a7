//! What the event loop needs of a platform, and what the platform's controls can ask of it.

use isoterra_render::Stats;
use web_time::Instant;
use winit::{
    event::WindowEvent,
    window::{Window, WindowAttributes},
};

use super::{
    action::{Action, Which},
    area::Area,
    input::Aim,
    jobs::{Check, File},
    model::Model,
    opening::Dropped,
    screen::Screen,
    storage::Storage,
};
use crate::{
    Definition, GpuError,
    saves::{
        Saves, Store,
        visit::{Answer, Request},
    },
};

/// What the controls can ask for.
pub(crate) enum Command {
    Act(Action),
    Dice(Which),
    Home,
    SavePicture,
    SaveHeights,
    SaveWorld,
    SaveLife,
    /// A file whose world or life is added to My worlds and opened.
    OpenFile(Dropped),
    /// Uses the brush once, in the middle of the view.
    Dab,
    Check(Check),
    /// Asks for something to be done to the open life.
    Tend(Request),
    /// Answers the question about its long absence.
    Answer(Answer),
    /// Shows a notice, which is an error or not.
    Report(Result<String, String>),
    /// Another window may have changed the stored settings, My worlds or the open life.
    ReadStorage,
    /// Shows what a link's keys and values name.
    #[cfg(target_arch = "wasm32")]
    Follow(Vec<(String, String)>, super::link::Bookmark),
    /// The thumb stick has moved. See [`Input::stick`](super::input::Input::stick).
    #[cfg(target_arch = "wasm32")]
    Stick(glam::DVec2),
    /// Puts the viewer inside a game.
    #[cfg(target_arch = "wasm32")]
    Embed,
    /// Replaces the places that the game marks.
    #[cfg(target_arch = "wasm32")]
    Places(Vec<glam::DVec2>),
    /// Moves the camera.
    #[cfg(target_arch = "wasm32")]
    LookFrom(super::viewpoint::Viewpoint),
    /// Sets the width of the map's shorter side, in the world's metres.
    #[cfg(target_arch = "wasm32")]
    Span(f64),
    /// The bytes of a log for [`Model::retrace`].
    #[cfg(target_arch = "wasm32")]
    Retrace(Vec<u8>),
    /// Does what a click on the middle of the view does.
    #[cfg(target_arch = "wasm32")]
    PickMiddle,
}

/// The controls and the services of one platform. A shell either draws its controls into the frame,
/// or shows them outside it when the model is published.
pub(crate) trait Shell: 'static {
    /// Whether [`Shell::draw_without_gpu`] shows anything.
    const HAS_CPU_MAP: bool;

    fn window_attributes(&self) -> WindowAttributes;
    /// A new screen, or why there is none. Returns whether the viewer can go on.
    fn attach(&mut self, window: &Window, screen: Result<&Screen, &GpuError>) -> bool;
    /// The window's size in pixels.
    fn size(&self, window: &Window) -> [u32; 2] {
        window.inner_size().into()
    }
    /// Whether a control has used the event.
    fn takes(&mut self, _: &Window, _: &WindowEvent) -> bool {
        false
    }
    /// Runs the controls before a frame, and narrows `area` to what they leave free.
    fn lay_out(&mut self, _: &Window, _: &Model, _: Aim, _area: &mut Area) -> Vec<Command> {
        Vec::new()
    }
    /// When the controls next need a frame, as for a tooltip.
    fn wake_at(&self) -> Option<Instant> {
        None
    }
    /// Draws the controls over the frame.
    fn decorate(&mut self, _: &wgpu::TextureView) {}
    /// Draws the map when there is no screen.
    fn draw_without_gpu(&mut self, _: &Model) -> Stats {
        Stats::NOTHING
    }
    /// Hears that the model may have changed.
    fn publish(&mut self, _: &Model, _: Aim) {}
    /// Tells the person something when there may be no view to show it in.
    fn log(&self, message: &str);
    fn storage(&self) -> &dyn Storage;
    /// Where the lives of My worlds are kept.
    fn saves(&self) -> Saves;
    /// The save that was named for a world in place of its usual one, if there was one.
    fn named_life(&self, _: &Definition) -> Option<Store> {
        None
    }
    /// Saves a file with its metadata, and returns where it went.
    fn save(&mut self, file: &File) -> Result<String, String>;
}
