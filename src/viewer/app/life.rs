//! Sends the visits of an open life on their way, and shows what they bring back.

use isoterra_render::tiles::units::place;
use web_time::{Duration, Instant};

use super::{App, now};
use crate::viewer::{
    event::Event,
    shell::Shell,
    tasks::in_background,
    tending::{board::sentence, clock::Clock, visit_job::Return},
};

/// How often the progress of a visit is looked at.
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

impl<S: Shell> App<S> {
    /// Starts a visit if one is due, and returns when to ask again.
    pub(super) fn tend(&mut self, at: Instant) -> Option<Instant> {
        let (session, shown) = (self.model.session.as_mut()?, &self.model.shown[0]);
        let Some(due) = session.due_at(at) else {
            let percent = session.percent_caught_up();
            if std::mem::replace(&mut self.percent_shown, percent) != percent {
                self.redraw();
            }
            return Some(at + PROGRESS_PERIOD);
        };
        // A window that nobody sees is away, and gets its summary when it is seen again.
        if shown.pending.is_some() || (self.hidden && !session.has_unsaved_requests()) {
            return None;
        } else if due > at {
            return Some(due);
        }
        let store = self.shell.named_life(&session.world).unwrap_or_else(|| self.shell.saves().store(&session.save));
        let visit_job = session.set_out(&shown.world, store, at, now(), self.model.state.gardener);
        // The processor does it, which leaves the GPU free to draw.
        let backend = self.model.devices.cpu.clone();
        self.tasks
            .spawn(async { Event::Visited(in_background(async move || visit_job.make(backend).await).await.into()) });
        Some(at + PROGRESS_PERIOD)
    }

    pub(super) fn take_visit(&mut self, visit: Return) {
        let Some(session) = &mut self.model.session else { return };
        let Some(outcome) = session.take_back(visit) else { return };
        if session.is_stored() && self.shell.named_life(&session.world).is_none() {
            self.model.state.adopt_life(&session.save, &session.world, "");
        }
        let is_lively = session.clock != Clock::Real || outcome.as_ref().is_ok_and(|news| news.deed.is_some());
        match outcome {
            Ok(news) => {
                if let Some((_, at)) = news.deed {
                    self.model.picked = Some(place(at));
                    self.model.state.notice = None;
                }
                match (news.summary, news.refusal) {
                    (Some(summary), Some(refusal)) => {
                        self.model.state.report(Err(format!("{refusal}\n{}", sentence(summary))))
                    }
                    (None, Some(refusal)) => self.model.state.report(Err(refusal.to_string())),
                    (Some(summary), None) => self.model.state.report(Ok(summary)),
                    (None, None) => {}
                }
            }
            Err(reason) if self.closing => self.shell.log(&reason),
            Err(reason) => self.model.state.report(Err(reason)),
        }
        self.model.stats.settled = false;
        if is_lively { self.mark_changed() } else { self.redraw() }
    }
}
