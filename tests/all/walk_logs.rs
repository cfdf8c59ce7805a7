//! The stored form of a walk.

use isoterra::{Digest, Ground, InputError, LoggedWalker, Position, Seed, Stream, Stride, WalkLog, World};

crate::tests![
    a_log_of_version_1_opens_and_replays,
    logs_come_back_whole_and_are_compact,
    a_damaged_newer_overlong_or_foreign_log_is_refused,
    a_logged_walker_and_its_clone_each_keep_their_own_steps,
];

const FIXTURE: &[u8] = include_bytes!("../release/walk-1.isowalk");

/// Some bytes with a right checksum after them.
fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &Digest::of_bytes(body).0.to_le_bytes()[..4]].concat()
}

fn a_log_of_version_1_opens_and_replays() {
    let log = WalkLog::from_bytes(FIXTURE).unwrap();
    assert_eq!((log.code(), log.start()), (World::default().code(), Position { x: 256_000, y: -550_400 }));
    let legs = [(90, 100, 200), (91, 37, 1), (0, 0, 30_000), (359, 100, 400)];
    let strides = legs.into_iter().flat_map(|(heading, pace, steps)| vec![Stride::new(heading, pace).unwrap(); steps]);
    assert!(log.strides().eq(strides) && log.steps() == 30_601 && log.to_bytes() == FIXTURE);
    let feet = log.replay(&Ground::for_walkers(&log.code().into())).unwrap().feet();
    assert_eq!([feet.position.x, feet.position.y, feet.height.0], [260_703, -560_983, 84_037]);
}

fn logs_come_back_whole_and_are_compact() {
    let (world, mut random) = (World::default(), Stream::from_state(12));
    for legs in 0..40 {
        let mut log = WalkLog::new(&world, Position { x: random.next_u32() as i32, y: random.next_u32() as i32 });
        let (empty, mut strides) = (log.to_bytes().len(), Vec::new());
        for _ in 0..legs {
            let stride = Stride::new([0, 359, 17][random.below(3) as usize], 100 * random.below(2)).unwrap();
            strides.extend(vec![stride; [1, 1, 2, 29_176, 29_177, 29_178, 500][random.below(7) as usize]]);
        }
        strides.iter().for_each(|stride| log.push(*stride).unwrap());
        let bytes = log.to_bytes();
        assert!(log.strides().eq(strides) && bytes.len() <= empty + 6 * legs);
        assert_eq!(WalkLog::from_bytes(&bytes), Ok(log));
    }
}

fn a_damaged_newer_overlong_or_foreign_log_is_refused() {
    for index in 0..FIXTURE.len() {
        assert_eq!(WalkLog::from_bytes(&FIXTURE[..index]), Err(InputError::DamagedLog));
        for bit in 0..8 {
            let mut bytes = FIXTURE.to_vec();
            bytes[index] ^= 1 << bit;
            let expected = if bytes[4] > 2 { InputError::NewerLog } else { InputError::DamagedLog };
            assert_eq!(WalkLog::from_bytes(&bytes), Err(expected));
        }
    }
    let empty = WalkLog::new(&World::default(), Position::default()).to_bytes();
    let with = |words: &[u8]| WalkLog::from_bytes(&sealed(&[&empty[..empty.len() - 4], words].concat()));
    assert_eq!([with(&[255, 255]), with(&[0])], [const { Err(InputError::DamagedLog) }; 2]);
    assert_eq!(with(&[[0, 0].as_slice(), &[255; 120]].concat()), Err(InputError::LogTooLong));
    let mut full = with(&vec![0; 2 * WalkLog::MAX_STEPS as usize]).unwrap();
    assert_eq!((full.push(Stride::REST), full.steps()), (Err(InputError::LogTooLong), WalkLog::MAX_STEPS));

    let other = Ground::for_walkers(&World::new(Seed(1), isoterra::Preset::Island));
    let refusal = WalkLog::from_bytes(FIXTURE).unwrap().replay(&other).unwrap_err();
    assert!(refusal.to_string().ends_with(&World::default().code().to_string()));
}

fn a_logged_walker_and_its_clone_each_keep_their_own_steps() {
    let world = World::default();
    let (ground, start) = (Ground::for_walkers(&world), world.spawn().unwrap());
    let walk = |(mut walker, mut log): (LoggedWalker, WalkLog), heading: i32| {
        for step in 0..300 {
            let stride = Stride::new(heading + step / 7, 100).unwrap();
            walker.step(stride);
            log.push(stride).unwrap();
            assert_eq!(walker.log().as_ref(), Ok(&log));
        }
        assert_eq!(log.replay(&ground).unwrap().feet(), walker.walker().feet());
        (walker, log)
    };
    let first = walk((LoggedWalker::new(&ground, start).unwrap(), WalkLog::new(&world, start)), 0);
    let (_, log) = walk(first.clone(), 90);
    walk(first, 180);
    walk((LoggedWalker::replay(&ground, log.clone()).unwrap(), log), 270);
}
