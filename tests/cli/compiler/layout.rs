//! Where scripts and comments lie. `browser/editor.test.js` measures them in the real editor.

use scratchproof::prelude::*;
use scratchproof_sb3::model::{self, Block};

use super::compile;

fn code_area(write: impl FnOnce(Target<'_>)) -> model::Target {
    let project = Project::new().optimise(false);
    write(project.sprite("Cat"));
    compile(&project).project().targets[1].clone()
}

/// The top left corner of each script, with the text of the comment on its hat.
fn hats(target: &model::Target) -> Vec<([i32; 2], &str)> {
    let hat = |(_, block): (&str, &Block)| {
        let comment = &target.comments[block.comment.as_ref().unwrap()];
        ([block.x, block.y].map(|part| part.unwrap() as i32), comment.text.as_str())
    };
    target.scripts().map(hat).collect()
}

#[test]
fn scripts_fill_at_most_three_columns_in_the_order_of_the_source() {
    for (count, expected_columns) in [(3, 1), (60, 3), (300, 3)] {
        let target = code_area(|cat| {
            for number in 0..count {
                let body = |s: &mut Script| {
                    s.comment(&number.to_string());
                    (0..number % 7 + 1).for_each(|_| s.move_steps(10));
                };
                if number % 2 == 0 {
                    cat.block::<()>(&format!("block {number}"), |s, ()| body(s));
                } else {
                    cat.when_flag_clicked(body);
                }
            }
        });
        let mut hats = hats(&target);
        hats.sort_unstable();
        let order: Vec<i32> = hats.iter().map(|(_, text)| text.parse().unwrap()).collect();
        assert_eq!(order, (0..count).collect::<Vec<i32>>());
        hats.dedup_by_key(|(corner, _)| corner[0]);
        assert_eq!(hats.len(), expected_columns, "{count} scripts");
    }
}

#[test]
fn a_hats_comment_is_on_the_screen_with_it_however_wide_the_script() {
    for (letters, is_beside) in [(1, true), (40, true), (300, false)] {
        let target = code_area(|cat| {
            cat.when_flag_clicked(|s| {
                s.comment(&"Many words. ".repeat(20));
                s.say("x".repeat(letters));
            });
        });
        let [left, top] = hats(&target)[0].0.map(f64::from);
        let comment = &target.comments[0];
        let (x, y) = (comment.x.unwrap(), comment.y.unwrap());
        assert!(x + comment.width <= left + 740.0, "{letters} letters");
        if is_beside {
            assert!(x > left && y == top, "{letters} letters");
        } else {
            assert!(x == left && y + comment.height < top, "{letters} letters");
        }
    }
}
