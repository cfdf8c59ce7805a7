//! The panel's fonts and colours.

use egui::{
    Color32, FontData,
    FontFamily::{self, Monospace, Proportional},
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    vec2,
};

/// What lies behind text and marks over the view.
pub(super) const SHADE: Color32 = Color32::from_rgba_premultiplied(10, 14, 20, 215);

const ACCENT: Color32 = Color32::from_rgb(0x1d, 0x6f, 0x86);
/// egui's own fonts have no Hangul or Han. These systems' fonts do.
const CJK_FONTS: [&str; 4] = [
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/AppleSDGothicNeo.ttc",
    "C:/Windows/Fonts/malgun.ttf",
];

/// Adds a font behind those that the families already have.
fn add_font(context: &egui::Context, name: &str, data: FontData, families: &[FontFamily]) {
    let families =
        families.iter().map(|family| InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest });
    context.add_font(FontInsert::new(name, data, families.collect()));
}

pub(super) fn apply(context: &egui::Context) {
    add_font(context, "text", FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT), &[Proportional]);
    add_font(context, "digits", FontData::from_static(epaint_default_fonts::HACK_REGULAR), &[Monospace, Proportional]);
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

/// Adds the system's font for Hangul and Han, if it has one. That is tens of megabytes.
pub(super) fn add_cjk_font(context: &egui::Context) {
    if let Some(bytes) = CJK_FONTS.iter().find_map(|path| std::fs::read(path).ok()) {
        add_font(context, "cjk", FontData::from_owned(bytes), &[Proportional]);
    }
}
