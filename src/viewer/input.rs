//! Turns the mouse, the keyboard and fingers into gestures.

use std::collections::{BTreeMap, HashSet};

use glam::{DVec2, DVec3};
use winit::{
    event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

/// Each control and what it does, for the help.
pub(crate) const HELP: [(&str, &str); 11] = [
    ("Drag", "Turn, or move the map"),
    ("Right drag, Shift drag", "Move"),
    ("Wheel, pinch, + −", "Zoom"),
    ("Two fingers", "Move and turn"),
    ("W A S D", "Move, or fly"),
    ("Arrows", "Turn, or move the map"),
    ("M, F", "Map or 3D; free flight"),
    ("Q E", "Down and up in flight"),
    ("H, R", "Whole island; random seed"),
    ("[ ]", "Move the sun"),
    ("O, L", "Figures; levels of detail"),
];

/// The span changes by this factor for each notch of the wheel, or for this many pixels of scrolling.
const ZOOM_PER_NOTCH: f64 = 0.82;
const PIXELS_PER_NOTCH: f64 = 100.0;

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
    Key(KeyCode),
}

#[derive(Debug, Default)]
pub(crate) struct Input {
    pub pointer: Option<DVec2>,
    button: Option<MouseButton>,
    shift: bool,
    /// Whether a key is held that makes the others the system's shortcuts.
    shortcut: bool,
    fingers: BTreeMap<u64, DVec2>,
    keys: HashSet<KeyCode>,
}

impl Input {
    /// `taken` says that a control has used the event. Releases count even so.
    pub fn gestures(&mut self, event: &WindowEvent, taken: bool) -> Vec<Gesture> {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let now = DVec2::new(position.x, position.y);
                let moved = self.pointer.replace(now).map_or(DVec2::ZERO, |last| now - last);
                let drags = |button| button == MouseButton::Left && !self.shift;
                return self
                    .button
                    .map(|button| if drags(button) { Gesture::Drag(moved) } else { Gesture::Pan(moved) })
                    .into_iter()
                    .collect();
            }
            WindowEvent::CursorLeft { .. } if self.button.is_none() => self.pointer = None,
            WindowEvent::MouseInput { state, button, .. } => {
                self.button = (state.is_pressed() && !taken).then_some(button)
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
                    TouchPhase::Started if !taken => self.touch(touch.id, at),
                    TouchPhase::Started => {}
                    TouchPhase::Moved => return self.move_finger(touch.id, at),
                    TouchPhase::Ended | TouchPhase::Cancelled => _ = self.fingers.remove(&touch.id),
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let held = modifiers.state();
                (self.shift, self.shortcut) =
                    (held.shift_key(), held.control_key() || held.super_key() || held.alt_key());
            }
            // Physical keys, so that the controls work in any layout or input method.
            WindowEvent::KeyboardInput { event: ref key, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = key.physical_key else { return Vec::new() };
                if !key.state.is_pressed() {
                    self.keys.remove(&code);
                } else if !taken && !self.shortcut && !is_synthetic && self.keys.insert(code) {
                    return vec![Gesture::Key(code)];
                }
            }
            WindowEvent::Focused(false) => *self = Self::default(),
            _ => {}
        }
        Vec::new()
    }

    pub fn touch(&mut self, id: u64, at: DVec2) {
        self.fingers.insert(id, at);
        self.pointer = Some(at);
    }

    /// One finger drags. Two pinch, twist and pan, since the web reports no pinch of its own.
    pub fn move_finger(&mut self, id: u64, at: DVec2) -> Vec<Gesture> {
        let Some(last) = self.fingers.get_mut(&id).map(|finger| std::mem::replace(finger, at)) else {
            return Vec::new();
        };
        let Some((_, &other)) = self.fingers.iter().find(|(each, _)| **each != id) else {
            return vec![Gesture::Drag(at - last)];
        };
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

    fn axis(&self, less: KeyCode, more: KeyCode) -> f64 {
        f64::from(i8::from(self.keys.contains(&more)) - i8::from(self.keys.contains(&less)))
    }

    /// What the held keys ask for.
    pub fn held(&self) -> Held {
        use KeyCode::*;
        let speed = if self.shift { 4.0 } else { 1.0 };
        Held {
            travel: DVec3::new(self.axis(KeyA, KeyD), self.axis(KeyQ, KeyE), self.axis(KeyS, KeyW)) * speed,
            arrows: DVec2::new(self.axis(ArrowLeft, ArrowRight), self.axis(ArrowUp, ArrowDown)),
            zoom: self.axis(Minus, Equal) + self.axis(NumpadSubtract, NumpadAdd),
            sun: self.axis(BracketLeft, BracketRight),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Held {
    /// Right, up and forward.
    pub travel: DVec3,
    pub arrows: DVec2,
    pub zoom: f64,
    pub sun: f64,
}
