//! The thumbnails as egui's textures.

use std::{collections::HashMap, sync::Arc};

use egui::{Button, ColorImage, Image, TextureHandle, TextureOptions, Ui, Vec2};

use crate::viewer::thumbnails::{Key, Thumbnail, Thumbnails};

#[derive(Default)]
pub(super) struct Textures(HashMap<Key, (Arc<Thumbnail>, TextureHandle)>);

impl Textures {
    /// A thumbnail as a square of some points, once it has been made.
    pub fn image(&mut self, ui: &Ui, thumbnails: &Thumbnails, key: Key, points: f32) -> Option<Image<'static>> {
        let thumbnail = thumbnails.0.get(&key)?;
        self.0.retain(|own, (made, _)| *own != key || Arc::ptr_eq(made, thumbnail));
        let load = || {
            let image =
                ColorImage::from_rgba_unmultiplied([(thumbnail.pixels.len() / 4).isqrt(); 2], &thumbnail.pixels);
            (thumbnail.clone(), ui.ctx().load_texture(key.to_string(), image, TextureOptions::LINEAR))
        };
        Some(Image::new(&self.0.entry(key).or_insert_with(load).1).fit_to_exact_size(Vec2::splat(points)))
    }

    /// The same as a button, which is blank until then.
    pub fn button(&mut self, ui: &Ui, thumbnails: &Thumbnails, key: Key, points: f32) -> Button<'static> {
        let button = self.image(ui, thumbnails, key, points).map_or_else(|| Button::new(""), Button::image);
        button.frame(false).min_size(Vec2::splat(points))
    }
}
