//! An open life: its link, its clock and its visits, with a file for its store.

use pollster::block_on;
use web_time::{Duration, Instant};

use super::{NOW, fresh};
use crate::{
    Backend, Care, Cpu, Life, World,
    saves::{
        Store,
        visit::{Answer, News, Request},
    },
    viewer::{
        action::Action,
        link::{Link, describe},
        tending::{clock::Clock, session::Session},
    },
};

struct Shelf {
    world: World,
    store: Store,
    start: Instant,
    _folder: tempfile::TempDir,
}

impl Shelf {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let world = World::from_code("iso-1-2c264u2w").unwrap();
        let store = Store(folder.path().join("a"));
        std::fs::write(&store.0, Life::new(&world, NOW).unwrap().to_bytes()).unwrap();
        Self { world, store, start: Instant::now(), _folder: folder }
    }

    /// A visit some real seconds after the start.
    fn visit(&self, session: &mut Session, seconds: i64) -> Option<Result<News, String>> {
        let now = self.start + Duration::from_secs(seconds as u64);
        let visit_job = session.set_out(&self.world, self.store.clone(), now, NOW + seconds, false);
        session.take_back(block_on(visit_job.make(Backend::Cpu(Cpu::new()))))
    }

    fn open(&self, clock: Clock) -> Session {
        let mut session = Session::new(self.world.definition().clone(), String::new(), clock);
        // The first visit reads the save, and the second catches up.
        for _ in 0..2 {
            self.visit(&mut session, 0).unwrap().unwrap();
        }
        session
    }

    fn saved(&self) -> Life {
        Life::from_bytes(&std::fs::read(&self.store.0).unwrap()).unwrap()
    }

    fn request(&self, care: Care) -> Request {
        Request::Act(care, self.world.position(4352.0, -1792.0).unwrap())
    }
}

#[test]
fn two_windows_lose_no_action_and_tell_of_nothing_while_nothing_changes() {
    let shelf = Shelf::new();
    let [mut first, mut second] = [(); 2].map(|()| shelf.open(Clock::Real));
    first.ask_for(shelf.request(Care::Plant));
    second.ask_for(shelf.request(Care::Water));
    assert!(first.has_unsaved_requests());
    shelf.visit(&mut first, 1);
    shelf.visit(&mut second, 2);
    assert!(shelf.visit(&mut first, 3).is_some() && shelf.visit(&mut first, 59).is_none());
    assert_eq!((first.life(), second.life()), (Some(&shelf.saved()), Some(&shelf.saved())));
    assert!(shelf.saved().log().len() == 2 && !first.has_unsaved_requests());

    let mut summary_at = |seconds| shelf.visit(&mut first, seconds).unwrap().unwrap().summary;
    assert_eq!(summary_at(60), None);
    assert!(summary_at(5 * 3600).unwrap().starts_with("in 4 h 59 min away, the island became meadow"));
}

#[test]
fn a_copy_goes_by_its_own_clock_and_saves_nothing() {
    let shelf = Shelf::new();
    std::fs::remove_file(&shelf.store.0).unwrap();
    let mut unsaved = shelf.open(Clock::Sped(600));
    shelf.visit(&mut unsaved, 3);
    assert!(unsaved.life().unwrap().tick() == 30 && !shelf.store.0.exists());

    // Nor is the real one, until something is done to it.
    let mut real = shelf.open(Clock::Real);
    assert!(!real.is_stored() && !shelf.store.0.exists());
    real.ask_for(shelf.request(Care::Water));
    shelf.visit(&mut real, 0);
    let mut copy = shelf.open(Clock::Sped(90));
    copy.ask_for(shelf.request(Care::Plant));
    let ticks = [1, 2, 3, 1000].map(|seconds| {
        shelf.visit(&mut copy, seconds);
        copy.life().unwrap().tick()
    });
    // Halves of a tick add up, and a stall is not made up for.
    assert_eq!((ticks, copy.life().unwrap().log().len()), ([1, 3, 4, 124], 2));
    assert_eq!(real.life(), Some(&shelf.saved()));
}

#[test]
fn a_question_waits_for_its_answer_and_goes_if_the_clock_is_corrected() {
    let (shelf, year) = (Shelf::new(), 365 * 86_400);
    let mut session = shelf.open(Clock::Real);
    assert!(shelf.visit(&mut session, year).is_some() && shelf.visit(&mut session, year + 2).is_none());
    assert!(
        session.question().unwrap().0.contains("365 days") && session.fault().is_none() && !session.takes_requests()
    );
    session.ask_for(shelf.request(Care::Plant));
    assert!(shelf.visit(&mut session, year + 3).unwrap().unwrap_err().starts_with("that was not done"));
    shelf.visit(&mut session, 120);
    assert_eq!((session.question(), shelf.saved().tick()), (None, 2));
    session.answer(Answer::Skip);
    shelf.visit(&mut session, year);
    assert_eq!((session.question(), shelf.saved().tick(), shelf.saved().instant()), (None, 2, NOW + year));

    // That clock was wrong after all.
    shelf.visit(&mut session, 180);
    assert_eq!((session.question().unwrap().1.len(), shelf.saved().instant()), (1, NOW + year));
    session.answer(Answer::Skip);
    shelf.visit(&mut session, 180);
    assert_eq!((session.question(), shelf.saved().tick(), shelf.saved().instant()), (None, 2, NOW + 180));
}

#[test]
fn a_life_takes_errands_as_soon_as_it_shows_unless_it_was_left_for_long() {
    for (away, takes_them) in [(0, true), (600, true), (7200, false)] {
        let shelf = Shelf::new();
        shelf.open(Clock::Real);
        let mut session = Session::new(shelf.world.definition().clone(), String::new(), Clock::Real);
        shelf.visit(&mut session, away);
        assert_eq!((session.life().unwrap().tick(), session.takes_requests()), (0, takes_them));
        if takes_them {
            session.ask_for(shelf.request(Care::Plant));
        }
        shelf.visit(&mut session, away);
        assert_eq!((shelf.saved().log().len(), session.takes_requests()), (usize::from(takes_them), true));
    }
}

#[test]
fn an_answered_question_is_gone_while_its_days_pass() {
    let (shelf, away) = (Shelf::new(), 91 * 86_400);
    let mut session = shelf.open(Clock::Real);
    shelf.visit(&mut session, away);
    assert!(session.question().is_some());
    session.answer(Answer::Live);
    let visit_job = session.set_out(&shelf.world, shelf.store.clone(), shelf.start, NOW + away, false);
    assert!(session.question().is_none() && session.failure.is_none() && !session.takes_requests());
    let news = session.take_back(block_on(visit_job.make(Backend::Cpu(Cpu::new())))).unwrap().unwrap();
    assert!(news.summary.is_some() && session.takes_requests());
}

#[test]
fn a_link_opens_a_life_and_a_bad_speed_opens_none() {
    let read = |query: &str| {
        let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Link::read(&pairs, &Default::default(), &[], NOW).view
    };
    for (query, clock) in [
        ("life&compare=7", Some(Clock::Real)),
        ("speed=+600×&LIFE=1", Some(Clock::Sped(600))),
        ("life=1&speed=fast", None),
        ("speed=0&life=1", None),
    ] {
        assert_eq!((read(query).life, read(query).b), (clock, None), "{query}");
    }
    let view = fresh().then([Action::Compare(true), Action::Life(Some(Clock::Sped(60)))]).view;
    assert_eq!(
        read(
            &form_urlencoded::Serializer::new(String::new())
                .extend_pairs(describe(&super::State::new(view.clone(), &Default::default(), 0)))
                .finish()
        ),
        view
    );
}
