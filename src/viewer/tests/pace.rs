//! The automatic quality, on simulated displays and GPUs.

use isoterra_render::Quality;

use crate::viewer::pace::Governor;

/// The frames of 20,000 that are drawn with the `expected` detail. `cost` is the seconds that a
/// frame takes at full scale and medium quality, and frames wait for a display of `hertz`.
fn frames_at(governor: &mut Governor, hertz: f64, cost: f64, expected: (Quality, f64)) -> usize {
    let frame = |_: &usize| {
        let detail = governor.moving();
        let seconds = cost * detail.scale.powi(2) * [0.4, 1.0, 2.0][detail.quality as usize];
        governor.observe((seconds * hertz).ceil() / hertz);
        (detail.quality, detail.scale) == expected
    };
    (0..20_000).filter(frame).count()
}

#[test]
fn automatic_quality_settles_on_what_the_device_holds() {
    for (cost, expected) in [(0.002, (Quality::High, 1.0)), (0.024, (Quality::Medium, 0.8)), (1.0, (Quality::Low, 0.4))]
    {
        let mut governor = Governor::new(false);
        let frames = frames_at(&mut governor, 60.0, cost, expected);
        assert!(frames > 19_600 && governor.resting().scale == 1.0, "{frames} at {expected:?}");
    }
}

#[test]
fn a_slow_display_is_not_taken_for_a_slow_gpu() {
    for (hertz, cost, expected) in [
        (30.0, 0.002, (Quality::High, 1.0)),
        (50.0, 0.002, (Quality::High, 1.0)),
        (24.0, 0.002, (Quality::High, 1.0)),
        (30.0, 0.048, (Quality::Medium, 0.8)),
    ] {
        let frames = frames_at(&mut Governor::new(false), hertz, cost, expected);
        assert!(frames > 19_400, "{frames} at {expected:?} and {hertz} Hz");
    }
}

#[test]
fn a_low_power_mode_that_comes_and_goes_is_followed() {
    let mut governor = Governor::new(false);
    assert!(frames_at(&mut governor, 60.0, 0.2, (Quality::Low, 0.4)) > 19_000);
    assert!(frames_at(&mut governor, 30.0, 0.024, (Quality::Medium, 1.0)) > 14_000);
    assert!(frames_at(&mut governor, 60.0, 0.024, (Quality::Medium, 0.8)) > 10_000);
}
