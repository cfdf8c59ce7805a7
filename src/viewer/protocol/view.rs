//! `View`: what the page is to show.

use serde::Serialize;

use super::{editor::Editor, frame::Frame, life::Life, panel::Panel};
use crate::viewer::{input::Aim, model::Model};

/// The parts of the viewer that have changed since the page was last shown them.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct View<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    panel: Option<&'a Panel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    editor: Option<&'a Editor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<&'a Frame>,
    /// It is null once the life has been left.
    #[serde(skip_serializing_if = "Option::is_none")]
    life: Option<Option<&'a Life>>,
}

/// What the page was last shown.
#[derive(Debug, Default)]
pub(crate) struct Published {
    panel: Option<Panel>,
    editor: Option<Editor>,
    frame: Option<Frame>,
    life: Option<Option<Life>>,
}

/// Keeps a part, and gives it unless it is the one that was kept.
fn changed<T: PartialEq>(kept: &mut Option<T>, part: T) -> Option<&T> {
    if kept.as_ref() == Some(&part) { None } else { Some(kept.insert(part)) }
}

impl Published {
    /// The JSON of what has changed, if anything has.
    pub fn update(&mut self, model: &Model, aim: Aim) -> Option<String> {
        let editor = Editor::of(model, self.editor.as_ref());
        let view = View {
            editor: changed(&mut self.editor, editor),
            panel: changed(&mut self.panel, Panel::of(model)),
            frame: changed(&mut self.frame, Frame::of(model, aim)),
            life: changed(&mut self.life, Life::of(model)).map(Option::as_ref),
        };
        let is_news = view.panel.is_some() || view.editor.is_some() || view.frame.is_some() || view.life.is_some();
        is_news.then(|| serde_json::to_string(&view).expect("memory takes any JSON"))
    }
}
