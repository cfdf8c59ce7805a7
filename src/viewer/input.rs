//! Turns the mouse, the keyboard and fingers into gestures.

use std::collections::HashMap;

use glam::{DVec2, DVec3};
use winit::{
    event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
};

use super::keys::{Control, Motion, Shortcut, control, with_control_key};

/// The span changes by this factor for each notch of the wheel, or for this many pixels of scrolling.
const ZOOM_PER_NOTCH: f64 = 0.82;
const PIXELS_PER_NOTCH: f64 = 100.0;
/// A press that strays further than this many pixels is a drag, and no click or tap.
const CLICK_PIXELS: f64 = 8.0;

/// Distances are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// The main button or one finger.
    Drag(DVec2),
    Pan(DVec2),
    /// The span's factor, about a point.
    Zoom(f64, Option<DVec2>),
    /// Degrees clockwise.
    Twist(f64),
    /// A click or a tap.
    Pick(DVec2),
    /// A brush has gone down here, or has moved here.
    Stroke(DVec2),
    /// It has come up. A stroke is not kept if its finger turns out to be the first of two.
    EndStroke {
        is_kept: bool,
    },
    Shortcut(Shortcut),
    /// A key that acts while it is held has gone down.
    Hold,
}

/// The place that the readout describes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Nowhere,
    /// Under the mouse or a finger.
    Pixel(DVec2),
    /// The middle of the view, once the keyboard has moved it.
    Middle,
}

#[derive(Debug, Default)]
pub(crate) struct Input {
    pub aim: Aim,
    /// The thumb stick: right and up, with a length of 1 at its rim.
    pub stick: DVec2,
    /// Whether the main button and a lone finger make strokes, and whether one of them is making one.
    pub has_brush: bool,
    is_stroking: bool,
    pointer: Option<DVec2>,
    /// Where the main button or a lone finger went down, until it is known to be a drag.
    press: Option<DVec2>,
    button: Option<MouseButton>,
    modifiers: ModifiersState,
    fingers: HashMap<u64, DVec2>,
    /// The keys that are down. They are released by place, since Shift may change what they type meanwhile.
    keys: HashMap<KeyCode, Control>,
    /// Keys that went down since the last frame. They count for one, however soon they came up.
    taps: Vec<Motion>,
}

impl Input {
    /// `taken` says that a control has used the event. Releases count even so.
    pub fn gestures(&mut self, event: &WindowEvent, taken: bool) -> Vec<Gesture> {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let now = DVec2::new(position.x, position.y);
                let moved = self.pointer.replace(now).map_or(DVec2::ZERO, |last| now - last);
                self.aim = Aim::Pixel(now);
                self.stray_to(now);
                if self.is_stroking {
                    return vec![Gesture::Stroke(now)];
                }
                let dragging = if self.has_brush { MouseButton::Right } else { MouseButton::Left };
                let drags = |button| button == dragging && !self.modifiers.shift_key();
                return self
                    .button
                    .map(|button| if drags(button) { Gesture::Drag(moved) } else { Gesture::Pan(moved) })
                    .into_iter()
                    .collect();
            }
            WindowEvent::CursorLeft { .. } if self.button.is_none() => (self.pointer, self.aim) = (None, Aim::Nowhere),
            WindowEvent::MouseInput { state, button, .. } => {
                self.button = (state.is_pressed() && !taken).then_some(button);
                let press = self.pointer.filter(|_| self.button == Some(MouseButton::Left));
                let click = std::mem::replace(&mut self.press, press).filter(|_| !state.is_pressed());
                let start = press.filter(|_| !self.modifiers.shift_key());
                return self
                    .end_stroke(true)
                    .or(self.start_stroke(start))
                    .or(click.map(Gesture::Pick))
                    .into_iter()
                    .collect();
            }
            WindowEvent::MouseWheel { delta, .. } if !taken => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                };
                return vec![Gesture::Zoom(ZOOM_PER_NOTCH.powf(notches.clamp(-5.0, 5.0)), self.pointer)];
            }
            WindowEvent::PinchGesture { delta, .. } if !taken && delta.is_finite() => {
                return vec![Gesture::Zoom((-delta).exp(), self.pointer)];
            }
            WindowEvent::Touch(touch) => {
                let at = DVec2::new(touch.location.x, touch.location.y);
                match touch.phase {
                    TouchPhase::Started if !taken => return self.touch(touch.id, at).into_iter().collect(),
                    TouchPhase::Started => {}
                    TouchPhase::Moved => return self.move_finger(touch.id, at),
                    TouchPhase::Ended => return self.lift(touch.id).into_iter().collect(),
                    TouchPhase::Cancelled => {
                        self.press = None;
                        return self.lift(touch.id).into_iter().collect();
                    }
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                return self.key(event, taken || is_synthetic).into_iter().collect();
            }
            WindowEvent::Focused(false) => return std::mem::take(self).end_stroke(true).into_iter().collect(),
            _ => {}
        }
        Vec::new()
    }

    fn start_stroke(&mut self, at: Option<DVec2>) -> Option<Gesture> {
        let stroke = at.filter(|_| self.has_brush).map(Gesture::Stroke);
        self.is_stroking = stroke.is_some();
        stroke
    }

    fn end_stroke(&mut self, is_kept: bool) -> Option<Gesture> {
        std::mem::take(&mut self.is_stroking).then_some(Gesture::EndStroke { is_kept })
    }

    /// A key that is `ignored` does nothing when it goes down, but is still let go.
    fn key(&mut self, event: &KeyEvent, ignored: bool) -> Option<Gesture> {
        let PhysicalKey::Code(place) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            self.keys.remove(&place);
            return None;
        }
        if (self.modifiers.control_key() || self.modifiers.super_key()) && !self.modifiers.alt_key() {
            let shortcut = with_control_key(place, &event.logical_key, self.modifiers.shift_key());
            return shortcut.filter(|_| !ignored).map(Gesture::Shortcut);
        }
        let control = control(place, &event.logical_key)?;
        // Many layouts type brackets with AltGr or Option. Other keys with a modifier are the system's.
        let is_bracket = matches!(control, Control::Hold(Motion::SunBack | Motion::SunOn));
        let is_systems = self.modifiers.alt_key() && !is_bracket;
        if ignored || is_systems || self.keys.insert(place, control).is_some() {
            return None;
        }
        match control {
            Control::Press(shortcut) => Some(Gesture::Shortcut(shortcut)),
            Control::Hold(motion) => {
                self.taps.push(motion);
                if !is_bracket {
                    self.aim = Aim::Middle;
                }
                Some(Gesture::Hold)
            }
        }
    }

    pub fn touch(&mut self, id: u64, at: DVec2) -> Option<Gesture> {
        let end = self.end_stroke(self.press.is_none());
        self.press = self.fingers.is_empty().then_some(at);
        self.fingers.insert(id, at);
        self.aim = Aim::Pixel(at);
        end.or(self.start_stroke(self.press))
    }

    pub fn lift(&mut self, id: u64) -> Option<Gesture> {
        self.fingers.remove(&id)?;
        self.end_stroke(true).or(self.press.take().map(Gesture::Pick))
    }

    fn stray_to(&mut self, at: DVec2) {
        self.press.take_if(|press| press.distance(at) > CLICK_PIXELS);
    }

    /// One finger drags. Two pinch, twist and pan, since the web reports no pinch of its own.
    pub fn move_finger(&mut self, id: u64, at: DVec2) -> Vec<Gesture> {
        let Some(last) = self.fingers.get_mut(&id).map(|finger| std::mem::replace(finger, at)) else {
            return Vec::new();
        };
        self.stray_to(at);
        let Some((_, &other)) = self.fingers.iter().filter(|(each, _)| **each != id).min_by_key(|(each, _)| **each)
        else {
            self.aim = Aim::Pixel(at);
            return vec![if self.is_stroking { Gesture::Stroke(at) } else { Gesture::Drag(at - last) }];
        };
        self.aim = Aim::Pixel(at.midpoint(other));
        let (before, after) = (last - other, at - other);
        if before.length().min(after.length()) < 1.0 {
            return Vec::new();
        }
        vec![
            Gesture::Pan((at - last) / 2.0),
            Gesture::Zoom(before.length() / after.length(), Some(at.midpoint(other))),
            Gesture::Twist(before.angle_to(after).to_degrees()),
        ]
    }

    fn axis(&self, less: Motion, more: Motion) -> f64 {
        let is_held =
            |motion| self.taps.contains(&motion) || self.keys.values().any(|key| *key == Control::Hold(motion));
        f64::from(i8::from(is_held(more)) - i8::from(is_held(less)))
    }

    /// What the held keys and the stick ask for.
    pub fn held(&self) -> Held {
        use Motion::*;
        let speed = if self.modifiers.shift_key() { 4.0 } else { 1.0 };
        Held {
            travel: DVec3::new(self.axis(Left, Right), self.axis(Down, Up), self.axis(Back, Forward)) * speed,
            arrows: DVec2::new(self.axis(ArrowLeft, ArrowRight), self.axis(ArrowUp, ArrowDown)),
            zoom: self.axis(ZoomOut, ZoomIn),
            sun: self.axis(SunBack, SunOn),
            stick: self.stick,
            runs: self.modifiers.shift_key() && !self.keys.is_empty(),
        }
    }

    /// Forgets the taps that a frame has acted on, and says whether there were any.
    pub fn take_taps(&mut self) -> bool {
        !std::mem::take(&mut self.taps).is_empty()
    }
}

/// Each is from −1 to 1, or four times that for travel with Shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Held {
    /// Right, up and forward.
    pub travel: DVec3,
    pub arrows: DVec2,
    pub zoom: f64,
    pub sun: f64,
    pub stick: DVec2,
    /// Whether Shift is held with some other key.
    pub runs: bool,
}
