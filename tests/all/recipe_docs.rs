//! The recipes of the manual and of the benchmark compile, and the reference is what the prelude says.

use std::{fmt::Write, fs};

use expect_test::expect_file;
use isoterra::Recipe;
use isoterra_core::recipe::editing::completions;

use crate::support::repository;

crate::tests![
    the_generated_reference_is_up_to_date,
    the_manual_s_recipes_compile_and_the_tutorial_ends_in_volcano,
    the_benchmark_s_recipe_compiles,
];

const INTRODUCTION: &str = "# Functions

Every function that a [recipe](language.md) can call. `scripts/generate` writes this page from the prelude, which
`isoterra recipes prelude` prints. An input with no type takes any, and one with a default may be left out. Any
function that holds noise also takes `salt`.
";

/// Each section of the prelude that has functions, with the comment and the head of each that is public.
fn reference() -> String {
    let (mut page, mut last_heading) = (INTRODUCTION.to_owned(), "");
    for (name, _, inputs, help) in completions().into_iter().filter(|(_, sort, ..)| *sort == "function") {
        let (above, _) = Recipe::PRELUDE.split_once(&format!("\nfn {name}(")).unwrap();
        let heading = above.lines().rfind(|line| line.starts_with("## ")).unwrap();
        if heading != last_heading {
            write!(page, "\n{heading}\n\n").unwrap();
            last_heading = heading;
        }
        writeln!(page, "- **`{name}{inputs}`**\n  {help}").unwrap();
    }
    page
}

fn the_generated_reference_is_up_to_date() {
    let page = reference();
    assert_eq!(
        page.matches("\n- **").count(),
        Recipe::PRELUDE.matches("\nfn ").count() - Recipe::PRELUDE.matches("\nfn _").count()
    );
    expect_file![repository("docs/functions.md")].assert_eq(&page);
}

fn recipes_in(page: &str) -> Vec<Recipe> {
    let text = fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```iso\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    blocks.map(|block| Recipe::new(block).unwrap_or_else(|error| panic!("{page}: {error}"))).collect()
}

fn the_manual_s_recipes_compile_and_the_tutorial_ends_in_volcano() {
    for page in ["README.md", "docs/language.md", "docs/images.md", "docs/ko.md"] {
        assert!(!recipes_in(page).is_empty(), "{page}");
    }
    assert_eq!(recipes_in("docs/recipes.md").last().unwrap().name(), Some("volcano"));
}

fn the_benchmark_s_recipe_compiles() {
    let text = fs::read_to_string(repository("benches/fastnoise2/src/forty_lines.iso")).unwrap();
    assert_eq!(text.lines().count(), 40);
    assert_eq!(Recipe::new(&text).err().map(|error| error.to_string()), None);
}
