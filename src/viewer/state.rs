//! What the viewer shows, and how each action changes it. No I/O, clock or GPU is used here.

use isoterra_core::{
    input::request::{Name, NamedWorld},
    world::edit::list::Edits,
};
use isoterra_render::{Quality, Sun};

use super::{
    action::{Action, Run, Which},
    group::Group,
    labels,
    mode::{Mode, Picture},
    settings::{Settings, SettingsChange},
    shaping::brush::Brush,
    tending::clock::Clock,
    typing::Typing,
    view::{Side, View},
    viewpoint::Viewpoint,
    worlds::{
        kept::{Change, Step, WorldKey},
        list::{DAYS_DELETED, MyWorlds},
    },
};
use crate::{Care, Code, Day, Definition, InputError, Param, Preset, Recipe, RecipeError, Seed, Zone};

/// The worlds that are kept, so that going back generates nothing.
const RECENT: usize = 8;
/// A world that the dials have rested on for this many seconds is one that was looked at.
const DIAL_REST: i64 = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub view: View,
    /// The zone that the panel offers for today's map.
    pub zone: Zone,
    pub mode: Mode,
    pub group: Group,
    /// Where a link has asked for the camera to be, until it has been put there.
    pub viewpoint: Option<Viewpoint>,
    /// What a click on a living island does.
    pub tool: Option<Care>,
    /// Whether a sped-up copy of a life is tended without the player.
    pub gardener: bool,
    pub brush: Brush,
    pub worlds: MyWorlds,
    /// Whether world A's edits are put aside, so that it is the world that its code names.
    pub hides_edits: bool,
    /// World A's edits with those of the stroke that is being made.
    pub stroke_preview: Option<Edits>,
    /// Its terrain with the line that is being drawn.
    pub sketch_preview: Option<Definition>,
    /// The edits that a link has named and My worlds lacks, with the link's life, while the stored lives are still being read.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(super) awaited: Option<(String, Option<Clock>)>,
    /// World A's `rivers` and `age` when the switch last turned them off.
    water: Option<[u32; 2]>,
    pub sun: Sun,
    pub quality: Option<Quality>,
    pub levels: bool,
    /// Whether the ground is tinted where a walker cannot stand.
    pub barriers: bool,
    pub overlay: bool,
    /// The pinned world, as the stored settings last had it.
    pub pinned: Option<Code>,
    pub notice: Option<Notice>,
    /// Today, if world A is the map of an earlier day.
    pub newer_day: Option<Day>,
    /// Counts the steps that Back goes through. One drag, or one spell of typing, is one step.
    pub step: u32,
    /// The control that made the last step, while it can still add to it.
    pub(super) run: Option<Run>,
    /// When it last added to it.
    run_at: i64,
    /// What world A was before each step, the latest first.
    pub(super) earlier: Vec<Side>,
    /// The recipes that those and the view name, but for the built-in ones.
    pub(super) recipes: Vec<Recipe>,
    /// The named value of world A's recipe that is shown as a grey map, if it still has one of that name.
    pub grey: Option<String>,
    /// The number of the editor's last change that has been taken.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub written: u32,
    /// The one of My worlds that world A was before its seed changed, until it gets other land.
    pub(super) reseeded: Option<WorldKey>,
    pub(super) typing: Option<Typing>,
    /// Seconds since 1970, as of the last [`State::tick`].
    pub(super) now: i64,
}

impl State {
    pub fn new(view: View, settings: &Settings, now: i64) -> Self {
        Self {
            zone: view.a.world.zone().unwrap_or(&settings.zone).clone(),
            mode: Mode::Browse(Picture::Landscape),
            group: if view.life.is_some() { Group::Life } else { Group::Island },
            viewpoint: None,
            tool: Some(Care::Plant),
            gardener: false,
            brush: Brush::default(),
            worlds: MyWorlds::default(),
            hides_edits: false,
            stroke_preview: None,
            sketch_preview: None,
            #[cfg(any(test, target_arch = "wasm32"))]
            awaited: None,
            water: None,
            sun: Sun::default(),
            quality: settings.quality,
            levels: false,
            barriers: false,
            overlay: false,
            pinned: settings.pinned.as_ref().map(|world| world.code),
            notice: None,
            newer_day: None,
            step: 0,
            run: None,
            run_at: now,
            earlier: Vec::new(),
            recipes: Vec::new(),
            grey: None,
            #[cfg(any(test, target_arch = "wasm32"))]
            written: 0,
            reseeded: None,
            typing: None,
            now,
            view,
        }
    }

    /// World A and those before it, the latest first. Half-typed text is not among them.
    pub fn recent(&self) -> impl Iterator<Item = &NamedWorld> {
        let current = &self.typing.as_ref().map_or(&self.view, |typing| &typing.original).a.world;
        std::iter::once(current)
            .chain(self.earlier.iter().map(|side| &side.world).filter(|world| world.code != current.code))
            .take(RECENT)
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
        if newer_day != self.newer_day
            && let Some(zone) = newer_day.and(self.view.a.world.zone())
        {
            // The button must open the day that is announced.
            self.zone = zone.clone();
        }
        if let Some(today) = newer_day.filter(|_| newer_day != self.newer_day && !shows_error) {
            self.report(Ok(format!("it is now {today}, which has a new island: press Today’s map to open it")));
        }
        self.newer_day = newer_day;
    }

    /// Shows another view without making a step of it, as when Back or Forward is pressed.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn jump_to(&mut self, view: View, picture: Picture) {
        let left = self.typing.take().map_or_else(|| self.view.clone(), |typing| typing.original);
        self.remember(left.a);
        self.mode.show(picture);
        (self.view, self.run, self.notice, self.hides_edits) = (view, None, None, false);
    }

    fn remember(&mut self, side: Side) {
        self.earlier.retain(|earlier| earlier.world.code != side.world.code);
        self.earlier.insert(0, side);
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
                self.run.take_if(|run| *run != Run::Typing);
                return None;
            }
            Action::Enter(which) if self.typing.as_ref().is_none_or(|typing| typing.which != which) => return None,
            Action::Enter(_) => Some(Run::Typing),
            #[cfg(any(test, target_arch = "wasm32"))]
            Action::Preview => Some(Run::Typing),
            Action::Roll { side, .. } => Some(Run::Dials(side)),
            Action::Param(param, _) => Some(Run::Slider(param)),
            Action::Set(..) => Some(Run::Set),
            #[cfg(any(test, target_arch = "wasm32"))]
            Action::Write(_) => Some(Run::Writing),
            _ => None,
        };
        if run != Some(Run::Typing) {
            self.finish_typing();
            self.notice.take_if(|notice| notice.is_error);
        }
        let has_rested = self.now - std::mem::replace(&mut self.run_at, self.now) >= DIAL_REST;
        self.run.take_if(|last| matches!(last, Run::Dials(_)) && (has_rested || run.is_none()));
        let (left, left_picture) = (self.view.clone(), self.mode.picture());
        let left_world = left.a.clone();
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
                self.remember(left.a);
            }
            self.run = run;
        }
        self.run.take_if(|run| *run == Run::Typing && self.typing.is_none());
        self.view.before &= self.view.is_changed();
        self.settle(&left_world);
        self.tick(self.now);
        edit
    }

    /// Whether a slider is being moved, so that what it changes is not worth storing yet.
    pub fn is_sliding(&self) -> bool {
        matches!(self.run, Some(Run::Slider(_) | Run::Set))
    }

    /// Brings what belongs to world A, or to one group of controls, into line after an action.
    fn settle(&mut self, left: &Side) {
        let side = &self.view.a;
        self.hides_edits &= side.kept == left.kept;
        if side.world.code.seed != left.world.code.seed {
            self.note_kept_worlds();
        }
        if self.view.life.is_some() && self.group.changes_the_world() {
            self.group = Group::Life;
        }
    }

    /// Says so if world A is a plain world of a seed that has been shaped, unless there is something else to say.
    pub fn note_kept_worlds(&mut self) {
        let seed = self.view.a.world.code.seed;
        let shaped = self.worlds.find(|kept| kept.definition().seed() == seed && !kept.definition().edits.is_empty());
        if let Some(kept) = shaped.filter(|_| self.view.a.kept.is_none() && self.notice.is_none()) {
            self.report(Ok(format!(
                "this is the plain island. Your own, {}, is under Worlds",
                labels::kept_name(kept)
            )));
        }
    }

    pub(super) fn open(&mut self, which: Which, world: NamedWorld) {
        self.show_map_if_new(which);
        self.reseeded = self.view.a.kept.or(self.reseeded);
        self.view.open(which, world);
        self.notice = None;
    }

    /// The code of a side. A comparison that has not begun starts from A.
    pub(super) fn code(&self, which: Which) -> Code {
        self.view.side(which).unwrap_or(&self.view.a).world.code
    }

    fn open_seed(&mut self, which: Which, seed: Seed) {
        self.open(which, Code::new(seed, self.code(which).params).into());
    }

    pub(super) fn open_whole(&mut self, which: Which, world: NamedWorld) {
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
                self.zone = zone.clone();
                return Ok(Some(SettingsChange::Zone(zone)));
            }
            Action::Revisit(code) => {
                let side =
                    [&self.view.a].into_iter().chain(&self.earlier).find(|side| side.world.code == code).cloned();
                self.open_whole(Which::A, side.as_ref().map_or(code.into(), |side| side.world.clone()));
                if let Some(Side { baseline, kept, .. }) = side {
                    (self.view.a.baseline, self.view.a.kept) = (baseline, kept);
                }
            }
            Action::Preset(preset) if self.view.sides().any(|side| side.world.code.params.has_recipe()) => {
                self.change_land(preset.params())
            }
            Action::Recipe(recipe) => {
                self.learn(Some(&recipe));
                self.change_land(recipe.params());
            }
            #[cfg(not(target_arch = "wasm32"))]
            Action::ReviseRecipe(recipe) => self.follow_file(&recipe),
            #[cfg(any(test, target_arch = "wasm32"))]
            Action::Write(writing) => self.write(writing),
            Action::Set(name, value) => self.set(&name, &value)?,
            Action::ShowGrey(name) => self.grey = name,
            // Parameters change on both sides, so that a comparison stays one of seeds.
            Action::Preset(preset) => {
                for side in self.view.sides_mut() {
                    // The extent is the scale of a person's game, and no part of a preset's look.
                    side.baseline = preset.params().with(Param::Extent, side.world.code.params.get(Param::Extent))?;
                    side.world.code.params = side.baseline;
                }
                self.keep_terrain();
            }
            Action::Param(param, value) => {
                self.code(Which::A).params.with(param, value)?;
                // A recipe on the other side may lack the parameter.
                for params in self.view.sides_mut().map(|side| &mut side.world.code.params) {
                    *params = params.with(param, value).unwrap_or(*params);
                }
                self.view.before = false;
                self.keep_terrain();
            }
            Action::Rivers(on) => {
                let own = [Param::Rivers, Param::Age].map(|param| self.view.a.world.code.params.get(param));
                let earlier = std::mem::replace(&mut self.water, (!on).then_some(own)).filter(|_| on && own == [0, 0]);
                for side in self.view.sides_mut() {
                    let params = side.world.code.params.with_rivers(on);
                    side.world.code.params = match earlier.filter(|[rivers, _]| *rivers > 0) {
                        Some([rivers, age]) => {
                            params.with(Param::Rivers, rivers).and_then(|it| it.with(Param::Age, age)).unwrap_or(params)
                        }
                        None => params,
                    };
                }
                self.view.before = false;
                self.keep_terrain();
            }
            Action::ShowBefore(before) => self.view.before = before,
            Action::Compare(true) => {
                self.show_map_if_new(Which::B);
                self.view.b.get_or_insert_with(|| Side { kept: None, ..self.view.a.clone() });
            }
            Action::Compare(false) => self.view.b = None,
            Action::PreferGpu(which, gpu) => {
                if let Some(side) = self.view.sides_mut().nth(which as usize) {
                    side.prefers_gpu = gpu;
                }
            }
            Action::ShowDifference(true) if self.view.b.is_some() => self.mode.show(Picture::Difference),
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
                self.view.set_life(clock);
                self.notice = None;
            }
            Action::Tool(tool) => self.tool = tool,
            Action::Gardener(on) => self.gardener = on,
            Action::Brush(tool) => {
                self.brush.tool = tool;
                if tool.is_some() {
                    self.mode.end_walk();
                    self.group = Group::Shape;
                }
            }
            Action::NewSketch => self.start_sketch(),
            Action::BrushSize(notch) => self.brush.set_notch(notch),
            Action::BrushEdge(notch) => self.brush.edge = notch.min(*Brush::EDGES.end()),
            Action::BrushKeeps(keeps) => self.brush.keeps = keeps,
            Action::BrushErodes(erodes) => self.brush.erodes = erodes,
            Action::BrushStrength(strength) => self.brush.strength = strength.min(*Brush::STRENGTHS.end()),
            Action::Undo if self.can_undo() => self.reshape(Change::Undo),
            Action::Redo if self.can_redo() => self.reshape(Change::Redo),
            Action::Undo | Action::Redo => {}
            // An open life's world cannot change.
            Action::ClearEdits | Action::UpgradeEdits | Action::ShowEdits(_) if self.view.life.is_some() => {}
            Action::ClearEdits if self.whole_definition().edits.is_empty() => {}
            Action::ClearEdits => {
                self.reshape(Change::Step(Step::Clear));
                self.hides_edits = false;
            }
            Action::UpgradeEdits if self.whole_definition().edit_rules() > 1 => {}
            Action::UpgradeEdits => self.reshape(Change::Step(Step::Upgrade)),
            Action::ShowEdits(shown) => self.hides_edits = !shown,
            Action::OpenFile(name, file) => {
                let key = self.keep(&name, file.origin.into(), &file);
                self.change(Action::Open(key))?;
                self.report(Ok("the file is open, and is in My worlds".into()));
            }
            Action::Keep => {
                let key = self.keep("", self.view.shown(&self.view.a), &self.definition());
                self.view.a.kept = self.view.a.kept.or(Some(key));
            }
            Action::Open(key) => {
                self.open_kept(key);
                self.hides_edits = false;
            }
            Action::Tend(key) => {
                self.change(Action::Open(key))?;
                self.view.set_life(Some(Clock::Real));
                self.group = Group::Life;
            }
            Action::Rename(key, name) => self.worlds.change(key, Change::Rename(name), self.now),
            Action::Delete(key) => {
                self.worlds.change(key, Change::Delete, self.now);
                if self.view.a.kept.take_if(|open| *open == key).is_some() {
                    self.view.life = None;
                }
                let name = self.worlds.get(key).map(labels::kept_name).unwrap_or_default();
                self.report(Ok(format!(
                    "deleted {name}. Restore, under Deleted, brings it back for {DAYS_DELETED} days"
                )));
            }
            Action::Restore(key) => {
                self.worlds.change(key, Change::Restore, self.now);
                self.notice = None;
            }
            Action::Erase(key) => {
                self.worlds.erase(|kept| kept.key == key);
                self.notice = None;
            }
            Action::ShowGroup(group) => {
                self.group = group;
                self.view.life.take_if(|_| group.changes_the_world());
                self.brush.tool.take_if(|_| group != Group::Shape);
            }
            Action::Sun(sun) => self.sun = Sun::new(sun.azimuth.rem_euclid(360.0), sun.elevation.clamp(1.0, 89.0)),
            Action::Quality(quality) => {
                self.quality = quality;
                return Ok(Some(SettingsChange::Quality(quality)));
            }
            Action::ShowBarriers(shown) => self.barriers = shown,
            Action::ShowLevels(shown) => self.levels = shown,
            Action::ShowOverlay(shown) => self.overlay = shown,
            Action::TogglePin => {
                let world = self.view.shown(&self.view.a);
                if world.code.params.own_recipe().is_some() {
                    return Err(RecipeError::NotInCode.into());
                }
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
