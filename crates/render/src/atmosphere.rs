//! The colours of the sun and the sky, from how the air scatters and absorbs light.
//!
//! Air molecules scatter by Rayleigh's law and dust by Mie's, and ozone absorbs, in a shell around a
//! planet of the Earth's size. Light that is scattered more than once is taken to come from all sides.
//! Lengths are kilometres. A colour of 1 is that of white paper under the sun outside the air.

use glam::{Vec3, vec3};

/// The sky's table has this many entries a side.
pub const TABLE_SIDE: u32 = 32;

const PLANET_RADIUS: f32 = 6360.0;
const AIR_DEPTH: f32 = 80.0;
const EYE_HEIGHT: f32 = 0.2;
/// What a kilometre of each takes from red, green and blue light, where it is thickest.
const RAYLEIGH: Vec3 = vec3(0.0060, 0.0130, 0.0294);
const MIE: Vec3 = vec3(0.0085, 0.0110, 0.0140);
const OZONE: Vec3 = vec3(0.0008, 0.0021, 0.0001);
/// How strongly dust scatters forwards.
const MIE_FORWARD: f32 = 0.72;
/// The light that arrives from all sides after scattering, as a share of the sunlight high in the air.
const RESCATTERED: f32 = 0.15;
/// The sky is shown this much brighter than it is, as the eye adapts to shade and a screen cannot.
const SKY_GAIN: f32 = 1.4;
/// The light on level ground that the exposure aims for, and how far it goes to reach that.
const EXPOSED_LIGHT: f32 = 1.5;
const ADAPTATION: f32 = 0.62;
/// The share of that change which the visible sky follows.
const SKY_ADAPTATION: f32 = 0.35;
/// The exposure by day.
const DAY_EXPOSURE: f32 = 2.9;
/// What night multiplies the light on the ground by, and the sky's colour. The sun then stands for the moon.
const MOONLIGHT: Vec3 = vec3(0.17, 0.26, 0.46);
const NIGHT_SKY: Vec3 = vec3(0.035, 0.06, 0.12);
const STEPS: usize = 12;

/// The linear colours that one height of the sun gives, ready for tone mapping.
#[derive(Clone, Debug)]
pub struct Daylight {
    pub sunlight: Vec3,
    /// The light of the whole sky on level ground.
    pub skylight: Vec3,
    /// Rows from the horizon to the zenith, each from the sun's heading to the opposite one.
    pub table: Vec<Vec3>,
}

/// What the air at a point scatters by Rayleigh's law, what it scatters by Mie's, and all that it takes.
fn air(point: Vec3) -> (Vec3, Vec3, Vec3) {
    let height = (point.length() - PLANET_RADIUS).max(0.0);
    let (rayleigh, mie) = (RAYLEIGH * (-height / 8.0).exp(), MIE * (-height / 1.2).exp());
    (rayleigh, mie, rayleigh + 1.1 * mie + OZONE * (1.0 - (height - 25.0).abs() / 15.0).max(0.0))
}

/// The middle and the length of each step of a ray to the top of the air. Steps grow as the air thins.
fn steps(from: Vec3, along: Vec3) -> impl Iterator<Item = (Vec3, f32)> {
    let ahead = from.dot(along);
    let length = (ahead * ahead - from.length_squared() + (PLANET_RADIUS + AIR_DEPTH).powi(2)).max(0.0).sqrt() - ahead;
    let distance = move |step: usize| length * (step as f32 / STEPS as f32).powi(2);
    (0..STEPS).map(move |step| {
        let (near, far) = (distance(step), distance(step + 1));
        (from + along * (0.5 * (near + far)), far - near)
    })
}

/// The share of the sun's light that reaches a point.
fn sunlight_at(point: Vec3, sun: Vec3) -> Vec3 {
    (-steps(point, sun).map(|(point, length)| air(point).2 * length).sum::<Vec3>()).exp()
}

fn sky(eye: Vec3, ray: Vec3, sun: Vec3, rescattered: Vec3) -> Vec3 {
    // Both phase functions are multiplied by π, which makes a radiance the colour of paper.
    let cosine = ray.dot(sun);
    let rayleigh_phase = 3.0 / 16.0 * (1.0 + cosine * cosine);
    let spread = 1.0 + MIE_FORWARD * (MIE_FORWARD - 2.0 * cosine);
    let mie_phase = 0.25 * (1.0 - MIE_FORWARD * MIE_FORWARD) / (spread * spread.sqrt());
    let (mut colour, mut clear) = (Vec3::ZERO, Vec3::ONE);
    for (point, length) in steps(eye, ray) {
        let (rayleigh, mie, taken) = air(point);
        let direct = sunlight_at(point, sun) * (rayleigh * rayleigh_phase + mie * mie_phase);
        let kept = (-taken * length).exp();
        colour += clear * (direct + rescattered * (rayleigh + mie)) * (1.0 - kept) / taken.max(Vec3::splat(1e-9));
        clear *= kept;
    }
    colour * SKY_GAIN
}

impl Daylight {
    /// `height` is the sine of the sun's elevation.
    pub fn new(height: f32) -> Self {
        let towards = |heading_cosine: f32, up: f32| {
            let level = (1.0 - up * up).sqrt();
            vec3(level * heading_cosine, up, level * (1.0 - heading_cosine * heading_cosine).sqrt())
        };
        let (eye, sun) = (Vec3::Y * (PLANET_RADIUS + EYE_HEIGHT), towards(1.0, height));
        // Light that has been scattered once is blue already.
        let high_sun = sunlight_at(Vec3::Y * (PLANET_RADIUS + 9.0), sun);
        let rescattered = high_sun * vec3(0.36, 0.74, 1.5) * RESCATTERED * (height + 0.06).sqrt();
        let squared = |index: u32| (index as f32 / (TABLE_SIDE - 1) as f32).powi(2);
        let (mut table, mut skylight, mut weights) = (Vec::new(), Vec3::ZERO, 0.0);
        for (row, column) in (0..TABLE_SIDE).flat_map(|row| (0..TABLE_SIDE).map(move |column| (row, column))) {
            // The last degree above the horizon is murky, and the haze on the land should not be.
            let up = 0.02 + 0.98 * squared(row);
            let colour = sky(eye, towards(1.0 - 2.0 * squared(column), up), sun, rescattered);
            // An entry's share of the sky, and how squarely it shines on level ground.
            let weight = row as f32 * (up + 0.3) / (1.03 - squared(column)).sqrt();
            (skylight, weights) = (skylight + colour * weight, weights + weight);
            table.push(colour);
        }
        let (sunlight, skylight) = (sunlight_at(eye, sun), skylight / weights);
        let brightness = (sunlight * height + skylight).dot(vec3(0.25, 0.65, 0.1)) * DAY_EXPOSURE;
        let exposure = DAY_EXPOSURE * (EXPOSED_LIGHT / brightness).powf(ADAPTATION);
        // At dusk the sky keeps most of the day's exposure, or its colours would wash out.
        let sky_exposure = DAY_EXPOSURE * (exposure / DAY_EXPOSURE).powf(SKY_ADAPTATION);
        for colour in table.iter_mut() {
            *colour *= sky_exposure;
        }
        Self { sunlight: sunlight * exposure, skylight: skylight * exposure, table }
    }

    /// A white sun in a black sky. The little light in the shade is what the ground throws there.
    pub fn without_air() -> Self {
        let table = vec![Vec3::ZERO; TABLE_SIDE.pow(2) as usize];
        Self { sunlight: Vec3::splat(DAY_EXPOSURE), skylight: Vec3::ZERO, table }
    }

    /// The same light, some of the way from day, at 0, to night, at 1.
    pub fn by_night(mut self, night: f32) -> Self {
        let [light, sky] = [MOONLIGHT, NIGHT_SKY].map(|tint| tint.powf(night.clamp(0.0, 1.0)));
        for colour in self.table.iter_mut() {
            *colour *= sky;
        }
        Self { sunlight: self.sunlight * light, skylight: self.skylight * light, ..self }
    }

    /// The table as texels of `Rgba16Float`. Its colours are positive and far from that format's limits.
    pub fn texels(&self) -> Vec<[u16; 4]> {
        let half = |value: f32| ((value.max(1e-4).to_bits() >> 13) - (112 << 10)) as u16;
        self.table.iter().map(|colour| colour.extend(1.0).to_array().map(half)).collect()
    }
}

#[test]
fn the_sky_is_blue_by_day_and_a_low_sun_is_red_but_leaves_light() {
    let [day, dusk] = [40.0_f32, 1.0].map(|degrees| Daylight::new(degrees.to_radians().sin()));
    let (towards_sun, zenith) = (0, day.table.len() - 1);
    assert!(day.table[zenith].z > 2.5 * day.table[zenith].x && day.sunlight.z > 0.6 * day.sunlight.x);
    assert!(dusk.sunlight.x > 8.0 * dusk.sunlight.z && dusk.table[towards_sun].x > 3.0 * dusk.table[towards_sun].z);
    assert!(dusk.skylight.y > day.skylight.y && dusk.table.iter().all(|colour| colour.max_element() < 100.0));
}
