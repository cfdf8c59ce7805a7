//! Tests of the referee's program from outside, on each kind of database.

mod club;
mod database;
mod duel;
mod exposure;
mod formats;
mod limits;
mod process;
mod race;
mod secrecy;
mod survival;

use std::time::Duration;

/// Ends a test that waits for something which never comes.
async fn patiently(test: impl Future<Output = ()>) {
    tokio::time::timeout(Duration::from_secs(300), test).await.expect("the test has hung");
}

macro_rules! on_each_database {
    ($($module:ident :: $test:ident),* $(,)?) => {
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                crate::patiently(crate::$module::$test(crate::database::Kind::Sqlite)).await;
            }
        )*}
        mod postgres {$(
            #[tokio::test]
            #[ignore = "needs PostgreSQL, which scripts/release-check starts"]
            async fn $test() {
                crate::patiently(crate::$module::$test(crate::database::Kind::Postgres)).await;
            }
        )*}
    };
}

on_each_database!(
    duel::a_late_watcher_gets_the_whole_state_and_then_every_turn,
    duel::a_move_in_the_wrong_role_form_or_moment_changes_nothing,
    duel::requests_that_are_sent_at_once_count_once,
    duel::an_idle_player_loses_and_the_old_match_is_cleared,
    duel::an_outage_counts_against_nobody,
    duel::two_players_who_ask_for_a_rematch_get_the_same_one,
    secrecy::no_byte_gives_the_spot_away_until_the_search_is_over,
    race::the_ranking_holds_each_best_and_shares_ties,
    race::an_edited_copied_or_too_quick_run_changes_nothing,
    race::a_run_counts_for_the_day_of_its_start_until_it_expires,
    race::an_outage_is_added_to_a_runs_life,
    limits::a_flood_is_refused_and_spares_other_players,
    limits::bodies_names_streams_and_matches_have_limits,
    limits::runs_that_are_started_at_once_keep_to_the_days_limit,
    survival::every_answered_move_outlives_a_kill,
    formats::a_newer_database_is_refused_and_left_as_it_is,
);
