//! The page's side of the protocol agrees with Rust's.

use ts_rs::{Config, TS};

use super::{
    action::{Camera, PageAction},
    editor::{Editor, Problem, Slider},
    frame::{Frame, Mark},
    life::{Board, Life},
    panel::{Notice, Panel, Shape, Side, Switches},
    tables::{Parameter, Tables},
    view::{Published, View},
    worlds::{ListedWorld, Worlds},
};
use crate::{
    Backend,
    saves::visit::Answer,
    viewer::{
        action::{Action, Which},
        group::Group,
        input::Aim,
        link::Bookmark,
        model::Model,
        tests::fresh,
    },
};

fn declaration<T: TS>() -> String {
    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::default()))
}

#[test]
fn the_generated_typescript_is_up_to_date() {
    let declarations = [
        declaration::<View>(),
        declaration::<Panel>(),
        declaration::<Side>(),
        declaration::<Switches>(),
        declaration::<Notice>(),
        declaration::<Shape>(),
        declaration::<Worlds>(),
        declaration::<ListedWorld>(),
        declaration::<Bookmark>(),
        declaration::<Group>(),
        declaration::<Editor>(),
        declaration::<Problem>(),
        declaration::<Slider>(),
        declaration::<crate::viewer::writing::Writing>(),
        declaration::<Frame>(),
        declaration::<Mark>(),
        declaration::<Life>(),
        declaration::<Board>(),
        declaration::<Tables>(),
        declaration::<Parameter>(),
        declaration::<PageAction>(),
        declaration::<Camera>(),
        declaration::<Which>(),
        declaration::<Answer>(),
    ];
    let text = "// Generated from src/viewer/protocol/ by scripts/generate. Do not edit.\n".to_owned()
        + &declarations.concat();
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/protocol.d.ts")].assert_eq(&text);
}

/// The type checker sees the scripts' actions, but not these.
#[test]
fn every_button_of_the_page_sends_an_action() {
    let attributes = include_str!("../../web/index.html").split("data-send=").skip(1);
    let actions: Vec<&str> = attributes.map(|rest| rest.split('\'').nth(1).unwrap()).collect();
    assert!(actions.len() > 30);
    for action in actions {
        assert!(serde_json::from_str::<PageAction>(action).is_ok(), "{action}");
    }
}

#[test]
fn only_what_has_changed_is_sent() {
    let (mut model, mut published) = (Model::new(fresh(), Backend::Reference), Published::default());
    let mut parts = |model: &Model| {
        let json = published.update(model, Aim::Nowhere).unwrap_or("{}".into());
        serde_json::from_str::<serde_json::Map<_, _>>(&json).unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(parts(&model), ["editor", "frame", "life", "panel"]);
    assert_eq!(parts(&model), [""; 0]);
    model.state.apply(Action::ShowLevels(true));
    assert_eq!(parts(&model), ["panel"]);
}
