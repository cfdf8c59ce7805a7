//! The model's open life: when there is one, how it is lit, and what can be asked of it.

use isoterra_render::{Living, Sun, tiles::units::position};

use super::session::Session;
use crate::{
    Care,
    saves::visit::Request,
    viewer::{input::Aim, model::Model},
};

impl Model {
    /// Opens, changes or leaves the life as the state asks. A copy goes on when only its speed has changed.
    pub(in crate::viewer) fn refresh_session(&mut self) {
        let (world, clock) = (self.shown[0].world.definition().clone(), self.state.view.life);
        let save = clock.map(|_| self.state.save_name());
        let goes_on = |old: &Session| {
            let is_same_kind = clock.is_some_and(|new| new.speed().is_some() == old.clock.speed().is_some());
            old.world == world && Some(&old.save) == save.as_ref() && is_same_kind
        };
        // What has been asked for is saved first.
        self.session.take_if(|old| !goes_on(old) && (old.world != world || !old.has_unsaved_requests()));
        match (&mut self.session, clock.zip(save.clone())) {
            (Some(session), Some((clock, _))) if goes_on(session) => session.clock = clock,
            (None, Some((clock, save))) => self.session = Some(Session::new(world, save, clock)),
            _ => {}
        }
    }

    /// What to draw of the open life, once it has arrived.
    pub fn living(&self) -> Option<Living<'_>> {
        let session = self.session.as_ref()?;
        let living = Living::from(session.life()?);
        Some(if session.clock.would_flicker() { living.by_day() } else { living })
    }

    /// The sun of the open life's hour, or else the one that was chosen.
    pub fn sun(&self) -> Sun {
        let follows_life = self.session.as_ref().is_some_and(|session| !session.clock.would_flicker());
        self.living().filter(|_| follows_life).map_or(self.state.sun, |living| living.sun())
    }

    /// What a click does to the life on screen, if it does anything.
    pub fn tool(&self) -> Option<Care> {
        self.living().and(self.state.tool)
    }

    /// The tool's action where the walker stands, or else in the middle of the view.
    pub fn request_in_the_middle(&self) -> Option<Request> {
        Some(Request::Act(self.tool()?, position(self.place_aimed_at(Aim::Middle)?.1)))
    }

    /// Passes a request on to the open life, or says why it cannot be run now.
    pub fn ask_for(&mut self, request: Request) {
        // A life that is being left must not get what was meant for its copy.
        let Some(session) = self.session.as_mut().filter(|session| Some(session.clock) == self.state.view.life) else {
            return;
        };
        if session.takes_requests() {
            return session.ask_for(request);
        }
        let reason = session.failure.as_ref().map_or("the time away is still passing".into(), ToString::to_string);
        self.state.report(Err(format!("that was not done: {reason}")));
    }
}
