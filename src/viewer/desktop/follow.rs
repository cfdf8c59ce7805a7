//! Follows a recipe's file as it is saved.

use std::{
    io::{Write, stderr},
    path::PathBuf,
    thread,
    time::Duration,
};

use winit::event_loop::EventLoopProxy;

use super::storage::read_bounded;
use crate::{Recipe, viewer::event::Event};

/// How often the file is read. Unlike a watch, that survives an editor which saves by renaming another file.
const PERIOD: Duration = Duration::from_millis(100);

pub(crate) struct Followed {
    pub path: PathBuf,
    /// What the command line sets in every version.
    pub values: Vec<(String, String)>,
}

impl Followed {
    fn compile(&self, bytes: &[u8]) -> Result<Recipe, String> {
        let name = self.path.file_name().unwrap_or_default().display();
        let recipe = Recipe::from_bytes(bytes).and_then(|recipe| recipe.with(self.values.iter().cloned()));
        // The terminal has room for the line and its mark.
        let recipe = recipe.inspect_err(|error| _ = writeln!(stderr(), "error: {name}, {error}"));
        recipe.map_err(|error| format!("in {name}, {}", error.in_one_line()))
    }

    /// Sends each new version, or what is wrong with it, until the window is closed. `shown` is the first one's text.
    pub(super) fn start(self, shown: String, window: EventLoopProxy<Event>) {
        thread::spawn(move || {
            let mut sent = Ok(shown.into_bytes());
            let mut last = sent.clone();
            loop {
                thread::sleep(PERIOD);
                let contents = read_bounded(&self.path, Recipe::MAX_BYTES);
                // A file that is being written has other contents at the next look.
                if std::mem::replace(&mut last, contents) == last && last != sent {
                    sent = last.clone();
                    if window
                        .send_event(Event::RecipeSaved(sent.clone().and_then(|bytes| self.compile(&bytes))))
                        .is_err()
                    {
                        return;
                    }
                }
            }
        });
    }
}
