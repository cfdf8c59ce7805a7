//! My worlds: that nothing is lost, by one window or by several.

use std::collections::BTreeSet;

use super::{
    NOW,
    store::{Memory, address, numbers, stroke},
};
use crate::{
    Code, Definition, Param, Preset, Seed, Stream, WorldFile,
    viewer::{
        action::{Action, Which},
        labels,
        link::{Bookmark, Link},
        state::State,
        storage::Storage,
        tending::clock::Clock,
        worlds::kept::{Kept, WorldKey},
    },
};

fn shown(state: &State) -> Vec<i32> {
    numbers(state.definition().edits())
}

fn file(seed: u32, number: i32) -> Definition {
    Definition::new(Seed(seed), Preset::Island).with_edits([stroke(number)]).unwrap()
}

fn open_file(seed: u32, number: i32) -> Action {
    Action::OpenFile(format!("file {number}"), file(seed, number).into())
}

fn keys(state: &State) -> Vec<WorldKey> {
    state.worlds.listed().iter().map(|kept| kept.key).collect()
}

/// Every stroke that a person can see in a new window, by opening each world and pressing Undo.
fn reachable(storage: &Memory) -> BTreeSet<i32> {
    let (mut state, mut found) = (storage.clone().bare(), BTreeSet::new());
    for key in state.worlds.all().map(|kept| kept.key).collect::<Vec<_>>() {
        state.apply(Action::Open(key));
        found.extend(shown(&state));
        while state.can_undo() {
            state.apply(Action::Undo);
            found.extend(shown(&state));
        }
    }
    found
}

#[test]
fn files_and_clear_all_take_nothing_from_a_persons_own_world() {
    let storage = Memory::default();
    let mut state = storage.bare();
    storage.draw(&mut state, 1);
    let own = state.view.a.kept.unwrap();
    storage.act(&mut state, [open_file(1234, 2), open_file(1234, 3), open_file(1234, 2), Action::ClearEdits]);
    let mut state = storage.reload(&state);
    assert!(keys(&state).len() == 3 && shown(&state).is_empty());
    storage.act(&mut state, [Action::Undo]);
    assert_eq!(shown(&state), [2]);
    storage.act(&mut state, [Action::Open(own)]);
    assert_eq!(shown(&state), [1]);
}

#[test]
fn a_world_comes_back_with_its_terrain_its_name_and_its_undo() {
    let storage = Memory::default();
    let mut state = storage.bare();
    (1..=3).for_each(|number| storage.draw(&mut state, number));
    let key = state.view.a.kept.unwrap();
    let changes = [
        Action::Undo,
        Action::Rivers(true),
        Action::Param(Param::Extent, 2000),
        Action::Rename(key, " My  <b>dam ".into()),
    ];
    storage.act(&mut state, changes);

    let mut later = storage.bare();
    assert_eq!(
        (later.definition(), labels::kept_name(later.kept().unwrap())),
        (state.definition(), "My <b>dam".into())
    );
    storage.act(&mut later, [Action::Undo]);
    assert_eq!((later.codes_shown(), shown(&later)), (vec![Code::default()], vec![1, 2]));
    storage.act(&mut later, [Action::Undo]);
    assert_eq!(shown(&storage.bare().then([Action::Redo])), [1, 2]);

    // A link shows everyone the same world, and one that names edits finds them.
    let link = address(&later);
    assert!(shown(&storage.open(&link[..1], &Bookmark::default())).is_empty());
    assert_eq!(storage.open(&link, &Bookmark::default()).definition(), later.definition());
    assert!(Memory::default().open(&link, &Bookmark::default()).notice.unwrap().is_error);
}

#[test]
fn back_changes_nothing_that_is_stored() {
    let storage = Memory::default();
    let mut state = storage.bare();
    storage.draw(&mut state, 1);
    let (link, bookmark) = (address(&state), Bookmark::of(&state));
    storage.act(&mut state, [Action::Param(Param::Land, 50), Action::Release]);
    storage.draw(&mut state, 2);
    storage.act(&mut state, [Action::Undo]);
    Link::read(&link, &Default::default(), &[], NOW).follow(&mut state, &bookmark);
    state.sync_worlds(&storage);
    assert_eq!(state.codes_shown(), [Code::default()]);
    let later = storage.bare().then([Action::Redo]);
    assert_eq!((later.definition().params().get(Param::Land), shown(&later)), (50, vec![1, 2]));
}

#[test]
fn a_window_is_told_when_another_deletes_its_world() {
    let storage = Memory::default();
    let mut first = storage.bare();
    storage.draw(&mut first, 1);
    let (mut second, key) = (storage.bare(), first.view.a.kept.unwrap());
    storage.act(&mut first, [Action::Delete(key)]);
    second.sync_worlds(&storage);
    assert!(second.notice_text().contains("another window has deleted"));
    storage.act(&mut first, [Action::Erase(key)]);
    assert!(first.notice.is_none());
}

#[test]
fn a_window_that_leaves_a_life_keeps_the_strokes_of_another() {
    let storage = Memory::default();
    let mut first = storage.bare();
    storage.draw(&mut first, 1);
    let mut second = storage.bare();
    storage.act(&mut first, [Action::Life(Some(Clock::Real))]);
    storage.draw(&mut second, 2);
    first.apply(Action::Life(None));
    storage.draw(&mut first, 3);
    assert_eq!((shown(&first), shown(&storage.bare())), (vec![1, 2, 3], vec![1, 2, 3]));
}

#[test]
fn a_life_stays_with_its_world_until_that_is_erased() {
    let storage = Memory::default();
    let mut state = storage.bare();
    storage.draw(&mut state, 1);
    let (save, world) = (state.save_name(), state.definition());
    let key = state.adopt_life(&save, &world, "");
    storage.draw(&mut state, 2);
    let living = storage.bare().worlds.get(key).cloned().unwrap();
    assert_eq!((living.life.as_ref(), living.definition(), shown(&state)), (Some(&save), &world, vec![1, 2]));

    storage.act(&mut state, [Action::Delete(key), Action::Restore(key), Action::Tend(key)]);
    assert_eq!((state.save_name(), state.view.life), (save.clone(), Some(Clock::Real)));
    storage.act(&mut state, [Action::Delete(key), Action::OpenFile(String::new(), world.into())]);
    assert!(state.save_name() != save && state.view.life.is_none());
    state.tick(NOW + 29 * 86_400);
    assert!(state.sync_worlds(&storage).is_empty());
    state.tick(NOW + 31 * 86_400);
    assert_eq!(state.sync_worlds(&storage), [save]);
    assert!(storage.bare().worlds.get(key).is_none());
}

#[test]
fn the_last_releases_edits_move_in_once() {
    let storage = Memory::default();
    let village = include_str!("../../../tests/release/village-1.json");
    storage.write("edits-1234", village).unwrap();
    storage.write("replaced-edits-1234", &WorldFile::from(file(1234, 5)).to_string()).unwrap();
    storage.write("edits-0007", r#"{ "format_version": 99 }"#).unwrap();
    let mut state = storage.bare();
    assert_eq!(state.definition(), village.parse::<WorldFile>().unwrap().into());
    assert_eq!((keys(&state).len(), state.unreadable_worlds()), (2, 1));

    let [_, earlier] = keys(&state)[..] else { panic!() };
    storage.draw(&mut state, 9);
    storage.act(&mut state, [Action::Delete(earlier), Action::Erase(earlier)]);
    let later = storage.bare();
    assert_eq!((keys(&later).len(), later.definition()), (1, state.definition()));
    assert!(storage.read("edits-0007").unwrap().is_some());
}

#[test]
fn the_stored_form_opens_and_a_newer_one_is_left_alone() {
    let (storage, fixture) = (Memory::default(), include_str!("../../../tests/release/my-world-1.json"));
    let newer = fixture.replace(r#""version":1"#, r#""version":2"#);
    storage.write("world-a", fixture).unwrap();
    storage.write("world-b", &newer).unwrap();
    let mut state = storage.bare();
    storage.act(&mut state, keys(&storage.bare()).into_iter().map(Action::Open));
    let kept = state.kept().unwrap();
    assert_eq!(
        (labels::kept_name(kept), labels::kept_details(kept)),
        ("Harbour".into(), "Atoll · wild · 2 edits".into())
    );
    assert!(state.can_redo() && kept.life.is_none() && state.unreadable_worlds() == 1);
    storage.act(&mut state, [Action::Undo, Action::Undo, Action::Undo]);
    assert_eq!((shown(&state), storage.read("world-b").unwrap()), (vec![90 * 4096], Some(newer)));
}

#[test]
fn a_full_storage_is_reported_and_loses_nothing_once_there_is_room() {
    let mut storage = Memory::default();
    let mut state = storage.bare();
    storage.draw(&mut state, 1);
    storage.is_full = true;
    storage.draw(&mut state, 2);
    assert!(state.notice_text().contains("save a world file") && shown(&storage.bare()) == [1]);
    storage.is_full = false;
    storage.draw(&mut state, 3);
    assert_eq!(shown(&storage.bare()), [1, 2, 3]);
}

/// One thing that a person might do. It keeps `owed` as the strokes that have been neither undone nor erased.
fn do_anything(state: &mut State, storage: &Memory, random: &mut Stream, owed: &mut BTreeSet<i32>, number: i32) {
    let all: Vec<Kept> = state.worlds.all().cloned().collect();
    let any = all.get(random.below(all.len().max(1) as u32) as usize);
    let action = match (random.below(16), any) {
        (0..=4, _) if state.view.life.is_none() => {
            owed.insert(number);
            return storage.draw(state, number);
        }
        (5, _) => {
            owed.insert(number);
            open_file(1234 + random.below(2), number)
        }
        (6, _) => {
            let before = shown(state);
            state.apply(Action::Undo);
            owed.retain(|stroke| !before.contains(stroke) || shown(state).contains(stroke));
            Action::Dismiss
        }
        (7, _) => [Action::ClearEdits, Action::Redo][random.below(2) as usize].clone(),
        (8, _) => Action::Param(Param::Land, 20 + random.below(3)),
        (9, _) => Action::Dice(Which::A, 1234 + random.below(2)),
        (10, _) => {
            let (save, world) = (state.save_name(), state.definition());
            state.adopt_life(&save, &world, "");
            Action::Life((random.below(2) == 0).then_some(Clock::Real))
        }
        (11, Some(kept)) => [Action::Delete(kept.key), Action::Restore(kept.key)][random.below(2) as usize].clone(),
        (12, Some(kept)) if kept.deleted.is_some() => {
            let mut copy = state.clone().then([Action::Open(kept.key)]);
            loop {
                owed.retain(|stroke| !shown(&copy).contains(stroke));
                if !copy.can_undo() {
                    break Action::Erase(kept.key);
                }
                copy.apply(Action::Undo);
            }
        }
        (13, _) => {
            *state = storage.open_with_salt(&address(state), &Bookmark::of(state), random.next_u32().into());
            return;
        }
        (_, Some(kept)) if kept.deleted.is_none() => Action::Open(kept.key),
        _ => Action::Life(None),
    };
    storage.act(state, [action]);
}

#[test]
fn no_stroke_is_lost_unless_it_is_undone_or_erased() {
    let (mut checked, mut forks) = (0, 0);
    for seed in 0..40 {
        let (storage, mut random, mut owed) = (Memory::default(), Stream::from_state(seed), BTreeSet::new());
        let mut tabs = [0, 1, 2].map(|salt| storage.open_with_salt(&[], &Bookmark::default(), salt));
        for turn in 1..=40 {
            let tab = random.below(3) as usize;
            if random.below(3) > 0 {
                do_anything(&mut tabs[tab], &storage, &mut random, &mut owed, 2 * turn);
            } else {
                // Two tabs act in the same instant, so neither sees what the other writes until afterwards.
                let before = storage.clone();
                for (offset, own) in [(0, before.clone()), (1, before.clone())] {
                    do_anything(&mut tabs[(tab + offset) % 3], &own, &mut random, &mut owed, 2 * turn + offset as i32);
                    let (old, new) = (before.texts.borrow(), own.texts.borrow());
                    old.keys().filter(|name| !new.contains_key(*name)).for_each(|name| storage.remove(name));
                    new.iter()
                        .filter(|row| !old.contains_key(row.0))
                        .for_each(|row| storage.write(row.0, row.1).unwrap());
                }
            }
            if turn % 4 == 0 {
                let lost: Vec<_> = owed.difference(&reachable(&storage)).copied().collect();
                assert!(lost.is_empty(), "seed {seed}, turn {turn}: {lost:?}");
                checked += owed.len();
            }
        }
        // Once they have heard of each other's work, they all list the same worlds.
        (0..6).for_each(|turn| _ = tabs[turn % 3].sync_worlds(&storage));
        let stored = keys(&storage.bare());
        assert!(tabs.iter().all(|tab| stored.iter().all(|key| tab.worlds.get(*key).is_some())), "seed {seed}");
        forks += tabs[0].worlds.all().filter(|kept| labels::kept_name(kept).contains("other window")).count();
    }
    assert!(checked > 2000 && forks > 5, "{checked} strokes were checked, and there were {forks} forks");
}

#[test]
fn edits_of_version_1_keep_their_rules_until_they_are_upgraded() {
    let (storage, village) = (Memory::default(), include_str!("../../../tests/release/village-1.json"));
    let old: Definition = village.parse::<WorldFile>().unwrap().into();
    storage.write("edits-1234", village).unwrap();
    let mut state = storage.bare();
    storage.act(&mut state, [Action::UpgradeEdits]);
    assert!(storage.bare().definition() == old.upgraded() && old.upgraded() != old);
    storage.act(&mut state, [Action::Undo]);
    assert_eq!(storage.bare().definition(), old);
}
