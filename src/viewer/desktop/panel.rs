//! The side panel: a thin view of the state, with its sliders built from the parameter table.

use std::cell::Cell;

use egui::{
    Align, CollapsingHeader, Color32, Layout, RichText, Slider, TextEdit, Ui, text::CCursorRange,
    text_edit::TextEditOutput, vec2,
};
use isoterra_render::{Quality, Sun};

use super::{dials, life, shape, style};
use crate::{
    Biome, Param, Preset,
    viewer::{
        action::{Action, Which},
        jobs,
        keys::{HELP, Help},
        labels,
        model::Model,
        settings::quality_name,
        shell::Command,
        tending::{board::sentence, clock::Clock, session::Session},
        view::Side,
    },
};

/// The height of the caption under Today's map: two lines.
const CAPTION_HEIGHT: f32 = 28.0;
const FACTS_HEIGHT: f32 = 108.0;
const WIDTH: f32 = 300.0;

#[derive(Default)]
pub(super) struct Panel {
    /// The text in the zone field, which counts only when Today's map is pressed.
    zone: Option<String>,
    /// The text in the field for a world file to open.
    path: String,
    has_cjk_font: bool,
    /// The side whose Copy was clicked in the last frame. That click may also have entered a seed.
    copy: Option<Which>,
}

/// The panel while it is being drawn.
struct Form<'a> {
    model: &'a Model,
    commands: &'a mut Vec<Command>,
    copy: Option<Which>,
}

impl Panel {
    pub fn prepare(&mut self, context: &egui::Context) {
        self.has_cjk_font = false;
        style::apply(context);
    }

    pub fn show(&mut self, ui: &mut Ui, model: &Model, commands: &mut Vec<Command>) {
        if let Some(shown) = self.copy.and_then(|which| model.shown.get(which as usize)) {
            let code = shown.world.code();
            ui.ctx().copy_text(code.to_string());
            let left_out = labels::edits_left_out(&model.state).filter(|_| !shown.world.edits().is_empty());
            commands.push(Command::Report(left_out.map_or_else(|| Ok(format!("Copied {code}")), Err)));
        }
        commands.extend(ui.input(|input| input.raw.dropped_files.first().map(|file| shape::open(file.path()))));
        let (state, mut form) = (&model.state, Form { model, commands, copy: None });
        if !self.has_cjk_font && [Which::A, Which::B].iter().any(|which| !state.field(*which).is_ascii()) {
            self.has_cjk_font = true;
            style::add_cjk_font(ui.ctx());
        }
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(14.0);
        egui::Panel::left("panel").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("isoterra").size(20.0).color(Color32::WHITE));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| form.life_switch(ui));
            });
            if let Some(session) = &model.session {
                egui::ScrollArea::vertical().id_salt("life").auto_shrink(false).show(ui, |ui| form.life(ui, session));
                return;
            }
            // The seed stays in view however far the rest is scrolled.
            form.seed(ui, Which::A, &state.view.a);
            ui.separator();
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                form.today(ui, self.zone.get_or_insert_with(|| state.zone.name().into()));
                form.views(ui);
                let (label, on, can_be_used) = labels::rivers_switch(&state.view.a.world.code.params);
                ui.add_enabled_ui(can_be_used, |ui| form.toggle(ui, label, on, Action::Rivers));
                if let Some(side) = &state.view.b {
                    ui.push_id("B", |ui| form.seed(ui, Which::B, side));
                    form.toggle(ui, "Show where they differ", state.mode.is_difference(), Action::ShowDifference);
                }
                CollapsingHeader::new(labels::shape_heading(state))
                    .id_salt("shape")
                    .show_unindented(ui, |ui| shape::show(ui, state, &mut self.path, form.commands));
                CollapsingHeader::new("Facts").show_unindented(ui, |ui| facts(ui, model));
                CollapsingHeader::new("Terrain").default_open(true).show_unindented(ui, |ui| form.terrain(ui));
                CollapsingHeader::new("Light and quality").show_unindented(ui, |ui| form.light(ui));
                CollapsingHeader::new("Recent worlds").show_unindented(ui, |ui| form.recent(ui));
                CollapsingHeader::new("Save and check").show_unindented(ui, |ui| form.jobs(ui));
                CollapsingHeader::new("Biomes").show_unindented(ui, legend);
                CollapsingHeader::new("Controls").show_unindented(ui, help);
            });
        });
        self.copy = form.copy;
    }
}

impl Form<'_> {
    fn act(&mut self, when: bool, action: Action) {
        self.commands.extend(when.then_some(Command::Act(action)));
    }

    fn button(&mut self, ui: &mut Ui, text: &str, command: Command) {
        self.commands.extend(ui.button(text).clicked().then_some(command));
    }

    fn choice(&mut self, ui: &mut Ui, text: &str, chosen: bool, action: Action) {
        self.act(ui.add(egui::Button::new(text).selected(chosen)).clicked(), action);
    }

    fn toggle(&mut self, ui: &mut Ui, text: &str, mut on: bool, action: fn(bool) -> Action) {
        let changed = ui.checkbox(&mut on, text).changed();
        self.act(changed, action(on));
    }

    fn life_switch(&mut self, ui: &mut Ui) {
        match self.model.state.view.life {
            Some(_) => self.button(ui, "Back to the terrain", Command::Act(Action::Life(None))),
            None if self.model.shown[0].world.params().is_endless() => {}
            None => self.button(ui, "Bring it to life", Command::Act(Action::Life(Some(Clock::Real)))),
        }
    }

    /// An open life has the panel to itself, since its world cannot change.
    fn life(&mut self, ui: &mut Ui, session: &Session) {
        self.views(ui);
        ui.separator();
        life::controls(ui, session, &self.model.state, self.commands);
        ui.separator();
        life::news(ui, session, self.commands);
        ui.separator();
        CollapsingHeader::new("Quality").show_unindented(ui, |ui| self.quality(ui));
        CollapsingHeader::new("Save and check").show_unindented(ui, |ui| self.jobs(ui));
        CollapsingHeader::new("Controls").show_unindented(ui, help);
    }

    fn seed(&mut self, ui: &mut Ui, which: Which, side: &Side) {
        let state = &self.model.state;
        if let Some((place, up)) = dials::show(ui, side.world.code.seed) {
            self.act(true, Action::Roll { side: which, place, up });
        }
        let mut text = state.field(which);
        let TextEditOutput { response: field, state: mut editing, galley, .. } = TextEdit::singleline(&mut text)
            .hint_text("Number, text or share code")
            .desired_width(f32::INFINITY)
            .margin(6.0)
            .show(ui);
        // Typing replaces the seed, rather than adding to it.
        if field.gained_focus() {
            editing.cursor.set_char_range(Some(CCursorRange::select_all(&galley)));
            editing.store(ui.ctx(), field.id);
        }
        self.act(field.changed(), Action::Draft(which, text));
        self.act(field.lost_focus(), Action::Enter(which));
        let Some(shown) = self.model.shown.get(which as usize) else { return };
        ui.horizontal(|ui| {
            self.button(ui, "Dice", Command::Dice(which));
            let code = shown.world.code();
            if ui.button("Copy").on_hover_text(format!("Copy the share code, {code}")).clicked() {
                self.copy = Some(which);
            }
            if which == Which::A {
                self.choice(ui, "Pin", state.pinned == Some(shown.world.definition().origin), Action::TogglePin);
            }
            ui.add_space(14.0);
            ui.add_enabled_ui(self.model.devices.gpu.is_some(), |ui| {
                self.choice(ui, "GPU", shown.backend.is_gpu(), Action::PreferGpu(which, true))
            });
            self.choice(ui, "CPU", !shown.backend.is_gpu(), Action::PreferGpu(which, false));
        });
        ui.label(
            RichText::new(format!("digest {}", shown.digest.map_or("…".into(), |digest| digest.to_string())))
                .monospace()
                .size(11.5),
        );
    }

    fn today(&mut self, ui: &mut Ui, zone: &mut String) {
        ui.horizontal(|ui| {
            self.button(ui, "Today's map", Command::Act(Action::Today(zone.clone())));
            ui.add(TextEdit::singleline(zone).hint_text("Time zone").margin(4.0));
        });
        let caption = RichText::new(labels::day_caption(&self.model.state)).size(11.5);
        ui.allocate_ui(vec2(ui.available_width(), CAPTION_HEIGHT), |ui| {
            ui.set_min_height(CAPTION_HEIGHT);
            ui.label(caption);
        });
    }

    fn views(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 5.0;
            self.choice(ui, "3D", !state.mode.is_map() && !state.mode.is_flying(), Action::Fly(false));
            self.choice(ui, "Fly", state.mode.is_flying(), Action::Fly(true));
            self.choice(ui, "Map", state.mode.is_map(), Action::ShowMap(true));
            self.choice(ui, "Walk", state.mode.is_walking(), Action::Walk(!state.mode.is_walking()));
            self.button(ui, "Home", Command::Home);
            if state.view.life.is_none() {
                self.choice(ui, "Compare", state.view.b.is_some(), Action::Compare(state.view.b.is_none()));
            }
        });
    }

    fn terrain(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        // The sliders keep the changes while the world before them is shown.
        let params = state.view.a.world.code.params;
        ui.horizontal_wrapped(|ui| {
            Preset::all().for_each(|preset| {
                self.choice(ui, preset.name(), labels::chosen_preset(&params) == Some(preset), Action::Preset(preset))
            })
        });
        for param in Param::all() {
            let mut value = params.get(param);
            if param.choices().is_empty() {
                let refusal = Cell::new(None);
                let read =
                    |text: &str| param.parse_value(text).map_err(|error| refusal.set(Some(error))).ok().map(f64::from);
                let slider = Slider::new(&mut value, param.range())
                    .custom_parser(read)
                    .update_while_editing(false)
                    .logarithmic(param == Param::Extent)
                    .suffix(param.unit())
                    .text(param.name());
                let response = ui.add(slider).on_hover_text(param.help());
                self.act(response.changed(), Action::Param(param, value));
                self.act(response.drag_stopped(), Action::Release);
                self.commands.extend(refusal.take().map(|error| Command::Report(Err(error.to_string()))));
            } else {
                ui.horizontal(|ui| {
                    (0..)
                        .zip(param.choices())
                        .for_each(|(index, name)| self.choice(ui, name, index == value, Action::Param(param, index)));
                    ui.label(param.name()).on_hover_text(param.help());
                });
            }
        }
        ui.add_enabled_ui(state.view.is_changed(), |ui| {
            self.toggle(ui, "Show it before these changes", state.view.before, Action::ShowBefore)
        });
    }

    fn light(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        let Sun { mut azimuth, mut elevation, .. } = state.sun;
        let turned =
            ui.add(Slider::new(&mut azimuth, 0.0..=359.9).max_decimals(0).suffix("°").text("sun heading")).changed();
        let raised =
            ui.add(Slider::new(&mut elevation, 1.0..=89.0).max_decimals(0).suffix("°").text("sun height")).changed();
        self.act(turned || raised, Action::Sun(Sun::new(azimuth, elevation)));
        self.quality(ui);
    }

    fn quality(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        ui.horizontal(|ui| {
            for quality in [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)] {
                self.choice(ui, quality_name(quality), quality == state.quality, Action::Quality(quality));
            }
        });
        self.toggle(ui, "Show frame time and tiles", state.overlay, Action::ShowOverlay);
        self.toggle(ui, "Show levels of detail", state.levels, Action::ShowLevels);
    }

    fn recent(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        ui.horizontal_wrapped(|ui| {
            for (index, world) in state.recent().enumerate() {
                self.choice(ui, &labels::world_name(world), index == 0, Action::Revisit(world.code));
            }
        });
    }

    fn jobs(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(self.model.busy.is_none(), |ui| {
            ui.horizontal_wrapped(|ui| {
                self.button(ui, "Save picture", Command::SavePicture);
                self.button(ui, "Save heightmap", Command::SaveHeights);
                self.button(ui, "Check parity", Command::Check(jobs::VERIFY));
                self.model.busy.map(|busy| ui.label(busy.label()));
            });
        });
    }
}

fn facts(ui: &mut Ui, model: &Model) {
    // The room is kept while they are measured, so that the sliders below never move under the pointer.
    ui.allocate_ui(vec2(ui.available_width(), FACTS_HEIGHT), |ui| {
        ui.set_min_height(FACTS_HEIGHT);
        model
            .facts()
            .into_iter()
            .flatten()
            .for_each(|line| _ = ui.label(RichText::new(sentence(line.clone())).size(12.0)));
    });
}

fn legend(ui: &mut Ui) {
    egui::Grid::new("legend").show(ui, |ui| {
        for biome in Biome::all() {
            let ([red, green, blue], (rect, _)) =
                (biome.colour(), ui.allocate_exact_size(vec2(28.0, 14.0), egui::Sense::hover()));
            ui.painter().rect_filled(rect, 3.0, Color32::from_rgb(red, green, blue));
            ui.label(biome.name());
            if biome.id() % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

fn help(ui: &mut Ui) {
    egui::Grid::new("help").max_col_width(130.0).show(ui, |ui| {
        for Help { control, effect, .. } in HELP {
            ui.label(RichText::new(control).color(Color32::WHITE));
            ui.label(effect);
            ui.end_row();
        }
    });
}
