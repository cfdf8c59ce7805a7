//! What the viewer shows, and how each action changes it. No I/O, clock or GPU is used here.

use isoterra_core::input::request::{Name, NamedWorld, is_whole_world};
use isoterra_render::{Quality, Sun};

use super::{
    action::{Action, Run, Which},
    mode::{Mode, Picture},
    settings::{Settings, SettingsChange},
    shaping::{brush::Brush, drafts::Drafts},
    view::{Side, View},
    viewpoint::Viewpoint,
};
use crate::{Care, Code, Day, InputError, Param, Preset, Seed, Zone};

/// The worlds that are kept, so that going back generates nothing.
const RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// Text in a seed field that has not been taken yet.
#[derive(Clone, Debug)]
struct Typing {
    which: Which,
    text: String,
    /// The view from before the first key, which comes back if the text is refused.
    original: View,
    original_picture: Picture,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub view: View,
    /// The zone that the panel offers for today's map.
    pub zone: Zone,
    pub mode: Mode,
    /// Where the camera starts, if that is not the Home view.
    pub first_viewpoint: Option<Viewpoint>,
    /// What a click on a living island does.
    pub tool: Option<Care>,
    /// Whether a sped-up copy of a life is tended without the player.
    pub gardener: bool,
    pub brush: Brush,
    /// The edits of world A, and of the other seeds that it has been.
    pub drafts: Drafts,
    pub sun: Sun,
    pub quality: Option<Quality>,
    pub levels: bool,
    pub overlay: bool,
    /// The pinned world, as the stored settings last had it.
    pub pinned: Option<Code>,
    pub notice: Option<Notice>,
    /// Today, if world A is the map of an earlier day.
    pub newer_day: Option<Day>,
    /// Counts the steps that Back goes through. One drag, or one spell of typing, is one step.
    pub step: u32,
    /// The control that made the last step, while it can still add to it.
    run: Option<Run>,
    /// What world A was before each step, the latest first.
    earlier: Vec<NamedWorld>,
    typing: Option<Typing>,
    /// Seconds since 1970, as of the last [`State::tick`].
    now: i64,
}

impl State {
    pub fn new(view: View, settings: &Settings, now: i64) -> Self {
        Self {
            view,
            zone: settings.zone.clone(),
            mode: Mode::Browse(Picture::Landscape),
            first_viewpoint: None,
            tool: Some(Care::Plant),
            gardener: false,
            brush: Brush::default(),
            drafts: Drafts::default(),
            sun: Sun::default(),
            quality: settings.quality,
            levels: false,
            overlay: false,
            pinned: settings.pinned.as_ref().map(|world| world.code),
            notice: None,
            newer_day: None,
            step: 0,
            run: None,
            earlier: Vec::new(),
            typing: None,
            now,
        }
    }

    /// The text that belongs in a seed field.
    pub fn field(&self, which: Which) -> String {
        match (&self.typing, self.view.side(which)) {
            (Some(typing), _) if typing.which == which => typing.text.clone(),
            (_, Some(Side { world: NamedWorld { name: Name::Text(text), .. }, .. })) => text.clone(),
            (_, Some(side)) => side.world.code.seed.to_string(),
            (_, None) => String::new(),
        }
    }

    /// World A and those before it, the latest first. Half-typed text is not among them.
    pub fn recent(&self) -> impl Iterator<Item = &NamedWorld> {
        let current = &self.typing.as_ref().map_or(&self.view, |typing| &typing.original).a.world;
        std::iter::once(current).chain(self.earlier.iter().filter(|world| world.code != current.code)).take(RECENT)
    }

    pub fn report(&mut self, outcome: Result<String, String>) {
        self.notice = Some(Notice { is_error: outcome.is_err(), text: outcome.unwrap_or_else(|text| text) });
    }

    /// Says so if a seed on screen looks like a number and was read as text, or if its world ignores a parameter.
    pub fn note_seeds(&mut self) {
        let note = self.view.sides().find_map(|side| side.world.note());
        if let Some(note) = note {
            self.report(Ok(note));
        }
    }

    /// Tells the state the time, in seconds since 1970. It announces a day that has ended.
    pub fn tick(&mut self, now: i64) {
        self.now = now;
        let newer_day = match &self.view.a.world.name {
            Name::Day(day, zone) => zone.day_at(now).ok().filter(|today| today > day && self.view.life.is_none()),
            Name::Number | Name::Text(_) => None,
        };
        let shows_error = self.notice.as_ref().is_some_and(|notice| notice.is_error);
        if let Some(today) = newer_day.filter(|_| newer_day != self.newer_day && !shows_error) {
            self.report(Ok(format!("it is now {today}, which has a new island: press Today’s map to open it")));
        }
        self.newer_day = newer_day;
    }

    /// Shows another view without making a step of it, as when Back or Forward is pressed.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn jump_to(&mut self, view: View, picture: Picture) {
        let left = self.typing.take().map_or_else(|| self.view.clone(), |typing| typing.original);
        self.remember(left.a.world);
        self.mode.show(picture);
        (self.view, self.run, self.notice, self.drafts.of_life) = (view, None, None, None);
    }

    fn remember(&mut self, world: NamedWorld) {
        self.earlier.retain(|earlier| earlier.code != world.code);
        self.earlier.insert(0, world);
        self.earlier.truncate(RECENT);
    }

    /// Applies an action, and returns what it asks to have stored. Input that is refused changes
    /// nothing but the notice.
    pub fn apply(&mut self, action: Action) -> Option<SettingsChange> {
        let run = match action {
            Action::Draft(which, text) => {
                self.type_text(which, text);
                return None;
            }
            Action::Dismiss => {
                self.notice = None;
                return None;
            }
            Action::Release => {
                self.run.take_if(|run| matches!(run, Run::Slider(_)));
                return None;
            }
            Action::Enter(which) if self.typing.as_ref().is_none_or(|typing| typing.which != which) => return None,
            Action::Enter(_) => Some(Run::Typing),
            #[cfg(any(test, target_arch = "wasm32"))]
            Action::Preview => Some(Run::Typing),
            Action::Roll { side, .. } => Some(Run::Dials(side)),
            Action::Param(param, _) => Some(Run::Slider(param)),
            _ => None,
        };
        if run != Some(Run::Typing) {
            self.finish_typing();
            self.notice.take_if(|notice| notice.is_error);
        }
        let (left, left_picture) = (self.view.clone(), self.mode.picture());
        let edit = self.change(action).unwrap_or_else(|error| {
            self.report(Err(error.to_string()));
            None
        });
        let note = self.view.a.world.code.params.note();
        if note != left.a.world.code.params.note() {
            self.notice = note.map(|text| Notice { text: text.into(), is_error: false });
        }
        if self.mode.is_difference() && self.view.b.is_none() {
            self.mode.show(Picture::Map);
        }
        if self.view != left || self.mode.picture() != left_picture {
            if run.is_none() || run != self.run {
                self.step += 1;
                self.remember(left.a.world);
            }
            self.run = run;
        }
        self.run.take_if(|run| *run == Run::Typing && self.typing.is_none());
        self.view.before &= self.view.is_changed();
        self.drafts.of_life.take_if(|_| self.view.life.is_none());
        self.tick(self.now);
        edit
    }

    /// Takes the draft if it names a world and drops it if not, because another control has been used.
    fn finish_typing(&mut self) {
        if let Some(which) = self.typing.as_ref().map(|typing| typing.which) {
            self.apply(Action::Enter(which));
            self.typing = None;
        }
    }

    fn type_text(&mut self, which: Which, text: String) {
        let (original, original_picture) = match self.typing.take_if(|typing| typing.which == which) {
            Some(typing) => (typing.original, typing.original_picture),
            None => {
                self.finish_typing();
                self.run = None;
                (self.view.clone(), self.mode.picture())
            }
        };
        self.typing = Some(Typing { which, text, original, original_picture });
        self.notice = None;
    }

    /// Shows the draft's world, or the view from before the typing if the draft names none.
    fn show_draft(&mut self) -> Result<(), InputError> {
        let Some(Typing { which, text, original, original_picture }) = self.typing.clone() else { return Ok(()) };
        self.view = original;
        self.mode.show(original_picture);
        let world = NamedWorld::from_text(&text, self.view.a.world.code.params, Some(self.now))?;
        let note = world.note();
        if is_whole_world(&text) {
            self.open_whole(which, world);
        } else {
            self.open(which, world);
        }
        if let Some(note) = note {
            self.report(Ok(note));
        }
        Ok(())
    }

    fn open(&mut self, which: Which, world: NamedWorld) {
        self.show_map_if_new(which);
        self.view.open(which, world);
        self.notice = None;
    }

    /// The code of a side. A comparison that has not begun starts from A.
    fn code(&self, which: Which) -> Code {
        self.view.side(which).unwrap_or(&self.view.a).world.code
    }

    fn open_seed(&mut self, which: Which, seed: Seed) {
        self.open(which, Code::new(seed, self.code(which).params).into());
    }

    fn open_whole(&mut self, which: Which, world: NamedWorld) {
        self.show_map_if_new(which);
        self.view.open_whole(which, world);
        self.notice = None;
    }

    /// A comparison begins on the map.
    fn show_map_if_new(&mut self, which: Which) {
        if self.view.side(which).is_none() {
            self.mode.show(Picture::Map);
        }
    }

    fn change(&mut self, action: Action) -> Result<Option<SettingsChange>, InputError> {
        let view = &mut self.view;
        match action {
            Action::Draft(..) | Action::Release | Action::Dismiss => {}
            // A seed that is still being typed is not a mistake yet.
            #[cfg(any(test, target_arch = "wasm32"))]
            Action::Preview => _ = self.show_draft(),
            Action::Enter(which) => {
                match self.show_draft() {
                    Err(InputError::EmptySeed) if which == Which::B => self.view.b = None,
                    // Refused text stays in its field, to be mended.
                    outcome => outcome?,
                }
                self.typing = None;
            }
            Action::Roll { side, place, up } => {
                let (seed, unit) = (u64::from(self.code(side).seed.0), 10_u64.pow(place.min(9)));
                let digit = seed / unit % 10;
                let rolled = seed - digit * unit + (digit + if up { 1 } else { 9 }) % 10 * unit;
                self.open_seed(side, Seed(rolled.try_into().map_err(|_| InputError::SeedOutOfRange)?));
            }
            Action::Dice(which, random) => {
                // The dice never land on the seed that is showing.
                let seed = random % 10_000;
                self.open_seed(which, Seed(if seed == self.code(which).seed.0 { (seed + 1) % 10_000 } else { seed }));
            }
            Action::Today(zone) => {
                let zone: Zone = if zone.trim().is_empty() { Zone::default() } else { zone.parse()? };
                let day = zone.day_at(self.now)?;
                // It is the same for everyone, so it takes nothing from the world that was open.
                self.open_whole(
                    Which::A,
                    NamedWorld { code: Code::new(day.seed(), Preset::default()), name: Name::Day(day, zone.clone()) },
                );
                self.draft_mut().is_hidden = true;
                self.zone = zone.clone();
                return Ok(Some(SettingsChange::Zone(zone)));
            }
            Action::Revisit(code) => {
                let world = self.recent().find(|world| world.code == code).cloned();
                self.open_whole(Which::A, world.unwrap_or(code.into()));
            }
            // Parameters change on both sides, so that a comparison stays one of seeds.
            Action::Preset(preset) => {
                for side in view.sides_mut() {
                    // The extent is the scale of a person's game, and no part of a preset's look.
                    side.baseline = preset.params().with(Param::Extent, side.world.code.params.get(Param::Extent))?;
                    side.world.code.params = side.baseline;
                }
            }
            Action::Param(param, value) => {
                for side in view.sides_mut() {
                    side.world.code.params = side.world.code.params.with(param, value)?;
                }
                view.before = false;
            }
            Action::Rivers(on) => {
                for side in view.sides_mut() {
                    side.world.code.params = side.world.code.params.with_rivers(on);
                }
                view.before = false;
            }
            Action::ShowBefore(before) => view.before = before,
            Action::Compare(true) => {
                self.show_map_if_new(Which::B);
                self.view.b.get_or_insert_with(|| self.view.a.clone());
            }
            Action::Compare(false) => self.view.b = None,
            Action::PreferGpu(which, gpu) => {
                if let Some(side) = view.sides_mut().nth(which as usize) {
                    side.prefers_gpu = gpu;
                }
            }
            Action::ShowDifference(true) if view.b.is_some() => self.mode.show(Picture::Difference),
            Action::ShowDifference(_) if self.mode.is_difference() => self.mode.show(Picture::Map),
            Action::ShowDifference(_) => {}
            Action::ShowMap(true) if self.mode.is_map() => {}
            Action::ShowMap(true) => self.mode.show(Picture::Map),
            Action::ShowMap(false) => self.mode.show(Picture::Landscape),
            Action::Fly(true) => self.mode = Mode::Fly,
            Action::Fly(false) if self.mode.is_walking() => self.mode.show(Picture::Landscape),
            Action::Fly(false) => self.mode = Mode::Browse(Picture::Landscape),
            Action::Walk(true) => (self.mode, self.brush.tool) = (Mode::Walk(Picture::Landscape), None),
            Action::Walk(false) => self.mode.end_walk(),
            Action::Life(clock) => {
                view.set_life(clock);
                self.notice = None;
            }
            #[cfg(any(test, target_arch = "wasm32"))]
            Action::LifeOf(file) => {
                self.change(Action::Revisit(file.origin))?;
                self.view.set_life(Some(super::tending::clock::Clock::Real));
                self.show_file(file);
            }
            Action::Tool(tool) => self.tool = tool,
            Action::Gardener(on) => self.gardener = on,
            Action::Brush(tool) => {
                self.brush.tool = tool;
                if tool.is_some() {
                    self.mode.end_walk();
                }
            }
            Action::BrushSize(notch) => self.brush.set_notch(notch),
            Action::BrushStrength(strength) => self.brush.strength = strength.min(*Brush::STRENGTHS.end()),
            // An open life's world cannot change.
            Action::Undo | Action::Redo | Action::ClearEdits | Action::BringBack | Action::ShowEdits(_)
                if view.life.is_some() => {}
            Action::Undo => self.draft_mut().undo(),
            Action::Redo => self.draft_mut().redo(),
            Action::ClearEdits => self.draft_mut().replace(Default::default()),
            Action::BringBack => {
                if let Some(edits) = self.draft().replaced() {
                    self.draft_mut().replace(edits);
                }
            }
            Action::ShowEdits(shown) => self.draft_mut().is_hidden = !shown,
            Action::OpenFile(file) => {
                view.life = None;
                self.change(Action::Revisit(file.origin))?;
                self.draft_mut().replace(file.edits);
                self.report(Ok(
                    "the world file is open. Any edits that its seed had can be brought back under Shape".into()
                ));
            }
            Action::Sun(sun) => self.sun = Sun::new(sun.azimuth.rem_euclid(360.0), sun.elevation.clamp(1.0, 89.0)),
            Action::Quality(quality) => {
                self.quality = quality;
                return Ok(Some(SettingsChange::Quality(quality)));
            }
            Action::ShowLevels(shown) => self.levels = shown,
            Action::ShowOverlay(shown) => self.overlay = shown,
            Action::TogglePin => {
                let world = view.shown(&view.a);
                return Ok(Some(if self.pinned == Some(world.code) {
                    SettingsChange::Unpin(world.code)
                } else {
                    SettingsChange::Pin(world)
                }));
            }
        }
        Ok(None)
    }
}
