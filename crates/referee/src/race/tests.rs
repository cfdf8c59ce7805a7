use isoterra::Day;

use super::{judge::follow, plan, planner::TRAPS_WANTED};
use crate::{islands::Island, random::Random};

/// The courses of one day, or of a year with `ISOTERRA_FULL`.
#[test]
fn every_course_is_walked_in_two_or_three_minutes_and_rewards_a_route() {
    let is_full = std::env::var_os("ISOTERRA_FULL").is_some();
    let days = (1..=12).flat_map(|month| (1..=31).filter_map(move |day| Day::new(2027, month, day).ok()));
    for day in days.step_by(if is_full { 1 } else { 365 }) {
        let island = Island::new(day);
        let plan = plan(&island.ground, 150, &mut Random::keyed("key", &day.to_string())).unwrap();
        let ticks = follow(&plan.course, &island.ground, &plan.proof, u32::MAX).unwrap().len();
        println!("{day}: {} s, {} legs reward a route", ticks / 20, plan.traps);
        assert!((120 * 20..=180 * 20).contains(&ticks) && plan.traps >= TRAPS_WANTED, "{day}");
    }
}

#[test]
fn a_course_follows_from_its_key_and_day_alone() {
    let island = Island::new(Day::new(2027, 3, 1).unwrap());
    let course = |key, day| plan(&island.ground, 20, &mut Random::keyed(key, day)).unwrap().course;
    assert_eq!(course("key", "2027-03-01"), course("key", "2027-03-01"));
    assert_ne!(course("key", "2027-03-01").start, course("other", "2027-03-01").start);
    assert_ne!(course("key", "2027-03-01").start, course("key", "2027-03-02").start);
}
