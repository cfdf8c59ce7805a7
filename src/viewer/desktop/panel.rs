//! The side panel: a thin view of the state, with its sliders built from the parameter table.

use egui::{
    CollapsingHeader, Color32, FontData,
    FontFamily::{self, Monospace, Proportional},
    RichText, Slider, TextEdit, Ui,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    text::CCursorRange,
    text_edit::TextEditOutput,
    vec2,
};

use super::dials;
use crate::{
    Biome, Param, Preset,
    render::{Quality, Sun},
    viewer::{
        input::HELP,
        model::Model,
        shell::Command,
        state::{Action, Side, Which, quality_name},
    },
};

const WIDTH: f32 = 300.0;
const ACCENT: Color32 = Color32::from_rgb(0x1d, 0x6f, 0x86);
/// egui's own fonts have no Hangul or Han. These systems' fonts do.
const CJK_FONTS: [&str; 4] = [
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/AppleSDGothicNeo.ttc",
    "C:/Windows/Fonts/malgun.ttf",
];

/// A seed field's text. It follows the state's when that changes, so refused text stays to be mended.
#[derive(Default)]
struct Draft {
    text: String,
    follows: String,
}

#[derive(Default)]
pub(super) struct Panel {
    drafts: [Draft; 2],
    zone: Option<String>,
    has_cjk_font: bool,
}

/// The panel while it is being drawn.
struct Form<'a> {
    model: &'a Model,
    commands: &'a mut Vec<Command>,
}

/// Adds a font behind those that the families already have.
fn add_font(context: &egui::Context, name: &str, data: FontData, families: &[FontFamily]) {
    let families =
        families.iter().map(|family| InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest });
    context.add_font(FontInsert::new(name, data, families.collect()));
}

impl Panel {
    pub fn prepare(&mut self, context: &egui::Context) {
        self.has_cjk_font = false;
        add_font(context, "text", FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT), &[Proportional]);
        add_font(
            context,
            "digits",
            FontData::from_static(epaint_default_fonts::HACK_REGULAR),
            &[Monospace, Proportional],
        );
        add_font(context, "emoji", FontData::from_static(epaint_default_fonts::NOTO_EMOJI_REGULAR), &[Proportional]);
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.spacing.item_spacing = vec2(6.0, 7.0);
            style.spacing.button_padding = vec2(9.0, 4.0);
            style.spacing.slider_width = 118.0;
            style.spacing.scroll = egui::style::ScrollStyle::thin();
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.extreme_bg_color) =
                (Color32::from_rgb(0x14, 0x1a, 0x22), Color32::from_rgb(0x0a, 0x0e, 0x14));
            (visuals.selection.bg_fill, visuals.selection.stroke.color, visuals.slider_trailing_fill) =
                (ACCENT, Color32::WHITE, true);
            for (widget, fill) in [
                (&mut visuals.widgets.inactive, Color32::from_rgb(0x26, 0x30, 0x3d)),
                (&mut visuals.widgets.hovered, Color32::from_rgb(0x33, 0x41, 0x52)),
            ] {
                (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, Color32::from_gray(0xe4));
            }
            visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xb4, 0xc0, 0xcd);
        });
    }

    /// The font is tens of megabytes, so it is read only once a seed needs it.
    fn load_cjk_font(&mut self, context: &egui::Context) {
        if !self.has_cjk_font && self.drafts.iter().any(|draft| !draft.text.is_ascii()) {
            self.has_cjk_font = true;
            if let Some(bytes) = CJK_FONTS.iter().find_map(|path| std::fs::read(path).ok()) {
                add_font(context, "cjk", FontData::from_owned(bytes), &[Proportional]);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, model: &Model, commands: &mut Vec<Command>) {
        self.load_cjk_font(ui.ctx());
        let (state, mut form) = (&model.state, Form { model, commands });
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(14.0);
        egui::Panel::left("panel").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            ui.label(RichText::new("isoterra").size(20.0).color(Color32::WHITE));
            // The seed stays in view however far the rest is scrolled.
            form.seed(ui, Which::A, &state.a, &mut self.drafts[0]);
            ui.separator();
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                form.today(ui, self.zone.get_or_insert_with(|| state.zone.name().into()));
                form.views(ui);
                if let Some(side) = &state.b {
                    ui.push_id("B", |ui| form.seed(ui, Which::B, side, &mut self.drafts[1]));
                    form.toggle(ui, "Show where they differ", state.difference, Action::ShowDifference);
                }
                CollapsingHeader::new("Terrain").default_open(true).show_unindented(ui, |ui| form.terrain(ui));
                CollapsingHeader::new("Light and quality").show_unindented(ui, |ui| form.light(ui));
                CollapsingHeader::new("Recent worlds").show_unindented(ui, |ui| form.recent(ui));
                CollapsingHeader::new("Save and check").show_unindented(ui, |ui| form.jobs(ui));
                CollapsingHeader::new("Biomes").show_unindented(ui, legend);
                CollapsingHeader::new("Controls").show_unindented(ui, help);
            });
        });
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

    fn seed(&mut self, ui: &mut Ui, which: Which, side: &Side, draft: &mut Draft) {
        let state = &self.model.state;
        if let Some((place, up)) = dials::show(ui, side.code.seed) {
            self.act(true, Action::Roll { side: which, place, up });
        }
        let TextEditOutput { response: field, state: mut editing, galley, .. } = TextEdit::singleline(&mut draft.text)
            .hint_text("Number, text or share code")
            .desired_width(f32::INFINITY)
            .margin(6.0)
            .show(ui);
        // Typing replaces the seed, rather than adding to it.
        if field.gained_focus() {
            editing.cursor.set_char_range(Some(CCursorRange::select_all(&galley)));
            editing.store(ui.ctx(), field.id);
        }
        if field.lost_focus() {
            self.act(draft.text != side.text, Action::Type(which, draft.text.clone()));
        } else if draft.follows != side.text {
            *draft = Draft { text: side.text.clone(), follows: side.text.clone() };
        }
        let Some(shown) = self.model.shown.get(which as usize) else { return };
        ui.horizontal(|ui| {
            self.button(ui, "Dice", Command::Dice(which));
            let code = shown.world.code();
            if ui.button("Copy").on_hover_text(format!("Copy the share code, {code}")).clicked() {
                ui.ctx().copy_text(code.to_string());
                self.commands.push(Command::Edit(Box::new(move |state| state.report(Ok(format!("Copied {code}"))))));
            }
            if which == Which::A {
                let pinned = state.pinned == Some(code);
                self.choice(ui, "Pin", pinned, Action::Pin(!pinned));
            }
            ui.add_space(14.0);
            ui.add_enabled_ui(self.model.gpu.is_some(), |ui| {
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
            self.button(ui, "Today's map", Command::Today(zone.clone()));
            ui.add(TextEdit::singleline(zone).hint_text("Time zone").margin(4.0));
        });
        if let Some(day) = self.model.state.a.day {
            ui.label(format!("The map of {day} in {}", self.model.state.zone.name()));
        }
    }

    fn views(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.choice(ui, "3D", !state.map && !state.flying, Action::Fly(false));
            self.choice(ui, "Fly", state.flying, Action::Fly(true));
            self.choice(ui, "Map", state.map, Action::ShowMap(true));
            self.button(ui, "Home", Command::Home);
            self.choice(ui, "Compare", state.b.is_some(), Action::Compare(state.b.is_none()));
        });
    }

    fn terrain(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        let params = state.shown(&state.a).params;
        ui.horizontal_wrapped(|ui| {
            Preset::all()
                .for_each(|preset| self.choice(ui, preset.name(), preset.params() == params, Action::Preset(preset)))
        });
        for param in Param::all() {
            let mut value = params.get(param);
            if param.choices().is_empty() {
                let slider =
                    Slider::new(&mut value, param.range()).logarithmic(param == Param::Extent).text(param.name());
                let changed = ui.add(slider).on_hover_text(param.help()).changed();
                self.act(changed, Action::Param(param, value));
            } else {
                ui.horizontal(|ui| {
                    (0..)
                        .zip(param.choices())
                        .for_each(|(index, name)| self.choice(ui, name, index == value, Action::Param(param, index)));
                    ui.label(param.name()).on_hover_text(param.help());
                });
            }
        }
        ui.add_enabled_ui(state.a.code.params != state.baseline, |ui| {
            self.toggle(ui, "Show it before these changes", state.before, Action::ShowBefore)
        });
    }

    fn light(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        let Sun { mut azimuth, mut elevation } = state.sun;
        let turned =
            ui.add(Slider::new(&mut azimuth, 0.0..=359.9).max_decimals(0).suffix("°").text("sun heading")).changed();
        let raised =
            ui.add(Slider::new(&mut elevation, 1.0..=89.0).max_decimals(0).suffix("°").text("sun height")).changed();
        self.act(turned || raised, Action::Sun(Sun { azimuth, elevation }));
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
            for &code in &state.recent {
                self.choice(
                    ui,
                    &format!("{} {}", code.seed, code.params.nearest_preset()),
                    code == state.a.code,
                    Action::Revisit(code),
                );
            }
        });
    }

    fn jobs(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(self.model.busy.is_none(), |ui| {
            ui.horizontal_wrapped(|ui| {
                self.button(ui, "Save picture", Command::SavePicture);
                self.button(ui, "Save heightmap", Command::SaveHeights);
                self.button(ui, "Check parity", Command::Verify);
                self.model.busy.map(|label| ui.label(label));
            });
        });
    }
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
        for (control, effect) in HELP {
            ui.label(RichText::new(control).color(Color32::WHITE));
            ui.label(effect);
            ui.end_row();
        }
    });
}
